/* One description of each table serves for writing it and for reading it back. */
#include "results/tables.h"

#include <string.h>

#include "core/file.h"
#include "support/csv.h"

/* Where a budget keeps a column: as a number, an array of numbers, or a pointer to an array. */
typedef struct {
    const char *name; /* NULL ends a list */
    size_t offset;
    bool is_pointer;
} column;

#define OF(metric, field) offsetof(budget_result, splits[metric].field)
static const column summary_columns[] = {
    {"seconds", offsetof(budget_result, mean_seconds), false},
    {"mse", OF(METRIC_MSE, error.value), false},
    {"mse_low", OF(METRIC_MSE, error.low), false},
    {"mse_high", OF(METRIC_MSE, error.high), false},
    {"variance", OF(METRIC_MSE, variance), false},
    {"bias2", OF(METRIC_MSE, bias2.value), false},
    {"bias2_low", OF(METRIC_MSE, bias2.low), false},
    {"bias2_high", OF(METRIC_MSE, bias2.high), false},
    {"relmse", OF(METRIC_RELMSE, error.value), false},
    {"relmse_low", OF(METRIC_RELMSE, error.low), false},
    {"relmse_high", OF(METRIC_RELMSE, error.high), false},
    {"relvariance", OF(METRIC_RELMSE, variance), false},
    {"relbias2", OF(METRIC_RELMSE, bias2.value), false},
    {"relbias2_low", OF(METRIC_RELMSE, bias2.low), false},
    {"relbias2_high", OF(METRIC_RELMSE, bias2.high), false},
    {"mse_noise", OF(METRIC_MSE, noise), false},
    {"relmse_noise", OF(METRIC_RELMSE, noise), false},
    {"mse_pixel_share", OF(METRIC_MSE, pixel_share), false},
    {"mse_run_share", OF(METRIC_MSE, run_share), false},
    {"relmse_pixel_share", OF(METRIC_RELMSE, pixel_share), false},
    {"relmse_run_share", OF(METRIC_RELMSE, run_share), false},
    {0},
};

static const column run_columns[] = {
    {"seconds", offsetof(budget_result, seconds), true},
    {"rays", offsetof(budget_result, rays), true},
    {"mse", OF(METRIC_MSE, by_run), true},
    {"relmse", OF(METRIC_RELMSE, by_run), true},
    {"processor", offsetof(budget_result, processors), true},
    {"counted_seconds", offsetof(budget_result, counted_seconds), true},
    {0},
};

static const column part_columns[] = {
    {"mse", OF(METRIC_MSE, without_part), false},
    {"relmse", OF(METRIC_RELMSE, without_part), false},
    {0},
};

/* These follow, if there is another metric. Its name goes before theirs. */
static const column other_summary_columns[] = {
    {"", OF(METRIC_OTHER, error.value), false},
    {"_low", OF(METRIC_OTHER, error.low), false},
    {"_high", OF(METRIC_OTHER, error.high), false},
    {"_pixel_share", OF(METRIC_OTHER, pixel_share), false},
    {"_run_share", OF(METRIC_OTHER, run_share), false},
    {0},
};

static const column other_run_columns[] = {{"", OF(METRIC_OTHER, by_run), true}, {0}};

typedef enum { PER_BUDGET, PER_RUN, PER_PART } row_kind;

/* Rows begin with the scene, the method, the index (if there is one) and spp. */
static const struct table {
    const char *file, *index;
    row_kind kind;
    const column *columns, *other_columns;
} tables[] = {{"summary.csv", NULL, PER_BUDGET, summary_columns, other_summary_columns},
              {"runs.csv", "run", PER_RUN, run_columns, other_run_columns},
              {"parts.csv", "without_part", PER_PART, part_columns, NULL}};

static void clear_column(void *element)
{
    g_free((char *)((column *)element)->name);
}

static void add_columns(GArray *all, const char *prefix, const column *columns)
{
    for (const column *c = columns; prefix && c && c->name; c++) {
        column named = {g_strconcat(prefix, c->name, NULL), c->offset, c->is_pointer};
        g_array_append_val(all, named);
    }
}

/* Of column. Its data is a list like those above. */
static GArray *columns_of(const struct table *table, const results *self)
{
    GArray *all = g_array_new(TRUE, TRUE, sizeof(column));
    g_array_set_clear_func(all, clear_column);
    add_columns(all, "", table->columns);
    add_columns(all, self->other.name, table->other_columns);
    return all;
}

bool tables_have_column(const char *name)
{
    bool found =
        g_strv_contains((const char *const[]){"scene", "method", "run", "spp", NULL}, name);
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++)
        for (const column *c = tables[t].columns; c->name; c++)
            found |= strcmp(c->name, name) == 0;
    return found;
}

static int rows_per_budget(const struct table *table, ltl_design design)
{
    return table->kind == PER_RUN ? design.runs : table->kind == PER_PART ? design.parts : 1;
}

static double *cell_of(budget_result *budget, const column *c, int index)
{
    void *field = (char *)budget + c->offset;
    return (c->is_pointer ? *(double **)field : (double *)field) + index;
}

static bool save(const char *folder, const char *name, const GString *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return ltl_file_write(path, text->str, text->len, error);
}

