/* Shadow methods against rays. `check` holds all of them, rays included, against geometry. */
#include "support/pictures.h"
#include "support/scenes.h"

#include "config.h"
#include "diagnostic/shadow_errors.h"

#define MOST_WRONG 0.002

#define FILM "Film \"rgb\" \"integer xresolution\" 128 \"integer yresolution\" 96 WorldBegin\n"
#define LENS "Camera \"perspective\" \"float fov\" 70 "
#define LOOK(eye) "LookAt " eye "  0.2 0.3 0  0 0 1 " LENS
#define POINT(from) "LightSource \"point\" \"point3 from\" [" from "] \"rgb I\" [40 40 40]\n"
#define SUN(from) "LightSource \"distant\" \"point3 from\" [" from "] \"point3 to\" [0 0 0]\n"
#define SQUARE                                                                                     \
    "Shape \"trianglemesh\" \"integer indices\" [0 1 2 0 2 3] "                                    \
    "\"point3 P\" [-1 -1 0  1 -1 0  1 1 0  -1 1 0]\n"
#define PLACED(transform, shape) "AttributeBegin " transform " " shape " AttributeEnd\n"
#define GROUND PLACED("Scale 6 6 1", SQUARE)

/* Two slabs, one over the other, and on the ground a block, a ball and an open triangle. */
#define THINGS                                                                                     \
    GROUND PLACED("Translate 0 -2 3 Scale 1 1 .1", CUBE)                                           \
        PLACED("Translate .6 -2.2 4 Scale .6 .7 .1", CUBE)                                         \
            PLACED("Translate -2 1 .5 Rotate 30 0 0 1 Scale .5 .5 .5", CUBE)                       \
                PLACED("Translate 1 0 .7", "Shape \"sphere\" \"float radius\" 0.7")                \
                    PLACED("Translate 2 2 1 Rotate 30 1 1 0 Scale .3 .3 1", FLOOR)
#define HIGH_LAMP POINT("0.2 -3 8")

/* A wall in four pieces that share no vertices, are wound at random, and meet in T-junctions. */
#define PATCHWORK                                                                                  \
    "Shape \"trianglemesh\" \"point3 P\" [-2 0 0  0 0 0  0 0 2   -2 0 0  -2 0 2  0 0 2 "           \
    "0 0 0  2 0 0  0 0 1   0 0 1  2 0 0  0 0 2] \"integer indices\" [0 1 2 3 4 5 6 7 8 9 11 10]\n"

#define PARALLEL(view) "Scale .2 .2 1 LookAt " view " Camera \"orthographic\" " FILM

/* clang-format off */
static const char *const settings[] = {
    /* The eye is in no slab's shadow, in one, and in both; then mirrored, and under the sun. */
    LOOK("4 -5 3") FILM HIGH_LAMP THINGS,
    LOOK("-0.6 -2 2") FILM HIGH_LAMP THINGS,
    LOOK("0.6 -2 2") FILM HIGH_LAMP THINGS,
    "Scale -1 1 1 " LOOK("0.6 -2 2") FILM HIGH_LAMP THINGS,
    LOOK("0.5 -1.6 2") FILM SUN("0 -1 3") THINGS,
    /* Small, large and far from the origin. */
    "LookAt 6e-4 -2e-3 2e-3  0 0 0  0 0 1 " LENS FILM "Scale 1e-3 1e-3 1e-3 " HIGH_LAMP THINGS,
    "LookAt 600 -2000 2000  0 0 0  0 0 1 " LENS FILM "Scale 1e3 1e3 1e3 " SUN("0 -1 3") THINGS,
    "LookAt 100000.6 -2 2  1e5 0 0  0 0 1 " LENS FILM "Translate 1e5 0 0 " HIGH_LAMP THINGS,
    /* Open meshes: once, twice in one place, and as paper that is lit from behind. */
    LOOK("1 -4 1") FILM POINT("0.5 2 1.5") GROUND PATCHWORK,
    LOOK("0.3 -2 1") FILM POINT("-0.5 2 1.5") GROUND PATCHWORK PATCHWORK,
    LOOK("0.3 -3 1") FILM POINT("-0.5 4 1.5") GROUND PLACED("Translate 0 2 1 Scale .2 .2 .2", CUBE)
        "Material \"diffusetransmission\" " PATCHWORK,
    /* The lamp lies on a wall; the eye lies on the side of a volume. */
    LOOK("4 -5 3") FILM POINT("-1 0 1.5") THINGS PATCHWORK,
    LOOK("1 -0.5 1") FILM POINT("1 0 6") GROUND PLACED("Translate 0 0 2", SQUARE),
    /* Parallel rays; the last run along the light, and start under the slabs. */
    PARALLEL("4 -5 3  0 0 0  0 0 1") HIGH_LAMP THINGS,
    PARALLEL("0 0 2  0 0 0  0 1 0") SUN("0 0 1") THINGS,
};
/* clang-format on */

