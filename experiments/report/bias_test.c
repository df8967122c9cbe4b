#include "report/bias_test.h"

#include <gsl/gsl_statistics.h>
#include <string.h>

#include "core/file.h"
#include "core/text.h"
#include "report/figure.h"
#include "report/plots/gnuplot.h"
#include "report/script.h"
#include "results/manifest.h"
#include "support/csv.h"

static const char *const channel_names[] = {"red", "green", "blue"};

static ltl_bias_finding worst_of(const ltl_bias_sums *sums, const ltl_bias_tile *tile)
{
    return ltl_bias_test(sums, tile, ltl_bias_worst_channel(sums, tile));
}

/* In the noisiest channel, so that it holds for a bias of any colour. An untested channel's is
 * NaN, which fmax passes over. */
static double detectable_in(const ltl_bias_sums *sums, const ltl_bias_tile *tile)
{
    double largest = NAN;
    for (int c = 0; c < 3; c++)
        largest = fmax(largest, ltl_bias_test(sums, tile, c).detectable);
    return largest;
}

static json_t *tile_json(const ltl_bias_sums *sums, const ltl_bias_tile *tile)
{
    ltl_bias_finding f = worst_of(sums, tile);
    ltl_region r = tile->region;
    return json_pack("{s:[iiii], s:s, s:b, s:o, s:o, s:o, s:o}", "region", r.x, r.y, r.width,
                     r.height, "channel", channel_names[ltl_bias_worst_channel(sums, tile)],
                     "differs", f.differs, "difference", json_number(f.difference),
                     "standard_error", json_number(f.error), "p_value", json_number(f.p_value),
                     "detectable", json_number(detectable_in(sums, tile)));
}

json_t *verdict_json(const ltl_bias_sums *sums)
{
    int count = sums->columns * sums->rows, tested = 0, differing = 0;
    double detectable[LTL_BIAS_TILES];
    const ltl_bias_tile *worst = sums->tiles;
    for (const ltl_bias_tile *tile = sums->tiles; tile < sums->tiles + count; tile++) {
        ltl_bias_finding own = worst_of(sums, tile), other = worst_of(sums, worst);
        if (own.is_tested)
            detectable[tested++] = detectable_in(sums, tile);
        differing += own.differs;
        worst = !other.is_tested || own.p_value < other.p_value ? tile : worst;
    }
    ltl_bias_finding whole = worst_of(sums, &sums->whole);
    return json_pack(
        "{s:s, s:f, s:f, s:o, s:o, s:i, s:i, s:o}", "verdict",
        whole.differs || differing ? "differ"
        : whole.is_tested          ? "agree"
                                   : "unknown",
        "level", LTL_BIAS_LEVEL, "power", LTL_BIAS_POWER, "image", tile_json(sums, &sums->whole),
        "worst_tile", tile_json(sums, worst), "tiles", tested, "tiles_that_differ", differing,
        "tile_detectable",
        json_number(tested ? gsl_stats_median(detectable, 1, (size_t)tested) : (double)NAN));
}

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static ltl_numeral percent(const json_t *object, const char *key)
{
    double value = 100 * number_in(object, key);
    return value < 10 ? ltl_number(value, 2) : ltl_number(round(value), 9);
}

static void append_difference(GString *text, const json_t *tile)
{
    double p = number_in(tile, "p_value");
    g_string_append_printf(text, "B - A = %+.3g%% in %s, standard error %s%%, p %s %.2g\n",
                           100 * number_in(tile, "difference"), text_in(tile, "channel"),
                           percent(tile, "standard_error").text, p < 1e-15 ? "<" : "=",
                           fmax(p, 1e-15));
}

