/* What OBJ and glTF files look like, against the formulas of their specifications. */
#include "support/support.h"

#include "config.h"
#include "scene/formats/export/export.h"
#include "scene/open.h"

static ltl_scene *under_white_sky(const char *path, ltl_aim camera)
{
    MUST(ltl_image_write(&(ltl_image){1, 1, .values = (float[]){1, 1, 1}}, "white.pfm", &error));
    ltl_scene *scene = NULL;
    ltl_scene_options options = {.environment = "white.pfm", .camera = camera};
    MUST((scene = ltl_scene_open(path, &ltl_builtin, options, &error)));
    ltl_camera_resize(&scene->camera, 8, 16);
    return scene;
}

static void assert_colour(ltl_scene *scene, const char *method, ltl_rgb expected, float slack)
{
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 256}, method);
    for (int c = 0; c < 3; c++) {
        tally total = tally_of(image, c);
        ck_assert_msg(fabs(tally_mean(total) - ltl_component(expected, c)) <=
                          SIGMAS * tally_error(total) + slack,
                      "%s gives %g in channel %d, not %g", method, tally_mean(total), c,
                      ltl_component(expected, c));
    }
}

#define BLENDERS(colour, ambient, alpha, model)                                                    \
    "newmtl m\nNs 250\nKa " ambient "\nKd " colour "\nKs 0.5 0.5 0.5\nKe 0 0 0\nNi 1.45\nd " alpha \
    "\nillum " model

/* Paint reflects 0.04, and 0.96 of its colour; a metal its colour. At a roughness of a half, the
 * facets lose up to a tenth of the first and of the last. */
static const struct {
    const char *library;
    ltl_rgb colour;
    float slack;
} libraries[] = {
    {BLENDERS("0.7 0.1 0", "1 1 1", "1", "2"), {0.712f, 0.136f, 0.04f}, 0.004f},
    {BLENDERS("0.7 0.1 0", "1 1 1", "0.75", "9"), {0.784f, 0.352f, 0.28f}, 0.004f},
    {BLENDERS("1 0.5 0", "1 1 1", "1", "3"), {1, 0.5f, 0}, 0.025f},
    {BLENDERS("1 0.5 0", "0.5 0.5 0.5", "0.5", "6"), {1, 0.755f, 0.51f}, 0.01f},
    /* Radiance leaves glass divided by the square of its index. */
    {"# Blender 4.2\nnewmtl m\nKd 0 1 0.5\nKs 0.5\nillum 2\nPr 0\nPm 0\nTf 1",
     {0.04f, 0.04f + 0.96f / 2.25f, 0.04f + 0.48f / 2.25f},
     0},
    {"newmtl m\nKd 0.25\nKs 0.5 0.25 0\nNs 7", {0.75f, 0.5f, 0.25f}, 0},
    /* A peak of Ks / pi, times the integral of cos^98(theta / 2) cos(theta), 8 pi 98 / (100 102).
     */
    {"newmtl m\nKd 0.75 0.25 0\nKs 1\nNs 98", {0.82686f, 0.32686f, 0.07686f}, 0},
    {"newmtl m\nKd 0.2\nd 0.5\nNi 1.5\nillum 4", {0.6f, 0.6f, 0.6f}, 0},
};

START_TEST(an_mtl_material_has_its_authors_colour)
{
    write_text("a.mtl", libraries[_i].library);
    write_text("a.obj", "mtllib a.mtl\nusemtl m\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3");
    g_autoptr(ltl_scene) scene =
        under_white_sky("a.obj", (ltl_aim){.is_given = true, .eye = {0, 0, 5}, .degrees = 1});
    assert_colour(scene, "path", libraries[_i].colour, libraries[_i].slack + 1e-3f);
}
END_TEST

/* Ns is the power of the half vector's cosine, here out of the plane of incidence. */
START_TEST(a_highlight_is_blinns)
{
    g_auto(ltl_instance) blinn = instance_of(LTL_MATERIAL, "blinn:Kd=0,Ks=1,exponent=40");
    const ltl_material *module = LTL_MODULE_OF(ltl_material, blinn);
    ltl_surface surface = {{0.8f, 0, 0.6f}, 1};
    ltl_vec3 aside = ltl_reflect(surface.outgoing, (ltl_vec3){0, sinf(0.2f), cosf(0.2f)});
    float peak = module->evaluate(blinn.self, surface, ltl_mirror(surface.outgoing)).f.x;
    ck_assert_float_eq_tol(module->evaluate(blinn.self, surface, aside).f.x / peak,
                           powf(cosf(0.2f), 40), 1e-3f);
}
END_TEST

/* A square of side 2 round the origin, seen from 5 units along z. Its vertices have a colour of
 * 1 0.2 0 and an alpha of 0.4. Quotes are single here. */
typedef struct {
    const char *material;
    float colour[3];
    const char *node, *lens, *attributes;
} square;