static ltl_frame *frame_of(ltl_job job, const char *text, ltl_stage **stage, GError **error)
{
    g_auto(ltl_instance) method = instance_of(LTL_INTEGRATOR, text);
    job.stage = *stage = ltl_stage_new(&job, &method, error);
    return ltl_frame_new(&job, &method, error);
}

START_TEST(exact_methods_have_the_mask_of_rays)
{
    static const char *const methods[] = {"volume", "scanline", "polygon",
                                          "volume,shadows.test=z-pass"};
    g_autoptr(ltl_scene) scene = scene_from_text(settings[_i]);
    for (int m = 0; m < COUNT(methods) - (scene->camera.perspective == 0); m++) {
        g_autofree char *method = g_strconcat("raster:shadows=", methods[m], NULL);
        unlikeness wrong = unlike_methods(scene, method, "raster:shadows=ray");
        ck_assert_msg(total_of(wrong) < MOST_WRONG, "%s: %g wrongly lit, %g wrongly shadowed",
                      method, wrong.brighter, wrong.darker);
    }
    /* There is something to get wrong. */
    unlikeness unshadowed =
        unlike_methods(scene, "raster:shadows=blob,shadows.darkness=0", "raster");
    ck_assert_double_gt(unshadowed.brighter, 2 * MOST_WRONG);
}
END_TEST

static double overdraw_of(const ltl_scene *scene, const char *method)
{
    g_autoptr(ltl_stage) stage = NULL;
    g_autoptr(ltl_frame) frame = NULL;
    MUST((frame = frame_of((ltl_job){scene, .spp = 1}, method, &stage, &error)));
    ltl_shadow_errors measured;
    MUST(ltl_measure_shadows(frame, 1, &measured, NULL, &error));
    return measured.overdraw;
}

/* So in the first three settings above, it has not handed over to z-fail. */
START_TEST(z_pass_draws_no_caps)
{
    g_autoptr(ltl_scene) scene = scene_from_text(settings[_i]);
    ck_assert_double_lt(overdraw_of(scene, "raster:shadows=volume,shadows.test=z-pass"),
                        overdraw_of(scene, "raster:shadows=volume") - 0.5);
}
END_TEST

/* Straight under the lamp, the floor is behind as many triangles as the eye is. */
START_TEST(the_stencil_counts_the_triangles_before_the_lamp)
{
    for (int slabs = 0; slabs <= 2; slabs++) {
        g_autoptr(GString) text = g_string_new(
            "LookAt .3 .1 1  .3 .1 0  0 1 0 Camera \"perspective\" \"float fov\" 5 " FILM POINT(
                "0 0 9") GROUND);
        for (int i = 0; i < slabs; i++)
            g_string_append(text, "Translate 0 0 3 " CUBE);
        g_autoptr(ltl_scene) scene = scene_from_text(text->str);
        g_autoptr(ltl_image) counts =
            render((ltl_job){scene, .spp = 1},
                   _i ? "raster:shadows=volume,show=stencil,shadows.test=z-pass"
                      : "raster:shadows=volume,show=stencil");
        ck_assert_double_eq(16 * tally_mean(tally_of(counts, 0)), 2 * slabs);
    }
}
END_TEST

