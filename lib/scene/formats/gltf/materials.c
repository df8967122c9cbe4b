/* glTF's metallic-roughness materials: a mix of coateddiffuse and conductor, whose GGX width is the
 * square of the roughness. Occlusion maps are left out, since the renderer finds that itself. */
#include "scene/formats/gltf/gltf.h"

#include <string.h>

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

/* Such an image is PNG or JPEG, which the decoder tells by its first bytes. */
static int image_of(gltf_reader *reader, const json_t *texture, ltl_decoding how)
{
    const json_t *image = gltf_follow(reader, texture, "source", "images");
    const char *uri = gltf_string(reader, image, "uri", NULL);
    g_autofree char *name =
        uri && !g_str_has_prefix(uri, "data:")
            ? g_strdup(uri)
            : g_strdup_printf("image-%zu.png", gltf_size(reader, texture, "source", 0));
    g_autoptr(GBytes) bytes =
        uri ? gltf_address(reader, uri)
            : gltf_view(reader, gltf_follow(reader, image, "bufferView", "bufferViews"));
    return reader->problem ? -1
                           : ltl_draft_image(reader->draft, name, bytes, how, &reader->problem);
}

/* Scale, then rotation, then offset; and last, v is turned to run upwards. */
static ltl_mapping mapping_of(gltf_reader *reader, const json_t *use)
{
    const json_t *transform = gltf_extension(use, "KHR_texture_transform");
    double offset[] = {0, 0}, scale[] = {1, 1},
           angle = gltf_number(reader, transform, "rotation", 0, -1e6, 1e6);
    gltf_numbers(reader, transform, "offset", 2, offset);
    gltf_numbers(reader, transform, "scale", 2, scale);
    if (gltf_size(reader, transform, "texCoord", gltf_size(reader, use, "texCoord", 0)) != 0)
        gltf_lacks(reader, "a second set of texture coordinates", "the first is used");
    return (ltl_mapping){
        ltl_point_rounded((ltl_point){cos(angle) * scale[0], sin(angle) * scale[1], offset[0]}),
        ltl_point_rounded(
            (ltl_point){sin(angle) * scale[0], -cos(angle) * scale[1], 1 - offset[1]})};
}

/* `texture` has its factor and channel, and takes its image from `use` if that is not NULL. */
static int add_texture(gltf_reader *reader, const json_t *use, ltl_texture texture,
                       ltl_decoding how)
{
    ltl_scene *scene = reader->draft->scene;
    if (!use || ltl_largest(texture.value) == 0)
        return ltl_texture_add_constant(scene, ltl_texture_adjust(&texture, ltl_splat(1)),
                                        gltf_problem(reader));
    const json_t *source = gltf_follow(reader, use, "index", "textures"),
                 *sampler = gltf_follow(reader, source, "sampler", "samplers");
    texture.kind = LTL_IMAGE;
    texture.mapping = mapping_of(reader, use);
    texture.nearest = gltf_size(reader, sampler, "magFilter", 0) == NEAREST;
    for (int i = 0; i < 2; i++) {
        size_t wrap = gltf_size(reader, sampler, i ? "wrapT" : "wrapS", 0);
        texture.wrap[i] = wrap == CLAMP_TO_EDGE     ? LTL_CLAMP
                          : wrap == MIRRORED_REPEAT ? LTL_MIRROR
                                                    : LTL_REPEAT;
    }
    texture.image = image_of(reader, source, how);
    return texture.image < 0 ? -1 : ltl_texture_add(scene, texture, gltf_problem(reader));
}

static int add_channel(gltf_reader *reader, const json_t *model, const char *factor,
                       ltl_channel channel)
{
    ltl_texture texture = {.value = ltl_splat((float)gltf_number(reader, model, factor, 1, 0, 1)),
                           .channel = channel};
    return add_texture(reader, json_object_get(model, "metallicRoughnessTexture"), texture,
                       (ltl_decoding){.gamma = 1});
}