char *verdict_text(const json_t *verdict)
{
    const json_t *image = json_object_get(verdict, "image"),
                 *tile = json_object_get(verdict, "worst_tile");
    const char *word = text_in(verdict, "verdict");
    GString *text = g_string_new(NULL);
    int r[4] = {0};
    json_unpack((json_t *)tile, "{s:[iiii]}", "region", &r[0], &r[1], &r[2], &r[3]);
    append_difference(g_string_append(text, "whole image: "), image);
    if (number_in(verdict, "tiles") > 0) {
        g_string_append_printf(text, "tiles: %.0f of %.0f differ; the worst, at %d,%d,%d,%d, has ",
                               number_in(verdict, "tiles_that_differ"), number_in(verdict, "tiles"),
                               r[0], r[1], r[2], r[3]);
        append_difference(text, tile);
    }
    g_string_append_printf(
        text,
        "Verdict: %s, at the %g%% level.\nThis test would find a bias of %s%% in the whole image",
        strcmp(word, "differ") == 0 ? "they converge to DIFFERENT images" : "no difference is seen",
        100 * LTL_BIAS_LEVEL, percent(image, "detectable").text);
    if (number_in(verdict, "tiles") > 0)
        g_string_append_printf(text, ", or of %s%% in a typical tile",
                               percent(verdict, "tile_detectable").text);
    g_string_append_printf(text, ", %g times in 10.\n", 10 * LTL_BIAS_POWER);
    return g_string_free(text, FALSE);
}

static void append_rows(GString *table, const ltl_bias_sums *sums, const ltl_bias_tile *tile)
{
    for (int c = 0; c < 3; c++) {
        ltl_bias_finding f = ltl_bias_test(sums, tile, c);
        ltl_region r = tile->region;
        const double row[] = {r.x,
                              r.y,
                              r.width,
                              r.height,
                              tile->means[0][c].mean,
                              tile->means[1][c].mean,
                              f.difference,
                              f.error,
                              f.p_value,
                              f.detectable};
        csv_add_label(table, channel_names[c]);
        for (size_t i = 0; i < G_N_ELEMENTS(row); i++)
            csv_add_number(table, row[i]);
        csv_add_label(table, f.differs ? "yes" : f.is_tested ? "no" : "");
        csv_end_row(table);
    }
}

bool verdict_write(const ltl_bias_sums *sums, const char *folder, GError **error)
{
    g_autoptr(GString) table = g_string_new(
        "channel,x,y,width,height,a,b,difference,standard_error,p_value,detectable,differs\n");
    g_autoptr(GString) map =
                           g_string_new("$tiles << END\n# x y width height difference t differs\n"),
                       bars = g_string_new("$bars << END\n");
    double counts[10] = {0}, tests = 0;
    append_rows(table, sums, &sums->whole);
    for (const ltl_bias_tile *tile = sums->tiles;
         tile < sums->tiles + (ptrdiff_t)sums->columns * sums->rows; tile++) {
        ltl_bias_finding f = worst_of(sums, tile);
        ltl_region r = tile->region;
        append_rows(table, sums, tile);
        script_add_row(map,
                       (double[]){r.x, r.y, r.width, r.height, f.difference, f.difference / f.error,
                                  f.differs},
                       7);
        for (int c = 0; c < 3; c++) {
            f = ltl_bias_test(sums, tile, c);
            counts[f.is_tested ? MIN((int)(10 * f.p_value), 9) : 0] += f.is_tested;
            tests += f.is_tested;
        }
    }
    for (int i = 0; i < 10; i++)
        script_add_row(bars, (double[]){0.1 * i + 0.05, counts[i], tests / 10}, 3);
    g_string_append_printf(map, "END\ncolumns = %d\nrows = %d\n", sums->whole.region.width,
                           sums->whole.region.height);
    gnuplot_assign(map, "heading", "B - A in each tile's worst channel, in per cent");
    gnuplot_assign(g_string_append(bars, "END\n"), "heading",
                   "Each channel of each tile; a tile's channels go together");
    g_autofree char *path = g_build_filename(folder, "tiles.csv", NULL);
    return ltl_file_write(path, table->str, table->len, error) &&
           figure_draw(folder, "map", map->str, "tiles.gp", error) &&
           figure_draw(folder, "p-values", bars->str, "p-values.gp", error);
}