START_TEST(no_light_gets_into_a_sealed_box)
{
    static const char *const methods[] = {"raster", "raster:shadows=volume",
                                          "raster:shadows=scanline", "raster:shadows=polygon"};
    g_autoptr(ltl_scene) scene =
        scene_from_text(LOOK("-.5 -.6 .3") FILM POINT("-3 -2 4") "Rotate 20 1 2 3 " CUBE);
    for (int m = 0; m < COUNT(methods); m++) {
        g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 1}, methods[m]);
        g_autoptr(ltl_image) black = ltl_image_new(image->width, image->height, NULL);
        ck_assert_double_le(unlike_pixels(image, black).brighter, m == 0 ? 0 : MOST_WRONG);
    }
}
END_TEST

/* The ground alone has a colour, so only its shadows show. */
#define ON_GROUND(light) LOOK("0.6 -2 2") FILM light GROUND BLACK THINGS_ABOVE
#define THINGS_ABOVE                                                                               \
    PLACED("Translate 0 -2 3 Scale 1 1 .1", CUBE)                                                  \
    PLACED("Translate 1 0 .3", "Shape \"sphere\"")                                                 \
    PLACED("Translate -1.5 1 0 Scale .2 .2 3", CUBE) PLACED("Translate 0 1 -2", SQUARE)

/* Casters reach under the ground and above the lamp, and the last lamp is a point of an emitter. */
START_TEST(planar_shadows_are_right_on_the_ground)
{
    static const char *const scenes[] = {
        ON_GROUND(HIGH_LAMP), ON_GROUND(POINT("-0.5 0 1.5")), ON_GROUND(SUN("5 1 1")),
        ON_GROUND(PLACED(GLOWING BLACK "Translate -3 0 2 Rotate 120 0 1 0 Scale .3 .3 1", SQUARE))};
    g_autoptr(ltl_scene) scene = scene_from_text(scenes[_i]);
    ck_assert_double_lt(total_of(unlike_methods(scene, "raster:shadows=planar", "raster")),
                        MOST_WRONG);
    ck_assert_double_gt(
        unlike_methods(scene, "raster:shadows=blob,shadows.darkness=0", "raster").brighter, 0.02);
}
END_TEST

START_TEST(planar_shadows_miss_all_but_their_planes)
{
    g_autoptr(ltl_scene) scene =
        scene_from_text(LOOK("1 -5 3") FILM POINT("0 -4 2")
                            GROUND PLACED("Translate 0 3 2 Rotate 90 1 0 0 Scale 6 2 1", SQUARE)
                                PLACED("Translate 0 0 1 Rotate 90 1 0 0", SQUARE));
    unlikeness one = unlike_methods(scene, "raster:shadows=planar", "raster");
    ck_assert(one.brighter > 0.005 && one.darker < MOST_WRONG);
    ck_assert_double_lt(
        total_of(unlike_methods(scene, "raster:shadows=planar,shadows.planes=2", "raster")),
        MOST_WRONG);
}
END_TEST

static unlikeness map_errors(const ltl_scene *scene, const char *format, double value)
{
    g_autofree char *more = g_strdup_printf(format, value);
    g_autofree char *method = g_strconcat("raster:shadows=map,shadows.", more, NULL);
    return unlike_methods(scene, method, "raster");
}

/* The wrong pixels lie within a few texels of an edge, so four times the resolution leaves about a
 * quarter of them. */
