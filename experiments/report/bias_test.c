#include "report/bias_test.h"

#include <math.h>
#include <string.h>

#include "core/text.h"
#include "measure/bias.h"
#include "report/plots/gnuplot.h"
#include "support/json.h"

static ltl_numeral percent(const json_t *object, const char *key)
{
    double value = 100 * number_at(object, key);
    return value < 10 ? ltl_number(value, 2) : ltl_number(round(value), 9);
}

static void append_difference(GString *text, const json_t *tile)
{
    double p = number_at(tile, "p_value");
    g_string_append_printf(text, "B - A = %+.3g%% in %s, standard error %s%%, p %s %.2g\n",
                           100 * number_at(tile, "difference"), text_in(tile, "channel"),
                           percent(tile, "standard_error").text, p < 1e-15 ? "<" : "=",
                           fmax(p, 1e-15));
}

/* A folder from before differences were confirmed does not list its runs here. */
static void append_verdict(GString *text, const json_t *verdict)
{
    const char *word = text_in(verdict, "verdict");
    double runs = number_at(verdict, "runs");
    if (strcmp(word, "undecided") == 0)
        g_string_append_printf(text,
                               "Verdict: undecided. A difference is suspected, but fresh runs "
                               "have not confirmed it; try --runs %.0f.\n",
                               2 * runs);
    else
        g_string_append_printf(text, "Verdict: %s, at the %g%% level.\n",
                               strcmp(word, "differ") == 0 ? "they converge to DIFFERENT images"
                                                           : "no difference is seen",
                               100 * LTL_BIAS_LEVEL);
    if (strcmp(word, "differ") == 0 && runs > 0)
        g_string_append_printf(text, "It showed in %.0f runs, and %.0f fresh ones confirm it.\n",
                               floor(runs / 2), ceil(runs / 2));
}

char *bias_test_text(const results *data)
{
    const json_t *verdict = json_object_get(data->manifest, "verdict");
    const scene_result *scene = scene_at(data, 0);
    const json_t *image = json_object_get(verdict, "image"),
                 *tile = json_object_get(verdict, "worst_tile");
    GString *text = g_string_new(NULL);
    int r[4] = {0};
    json_unpack((json_t *)tile, "{s:[iiii]}", "region", &r[0], &r[1], &r[2], &r[3]);
    for (int m = 0; m < (int)scene->methods->len; m++)
        g_string_append_printf(text, "%c: %s\n", 'A' + m, method_at(scene, m)->label);
    append_difference(g_string_append(text, "whole image: "), image);
    if (number_at(verdict, "tiles") > 0) {
        g_string_append_printf(text, "tiles: %.0f of %.0f differ; the worst, at %d,%d,%d,%d, has ",
                               number_at(verdict, "tiles_that_differ"), number_at(verdict, "tiles"),
                               r[0], r[1], r[2], r[3]);
        append_difference(text, tile);
    }
    append_verdict(text, verdict);
    g_string_append_printf(text, "This test would find a bias of %s%% in the whole image",
                           percent(image, "detectable").text);
    if (number_at(verdict, "tiles") > 0)
        g_string_append_printf(text, ", or of %s%% in a typical tile",
                               percent(verdict, "tile_detectable").text);
    g_string_append_printf(text, ", %g times in 10.\n", 10 * LTL_BIAS_POWER);
    return g_string_free(text, FALSE);
}

/* The rows come in threes, one for each channel, and the first three are the whole picture's. */
bool bias_test_draw(const results *data, const char *folder, GError **error)
{
    const json_t *rows = json_object_get(data->manifest, "tiles");
    g_autoptr(GString) map =
                           g_string_new("$tiles << END\n# x y width height difference t differs\n"),
                       bars = g_string_new("$bars << END\n");
    double counts[10] = {0}, tests = 0;
    for (size_t first = 3; first < json_array_size(rows); first += 3) {
        const json_t *worst = json_array_get(rows, first);
        for (size_t i = first; i < first + 3; i++) {
            double p = number_at(json_array_get(rows, i), "p_value");
            if (!(p >= 0))
                continue;
            counts[(int)fmin(10 * p, 9)]++;
            tests++;
            worst = p >= number_at(worst, "p_value") ? worst : json_array_get(rows, i);
        }
        double difference = number_at(worst, "difference");
        gnuplot_add_row(map,
                        (double[]){number_at(worst, "x"), number_at(worst, "y"),
                                   number_at(worst, "width"), number_at(worst, "height"),
                                   difference, difference / number_at(worst, "standard_error"),
                                   strcmp(text_in(worst, "differs"), "yes") == 0},
                        7);
    }
    for (int i = 0; i < 10; i++)
        gnuplot_add_row(bars, (double[]){0.1 * i + 0.05, counts[i], tests / 10}, 3);
    ltl_region size = scene_region(scene_at(data, 0));
    g_string_append_printf(map, "END\ncolumns = %d\nrows = %d\n", size.width, size.height);
    gnuplot_assign(map, "heading", "B - A in each tile's worst channel, in per cent");
    gnuplot_assign(g_string_append(bars, "END\n"), "heading",
                   "Each channel of each tile; a tile's channels go together");
    return gnuplot_draw(folder, "map", map->str, "tiles.gp", error) &&
           gnuplot_draw(folder, "p-values", bars->str, "p-values.gp", error);
}
