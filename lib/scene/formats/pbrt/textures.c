/* The Texture directive, and parameters that may name a texture. */
#include "scene/formats/pbrt/reader.h"

#include <string.h>

#include "core/file.h"
#include "core/text.h"

static pbrt_value named_texture(pbrt_reader *reader, pbrt_parameters *list,
                                const pbrt_parameter *parameter, bool is_colour)
{
    const char *name = parameter->text ? parameter->text : "";
    g_autoptr(GError) problem = NULL;
    const int *found =
        pbrt_look_up(reader->textures[is_colour], is_colour ? "spectrum texture" : "float texture",
                     name, &problem);
    if (!found) {
        pbrt_complain(list, parameter, "%s", problem->message);
        return (pbrt_value){ltl_splat(0), LTL_NO_TEXTURE};
    }
    const ltl_texture *texture = ltl_scene_texture(reader->scene, *found);
    return texture->kind == LTL_CONSTANT ? (pbrt_value){texture->value, LTL_NO_TEXTURE}
                                         : (pbrt_value){ltl_splat(1), *found};
}

pbrt_value pbrt_varying(pbrt_reader *reader, pbrt_parameters *list, const char *name,
                        bool is_colour, float initial)
{
    const pbrt_parameter *parameter = pbrt_find(list, name);
    if (pbrt_is(parameter, "texture"))
        return named_texture(reader, list, parameter, is_colour);
    if (is_colour)
        return (pbrt_value){pbrt_colour(list, name, ltl_splat(initial), PBRT_SURFACE),
                            LTL_NO_TEXTURE};
    if (pbrt_is(parameter, "spectrum")) { /* a glass's index */
        ltl_scene_notice(reader->scene,
                         "glass has one index for all colours, so it shows no dispersion");
        return (pbrt_value){ltl_splat(pbrt_colour(list, name, ltl_splat(initial), PBRT_SURFACE).y),
                            LTL_NO_TEXTURE};
    }
    return (pbrt_value){ltl_splat((float)pbrt_float(list, name, initial, -1e12, 1e12)),
                        LTL_NO_TEXTURE};
}

int pbrt_as_texture(pbrt_parameters *list, pbrt_value value)
{
    return value.texture >= 0
               ? value.texture
               : ltl_texture_add_constant(list->draft->scene, value.constant, pbrt_problem(list));
}

static int input(pbrt_reader *reader, pbrt_parameters *list, const char *name, bool is_colour,
                 float initial)
{
    return pbrt_as_texture(list, pbrt_varying(reader, list, name, is_colour, initial));
}

static ltl_mapping read_mapping(pbrt_parameters *list)
{
    static const char *const kinds[] = {"uv", "spherical", "cylindrical", "planar", NULL};
    if (pbrt_choice(list, "mapping", kinds) != 0) {
        pbrt_lacks(list, "mapping", "a texture mapping other than uv", "uv is used");
        pbrt_ignore(list, "v1", "v2", NULL);
    }
    static const char *const names[] = {"uscale", "udelta", "vscale", "vdelta"};
    float n[4];
    for (int i = 0; i < 4; i++)
        n[i] = (float)pbrt_float(list, names[i], 1 - i % 2, -1e9, 1e9);
    return (ltl_mapping){{n[0], 0, n[1]}, {0, n[2], n[3]}};
}

static ltl_decoding read_encoding(pbrt_parameters *list)
{
    const char *encoding =
        pbrt_string(list, "encoding", pbrt_bool(list, "gamma", true) ? "sRGB" : "linear");
    double gamma = strcmp(encoding, "linear") == 0;
    if (gamma == 0 && strcmp(encoding, "sRGB") != 0 &&
        !(g_str_has_prefix(encoding, "gamma ") &&
          ltl_parse_real(encoding + 6, 0.01, 100, &gamma, NULL)))
        pbrt_complain(list, pbrt_find(list, "encoding"),
                      "it should be sRGB, linear, or gamma and a number");
    return (ltl_decoding){.gamma = (float)gamma};
}