START_TEST(the_error_of_a_map_falls_with_its_resolution)
{
    static const char *const scenes[] = {
        LOOK("4 -5 3") FILM POINT("0 -0.5 1.8") THINGS, LOOK("4 -5 3") FILM SUN("1 -2 3") THINGS,
        LOOK("4 -5 3") FILM
        "LightSource \"spot\" \"point3 from\" [1 -5 9] \"point3 to\" [0 0 0] " THINGS};
    g_autoptr(ltl_scene) scene = scene_from_text(scenes[_i]);
    double before = 1;
    for (int resolution = 64; resolution <= 1024; resolution *= 4) {
        double wrong = total_of(map_errors(scene, "resolution=%g", resolution));
        ck_assert_msg(wrong > 0 && wrong < before / 2, "%g at %d, after %g", wrong, resolution,
                      before);
        before = wrong;
    }
}
END_TEST

/* Without an offset, half of every texel on a slope lies behind its centre. */
START_TEST(acne_gives_way_to_detached_shadows)
{
    g_autoptr(ltl_scene) bare = scene_from_text(LOOK("0 -0.5 3") FILM SUN("2 1 1") GROUND);
    ck_assert_double_eq_tol(map_errors(bare, "offset=%g", 0).darker, 0.5, 0.05);
    ck_assert_double_gt(map_errors(bare, "slope=0,shadows.offset=%g", 0.5).darker, 0.1);
    ck_assert_double_eq(map_errors(bare, "offset=%g", 1).darker, 0);
    ck_assert_double_eq(map_errors(bare, "pcf=%g", 5).darker, 0);

    g_autoptr(ltl_scene) scene = scene_from_text(LOOK("1 -4 3") FILM SUN("1 2 2") GROUND PATCHWORK);
    double before = map_errors(scene, "offset=%g", 1).brighter;
    for (int offset = 4; offset <= 16; offset *= 4) {
        unlikeness wrong = map_errors(scene, "offset=%g", offset);
        ck_assert(wrong.brighter > 2 * before && wrong.darker < MOST_WRONG);
        before = wrong.brighter;
    }
}
END_TEST

/* A straight edge along the texels crosses a filter of n in n steps, each of 1/n. */
START_TEST(filtering_averages_comparisons)
{
    g_autoptr(ltl_scene) scene =
        sharp_scene("LookAt 1 0 1  1 0 0  0 1 0 Camera \"orthographic\" \"float screenwindow\" "
                    "[-.5 .5 -.1 .1] " FILM SUN("0 0 1") GROUND PLACED("Translate 0 0 5", SQUARE));
    g_autoptr(ltl_image) mask =
        render((ltl_job){scene, .spp = 1}, "raster:show=mask,shadows=map,shadows.pcf=4");
    unsigned levels = 0;
    for (int x = 0; x < mask->width; x++) {
        float quarters = 4 * ltl_image_colour(mask, x, 0).x;
        ck_assert_float_eq(quarters, roundf(quarters));
        levels |= 1u << (int)quarters;
    }
    ck_assert_uint_eq(levels, 0x1f);
}
END_TEST

/* The camera slides by one pixel a frame, which is a tenth of a texel. So the same points of the
 * ground are compared, one column over. */
START_TEST(a_sliding_map_flickers_unless_it_is_snapped)
{
    g_autofree char *method = g_strdup_printf(
        "raster:show=mask,shadows=map,shadows.extent=10,shadows.resolution=64,shadows.snap=%s",
        _i ? "on" : "off");
    g_autoptr(ltl_scene) scene =
        sharp_scene("LookAt 0 0 1  0 0 0  0 1 0 Camera \"orthographic\" \"float screenwindow\" [-1 "
                    "1 -.75 .75] " FILM SUN("0 0 1")
                        GROUND PLACED("Translate 0 0 3 Rotate 25 0 0 1 Scale .5 .5 1", SQUARE));
    g_autoptr(ltl_image) last = render((ltl_job){scene, .spp = 1}, method);
    int changes = 0;
    for (int frame = 1; frame <= 12; frame++) {
        ltl_camera *camera = &scene->camera;
        camera->position = ltl_along(camera->position, camera->axes.x, camera->pixel_size.x);
        ltl_image *now = render((ltl_job){scene, .spp = 1}, method);
        for (int y = 0; y < now->height; y++)
            for (int x = 0; x + 1 < now->width; x++)
                changes += ltl_image_colour(now, x, y).x != ltl_image_colour(last, x + 1, y).x;
        ltl_image_free(last);
        last = now;
    }
    /* The shadow's edge is over 250 pixels long, and each frame moves it by one. */
    ck_assert_msg(_i ? changes == 0 : changes > 12 * 100, "%d changes", changes);
}
END_TEST

