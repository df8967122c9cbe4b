/* pbrt-v3's materials, as the modules that do the same job. */
#include "scene/formats/pbrt/reader.h"

#include <string.h>

struct source {
    pbrt_reader *reader;
    pbrt_parameters *list;
    ltl_look *look;
};

static void start(struct source s, const char *material)
{
    ltl_look_init(s.look, s.reader->draft->registry, material, pbrt_problem(s.list));
}

static pbrt_value colour(struct source s, const char *name, float initial)
{
    return pbrt_varying(s.reader, s.list, name, true, initial);
}

static pbrt_value index_of(struct source s)
{
    return pbrt_varying(s.reader, s.list, pbrt_find(s.list, "eta") ? "eta" : "index", false, 1.5f);
}

static void require(struct source s, const char *name, float only, const char *what,
                    const char *instead)
{
    pbrt_value value = colour(s, name, only);
    if (value.texture >= 0 || ltl_length(ltl_sub(value.constant, ltl_splat(only))) > 0)
        pbrt_lacks(s.list, name, what, instead);
}

/* The GGX width. pbrt-v3 remaps roughness by a polynomial in its logarithm. */
static pbrt_value width(struct source s, float initial, bool can_be_smooth)
{
    pbrt_value value = pbrt_roughness(s.reader, s.list, "", initial);
    if (!pbrt_bool(s.list, "remaproughness", true) || (can_be_smooth && value.constant.x == 0))
        return value;
    if (value.texture >= 0) {
        pbrt_lacks(s.list, pbrt_find(s.list, "roughness") ? "roughness" : "uroughness",
                   "pbrt-v3's remapping of a roughness texture", "it is not remapped");
        return value;
    }
    float x = logf(fmaxf(value.constant.x, 1e-3f));
    value.constant =
        ltl_splat(1.62142f + x * (0.819955f + x * (0.1734f + x * (0.0171201f + x * 0.000640711f))));
    return value;
}

static void matte(struct source s)
{
    start(s, "diffuse");
    pbrt_bind(s.list, s.look, "reflectance", colour(s, "Kd", 0.5f));
    if (pbrt_varying(s.reader, s.list, "sigma", false, 0).constant.x != 0)
        pbrt_lacks(s.list, "sigma", "Oren and Nayar's rough diffuse surface", "it is Lambert's");
}

static void glass(struct source s)
{
    start(s, "dielectric:remaproughness=off");
    pbrt_bind(s.list, s.look, "eta", index_of(s));
    pbrt_bind(s.list, s.look, "roughness", width(s, 0, true));
    require(s, "Kr", 1, "tinted glass", "it is clear");
    require(s, "Kt", 1, "tinted glass", "it is clear");
}

static void metal(struct source s)
{
    start(s, "conductor:remaproughness=off");
    pbrt_bind(s.list, s.look, "roughness", width(s, 0.01f, false));
    static const char *const names[] = {"eta", "k"};
    for (int i = 0; i < 2; i++)
        if (pbrt_find(s.list, names[i]))
            pbrt_bind(s.list, s.look, names[i], colour(s, names[i], 0));
}

/* A diffuse base under a coat that, head on, reflects Ks times `gloss`. */
static void coated(struct source s, float initial, float gloss)
{
    pbrt_value base = colour(s, "Kd", initial), ks = colour(s, "Ks", initial),
               alpha = width(s, 0.1f, false);
    if (ks.texture >= 0 || ltl_largest(ks.constant) > 1.01f * ltl_mean(ks.constant))
        pbrt_lacks(s.list, "Ks", "a coloured or textured highlight", "it is an even white");
    float root = sqrtf(fminf(gloss * (ks.texture >= 0 ? initial : ltl_mean(ks.constant)), 0.66f));
    start(s, root > 0 ? "coateddiffuse:darkening=off,thickness=0,remaproughness=off" : "diffuse");
    pbrt_bind(s.list, s.look, "reflectance", base);
    if (root == 0)
        return;
    ltl_scene_notice(s.reader->scene, "pbrt-v3's plastic, substrate and uber are drawn as "
                                      "coateddiffuse, which differs from them at grazing angles");
    pbrt_bind(s.list, s.look, "eta",
              (pbrt_value){ltl_splat((1 + root) / (1 - root)), LTL_NO_TEXTURE});
    pbrt_bind(s.list, s.look, "roughness", alpha);
}

static void plastic(struct source s)
{
    coated(s, 0.25f, 0.04f);
}

static void substrate(struct source s)
{
    coated(s, 0.5f, 1);
}

static void uber(struct source s)
{
    float eta = fmaxf(index_of(s).constant.x, 0);
    coated(s, 0.25f, ltl_square((eta - 1) / (eta + 1)));
    require(s, "Kr", 0, "uber's mirror reflection", "it is left out");
    require(s, "Kt", 0, "uber's transmission", "it is left out");
    require(s, "opacity", 1, "uber's opacity", "it is opaque");
}

bool pbrt_v3_material(pbrt_reader *reader, const char *type, pbrt_parameters *list, ltl_look *look)
{
    static const char *const names[] = {"matte", "glass", "metal", "plastic", "substrate", "uber"};
    static void (*const make[])(struct source) = {matte, glass, metal, plastic, substrate, uber};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strcmp(type, names[i]) == 0) {
            make[i]((struct source){reader, list, look});
            return true;
        }
    return false;
}