/* pbrt's wider filters only blur what the pixel's samples average anyway. */
static ltl_texture image_map(pbrt_reader *reader, pbrt_parameters *list, bool is_colour)
{
    static const char *const wraps[] = {"repeat", "clamp", "black", NULL};
    static const char *const filters[] = {"bilinear", "point", "trilinear", "ewa", "EWA", NULL};
    ltl_texture texture = {LTL_IMAGE, .channel = is_colour ? LTL_RGB_CHANNELS : LTL_MEAN};
    texture.value = ltl_splat((float)pbrt_float(list, "scale", 1, 0, 1e12));
    texture.mapping = read_mapping(list);
    texture.wrap[0] = texture.wrap[1] = (ltl_wrap)pbrt_choice(list, "wrap", wraps);
    texture.nearest = pbrt_choice(list, "filter", filters) == 1;
    texture.inverted = pbrt_bool(list, "invert", false);
    ltl_decoding how = read_encoding(list);
    pbrt_ignore(list, "maxanisotropy", "trilinear", NULL);

    const char *name = pbrt_string(list, "filename", NULL);
    if (!name)
        ltl_set_error(pbrt_problem(list), "an imagemap needs \"string filename\"");
    if (!name || list->problem)
        return texture;
    g_autofree char *path = ltl_path_beside(reader->draft->path, name);
    texture.image = is_colour || reader->is_v3
                        ? ltl_draft_image(reader->draft, path, NULL, how, &list->problem)
                        : ltl_draft_mask(reader->draft, path, how, &list->problem);
    return texture;
}

static ltl_texture constant(pbrt_reader *reader, pbrt_parameters *list, bool is_colour)
{
    pbrt_value value = pbrt_varying(reader, list, "value", is_colour, 1);
    return value.texture >= 0 ? *ltl_scene_texture(reader->scene, value.texture)
                              : (ltl_texture){LTL_CONSTANT, .value = value.constant};
}

static ltl_texture checkerboard(pbrt_reader *reader, pbrt_parameters *list, bool is_colour)
{
    if (pbrt_int(list, "dimension", 2, 2, 3) == 3)
        pbrt_lacks(list, "dimension", "a solid checkerboard", "it follows u and v");
    pbrt_ignore(list, "aamode", NULL);
    ltl_texture texture = {LTL_CHECKER, .mapping = read_mapping(list)};
    texture.inputs[0] = input(reader, list, "tex1", is_colour, 1);
    texture.inputs[1] = input(reader, list, "tex2", is_colour, 0);
    return texture;
}

static ltl_texture scale(pbrt_reader *reader, pbrt_parameters *list, bool is_colour)
{
    bool is_v3 = pbrt_find(list, "tex1") || pbrt_find(list, "tex2");
    ltl_texture texture = {.kind = LTL_PRODUCT};
    texture.inputs[0] = input(reader, list, is_v3 ? "tex1" : "tex", is_colour, 1);
    texture.inputs[1] = input(reader, list, is_v3 ? "tex2" : "scale", is_v3 && is_colour, 1);
    return texture;
}

static ltl_texture mix(pbrt_reader *reader, pbrt_parameters *list, bool is_colour)
{
    ltl_texture texture = {.kind = LTL_BLEND};
    texture.inputs[0] = input(reader, list, "tex1", is_colour, 0);
    texture.inputs[1] = input(reader, list, "tex2", is_colour, 1);
    texture.inputs[2] = input(reader, list, "amount", false, 0.5f);
    return texture;
}

bool pbrt_texture(pbrt_reader *reader, char *const words[3], pbrt_parameters *list, GError **error)
{
    static const char *const types[] = {"float", "spectrum", "color", NULL};
    static const char *const kinds[] = {
        "constant", "imagemap",     "checkerboard", "scale",    "mix",
        "bilerp",   "directionmix", "dots",         "fbm",      "marble",
        "ptex",     "uv",           "windy",        "wrinkled", NULL};
    static ltl_texture (*const make[])(pbrt_reader *, pbrt_parameters *,
                                       bool) = {constant, image_map, checkerboard, scale, mix};
    int type = ltl_find_name("texture type", words[1], types, error);
    int kind = type < 0 ? -1 : ltl_find_name("texture", words[2], kinds, error);
    if (kind < 0)
        return false;
    GHashTable *table = reader->textures[type > 0];
    if (!reader->is_v3 && g_hash_table_contains(table, words[0]))
        return ltl_fail(error, "\"%s\" is defined twice", words[0]);

    ltl_texture texture = {LTL_CONSTANT, .value = ltl_splat(0.5f)};
    if (kind < (int)G_N_ELEMENTS(make))
        texture = make[kind](reader, list, type > 0);
    else if (!pbrt_lacks_kind(list, "texture", words[2], "it is an even 0.5", error))
        return false;
    int index = pbrt_finish(list, error) ? ltl_texture_add(reader->scene, texture, error) : -1;
    pbrt_define(table, words[0], &index, sizeof index);
    return index >= 0;
}