START_TEST(a_lightmap_that_is_baked_once_keeps_its_shadows)
{
    g_autoptr(ltl_scene) first = sharp_scene(LOOK("1 -4 3") FILM POINT("2 2 3") GROUND PATCHWORK);
    g_autoptr(ltl_scene) later = sharp_scene(LOOK("1 -4 3") FILM POINT("-2 2 3") GROUND PATCHWORK);
    const char *method = _i ? "raster:show=mask,shadows=lightmap,shadows.bake=once"
                            : "raster:show=mask,shadows=lightmap";
    ltl_history history = {0};
    g_autoptr(ltl_image) before = render((ltl_job){first, .spp = 1, .history = &history}, method);
    g_autoptr(ltl_image) after = render((ltl_job){later, .spp = 1, .history = &history}, method);
    ck_assert(same_bits(before, after) == _i);
    ltl_history_clear(&history);
}
END_TEST

/* From the middle of the ground, half of a wide lamp is behind a sheet. One pass shows that. */
START_TEST(a_lightmap_holds_the_soft_shadow_of_an_area_light)
{
    g_autoptr(ltl_scene) scene = scene_from_text(
        LOOKING_DOWN(2) PLACED("Scale .01 .01 1", SQUARE) PLACED("Translate 1 0 1", SQUARE)
            PLACED(GLOWING "Translate 0 0 2 Rotate 180 1 0 0", SQUARE));
    tally seen = {0};
    for (uint32_t run = 0; run < 30; run++) {
        g_autoptr(ltl_image) mask =
            render((ltl_job){scene, .stream.run = run, .spp = 1},
                   "raster:show=mask,shadows=lightmap,shadows.resolution=4,shadows.samples=64");
        ck_assert_double_eq_tol(mask->values[0], 0.5, 0.25);
        tally_add(&seen, mask->values[0]);
    }
    assert_agrees(seen, 0.5, "the mask");
}
END_TEST

/* A lamp at height 4 doubles a square at height 2, so its shadow is 1/4 of a picture 8 wide. Blobs
 * of no darkness miss all of that, and a vast black one darkens all the rest. */
START_TEST(a_survey_counts_the_wrong_pixels)
{
    g_autoptr(ltl_scene) scene =
        sharp_scene("LookAt 0 0 1  0 0 0  0 1 0 Camera \"orthographic\" \"float screenwindow\" [-4 "
                    "4 -4 4] " FILM POINT("0 0 4") GROUND PLACED("Translate 0 0 2", SQUARE));
    g_autoptr(ltl_stage) stage = NULL;
    g_autoptr(ltl_frame) frame = NULL;
    const char *method = _i ? "raster:shadows=blob,shadows.darkness=1,shadows.size=100"
                            : "raster:shadows=blob,shadows.darkness=0,shadows.size=2";
    MUST((frame = frame_of((ltl_job){scene, .spp = 2}, method, &stage, &error)));
    ltl_shadow_errors measured;
    MUST(ltl_measure_shadows(frame, 2, &measured, NULL, &error));
    ck_assert_double_eq_tol(measured.wrongly_lit, _i ? 0 : 0.25, 1e-6);
    ck_assert_double_eq_tol(measured.wrongly_shadowed, _i ? 0.75 : 0, 1e-6);
    ck_assert_double_eq_tol(measured.overdraw, _i ? 1 : 0.25, 1e-6);
    ck_assert_uint_eq(ltl_frame_rays(frame), 0);
}
END_TEST