static int add_layer(gltf_reader *reader, const json_t *material, bool is_metal, int colour,
                     int width, const char *name)
{
    ltl_scene *scene = reader->draft->scene;
    g_auto(ltl_look) look = {0};
    if (reader->problem ||
        !ltl_look_init(&look, reader->draft->registry,
                       is_metal ? "conductor:remaproughness=off"
                                : "coateddiffuse:darkening=off,thickness=0,remaproughness=off",
                       &reader->problem) ||
        !ltl_look_bind(&look, scene, "reflectance", colour, &reader->problem) ||
        !ltl_look_bind(&look, scene, "roughness", width, &reader->problem))
        return -1;
    if (!is_metal)
        ltl_look_set(
            &look, "eta",
            ltl_splat((float)gltf_number(reader, gltf_extension(material, "KHR_materials_ior"),
                                         "ior", 1.5, 0, 1e9)));
    return ltl_look_add(scene, &look, name, gltf_problem(reader));
}

static int add_look(gltf_reader *reader, const json_t *material, int colour)
{
    ltl_scene *scene = reader->draft->scene;
    const json_t *model = json_object_get(material, "pbrMetallicRoughness");
    const char *name = gltf_string(reader, material, "name", NULL);
    int metallic = add_channel(reader, model, "metallicFactor", LTL_BLUE),
        roughness = add_channel(reader, model, "roughnessFactor", LTL_GREEN);
    int width = ltl_texture_add_product(scene, roughness, roughness, gltf_problem(reader));
    if (reader->problem)
        return -1;
    ltl_texture share = *ltl_scene_texture(scene, metallic);
    if (share.kind == LTL_CONSTANT && (share.value.x == 0 || share.value.x == 1))
        return add_layer(reader, material, share.value.x == 1, colour, width, name);
    int paint = add_layer(reader, material, false, colour, width, NULL),
        metal = add_layer(reader, material, true, colour, width, NULL);
    return ltl_look_add_mix(scene, paint, metal, metallic, name, gltf_problem(reader));
}

static int add_opacity(gltf_reader *reader, const json_t *material, const json_t *use, float factor)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    int mode = ltl_find_name("alphaMode", gltf_string(reader, material, "alphaMode", modes[0]),
                             modes, gltf_problem(reader));
    float cutoff = mode == 1 ? (float)gltf_number(reader, material, "alphaCutoff", 0.5, 0, 1e9) : 0;
    if (mode < 1 || (mode == 1 && cutoff == 0))
        return LTL_NO_TEXTURE;
    return add_texture(reader, use, (ltl_texture){.value = ltl_splat(factor), .cutoff = cutoff},
                       (ltl_decoding){.opacity = true});
}

static ltl_rgb emission_of(gltf_reader *reader, const json_t *material)
{
    double strength =
        gltf_number(reader, gltf_extension(material, "KHR_materials_emissive_strength"),
                    "emissiveStrength", 1, 0, 1e12);
    ltl_rgb emission =
        ltl_scale(gltf_colour(reader, material, "emissiveFactor", 0), (float)strength);
    if (ltl_largest(emission) == 0 || !json_object_get(material, "emissiveTexture"))
        return emission;
    gltf_lacks(reader, "emissiveTexture", "the surface does not shine");
    return ltl_splat(0);
}

ltl_placement gltf_material(gltf_reader *reader, json_t *material, bool has_colours)
{
    const ltl_placement *known = g_hash_table_lookup(reader->placements[has_colours], material);
    if (known)
        return *known;
    ltl_scene *scene = reader->draft->scene;
    const json_t *model = json_object_get(material, "pbrMetallicRoughness"),
                 *use = json_object_get(model, "baseColorTexture");
    if (json_object_get(material, "normalTexture"))
        gltf_lacks(reader, "normalTexture", "the surface stays smooth");
    double base[] = {1, 1, 1, 1};
    gltf_numbers(reader, model, "baseColorFactor", 4, base);
    int colour = add_texture(
        reader, use, (ltl_texture){.value = {(float)base[0], (float)base[1], (float)base[2]}},
        (ltl_decoding){0});
    if (has_colours) {
        int own =
            ltl_texture_add(scene, (ltl_texture){.kind = LTL_VERTEX_COLOUR}, gltf_problem(reader));
        colour = ltl_texture_add_product(scene, colour, own, gltf_problem(reader));
    }
    ltl_placement placement = {.two_sided = json_is_true(json_object_get(material, "doubleSided"))};
    placement.material = add_look(reader, material, colour);
    placement.opacity = add_opacity(reader, material, use, (float)base[3]);
    placement.emission = emission_of(reader, material);
    g_hash_table_insert(reader->placements[has_colours], material,
                        g_memdup2(&placement, sizeof placement));
    return placement;
}
