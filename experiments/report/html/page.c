#include "report/html/page.h"

#include "core/file.h"
#include "core/text.h"
#include "report/claims/claims.h"
#include "report/figures/figures.h"
#include "report/flicker.h"
#include "report/html/template.h"
#include "report/photons.h"
#include "report/plots.h"
#include "report/shadow_table.h"
#include "report/summary.h"
#include "results/manifest.h"
#include "support/machine.h"

void page_append_row(GString *page, const char *piece, char **cells)
{
    g_autoptr(GString) row = g_string_new(NULL);
    for (int c = 0; cells[c]; c++)
        template_fill(row, piece, "text", cells[c], NULL);
    template_fill(page, "row", "cells", row->str, NULL);
    g_strfreev(cells);
}

void page_append_notes(GString *page, const GPtrArray *notes)
{
    for (guint i = 0; i < notes->len; i++)
        template_fill(page, "note", "text", notes->pdata[i], NULL);
}

static void append_table(GString *page, const report_view *view, const scene_result *scene)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    page_append_row(rows, "heading-cell", summary_heading(view));
    for (int m = 0; m < (int)scene->methods->len; m++)
        page_append_row(rows, "cell", summary_row(view, scene, m));
    template_fill(page, "table", "rows", rows->str, "baseline",
                  method_at(scene, view->baseline)->label, NULL);
    g_autoptr(GPtrArray) notes = summary_notes(view, scene);
    page_append_notes(page, notes);
    page_append_notes(page, scene->warnings);
}

static void append_flicker_table(GString *page, const report_view *view, const scene_result *scene)
{
    g_autoptr(GPtrArray) rows = flicker_rows(view, scene), notes = flicker_notes(view, scene);
    g_autoptr(GString) html = g_string_new(NULL);
    for (guint r = 0; r < rows->len; r++)
        page_append_row(html, r ? "cell" : "heading-cell", g_strdupv(rows->pdata[r]));
    template_fill(page, "flicker-table", "rows", html->str, "frames",
                  ltl_number(view->data->frames, 9).text, "path",
                  text_in(scene->details, "camera_path"), NULL);
    page_append_notes(page, notes);
    page_append_notes(page, scene->warnings);
}

static bool append_plots(GString *page, const report_view *view, const scene_result *scene,
                         GError **error)
{
    char *addresses[PLOT_COUNT] = {NULL};
    bool read = true;
    for (int kind = 0; read && kind < PLOT_COUNT; kind++) {
        g_autofree char *name = plot_name(scene, (plot_kind)kind);
        g_autofree char *path = g_strdup_printf("%s/plots/%s.svg", view->folder, name);
        addresses[kind] = data_address("image/svg+xml", ltl_file_read(path, error));
        read = addresses[kind] != NULL;
    }
    if (read)
        template_fill(page, "plots", "samples", addresses[PLOT_SAMPLES], "time",
                      addresses[PLOT_TIME], "split", addresses[PLOT_SPLIT], "spectrum",
                      addresses[PLOT_SPECTRUM], NULL);
    for (int kind = 0; kind < PLOT_COUNT; kind++)
        g_free(addresses[kind]);
    return read;
}

/* Those that the methods used, each after a separator. */
static char *devices_of(const scene_result *scene)
{
    json_auto_t *all = NULL;
    const json_t *methods = json_object_get(scene->details, "methods");
    for (size_t m = 0; m < json_array_size(methods); m++) {
        const json_t *devices = json_object_get(json_array_get(methods, m), "devices");
        for (size_t i = 0; i < json_array_size(devices); i++)
            machine_list_device(&all, json_string_value(json_array_get(devices, i)));
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(all); i++)
        g_string_append_printf(text, " · device: %s", json_string_value(json_array_get(all, i)));
    return g_string_free(text, FALSE);
}

static char *facts_of(const scene_result *scene)
{
    int x = 0, y = 0, width = 0, height = 0, threads = 0;
    json_unpack(scene->details, "{s:[iiii], s:i}", "region", &x, &y, &width, &height, "threads",
                &threads);
    const json_t *reference = json_object_get(scene->details, "reference");
    json_int_t spp = json_integer_value(json_object_get(reference, "spp"));
    g_autofree char *length = g_strdup_printf(" at %" JSON_INTEGER_FORMAT " spp", spp),
                    *devices = devices_of(scene);
    return g_strdup_printf(
        "%d × %d pixels · bounces: %s · runs: %d · threads: %d%s · reference: %s%s", width, height,
        text_in(scene->details, "bounces"), scene->design.runs, threads, devices,
        text_in(reference, spp ? "method" : "image"), spp ? length : "");
}

static char *explain_metric(const report_view *view)
{
    const char *name = results_metric_name(view->data, view->metric);
    const char *formula = text_in(json_object_get(view->data->manifest, "metrics"), name);
    GString *html = g_string_new(NULL);
    if (view->metric == METRIC_OTHER)
        template_fill(html, "other-metric", "variant", view->data->other.variant, "formula",
                      formula[0] ? formula : "not stated", NULL);
    else
        template_fill(html, "split-metric", "metric", name, "formula", formula, NULL);
    template_fill(html, view->data->frames ? "flicker-terms" : "convergence-terms", NULL);
    return g_string_free(html, FALSE);
}

bool page_write(const report_view *view, const GArray *findings, GError **error)
{
    const json_t *manifest = view->data->manifest;
    const char *title = text_in(manifest, "title");
    g_autoptr(GString) page = g_string_new(NULL);
    template_fill(page, "top", "title",
                  title[0]             ? title
                  : view->data->frames ? "Flicker"
                                       : "Convergence",
                  "description", text_in(manifest, "description"), "style",
                  ltl_resource_find(report_assets, "page.css"), NULL);
    claims_append(page, findings);
    if (!layouts_write(page, view, error))
        return false;
    for (int s = 0; s < (int)view->data->scenes->len; s++) {
        const scene_result *scene = scene_at(view->data, s);
        g_autofree char *facts = facts_of(scene);
        template_fill(page, "scene", "label", scene->label, "facts", facts, NULL);
        (view->data->frames ? append_flicker_table : append_table)(page, view, scene);
        if (!shadow_table_append(page, view, scene, error))
            return false;
        bool shown = view->data->frames ? flicker_append(page, view, scene, error)
                                        : append_plots(page, view, scene, error) &&
                                              gallery_append(page, view, scene, error);
        if (!shown || !floor_plans_append(page, view, scene, error) ||
            !photons_append(page, view, scene, error))
            return false;
    }
    g_autofree char *metric = explain_metric(view);
    template_fill(page, "bottom", "metric", metric, "version", text_in(manifest, "version"), "seed",
                  text_in(manifest, "seed"), "processor",
                  text_in(json_object_get(manifest, "machine"), "processor"), "script",
                  ltl_resource_find(report_assets, "page.js"), NULL);
    g_autofree char *path = g_build_filename(view->folder, "report.html", NULL);
    return ltl_file_write(path, page->str, page->len, error);
}
