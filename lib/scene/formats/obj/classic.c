/* Materials as the MTL specification defines them, by their illumination models. */
#include "scene/formats/obj/material.h"

/* Exporters write black where the map alone is meant. */
static ltl_rgb factor_of(const mtl_material *material, mtl_key key)
{
    bool is_meant = material->is_given[key] && ltl_largest(material->values[key]) > 0;
    return is_meant || !material->maps[key].name ? material->values[key] : ltl_splat(1);
}

/* The value times its map. */
static int colour_of(ltl_draft *draft, const mtl_material *material, mtl_key key, float scale,
                     GError **error)
{
    return mtl_texture(draft, material, key, ltl_scale(factor_of(material, key), scale),
                       ltl_scale(material->values[key], scale), true, error);
}

/* Kd and a mirror of Ks, as a mix whose parts are brightened to make up for their shares. */
static int add_mirror(ltl_draft *draft, const mtl_material *material, const char *name,
                      GError **error)
{
    ltl_scene *scene = draft->scene;
    bool is_pure = ltl_largest(material->values[MTL_KD]) == 0 && !material->maps[MTL_KD].name;
    float strength = ltl_largest(material->values[MTL_KS]); /* 0 if only a map gives it */
    float share = is_pure ? 1 : strength > 0 ? ltl_clamp(strength, 1e-3f, 1) : 0.5f;
    int mirror = ltl_draft_simple_look(draft, "mirror", "Kr",
                                       colour_of(draft, material, MTL_KS, 1 / share, error),
                                       share == 1 ? name : NULL, error);
    if (mirror < 0 || share == 1)
        return mirror;
    int matte = ltl_draft_simple_look(draft, "diffuse", "reflectance",
                                      colour_of(draft, material, MTL_KD, 1 / (1 - share), error),
                                      NULL, error);
    return matte < 0 ? -1
                     : ltl_look_add_mix(scene, matte, mirror,
                                        ltl_texture_add_constant(scene, ltl_splat(share), error),
                                        name, error);
}

/* The specification's Ks is the highlight's peak, as Kd is that of the diffuse part. Files made for
 * path tracers give reflectances instead, and theirs sum to at most 1. This turns a peak into a
 * reflectance: it is 1 / pi over the normalisation in material/blinn.c. */
static float highlight_scale(const mtl_material *material)
{
    float a = material->values[MTL_NS].x;
    ltl_rgb sum = ltl_add(factor_of(material, MTL_KD), factor_of(material, MTL_KS));
    return ltl_largest(sum) <= 1.001f ? 1 : 8 * (a + exp2f(-a / 2)) / ((a + 2) * (a + 4));
}

static int add_blinn(ltl_draft *draft, const mtl_material *material, const char *name,
                     GError **error)
{
    ltl_scene *scene = draft->scene;
    const ltl_rgb *values = material->values;
    float scale = highlight_scale(material);
    g_auto(ltl_look) look = {0};
    if (!ltl_look_init(&look, draft->registry, "blinn", error) ||
        !ltl_look_bind(&look, scene, "Kd", colour_of(draft, material, MTL_KD, 1, error), error) ||
        !ltl_look_bind(&look, scene, "Ks", colour_of(draft, material, MTL_KS, scale, error),
                       error) ||
        !ltl_look_bind(
            &look, scene, "exponent",
            mtl_texture(draft, material, MTL_NS, values[MTL_NS], values[MTL_NS], false, error),
            error))
        return -1;
    return ltl_look_add(scene, &look, name, error);
}

static int add_glass(ltl_draft *draft, const mtl_material *material, const char *name,
                     GError **error)
{
    ltl_scene *scene = draft->scene;
    ltl_rgb filter = material->values[MTL_TF];
    float eta = material->values[MTL_NI].x > 0 ? material->values[MTL_NI].x : 1.5f;
    bool is_black = ltl_largest(filter) <= 0.1f;
    if (is_black)
        ltl_scene_notice(scene, "a Tf of 0.1 or less is taken as clear glass, as some programs "
                                "mean it");
    if (is_black || ltl_mean(filter) >= 1)
        return ltl_draft_simple_look(draft, "dielectric", "eta",
                                     ltl_texture_add_constant(scene, ltl_splat(eta), error), name,
                                     error);
    g_auto(ltl_look) look = {0};
    if (!ltl_look_init(&look, draft->registry, "principledglass", error))
        return -1;
    ltl_look_set(&look, "transmittance", filter);
    ltl_look_set(&look, "eta", ltl_splat(eta));
    ltl_look_set(&look, "f0", ltl_splat(ltl_square((eta - 1) / (eta + 1))));
    return ltl_look_add(scene, &look, name, error);
}

/* MeshLab gives every material a white Ks with an exponent of 0, which would hide all else. */
static bool has_highlight(const mtl_material *material)
{
    const ltl_rgb *values = material->values;
    bool is_meshlabs = values[MTL_ILLUM].x == 2 && values[MTL_NS].x == 0 &&
                       ltl_mean(values[MTL_KS]) >= 1 && ltl_largest(values[MTL_KD]) > 0;
    return values[MTL_ILLUM].x >= 2 && !is_meshlabs &&
           (ltl_largest(values[MTL_KS]) > 0 || material->maps[MTL_KS].name);
}

bool mtl_apply_opacity(ltl_draft *draft, const mtl_material *material, ltl_placement *placement,
                       GError **error)
{
    bool has_d = material->is_given[MTL_D];
    float opacity = has_d ? material->values[MTL_D].x : 1 - material->values[MTL_TR].x;
    if (opacity <= 0 && !has_d) {
        ltl_scene_notice(draft->scene,
                         "'Tr 1' is taken as opaque, as some programs mean it; 'd 0' is invisible");
        opacity = 1;
    }
    if (opacity >= 1 && !material->maps[MTL_D].name)
        return true;
    placement->opacity = mtl_texture(draft, material, MTL_D, ltl_splat(opacity > 0 ? opacity : 1),
                                     ltl_splat(opacity), false, error);
    return placement->opacity >= 0;
}

/* Only models 6 and 7 refract. 4 and 9 are "glass" by name, but dissolve as all others do. */
bool mtl_apply_classic(ltl_draft *draft, const mtl_material *material, const char *name,
                       ltl_placement *placement, GError **error)
{
    float model = material->values[MTL_ILLUM].x;
    if (model == 6 || model == 7) {
        placement->material = add_glass(draft, material, name, error);
        return placement->material >= 0;
    }
    if (!has_highlight(material))
        placement->material =
            ltl_draft_simple_look(draft, "diffuse", "reflectance",
                                  colour_of(draft, material, MTL_KD, 1, error), name, error);
    else if (model == 3 || model == 5 || model == 8)
        placement->material = add_mirror(draft, material, name, error);
    else
        placement->material = add_blinn(draft, material, name, error);
    return placement->material >= 0 && mtl_apply_opacity(draft, material, placement, error);
}
