/* Each diagnostic's table and pictures. The template has the pieces NAME-figure and NAME-section.
 */
#include "report/html/page.h"

#include "core/file.h"
#include "core/text.h"
#include "diagnostic/diagnostics.h"
#include "report/html/template.h"
#include "report/summary.h"
#include "results/images.h"
#include "support/json.h"

static bool append_diagnostic(GString *page, const report_view *view, const scene_result *scene,
                              const ltl_diagnostic *diagnostic, GError **error)
{
    g_autofree char *figure = g_strconcat(diagnostic->name, "-figure", NULL),
                    *section = g_strconcat(diagnostic->name, "-section", NULL);
    g_autoptr(GString) figures = g_string_new(NULL), html = g_string_new(NULL);
    const char *renderer = NULL;
    for (int m = 0; template_has(figure) && m < (int)scene->methods->len; m++) {
        const method_result *method = method_at(scene, m);
        if (!method_has_diagnostic(method, diagnostic))
            continue;
        g_autofree char *path =
            diagnostic_image_path(view->folder, method, diagnostic->name, "png");
        g_autofree char *address = data_address("image/png", ltl_file_read(path, error));
        if (!address)
            return false;
        renderer = text_in(method->texts, "renderer");
        template_fill(figures, figure, "picture", address, "label", method->label, "spp",
                      ltl_number(row_value(last_budget(method), "passes"), 9).text, "limits",
                      text_in(method->texts, "limits"), NULL);
    }
    g_autoptr(table) rows = diagnostic_table(scene, diagnostic);
    if (rows->rows)
        template_append_table(html, rows);
    if (figures->len)
        template_fill(page, section, "table", html->str, "figures", figures->str, "renderer",
                      renderer, NULL);
    return true;
}

bool diagnostics_append(GString *page, const report_view *view, const scene_result *scene,
                        GError **error)
{
    for (const ltl_diagnostic *const *diagnostic = ltl_diagnostics; *diagnostic; diagnostic++)
        if (!append_diagnostic(page, view, scene, *diagnostic, error))
            return false;
    return true;
}