static const char *const refusals[][3] = {
    {FLOOR "\"float alpha\" 0.5", "raster:shadows=volume", "cut-outs"},
    {"Material \"clamped-phong\" " FLOOR, "raster", "--material clamped-phong=diffuse"},
    {"Shape \"sphere\" Shape \"sphere\"", "raster:segments=2048", "at most 5000000 triangles"},
    {"Shape \"sphere\"", "raster:segments=512,shadows=polygon", "at most 250000 triangles"},
    {FLOOR, "raster:shadows=lightmap,shadows.resolution=16384", "lower shadows.resolution"},
    {FLOOR, "raster:shadows=volume,shadows.test=z-pass", "no one eye"},
    {FLOOR, "raster:shadows=map,shadows.resolution=16384", "over the limit"},
    {FLOOR, "raster:show=mask,show-lamp=1", "has 1 lamp,"},
};

START_TEST(what_cannot_be_drawn_is_refused)
{
    g_autofree char *text = g_strconcat(LOOKING_DOWN(4) POINT("0 0 4"), refusals[_i][0], NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    g_autoptr(ltl_stage) stage = NULL;
    g_autoptr(GError) refusal = NULL;
    g_autoptr(ltl_frame) frame =
        frame_of((ltl_job){scene, .spp = 1}, refusals[_i][1], &stage, &refusal);
    ck_assert(!frame || !ltl_frame_run(frame, 1, &refusal));
    ASSERT_CONTAINS(refusal->message, refusals[_i][2]);

    /* The thread's context is none the worse for it. */
    g_autoptr(ltl_scene) sky = scene_from_text(LOOKING_DOWN(1) SKY);
    g_autoptr(ltl_image) image = render((ltl_job){sky, .spp = 1}, "raster");
    ck_assert_float_eq(image->values[0], 1);
}
END_TEST

START_TEST(a_scene_without_triangles_shows_its_sky)
{
    g_autoptr(ltl_scene) scene = scene_from_text(LOOKING_DOWN(2) SKY POINT("0 0 4"));
    g_autoptr(GPtrArray) names = names_of(LTL_SHADOWS);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *method = g_strconcat("raster:shadows=", names->pdata[i], NULL);
        g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 1}, method);
        ck_assert_float_eq(image->values[0], 1);
    }
}
END_TEST

void add_shadows(TCase *tests)
{
    if (!LTL_HAVE_OPENGL)
        return;
    tcase_add_loop_test(tests, exact_methods_have_the_mask_of_rays, 0, COUNT(settings));
    tcase_add_loop_test(tests, z_pass_draws_no_caps, 0, 3);
    tcase_add_loop_test(tests, the_stencil_counts_the_triangles_before_the_lamp, 0, 2);
    tcase_add_test(tests, no_light_gets_into_a_sealed_box);
    tcase_add_loop_test(tests, planar_shadows_are_right_on_the_ground, 0, 4);
    tcase_add_test(tests, planar_shadows_miss_all_but_their_planes);
    tcase_add_loop_test(tests, the_error_of_a_map_falls_with_its_resolution, 0, 3);
    tcase_add_test(tests, acne_gives_way_to_detached_shadows);
    tcase_add_test(tests, filtering_averages_comparisons);
    tcase_add_loop_test(tests, a_sliding_map_flickers_unless_it_is_snapped, 0, 2);
    tcase_add_loop_test(tests, a_lightmap_that_is_baked_once_keeps_its_shadows, 0, 2);
    tcase_add_test(tests, a_lightmap_holds_the_soft_shadow_of_an_area_light);
    tcase_add_loop_test(tests, a_survey_counts_the_wrong_pixels, 0, 2);
    tcase_add_loop_test(tests, what_cannot_be_drawn_is_refused, 0, COUNT(refusals));
    tcase_add_test(tests, a_scene_without_triangles_shows_its_sky);
}
