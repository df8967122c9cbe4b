/* A sequence's curves, its frames side by side, and the maps of its flicker. */
#include "report/flicker.h"

#include <stdlib.h>

#include "core/file.h"
#include "core/text.h"
#include "report/html/template.h"
#include "report/plots/error_maps.h"
#include "report/plots/gnuplot.h"
#include "report/script.h"
#include "results/folder.h"

enum { MOST_FRAMES_PLAYED = 240 };

/* tPSNR is a logarithm already, so its curve is that of the error that it stands for. */
static ltl_interval plotted(const frame_result *row, int score)
{
    ltl_interval own = row->scores[score];
    if (score != SCORE_TPSNR)
        return own;
    return (ltl_interval){pow(10, -own.value / 10), pow(10, -own.high / 10),
                          pow(10, -own.low / 10)};
}

static char *script_for(const report_view *view, const scene_result *scene, int score,
                        const char *name)
{
    int count = MIN((int)scene->methods->len, MOST_CURVES), frames = view->data->frames,
        left_out = 0;
    extent range = {INFINITY, 0};
    GString *script = script_begin("frame value low high");
    for (int m = 0; m < count; m++) {
        for (int frame = score < SCORE_MSE; frame < frames; frame++) {
            ltl_interval point = plotted(&method_at(scene, m)->frames[frame], score);
            script_add_row(script, (double[]){frame, point.value, point.low, point.high}, 4);
            extent_include(&range, point.value);
            left_out += !(point.value > 0);
        }
        g_string_append(script, "\n\n");
    }
    g_string_append(script, "END\n");
    for (int m = 0; m < count; m++)
        script_assign_label(script, m + 1, count, method_at(scene, m)->label);
    script_assign_note(script, left_out, (int)scene->methods->len);
    gnuplot_assign(script, "name", name);
    gnuplot_assign(script, "metric",
                   score == SCORE_TPSNR ? "mse of the change, 10^(-tpsnr / 10)"
                                        : frame_score_names[score]);
    g_string_append_printf(script, "against_time = 0\nlast_frame = %d\n", frames - 1);
    script_assign_range(script, "x", (extent){1, frames}, 1);
    script_assign_range(script, "y", range, 2.5);
    return script_end(script, "frames.gp");
}

static bool append_curves(GString *page, const report_view *view, const scene_result *scene,
                          GError **error)
{
    const int scores[] = {SCORE_FLICKER + view->metric, SCORE_MSE + view->metric, SCORE_TPSNR,
                          SCORE_TRMAE};
    static const char *const files[] = {"flicker", "error", "tpsnr", "trmae"};
    g_autofree char *folder = g_build_filename(view->folder, "plots", NULL);
    g_autoptr(GString) figures = g_string_new(NULL);
    bool drawn = ltl_folder_create(folder, error);
    for (size_t k = 0; drawn && k < G_N_ELEMENTS(scores); k++) {
        g_autofree char *name = g_strdup_printf("%s.%s-frames", scene->stem, files[k]);
        g_autofree char *script = script_for(view, scene, scores[k], name);
        g_autofree char *path = g_strdup_printf("%s/%s.svg", folder, name);
        gnuplot_job job;
        drawn = gnuplot_start(&job, folder, name, script, error) && gnuplot_finish(&job, error);
        g_autofree char *address =
            drawn ? data_address("image/svg+xml", ltl_file_read(path, error)) : NULL;
        drawn = address != NULL;
        if (drawn)
            template_fill(figures, "curve", "score", frame_score_names[scores[k]], "address",
                          address, NULL);
    }
    template_fill(page, "curves", "figures", figures->str, NULL);
    return drawn;
}

static bool append_film(GString *html, const report_view *view, const char *stem, const char *label,
                        GError **error)
{
    g_autoptr(GString) stills = g_string_new(NULL);
    for (int frame = 0; frame < MIN(view->data->frames, MOST_FRAMES_PLAYED); frame++) {
        g_autofree char *name = folder_frame_stem(stem, frame);
        g_autofree char *path = folder_image_path(view->folder, name, "png");
        g_autofree char *address = data_address("image/png", ltl_file_read(path, error));
        if (!address)
            return false;
        template_fill(stills, "still", "address", address, "hidden", frame ? " hidden" : "", NULL);
    }
    template_fill(html, "film", "label", label, "stills", stills->str, NULL);
    return true;
}

static bool append_player(GString *page, const report_view *view, const scene_result *scene,
                          GError **error)
{
    g_autoptr(GString) films = g_string_new(NULL);
    g_autofree char *reference = g_strconcat(scene->stem, ".reference", NULL);
    for (int m = 0; m < MIN((int)scene->methods->len, MOST_CURVES); m++)
        if (!append_film(films, view, method_at(scene, m)->stem, method_at(scene, m)->label, error))
            return false;
    if (!append_film(films, view, reference, "the reference", error))
        return false;
    template_fill(page, "player", "last",
                  ltl_number(MIN(view->data->frames, MOST_FRAMES_PLAYED) - 1, 9).text, "films",
                  films->str, NULL);
    return true;
}

/* Each pixel's value, which the caller frees with free(). */
static float *read_map(const report_view *view, const method_result *method, ltl_region *size,
                       GError **error)
{
    g_autofree char *path = folder_image_path(view->folder, method->stem, "flicker.exr");
    g_autoptr(ltl_image) map = ltl_image_read(path, error);
    if (!map)
        return NULL;
    *size = (ltl_region){0, 0, map->width, map->height};
    return saved_errors(path, map, map, error);
}

/* One scale serves all methods, so that their maps compare. */
static bool append_maps(GString *page, const report_view *view, const scene_result *scene,
                        GError **error)
{
    error_scale scale = {INFINITY, 0};
    ltl_region size;
    for (int m = 0; m < (int)scene->methods->len; m++) {
        float *values = read_map(view, method_at(scene, m), &size, error);
        if (!values)
            return false;
        scale_include(&scale, values, (size_t)size.width * (size_t)size.height);
        free(values);
    }
    scale = scale.high > 0 ? scale : (error_scale){1e-6, 1};
    g_autofree char *legend = data_address("image/png", error_legend(error));
    g_autoptr(GString) figures = g_string_new(NULL);
    for (int m = 0; legend && m < (int)scene->methods->len; m++) {
        const method_result *method = method_at(scene, m);
        float *values = read_map(view, method, &size, error);
        g_autoptr(GBytes) png =
            values ? error_map(values, size.width, size.height, scale, error) : NULL;
        free(values);
        g_autofree char *path = folder_image_path(view->folder, method->stem, "flicker.png");
        if (!png ||
            !ltl_file_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error))
            return false;
        g_autofree char *address = data_address("image/png", g_steal_pointer(&png));
        template_fill(figures, "flicker-map", "label", method->label, "map", address, "legend",
                      legend, "low", ltl_number(scale.low, 2).text, "high",
                      ltl_number(scale.high, 2).text, NULL);
    }
    template_fill(page, "flicker-maps", "figures", figures->str, NULL);
    return legend != NULL;
}

bool flicker_append(GString *page, const report_view *view, const scene_result *scene,
                    GError **error)
{
    return append_player(page, view, scene, error) && append_maps(page, view, scene, error) &&
           append_curves(page, view, scene, error);
}