static ltl_scene *scene_of(square s)
{
    const float corners[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
    guint32 words[16];
    for (int i = 0; i < 16; i++)
        words[i] = GUINT32_TO_LE(i < 12 ? ltl_bits_of(corners[i]) : 0x660033ffu);
    g_autofree char *data = g_base64_encode((const guchar *)words, sizeof words);
    g_autofree char *text = g_strdup_printf(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}], 'materials': [{%s}],"
        "'extensionsUsed': ['KHR_materials_clearcoat'],"
        "'nodes': [{'mesh': 0, %s}, {'camera': 0, 'translation': [0, 0, 5]}],"
        "'cameras': [{'type': 'perspective', 'perspective': {%s}}],"
        "'meshes': [{'primitives': [{'attributes': {}},"
        "  {'mode': 5, 'material': 0, 'attributes': {'POSITION': 0 %s}}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
        "  {'bufferView': 0, 'byteOffset': 48, 'componentType': 5121, 'normalized': true,"
        "   'count': 4, 'type': 'VEC4'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 64}],"
        "'buffers': [{'uri': 'data:application/octet-stream;base64,%s'}]}",
        s.material, s.node ? s.node : "'name': 'square'",
        s.lens ? s.lens : "'yfov': 0.001, 'znear': 0.1", s.attributes ? s.attributes : "", data);
    write_text("a.gltf", g_strdelimit(text, "'", '"'));
    return under_white_sky("a.gltf", (ltl_aim){0});
}

#define SMOOTH(colour, metallic)                                                                   \
    "'pbrMetallicRoughness': {'roughnessFactor': 0, 'baseColorFactor': [" colour                   \
    "], 'metallicFactor': " #metallic "}"
#define BLACK SMOOTH("0, 0, 0, 1", 0)
#define WITH(extensions) ", 'extensions': {" extensions "}"
#define GLASS "'KHR_materials_transmission': {'transmissionFactor': 1}"
#define AT_60 "'rotation': [0, 0.5, 0, 0.8660254]" /* degrees, where Schlick's weight is 1/32 */
#define TURNED "'rotation': [0, 1, 0, 0]"
#define COLOURS ", 'COLOR_0': 1"

/* clang-format off */
static const square squares[] = {
    {SMOOTH("0, 0.5, 1, 1", 1), .colour = {1 / 32.f, 33 / 64.f, 1}, AT_60},
    {SMOOTH("1, 1, 1, 1", 0), .colour = {1, 1, 1}, AT_60},
    {BLACK, .colour = {0.07f, 0.07f, 0.07f}, AT_60},
    /* A rough GGX mirror reflects 1 - ln 2. */
    {"'name': 'default'", .colour = {0.30685f, 0.30685f, 0.30685f}},
    {BLACK WITH("'KHR_materials_ior': {'ior': 0}"), .colour = {1, 1, 1}},
    {BLACK WITH("'KHR_materials_ior': {'ior': 3}, 'KHR_materials_clearcoat': {}"),
     .colour = {0.25f, 0.25f, 0.25f}},
    {BLACK WITH("'KHR_materials_specular': {'specularFactor': 0.5, "
                "'specularColorFactor': [0, 5, 100]}"), .colour = {0, 0.1f, 0.5f}},
    {"'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [1, 0, 0.5, 1], "
     "'specularFactor': [0, 0.5, 0.25]}}", .colour = {0.5f, 0.5f, 0.5f}},
    {SMOOTH("0.1, 0.2, 3, 1", 0) WITH("'KHR_materials_unlit': {}"), .colour = {0.1f, 0.2f, 3}},
    {SMOOTH("1, 0.5, 0, 1", 0) WITH(GLASS), .colour = {1, 0.535f, 0.07f}, AT_60},
    {SMOOTH("1, 0.5, 0, 1", 0.5) WITH(GLASS), .colour = {1, 0.51f, 0.02f}},
    {SMOOTH("1, 0.5, 0, 1", 0) WITH(GLASS ", 'KHR_materials_volume': {'thicknessFactor': 1}"),
     .colour = {0.04f + 0.96f / 2.25f, 0.04f + 0.48f / 2.25f, 0.04f}},
    {SMOOTH("1, 1, 1, 1", 1), .colour = {1, 0.2f, 0}, .attributes = COLOURS},
    {SMOOTH("1, 1, 1, 0.5", 1) ", 'alphaMode': 'BLEND'", .colour = {1, 0.84f, 0.8f},
     .attributes = COLOURS},
    {SMOOTH("1, 1, 1, 1", 1) ", 'alphaMode': 'MASK'", .colour = {1, 1, 1}, .attributes = COLOURS},
    {SMOOTH("1, 1, 1, 1", 1) ", 'alphaMode': 'MASK', 'alphaCutoff': 0.3", .colour = {1, 0.2f, 0},
     .attributes = COLOURS},
    /* The picture is twice as high as wide, and the square just fills its height. */
    {BLACK, .colour = {0.04f, 0.04f, 0.04f}, .lens = "'yfov': 0.39"},
    {BLACK, .colour = {1, 1, 1}, .lens = "'yfov': 0.1, 'znear': 5.1"},
    {BLACK, .colour = {1, 1, 1}, .lens = "'yfov': 0.1, 'znear': 1, 'zfar': 4.9"},
    {BLACK, .colour = {0.04f, 0.04f, 0.04f}, .lens = "'yfov': 0.39, 'znear': 4.99, 'zfar': 5.01"},
};
/* clang-format on */

