/* A figure that is a table, as LaTeX and as HTML. Its rows are scenes and quantities, with a column
 * for each method; or they are scenes and methods, with a column for each quantity. */
#include "report/figures/figures.h"

#include <string.h>

#include "report/html/page.h"
#include "report/selection.h"
#include "results/manifest.h"
#include "support/latex.h"

typedef struct {
    const report_view *view;
    const json_t *figure;
    const GArray *methods;
    bool methods_are_rows;
    GString *latex, *html;
    GPtrArray *latex_row, *plain_row;
    bool is_doubtful;
} tabular;

/* Takes both. */
static void add_cell(tabular *self, char *latex, char *plain)
{
    g_ptr_array_add(self->latex_row, latex);
    g_ptr_array_add(self->plain_row, plain);
}

static void add_text(tabular *self, const char *text)
{
    add_cell(self, latex_text(text), g_strdup(text));
}

static void end_row(tabular *self, const char *piece)
{
    add_cell(self, NULL, NULL);
    g_autofree char *line = g_strjoinv(" & ", (char **)self->latex_row->pdata);
    g_string_append_printf(self->latex, "%s \\\\\n", line);
    page_append_row(self->html, piece, g_strdupv((char **)self->plain_row->pdata));
    g_ptr_array_set_size(self->latex_row, 0);
    g_ptr_array_set_size(self->plain_row, 0);
}

static quantity quantity_at(const tabular *self, guint index)
{
    return quantity_called(
        json_string_value(json_array_get(json_object_get(self->figure, "table"), index)));
}

static guint count_along(const tabular *self, bool is_method)
{
    return is_method ? self->methods->len
                     : (guint)json_array_size(json_object_get(self->figure, "table"));
}

static void add_name(tabular *self, bool is_method, guint index)
{
    g_autofree char *name = is_method
                                ? subject_text(self->view, -1, position_at(self->methods, index))
                                : quantity_title(self->view, quantity_at(self, index));
    add_text(self, name);
}

static bool add_number(tabular *self, int scene, guint row, guint column, GError **error)
{
    g_auto(reading) measured = {0};
    spot at;
    if (!spot_find(&at, self->view, self->figure, scene,
                   position_at(self->methods, self->methods_are_rows ? row : column), error) ||
        !reading_take(&measured, self->view, at,
                      quantity_at(self, self->methods_are_rows ? column : row), error))
        return false;
    g_autofree char *number = latex_number(reading_shown(&measured));
    add_cell(self, g_strconcat(number, measured.is_doubtful ? "\\,*" : "", NULL),
             reading_text(&measured));
    self->is_doubtful |= measured.is_doubtful;
    return true;
}

static bool add_scene(tabular *self, int scene, GError **error)
{
    for (guint row = 0; row < count_along(self, self->methods_are_rows); row++) {
        add_text(self, row ? "" : scene_at(self->view->data, scene)->label);
        add_name(self, self->methods_are_rows, row);
        for (guint column = 0; column < count_along(self, !self->methods_are_rows); column++)
            if (!add_number(self, scene, row, column, error))
                return false;
        end_row(self, "cell");
    }
    g_string_append(self->latex, "\\hline\n");
    return true;
}

char *latex_table(const report_view *view, const json_t *figure, GString *html, GError **error)
{
    g_autoptr(GArray) scenes = selected_scenes(view, figure),
                      methods = selected_methods(view, figure, "of");
    g_autoptr(GPtrArray) latex_row = g_ptr_array_new_with_free_func(g_free),
                         plain_row = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) latex = g_string_new(NULL);
    tabular self = {view,  figure, methods,   strcmp(text_in(figure, "rows"), "methods") == 0,
                    latex, html,   latex_row, plain_row,
                    false};
    guint columns = count_along(&self, !self.methods_are_rows);
    g_autofree char *caption = latex_text(text_in(figure, "caption")),
                    *alignment = g_strnfill(columns, 'c');
    g_string_printf(latex,
                    "%% %s\n%% Means of %d runs, with 95%% intervals.\n"
                    "{\\renewcommand{\\arraystretch}{1.3}%%\n\\begin{tabular}{ll%s}\n\\hline\n",
                    caption, scene_at(view->data, 0)->design.runs, alignment);
    add_text(&self, "scene");
    add_text(&self, self.methods_are_rows ? "method" : "");
    for (guint column = 0; column < columns; column++)
        add_name(&self, !self.methods_are_rows, column);
    end_row(&self, "heading-cell");
    g_string_append(latex, "\\hline\n");
    for (guint s = 0; s < scenes->len; s++)
        if (!add_scene(&self, position_at(scenes, s), error))
            return NULL;
    if (self.is_doubtful)
        g_string_append_printf(
            latex, "\\multicolumn{%u}{l}{* A few pixels or one run carry this number.} \\\\\n",
            columns + 2);
    return g_strconcat(latex->str, "\\end{tabular}}\n", NULL);
}
