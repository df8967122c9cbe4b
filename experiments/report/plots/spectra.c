#include "report/plots/spectra.h"

#include <glib/gstdio.h>
#include <string.h>

#include "core/file.h"
#include "measure/spectrum.h"
#include "registry.h"
#include "report/plots/gnuplot.h"
#include "report/script.h"
#include "results/folder.h"
#include "support/csv.h"

typedef struct {
    const char *label;
    ltl_spectrum spectrum;
} curve;

/* Every build has these, so a report needs no plug-in. */
static const ltl_metric *weighted_metric(int metric)
{
    const char *name = metric_names[split_metric_for(metric)];
    return (const ltl_metric *)ltl_registry_find(&ltl_builtin, LTL_METRIC, name, NULL);
}

/* Only the first MOST_CURVES of the curves are read. */
static char *script_for(const curve *curves, int count, const ltl_metric *metric, const char *name)
{
    int shown = MIN(count, MOST_CURVES), left_out = 0;
    extent powers = {INFINITY, 0};
    GString *script = script_begin("frequency power");
    for (const curve *c = curves; c < curves + shown; c++) {
        for (int i = 0; i < c->spectrum.count; i++) {
            ltl_ring ring = c->spectrum.rings[i];
            script_add_row(script, (double[]){ring.frequency, ring.power}, 2);
            extent_include(&powers, ring.power);
            left_out += !(ring.power > 0);
        }
        g_string_append(script, "\n\n");
    }
    g_string_append(script, "END\nagainst_time = 0\n");
    for (int i = 0; i < shown; i++) {
        g_autofree char *label = g_utf8_make_valid(curves[i].label, -1);
        script_assign_label(script, i + 1, shown, label);
    }
    script_assign_note(script, left_out, count);
    gnuplot_assign(script, "name", name);
    gnuplot_assign(script, "metric", metric->module.name);
    powers.low = fmax(powers.low, powers.high * 1e-12); /* what lies below is rounding */
    script_assign_range(script, "x", (extent){1, 2}, 1);
    script_assign_range(script, "y", powers, 2);
    return script_end(script, "spectrum.gp");
}

static ltl_image *read_image(const report_view *view, const char *stem, const char *ending,
                             GError **error)
{
    g_autofree char *path = folder_image_path(view->folder, stem, ending);
    return ltl_image_read(path, error);
}

char *spectra_of_scene(const report_view *view, const scene_result *scene, const char *name,
                       GError **error)
{
    const ltl_metric *metric = weighted_metric(view->metric);
    g_autofree curve *curves = g_new0(curve, MOST_CURVES);

    for (int m = 0; m < MIN((int)scene->methods->len, MOST_CURVES); m++) {
        g_autoptr(ltl_image) reference =
            read_image(view, reference_stem(scene, method_at(scene, m)), "reference.exr", error);
        g_autoptr(ltl_image) image =
            reference ? read_image(view, method_at(scene, m)->stem, "exr", error) : NULL;
        curves[m].label = method_at(scene, m)->label;
        if (!image || !ltl_error_spectrum(metric, image, reference, &curves[m].spectrum, error))
            return NULL;
    }
    return script_for(curves, (int)scene->methods->len, metric, name);
}

bool spectra_check_target(const char *path, GError **error)
{
    g_autofree char *ending = ltl_path_ending(path), *folder = g_path_get_dirname(path);
    if (!g_strv_contains((const char *const[]){".svg", ".pdf", ".png", ".csv", NULL}, ending))
        return ltl_fail(error, "%s must end in .svg, .pdf, .png or .csv", path);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
           ltl_fail(error, "cannot write %s: there is no folder %s", path, folder);
}

static bool write_table(const curve *curves, int count, const ltl_metric *metric, const char *path,
                        GError **error)
{
    g_autoptr(GString) text = g_string_new("image,metric,frequency,power,members\n");
    for (const curve *c = curves; c < curves + count; c++)
        for (int i = 0; i < c->spectrum.count; i++) {
            csv_add_label(text, c->label);
            csv_add_label(text, metric->module.name);
            csv_add_number(text, c->spectrum.rings[i].frequency);
            csv_add_number(text, c->spectrum.rings[i].power);
            csv_add_number(text, c->spectrum.rings[i].members);
            csv_end_row(text);
        }
    return ltl_file_write(path, text->str, text->len, error);
}

/* gnuplot draws every format into a folder of its own, so it never sees the user's file name. */
static bool write_plot(const char *script, const char *ending, const char *path, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("ltlab-XXXXXX", error);
    if (!folder)
        return false;
    gnuplot_job job;
    g_autofree char *drawn = g_strconcat(folder, "/spectrum", ending, NULL);
    g_autoptr(GBytes) plot =
        gnuplot_start(&job, folder, "spectrum", script, error) && gnuplot_finish(&job, error)
            ? ltl_file_read(drawn, error)
            : NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        g_remove(file);
    }
    g_rmdir(folder);
    return plot &&
           ltl_file_write(path, g_bytes_get_data(plot, NULL), g_bytes_get_size(plot), error);
}

bool spectra_write_comparison(const comparison *images, const ltl_metric *metric, const char *path,
                              GError **error)
{
    const ltl_metric *weighted = metric->weight ? metric : weighted_metric(METRIC_RELMSE);
    g_autofree curve *curves = g_new0(curve, (gsize)images->count);
    for (int i = 0; i < images->count; i++) {
        g_autoptr(ltl_image) image = comparison_image(images, i, error);
        curves[i].label = images->paths[i];
        if (!image || !ltl_error_spectrum(weighted, image, images->reference.parts[0],
                                          &curves[i].spectrum, error))
            return false;
    }
    g_autofree char *ending = ltl_path_ending(path);
    if (strcmp(ending, ".csv") == 0)
        return write_table(curves, images->count, weighted, path, error);
    g_autofree char *script = script_for(curves, images->count, weighted, "spectrum");
    return write_plot(script, ending, path, error);
}