static ltl_rgb colour_of(square s)
{
    return (ltl_rgb){s.colour[0], s.colour[1], s.colour[2]};
}

START_TEST(a_gltf_file_has_its_specified_colour)
{
    g_autoptr(ltl_scene) scene = scene_of(squares[_i]);
    g_autofree char *notices = notices_of(scene);
    ck_assert_str_eq(notices, "");
    assert_colour(scene, "path", colour_of(squares[_i]), 1e-3f);
    assert_colour(scene, "path-simple", colour_of(squares[_i]), 1e-3f);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    MUST(ltl_scene_export(scene, "a.pbrt", warnings, &error));
    g_autoptr(ltl_scene) exported = bundled_scene("a.pbrt", 1);
    ck_assert_int_eq(ltl_scene_primitive_count(exported), 2);
}
END_TEST

/* Black against white. A plane at a depth of 5 cuts off half of the leaning square. */
static const square cut_squares[] = {
    {SMOOTH("0, 0, 0, 1", 0) WITH("'KHR_materials_specular': {'specularFactor': 0}"),
     .colour = {0.5f, 0.5f, 0.5f}, AT_60, "'yfov': 0.1, 'znear': 5"},
    {SMOOTH("0, 0, 0, 1", 0) WITH("'KHR_materials_specular': {'specularFactor': 0}"),
     .colour = {0.5f, 0.5f, 0.5f}, AT_60, "'yfov': 0.1, 'znear': 1, 'zfar': 5"},
    {BLACK ", 'alphaMode': 'MASK'", .colour = {1, 1, 1}, .attributes = COLOURS}};

START_TEST(every_kind_of_integrator_clips_and_masks)
{
    static const char *const methods[] = {"path", "bdpt", "vpl", "path-gpu", "raster"};
    g_autoptr(ltl_scene) scene = scene_of(cut_squares[_i]);
    for (int m = 0; m < COUNT(methods) - (LTL_HAVE_OPENGL ? 0 : 2); m++) {
        g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 2}, methods[m]);
        ck_assert_double_eq_tol(tally_mean(tally_of(image, 0)), cut_squares[_i].colour[0], 0.01);
    }
}
END_TEST

/* Light paths must not be joined to the camera from outside its planes, nor be shadowed there. */
START_TEST(a_sighting_begins_at_the_near_plane)
{
    g_autoptr(ltl_scene) scene =
        scene_of((square){BLACK, .lens = "'yfov': 1, 'znear': 2, 'zfar': 4"});
    ltl_ray ray = ltl_camera_ray(&scene->camera, 1, 2, (ltl_vec4){0});
    const float shares[] = {-0.01f, 0.5f, 1.01f};
    for (int i = 0; i < COUNT(shares); i++) {
        ltl_vec3 point = ltl_along(ray.origin, ray.direction, shares[i] * ray.length);
        ltl_sighting seen = ltl_camera_sight(&scene->camera, point, (ltl_vec2){0});
        ck_assert(seen.is_ahead == (i == 1));
        assert_near(seen.origin, ray.origin);
    }
}
END_TEST

START_TEST(a_back_that_viewers_cull_is_drawn_with_a_warning)
{
    g_autoptr(ltl_scene) scene = scene_of(
        (square){_i ? BLACK ", 'doubleSided': true" : BLACK ", 'name': 'wall'", .node = TURNED});
    g_autofree char *notices = notices_of(scene);
    ck_assert((strstr(notices, "'wall', is not doubleSided") != NULL) == (_i == 0));
    ck_assert(_i == 0 || !notices[0]);
    assert_colour(scene, "path", ltl_splat(0.04f), 1e-3f);
}
END_TEST

void add_model_pictures(TCase *tests)
{
    tcase_add_loop_test(tests, an_mtl_material_has_its_authors_colour, 0, COUNT(libraries));
    tcase_add_test(tests, a_highlight_is_blinns);
    tcase_add_loop_test(tests, a_gltf_file_has_its_specified_colour, 0, COUNT(squares));
    tcase_add_loop_test(tests, every_kind_of_integrator_clips_and_masks, 0, COUNT(cut_squares));
    tcase_add_test(tests, a_sighting_begins_at_the_near_plane);
    tcase_add_loop_test(tests, a_back_that_viewers_cull_is_drawn_with_a_warning, 0, 2);
}
