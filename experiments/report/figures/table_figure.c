/* A figure that is a table. Its rows are scenes and quantities, with a column for each method; or
 * they are scenes and methods, with a column for each quantity. */
#include "report/figures/figures.h"

#include <string.h>

#include "report/select/selection.h"
#include "support/json.h"

typedef struct {
    const report_view *view;
    const json_t *figure, *quantities;
    const GArray *methods;
    bool methods_are_rows;
} table_layout;

static guint count_along(const table_layout *self, bool is_method)
{
    return is_method ? self->methods->len : (guint)json_array_size(self->quantities);
}

static char *name_along(const table_layout *self, bool is_method, guint index)
{
    return is_method ? subject_text(self->view, -1, index_at(self->methods, index))
                     : quantity_title(self->view,
                                      json_string_value(json_array_get(self->quantities, index)));
}

static bool add_row(table *rows, const table_layout *self, int scene, guint row, GError **error)
{
    g_autofree char *name = name_along(self, self->methods_are_rows, row);
    table_add_text(rows, (column){NULL, "scene"},
                   row ? "" : scene_at(self->view->data, scene)->label);
    table_add_text(rows, (column){NULL, self->methods_are_rows ? "method" : ""}, name);
    for (guint c = 0; c < count_along(self, !self->methods_are_rows); c++) {
        g_autofree char *heading = name_along(self, !self->methods_are_rows, c);
        const json_t *quantity = json_array_get(self->quantities, self->methods_are_rows ? c : row);
        g_auto(ltl_estimate) measured = {0};
        position at;
        if (!position_find(&at, self->view, self->figure, scene,
                           index_at(self->methods, self->methods_are_rows ? row : c), error) ||
            !quantity_at(&measured, self->view, at, json_string_value(quantity), error))
            return false;
        table_add_estimate(rows, (column){NULL, heading}, &measured, 3);
        if (ltl_estimate_cautions(&measured))
            table_note(rows, "%s", caution_note(ltl_estimate_cautions(&measured)));
    }
    table_end_row(rows);
    return true;
}

table *table_of_figure(const report_view *view, const json_t *figure, GError **error)
{
    g_autoptr(GArray) scenes = selected_scenes(view, figure),
                      methods = selected_methods(view, figure, "of");
    table_layout self = {view, figure, json_object_get(figure, "table"), methods,
                         strcmp(text_in(figure, "rows"), "methods") == 0};
    g_autoptr(table) rows = table_new();
    for (guint s = 0; s < scenes->len; s++)
        for (guint row = 0; row < count_along(&self, self.methods_are_rows); row++)
            if (!add_row(rows, &self, index_at(scenes, s), row, error))
                return NULL;
    return g_steal_pointer(&rows);
}
