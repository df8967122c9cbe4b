#include "report/selection.h"

#include "results/manifest.h"
#include "support/formula.h"

static GArray *positions_in(const json_t *list, guint all)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(int));
    for (size_t i = 0; i < (list ? json_array_size(list) : all); i++) {
        int position = list ? (int)json_integer_value(json_array_get(list, i)) : (int)i;
        g_array_append_val(positions, position);
    }
    return positions;
}

GArray *selected_scenes(const report_view *view, const json_t *exhibit)
{
    return positions_in(json_object_get(exhibit, "scene"), view->data->scenes->len);
}

GArray *selected_methods(const report_view *view, const json_t *exhibit, const char *key)
{
    return positions_in(json_object_get(exhibit, key), scene_at(view->data, 0)->methods->len);
}

bool spot_find(spot *at, const report_view *view, const json_t *exhibit, int scene, int method,
               GError **error)
{
    const method_result *measured = method_at(scene_at(view->data, scene), method);
    int spp = (int)json_integer_value(json_object_get(exhibit, "spp"));
    *at = (spot){scene, method, (int)measured->budgets->len - 1};
    while (spp && at->budget >= 0 && budget_at(measured, at->budget)->spp != spp)
        at->budget--;
    return at->budget >= 0 ||
           ltl_fail(error, "'%s' was not measured at %d spp", measured->label, spp);
}

ltl_region scene_region(const scene_result *scene)
{
    ltl_region r = {0};
    json_unpack(scene->details, "{s:[iiii]}", "region", &r.x, &r.y, &r.width, &r.height);
    return r;
}

const json_t *method_details(const report_view *view, int scene, int method)
{
    return json_array_get(json_object_get(scene_at(view->data, scene)->details, "methods"),
                          (size_t)method);
}

json_t *spot_variables(const report_view *view, spot at)
{
    const scene_result *scene = scene_at(view->data, at.scene);
    ltl_region region = scene_region(scene);
    json_t *all = exhibit_parameters(scene->details, method_details(view, at.scene, at.method));
    json_object_set_new(all, "spp",
                        json_integer(budget_at(method_at(scene, at.method), at.budget)->spp));
    json_object_set_new(all, "pixels", json_integer((json_int_t)region.width * region.height));
    return all;
}

bool spot_formula(const report_view *view, spot at, const json_t *exhibit, const char *key,
                  double *value, GError **error)
{
    if (!json_object_get(exhibit, key))
        return true;
    json_auto_t *variables = spot_variables(view, at);
    g_autofree char *subject = subject_text(view, at.scene, at.method);
    return formula_finite(text_in(exhibit, key), variables, value, error) ||
           ltl_fail_at(error, "%s: %s: ", subject, key);
}

char *subject_text(const report_view *view, int scene, int method)
{
    const scene_result *where = scene_at(view->data, MAX(scene, 0));
    if (method < 0)
        return g_strdup(where->label);
    bool names_scene = scene >= 0 && view->data->scenes->len > 1;
    return g_strconcat(names_scene ? where->label : "", names_scene ? ", " : "",
                       method_at(where, method)->label, NULL);
}