static void add_rows(GString *text, const struct table *table, const column *columns,
                     const scene_result *scene, const method_result *method)
{
    for (int index = 0; index < rows_per_budget(table, scene->design); index++)
        for (int b = 0; b < (int)method->budgets->len; b++) {
            csv_add_label(text, scene->label);
            csv_add_label(text, method->label);
            if (table->index)
                csv_add_number(text, index);
            csv_add_number(text, budget_at(method, b)->spp);
            for (const column *c = columns; c->name; c++)
                csv_add_number(text, *cell_of(budget_at(method, b), c, index));
            csv_end_row(text);
        }
}

static bool write_table(const results *self, const struct table *table, const char *folder,
                        GError **error)
{
    g_autoptr(GString) text = g_string_new("scene,method,");
    if (table->index)
        csv_add_label(text, table->index);
    csv_add_label(text, "spp");
    g_autoptr(GArray) all = columns_of(table, self);
    const column *columns = &g_array_index(all, column, 0);
    for (const column *c = columns; c->name; c++)
        csv_add_label(text, c->name);
    csv_end_row(text);
    for (int s = 0; s < (int)self->scenes->len; s++)
        for (int m = 0; m < (int)scene_at(self, s)->methods->len; m++)
            add_rows(text, table, columns, scene_at(self, s), method_at(scene_at(self, s), m));
    return save(folder, table->file, text, error);
}

static void add_interval(GString *text, ltl_interval interval)
{
    csv_add_number(text, interval.value);
    csv_add_number(text, interval.low);
    csv_add_number(text, interval.high);
}

static bool write_methods(const results *self, const char *folder, GError **error)
{
    const char *name = json_string_value(json_object_get(self->manifest, "metric"));
    int metric = results_find_metric(self, name, NULL);
    g_autoptr(GString) text = g_string_new("scene,method,metric,slope,slope_low,slope_high,speedup,"
                                           "speedup_low,speedup_high,speedup_bound,caution\n");
    for (int s = 0; s < (int)self->scenes->len; s++) {
        const scene_result *scene = scene_at(self, s);
        for (int m = 0; m < (int)scene->methods->len; m++) {
            method_rates rates = rates_of(scene, m, 0, metric);
            csv_add_label(text, scene->label);
            csv_add_label(text, method_at(scene, m)->label);
            csv_add_label(text, name);
            add_interval(text, rates.slope);
            add_interval(text, rates.speedup);
            csv_add_label(text, bound_names[rates.bound]);
            csv_add_label(text, caution_of(&last_budget(method_at(scene, m))->splits[metric]));
            csv_end_row(text);
        }
    }
    return save(folder, "methods.csv", text, error);
}

bool tables_write(const results *self, const char *folder, GError **error)
{
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++)
        if (!write_table(self, &tables[t], folder, error))
            return false;
    return write_methods(self, folder, error);
}

/* Labels hold no line breaks. */
static char *row_key(const char *scene, const char *method, double index, double spp)
{
    return g_strdup_printf("%s\n%s\n%.0f\n%.0f", scene, method, index, spp);
}

/* Every row that the table should have, with its budget. */
static GHashTable *expected_rows(const results *self, const struct table *table)
{
    GHashTable *rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int s = 0; s < (int)self->scenes->len; s++) {
        const scene_result *scene = scene_at(self, s);
        for (int m = 0; m < (int)scene->methods->len; m++) {
            const method_result *method = method_at(scene, m);
            for (int b = 0; b < (int)method->budgets->len; b++)
                for (int index = 0; index < rows_per_budget(table, scene->design); index++)
                    g_hash_table_insert(
                        rows,
                        row_key(scene->label, method->label, index, budget_at(method, b)->spp),
                        budget_at(method, b));
        }
    }
    return rows;
}

static bool read_row(const csv_reader *reader, const struct table *table, const column *columns,
                     GHashTable *rows, GError **error)
{
    const char *scene = csv_label(reader, "scene", error);
    const char *method = scene ? csv_label(reader, "method", error) : NULL;
    double index = 0, spp = 0;
    if (!method || !csv_number(reader, "spp", &spp, error) ||
        (table->index && !csv_number(reader, table->index, &index, error)))
        return false;
    g_autofree char *key = row_key(scene, method, index, spp);
    budget_result *budget = g_hash_table_lookup(rows, key);
    if (!budget)
        return ltl_fail(error, "this row comes twice, or is not in manifest.json");
    for (const column *c = columns; c->name; c++)
        if (!csv_number(reader, c->name, cell_of(budget, c, (int)index), error))
            return false;
    return g_hash_table_remove(rows, key);
}

static bool read_table(results *self, const struct table *table, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, table->file, NULL);
    g_auto(csv_reader) reader = {0};
    if (!csv_open(&reader, path, error))
        return false;
    g_autoptr(GHashTable) rows = expected_rows(self, table);
    g_autoptr(GArray) columns = columns_of(table, self);
    while (csv_next_row(&reader))
        if (!read_row(&reader, table, &g_array_index(columns, column, 0), rows, error))
            return ltl_fail_at(error, "%s:%d: ", path, reader.line);
    return g_hash_table_size(rows) == 0 ||
           ltl_fail(error, "%s: %u rows are missing", path, g_hash_table_size(rows));
}

bool tables_read(results *self, const char *folder, GError **error)
{
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++)
        if (!read_table(self, &tables[t], folder, error))
            return false;
    return true;
}
