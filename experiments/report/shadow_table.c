#include "report/shadow_table.h"

#include <string.h>

#include "core/file.h"
#include "core/text.h"
#include "report/html/template.h"
#include "report/summary.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "runner/shadow_ledger.h"
#include "support/csv.h"

/* An object with the columns of the reader's row. The numbers are those that JSON output gains. */
static json_t *read_row(const csv_reader *reader, GError **error)
{
    static const char *const texts[] = {"shadows", "limits", "renderer", "stem"};
    static const char *const numbers[] = {
        "wrongly_lit",      "wrongly_lit_low",      "wrongly_lit_high",
        "wrongly_shadowed", "wrongly_shadowed_low", "wrongly_shadowed_high",
        "frame_seconds",    "prepare_seconds",      "bytes",
        "overdraw"};
    json_auto_t *row = json_pack("{s:{}}", "numbers");
    double number = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *text = csv_label(reader, texts[i], error);
        if (!text)
            return NULL;
        json_object_set_new(row, texts[i], json_text(text));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (!csv_number(reader, numbers[i], &number, error))
            return NULL;
        json_object_set_new(json_object_get(row, "numbers"), numbers[i], json_number(number));
    }
    if (!csv_number(reader, "spp", &number, error))
        return NULL;
    json_object_set_new(row, "spp", json_text(ltl_number(number, 9).text));
    return json_incref(row);
}

/* The rows, by the stems of their methods. */
static json_t *read_table(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, SHADOW_TABLE, NULL);
    json_auto_t *rows = json_object();
    g_auto(csv_reader) reader = {0};
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return json_incref(rows);
    if (!csv_open(&reader, path, error))
        return NULL;
    while (csv_next_row(&reader)) {
        json_t *row = read_row(&reader, error);
        if (!row) {
            g_prefix_error(error, "%s:%d: ", path, reader.line);
            return NULL;
        }
        json_object_set_new(rows, text_in(row, "stem"), row);
    }
    return json_incref(rows);
}

static double number_in(const json_t *row, const char *name, const char *ending)
{
    g_autofree char *key = g_strconcat(name, ending, NULL);
    const json_t *value = json_object_get(json_object_get(row, "numbers"), key);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

static char *share_text(const json_t *row, const char *name)
{
    if (number_in(row, name, "") == 0)
        return g_strdup("0");
    return interval_text("",
                         (ltl_interval){100 * number_in(row, name, ""),
                                        100 * number_in(row, name, "_low"),
                                        100 * number_in(row, name, "_high")},
                         3, "");
}

static char *amount_text(const json_t *row, const char *name, double factor)
{
    double amount = factor * number_in(row, name, "");
    return g_strdup(
        ltl_number(amount >= 100 ? round(amount) : amount, amount >= 100 ? 12 : 3).text);
}

/* Its first row is the heading. */
static GPtrArray *cells_of(const json_t *table, const scene_result *scene)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_ptr_array_add(rows, g_strsplit("method,wrongly lit %,wrongly shadowed %,frame ms,prepare ms,"
                                     "memory MB,overdraw",
                                     ",", -1));
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const json_t *row = json_object_get(table, method_at(scene, m)->stem);
        if (!row)
            continue;
        char *cells[] = {
            g_strdup(method_at(scene, m)->label),     share_text(row, "wrongly_lit"),
            share_text(row, "wrongly_shadowed"),      amount_text(row, "frame_seconds", 1e3),
            amount_text(row, "prepare_seconds", 1e3), amount_text(row, "bytes", 1e-6),
            amount_text(row, "overdraw", 1),          NULL};
        g_ptr_array_add(rows, g_memdup2(cells, sizeof cells));
    }
    return rows;
}

bool shadow_table_amend(const report_view *view, char **printed, bool is_json, GError **error)
{
    json_auto_t *table = read_table(view->folder, error);
    if (json_object_size(table) == 0)
        return table != NULL;
    json_t *json = is_json ? json_loads(*printed, 0, NULL) : NULL;
    GString *text = g_string_new(*printed);
    for (size_t s = 0, index = 0; s < view->data->scenes->len; s++) {
        const scene_result *scene = scene_at(view->data, (int)s);
        for (int m = 0; m < (int)scene->methods->len; m++) {
            const json_t *row = json_object_get(table, method_at(scene, m)->stem);
            json_object_update(json_array_get(json, index++), json_object_get(row, "numbers"));
        }
        g_autoptr(GPtrArray) rows = cells_of(table, scene);
        g_string_append_printf(text, "\n%s: shadows against rays, in shares of the pixels\n",
                               scene->label);
        append_columns(text, rows);
    }
    g_free(*printed);
    *printed = g_string_free(text, is_json);
    if (is_json)
        *printed = json_take_as_text(json);
    return true;
}

static void append_cells(GString *page, const GPtrArray *rows, const json_t *any)
{
    g_autoptr(GString) html = g_string_new(NULL);
    for (guint r = 0; r < rows->len; r++) {
        g_autoptr(GString) row = g_string_new(NULL);
        for (char **text = rows->pdata[r]; *text; text++)
            template_fill(row, r ? "cell" : "heading-cell", "text", *text, NULL);
        template_fill(html, "row", "cells", row->str, NULL);
    }
    template_fill(page, "shadow-table", "rows", html->str, "renderer", text_in(any, "renderer"),
                  NULL);
}

bool shadow_table_append(GString *page, const report_view *view, const scene_result *scene,
                         GError **error)
{
    json_auto_t *table = read_table(view->folder, error);
    g_autoptr(GString) maps = g_string_new(NULL);
    const json_t *any = NULL;
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const method_result *method = method_at(scene, m);
        const json_t *row = json_object_get(table, method->stem);
        if (!row)
            continue;
        any = row;
        g_autofree char *path = folder_image_path(view->folder, method->stem, SHADOW_MAP_ENDING);
        g_autofree char *address = data_address("image/png", ltl_file_read(path, error));
        if (!address)
            return false;
        template_fill(maps, "shadow-map", "map", address, "label", method->label, "spp",
                      text_in(row, "spp"), "limits", text_in(row, "limits"), NULL);
    }
    if (any) {
        g_autoptr(GPtrArray) rows = cells_of(table, scene);
        append_cells(page, rows, any);
        template_fill(page, "shadow-maps", "maps", maps->str, NULL);
    }
    return table != NULL;
}
