#include "report/figures/figures.h"

#include <string.h>

#include "core/file.h"
#include "report/html/template.h"
#include "report/plots/gnuplot.h"
#include "results/manifest.h"
#include "runner/exhibit_files.h"

static void add_unless_named(json_t *figures, json_t *figure)
{
    bool is_named = false;
    for (size_t i = 0; i < json_array_size(figures); i++)
        is_named |=
            strcmp(text_in(json_array_get(figures, i), "name"), text_in(figure, "name")) == 0;
    if (!is_named)
        json_array_append(figures, figure);
    json_decref(figure);
}

static json_t *all_figures(const report_view *view)
{
    json_t *figures = json_copy(json_object_get(view->exhibits, "figures"));
    bool is_timed = json_object_get(json_object_get(view->data->manifest, "budget"), "seconds");
    if (view->data->frames || !(is_timed || view->crops->len))
        return figures;
    bool has_ratio = view->metric != METRIC_OTHER || !view->data->other.higher_is_better;
    g_autoptr(GString) caption = g_string_new(is_timed ? "Equal time." : "Equal samples.");
    if (has_ratio)
        g_string_append_printf(caption, " The ratio is the error of %s over that of each method.",
                               method_at(scene_at(view->data, 0), view->baseline)->label);
    const char *ratio = has_ratio ? "gain" : NULL;
    add_unless_named(figures,
                     json_pack("{s:s, s:s, s:[sss*], s:[s]}", "name", "paper", "caption",
                               caption->str, "images", "error", "spp", ratio, "crop", "auto"));
    add_unless_named(figures, json_pack("{s:s, s:s, s:[ssss*]}", "name", "paper-table", "caption",
                                        caption->str, "table", "error", "spp", "seconds", ratio));
    return figures;
}

static bool write_table(GString *page, const report_view *view, const json_t *figure,
                        const char *folder, GError **error)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autofree char *latex = latex_table(view, figure, rows, error),
                    *path = g_strdup_printf("%s/%s.tex", folder, text_in(figure, "name"));
    template_fill(page, "laid-out-table", "rows", rows->str, "caption", text_in(figure, "caption"),
                  "name", text_in(figure, "name"), NULL);
    return latex && ltl_file_write(path, latex, strlen(latex), error);
}

static bool write_picture(GString *page, const report_view *view, const json_t *figure,
                          const char *folder, GError **error)
{
    const char *name = text_in(figure, "name");
    bool has_images = json_object_get(figure, "images");
    g_autofree char *script = has_images ? panels_script(view, figure, folder, error)
                                         : curves_script(view, figure, error);
    gnuplot_job job;
    if (!script || !gnuplot_start(&job, folder, name, script, error) ||
        !gnuplot_finish(&job, error))
        return false;
    g_autofree char *path = g_strdup_printf("%s/%s.svg", folder, name);
    g_autofree char *address = data_address("image/svg+xml", ltl_file_read(path, error));
    if (address)
        template_fill(page, "laid-out", "kind", has_images ? "panels" : "curves", "address",
                      address, "caption", text_in(figure, "caption"), "name", name, NULL);
    return address != NULL;
}

static bool write_index(const json_t *figures, const char *folder, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(figures); i++) {
        const json_t *figure = json_array_get(figures, i);
        g_autoptr(GString) names = g_string_new(
            json_object_get(figure, "table") ? "*.tex\n" : "*.pdf\n*.svg\n*.png\n*.gp\n");
        g_string_append(names, json_object_get(figure, "images") ? "*.pixels.png\n" : "");
        g_string_replace(names, "*", text_in(figure, "name"), 0);
        g_string_append(text, names->str);
    }
    g_autofree char *path = g_build_filename(folder, FIGURE_INDEX, NULL);
    return ltl_folder_create(folder, error) && ltl_file_write(path, text->str, text->len, error);
}

bool layouts_write(GString *page, const report_view *view, GError **error)
{
    g_autofree char *folder = g_build_filename(view->folder, "plots", NULL);
    json_auto_t *figures = all_figures(view);
    g_autoptr(GString) html = g_string_new(NULL);
    if (json_array_size(figures) == 0)
        return true;
    if (!write_index(figures, folder, error))
        return false;
    for (size_t i = 0; i < json_array_size(figures); i++) {
        const json_t *figure = json_array_get(figures, i);
        if (!(json_object_get(figure, "table") ? write_table : write_picture)(html, view, figure,
                                                                              folder, error))
            return ltl_fail_at(error, "figure '%s': ", text_in(figure, "name"));
    }
    template_fill(page, "figures", "figures", html->str, NULL);
    return true;
}
