/* Each method's lights on a plan of the scene, with how many it kept and how much it touched. */
#include "report/html/page.h"

#include "core/file.h"
#include "core/text.h"
#include "diagnostic/diagnostics.h"
#include "report/html/template.h"
#include "report/plots/gnuplot.h"
#include "results/images.h"
#include "support/csv.h"

/* Appends a data block of these columns, from the rows of that method; or of all, for method 0. */
static bool append_block(GString *script, const char *name, const char *path,
                         const char *const *columns, int method, GError **error)
{
    g_auto(csv_reader) reader = {0};
    if (!csv_open(&reader, path, error))
        return false;
    g_string_append_printf(script, "$%s << END\n", name);
    while (csv_next_row(&reader)) {
        double row[4], number = 0;
        size_t count = 0;
        bool read = method == 0 || csv_number(&reader, "method", &number, error);
        for (; read && number == method && columns[count]; count++)
            read = csv_number(&reader, columns[count], &row[count], error);
        if (!read)
            return ltl_fail_at(error, "%s:%d: ", path, reader.line);
        if (count)
            gnuplot_add_row(script, row, count);
    }
    g_string_append(script, "END\n");
    return true;
}

/* Returns the plan's address. */
static char *draw_plan(const report_view *view, const scene_result *scene, int method,
                       GError **error)
{
    double x = 0, y = 0;
    json_unpack(scene->details, "{s:{s:[FF]}}", "survey", "camera", &x, &y);
    g_autoptr(GString) script = g_string_new("heading = \"\"\n$camera << END\n");
    gnuplot_add_row(script, (double[]){x, y}, 2);
    g_string_append(script, "END\n");
    g_autofree char *lights = light_plan_path(view->folder, scene, "lights");
    g_autofree char *walls = light_plan_path(view->folder, scene, "walls");
    g_autofree char *folder = g_build_filename(view->draft, "plots", NULL);
    g_autofree char *name = g_strconcat(method_at(scene, method)->stem, ".floor-plan", NULL);
    g_autofree char *path = g_strdup_printf("%s/%s.svg", folder, name);
    bool drawn =
        append_block(script, "walls", walls, (const char *const[]){"x1", "y1", "x2", "y2", NULL}, 0,
                     error) &&
        append_block(script, "lights", lights, (const char *const[]){"x", "y", "importance", NULL},
                     method + 1, error) &&
        gnuplot_draw(folder, name, script->str, "floor-plan.gp", error);
    return drawn ? data_address("image/svg+xml", ltl_file_read(path, error)) : NULL;
}

bool light_plans_append(GString *page, const report_view *view, const scene_result *scene,
                        GError **error)
{
    json_t *entries = NULL;
    int lights = 0, primitives = 0;
    if (json_unpack(scene->details, "{s:{s:o}, s:i, s:i}", "survey", "methods", &entries, "lights",
                    &lights, "primitives", &primitives))
        return true;
    g_autoptr(GString) figures = g_string_new(NULL);
    for (int m = 0; m < (int)scene->methods->len; m++) {
        int kept = 0, touched = 0;
        if (json_unpack(json_array_get(entries, (size_t)m), "{s:i, s:i}", "lights_kept", &kept,
                        "primitives_touched", &touched))
            continue;
        bool has_plan = lights <= LTL_MOST_LIGHTS_ON_A_PLAN;
        g_autofree char *address = has_plan ? draw_plan(view, scene, m, error) : NULL;
        g_autoptr(GString) picture = g_string_new(NULL);
        if (has_plan && !address)
            return false;
        if (has_plan)
            template_fill(picture, "plan-picture", "address", address, NULL);
        template_fill(figures, "plan", "label", method_at(scene, m)->label, "kept",
                      ltl_number(kept, 10).text, "lights", ltl_number(lights, 10).text, "touched",
                      ltl_number(100.0 * touched / primitives, 3).text, "primitives",
                      ltl_number(primitives, 10).text, "picture", picture->str, NULL);
    }
    template_fill(page, "plans", "figures", figures->str, NULL);
    return true;
}
