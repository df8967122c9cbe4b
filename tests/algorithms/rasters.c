/* What `raster` draws, against the ray tracers and against theory. */
#include "support/parsers.h"
#include "support/pictures.h"
#include "support/scenes.h"
#include "support/tiles.h"

#include "config.h"
#include "render/projection.h"
#include "scene/build/tessellate.h"
#include "scene/open.h"

/* The rasteriser snaps corners to a grid, which gives a few pixels on edges to a neighbour. */
#define EDGE_PIXELS 0.002

static void assert_like_direct(const ltl_scene *scene)
{
    unlikeness wrong = unlike_methods(scene, "raster", "direct");
    ck_assert_msg(total_of(wrong) <= EDGE_PIXELS, "%g brighter and %g darker", wrong.brighter,
                  wrong.darker);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 1}, "raster");
    ck_assert_double_gt(tally_mean(tally_of(image, 2)), 1e-4);
}

static const char *const lights[] = {
    LAMP,
    "LightSource \"point\" \"point3 from\" [0 1 -4] \"rgb I\" [30 20 10]\n",
    "LightSource \"distant\" \"point3 from\" [3 1 1] \"point3 to\" [0 0 0]\n",
    "LightSource \"spot\" \"point3 from\" [1 0 5] \"point3 to\" [0 0 0] \"float conedeltaangle\" "
    "15\n",
};

/* With one light that is a point, a sample of `direct` has no noise. */
START_TEST(every_material_is_shaded_as_the_ray_tracers_shade_it)
{
    g_autofree char *start = g_strconcat(FROM_ABOVE FILM(120, 90) "WorldBegin ", lights[_i], NULL);
    g_autofree char *text = tiles_of(start, materials, COUNT(materials));
    g_autoptr(GPtrArray) names = names_of(LTL_MATERIAL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *use = g_strdup_printf("Material \"%s\"", (char *)names->pdata[i]);
        ASSERT_CONTAINS(text, use);
    }
    g_autofree char *exact = tiles_of(start, materials, COUNT(materials) - STOCHASTIC_MATERIALS);
    g_autoptr(ltl_scene) scene = sharp_scene(exact);
    assert_like_direct(scene);
}
END_TEST

/* `raster` seeds their estimates in its own way, so only the means agree. */
START_TEST(stochastic_materials_have_the_ray_tracers_mean)
{
    g_autofree char *text =
        tiles_of(FROM_ABOVE FILM(60, 45) "WorldBegin " LAMP,
                 materials + COUNT(materials) - STOCHASTIC_MATERIALS, STOCHASTIC_MATERIALS);
    g_autoptr(ltl_scene) scene = sharp_scene(text);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 32}, "raster");
    g_autoptr(ltl_image) truth = render((ltl_job){scene, .spp = 256}, "direct");
    tally ratio = {0};
    for (size_t i = 0; i < ltl_image_length(truth); i += 3)
        if (truth->values[i] > 0)
            tally_add(&ratio, image->values[i] / truth->values[i]);
    assert_agrees(ratio, 1, "raster over direct");
    ck_assert(!agrees(ratio, 1.15));
}
END_TEST

START_TEST(textures_and_vertex_colours_are_those_of_the_ray_tracers)
{
    MUST(write_fixtures(&error));
    g_autofree char *text =
        tiles_of(FROM_ABOVE FILM(120, 90) "WorldBegin " LAMP, textured, COUNT(textured));
    g_autoptr(ltl_scene) scene = sharp_scene(text);

    /* The last tiles get what only model files can ask for. */
    ltl_texture *last = &ltl_array_at(scene->textures, ltl_texture, scene->textures->len - 1);
    ck_assert_int_eq(last->kind, LTL_IMAGE);
    last->wrap[0] = LTL_MIRROR;
    last->channel = LTL_GREEN;
    last->mapping = (ltl_mapping){{0.8f, 0.6f, 0.1f}, {-0.6f, 0.8f, 0}};
    assert_like_direct(scene);
    last->kind = LTL_VERTEX_COLOUR;
    for (unsigned i = 0; i < 3 * scene->marks->len; i++) {
        ltl_vec4 u = random_numbers((int)i, 0);
        ltl_array_at(scene->marks, ltl_marks, i / 3).corners[i % 3].colour =
            (ltl_rgb){u.x, u.y, u.z};
    }
    assert_like_direct(scene);
}
END_TEST

#define VEIL "Translate 0 0 1 " FLOOR "\"float alpha\" 0.25 "

/* A veil of alpha 1/4 lets 3/4 of the light through, and a mix is the mean of its parts. */
START_TEST(cut_outs_and_mixes_have_the_right_mean)
{
    static const char *const methods[] = {"raster", "raster:shadows=map,shadows.resolution=512",
                                          "raster:shadows=lightmap,shadows.resolution=16"};
    g_autoptr(ltl_scene) scene = scene_from_text(
        "LookAt 0 0 1.5  0 0 0  0 1 0 Camera \"perspective\" \"float fov\" 50 " FILM(
            8,
            8) "WorldBegin\n"
               "LightSource \"distant\" \"point3 from\" [0 0 1] \"point3 to\" [0 0 0]\n"
               "MakeNamedMaterial \"a\" \"string type\" \"diffuse\" \"rgb reflectance\" [1 1 1]\n"
               "MakeNamedMaterial \"b\" \"string type\" \"diffuse\" \"rgb reflectance\" [0 0 0]\n"
               "Material \"mix\" \"string materials\" [\"a\" \"b\"] \"float amount\" 0.125 " FLOOR
                   BLACK VEIL VEIL);
    tally seen = {0};
    for (uint32_t run = 0; run < 60; run++) {
        g_autoptr(ltl_image) image =
            render((ltl_job){scene, .stream.run = run, .spp = 4}, methods[_i]);
        tally_add(&seen, tally_mean(tally_of(image, 0)));
    }
    /* The eye looks through one veil, and the light comes through two. */
    double expected = 0.875 * pow(0.75, 3) / G_PI;
    assert_agrees(seen, expected, methods[_i]);
    ck_assert(!agrees(seen, expected / 0.875));
}
END_TEST

static const char *const cameras[] = {
    FROM_ABOVE,
    "Scale -1 1 1 " FROM_ABOVE "\"float lensradius\" 0.5 \"float focaldistance\" 7 ",
    FROM_ABOVE "\"float screenwindow\" [-0.2 1 -0.7 0.1] ",
    "Scale 0.3 0.2 2 LookAt 1 -3 9  0 0 0  0 0 1 Camera \"orthographic\" \"float lensradius\" 0.2 "
    "\"float focaldistance\" 15 ",
};

START_TEST(the_matrix_looks_along_the_cameras_rays)
{
    g_autofree char *text = g_strconcat(cameras[_i], FILM(40, 30) "WorldBegin " FLOOR, NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    ltl_region region = {5, 3, 20, 16};
    for (int i = 0; i < 50; i++) {
        ltl_vec4 u = random_numbers(i, 0);
        int x = i % region.width, y = i % region.height;
        ltl_matrix matrix = ltl_camera_projection(scene, region, u).matrix;
        ltl_ray ray = ltl_camera_ray(&scene->camera, region.x + x, region.y + y, u);
        ltl_point point = ltl_point_of(ltl_along(ray.origin, ray.direction, 1 + (float)i / 5));
        double w = ltl_plane_at(matrix.w, point);
        ck_assert_double_eq_tol((ltl_plane_at(matrix.x, point) / w + 1) * 10, x + 0.5, 1e-3);
        ck_assert_double_eq_tol((ltl_plane_at(matrix.y, point) / w + 1) * 8, y + 0.5, 1e-3);
    }
}
END_TEST

START_TEST(the_sky_and_emitters_are_seen_as_rays_see_them)
{
    g_autoptr(ltl_image) map = ltl_image_new(_i ? 16 : 8, 8, NULL);
    for (size_t i = 0; i < ltl_image_length(map); i++)
        map->values[i] = random_numbers((int)i, 0).x;
    MUST(ltl_image_write(map, "map.pfm", &error));
    const char *text = "Rotate 50 1 2 3 Camera \"perspective\" \"float fov\" 160 " FILM(
        64, 64) "Integrator \"path\" \"integer maxdepth\" 0 WorldBegin " LAMP GLOWING
                "Translate 0 0 4 " FLOOR "Translate 0 0 -8 " FLOOR
                "AreaLightSource \"diffuse\" \"bool twosided\" true "
                "Translate 5 0 9 " FLOOR;
    g_autoptr(ltl_scene) scene = NULL;
    MUST((scene = ltl_scene_read(text, strlen(text), "sky.pbrt", &ltl_builtin,
                                 (ltl_scene_options){.environment = "map.pfm"}, &error)));
    ltl_camera_set_filter(&scene->camera, (ltl_filter){.kind = LTL_BOX_FILTER});
    ck_assert_int_eq(scene->environment->layout, _i ? LTL_LATITUDE_LONGITUDE : LTL_EQUAL_AREA);
    assert_like_direct(scene);
}
END_TEST

#define SOFT_SCENE                                                                                 \
    "LookAt 0 -6 5  0 0 0  0 0 1 Camera \"perspective\" \"float fov\" 30 " FILM(                   \
        16, 16) "WorldBegin LightSource \"infinite\" \"rgb L\" [.05 .05 .05] Scale 3 3 1 " FLOOR   \
                "Identity Translate 0 0 1 Scale .6 .6 .3 " CUBE "Identity " GLOWING                \
                "Translate 1 0 5 Scale .6 .6 1 Rotate 180 1 0 0 " FLOOR

enum { TILES = 16 };

/* A pass's pixels share their noise, so the standard error of a tile comes from runs. */
static void tally_tiles(const ltl_scene *scene, const char *method, int spp, tally *tiles)
{
    for (uint32_t run = 0; run < 24; run++) {
        g_autoptr(ltl_image) image =
            render((ltl_job){scene, .stream.run = run, .spp = spp}, method);
        double sums[TILES] = {0};
        for (int i = 0; i < 16 * 16; i++)
            sums[i / 64 * 4 + i % 16 / 4] += ltl_image_colour(image, i % 16, i / 16).x;
        for (int t = 0; t < TILES; t++)
            tally_add(&tiles[t], sums[t]);
    }
}

static double most_sigmas(const tally *a, const tally *b)
{
    double most = 0;
    for (int t = 0; t < TILES; t++)
        most = fmax(most, fabs(tally_mean(a[t]) - tally_mean(b[t])) /
                              hypot(tally_error(a[t]), tally_error(b[t])));
    return most;
}

START_TEST(soft_shadows_converge_to_direct)
{
    static const char *const methods[] = {"raster:shadows=ray,light-samples=2,sampler=sobol",
                                          "raster:shadows=volume,light-samples=2,sampler=sobol",
                                          "raster:shadows=blob,light-samples=2,sampler=sobol"};
    g_autoptr(ltl_scene) scene = scene_from_text(SOFT_SCENE);
    tally truth[TILES] = {0}, seen[TILES] = {0};
    tally_tiles(scene, "direct", 256, truth);
    tally_tiles(scene, methods[_i], 16, seen);
    double sigmas = most_sigmas(seen, truth);
    ck_assert_msg((sigmas < SIGMAS) == (_i < 2), "%s is off by %g", methods[_i], sigmas);
}
END_TEST

/* Past 16, lamps are drawn at random. Under a ring of 20, radiance is 20 x I cos / (pi d^2). */
START_TEST(many_point_lights_are_sampled)
{
    g_autoptr(GString) text = g_string_new(LOOKING_DOWN(2) WHITE FLOOR);
    for (int i = 0; i < 20; i++)
        g_string_append(text, "Rotate 18 0 0 1 LightSource \"point\" \"point3 from\" [3 0 4]\n");
    g_autoptr(ltl_scene) scene = scene_from_text(text->str);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 2}, "raster:light-samples=2");
    ck_assert_double_eq_tol(image->values[0], 20 * 0.8 / (G_PI * 25), 1e-4);
}
END_TEST

START_TEST(ambient_light_is_reflected_in_the_surfaces_colour)
{
    g_autoptr(ltl_scene) scene = scene_from_text(
        LOOKING_DOWN(2) "Material \"diffuse\" \"rgb reflectance\" [.2 .4 .8] " FLOOR);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 1}, "raster:ambient=0.5 1 2");
    assert_near(ltl_image_colour(image, 1, 1), (ltl_rgb){0.1f, 0.4f, 1.6f});
    g_autoptr(ltl_image) normals = render((ltl_job){scene, .spp = 1}, "raster:show=normals");
    assert_near(ltl_image_colour(normals, 0, 1), (ltl_rgb){0.5f, 0.5f, 1});
}
END_TEST

/* A polygon in a circle lacks (2 pi / n)^2 / 6 of its area, and a sphere's facets less than twice
 * that. They face as the shape did, and emitters stay emitters. */
START_TEST(triangles_lie_on_their_shapes)
{
    g_autoptr(ltl_scene) scene =
        scene_from_text("WorldBegin " SKY GLOWING
                        "Shape \"disk\" ReverseOrientation Shape \"sphere\" \"float radius\" 2");
    ltl_scene *tessellated = NULL;
    MUST((tessellated = ltl_tessellate(scene, 40, &error)));
    int count = ltl_scene_primitive_count(tessellated);
    ck_assert_int_eq(count, (int)ltl_tessellated_count(scene, 40));
    ck_assert_int_eq(tessellated->sky, count);
    double lacking = 1 - area_of(tessellated) / (17 * G_PI), polygon = pow(2 * G_PI / 40, 2) / 6;
    ck_assert(lacking > 0 && lacking < 2 * polygon);
    for (int i = 0; i < count; i++) {
        const ltl_primitive *facet = ltl_scene_primitive(tessellated, i);
        ltl_vec3 normal = ltl_shape_normal(&facet->shape, facet->shape.a);
        ck_assert(i < 40 ? normal.z > 0.999f : ltl_dot(normal, facet->shape.a) < -1.98f);
        ck_assert_mem_eq(&ltl_scene_light(tessellated, facet->light)->shape, &facet->shape,
                         sizeof(ltl_shape));
    }
    ltl_tessellated_free(tessellated);
}
END_TEST

START_TEST(the_grouping_of_passes_changes_nothing)
{
    g_autoptr(ltl_scene) scene = scene_from_text(SOFT_SCENE);
    g_autoptr(GPtrArray) names = names_of(LTL_SHADOWS);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *text = g_strconcat("raster:sampler=sobol,shadows=", names->pdata[i], NULL);
        g_auto(ltl_instance) method = instance_of(LTL_INTEGRATOR, text);
        ltl_job job = {scene, .spp = 3, .threads = 3};
        g_autoptr(ltl_stage) stage = ltl_stage_new(&job, &method, NULL);
        job.stage = stage;
        g_autoptr(ltl_frame) frame = ltl_frame_new(&job, &method, NULL);
        MUST(ltl_frame_run(frame, 1, &error));
        g_autoptr(ltl_image) whole = render((ltl_job){scene, .spp = 3, .threads = 1}, text);
        MUST(ltl_frame_run(frame, 2, &error));
        g_autoptr(ltl_image) pieces = ltl_image_copy(whole, NULL);
        ltl_frame_resolve(frame, pieces);
        ck_assert_msg(same_bits(whole, pieces), "%s", text);

        bool may_trace = strstr(text, "=ray") || strstr(text, "=lightmap");
        ck_assert_msg((ltl_frame_rays(frame) > 0) == may_trace, "%s", text);
    }
}
END_TEST

void add_rasters(TCase *tests)
{
    if (!LTL_HAVE_OPENGL)
        return;
    tcase_add_loop_test(tests, every_material_is_shaded_as_the_ray_tracers_shade_it, 0,
                        COUNT(lights));
    tcase_add_test(tests, stochastic_materials_have_the_ray_tracers_mean);
    tcase_add_test(tests, textures_and_vertex_colours_are_those_of_the_ray_tracers);
    tcase_add_loop_test(tests, cut_outs_and_mixes_have_the_right_mean, 0, 3);
    tcase_add_loop_test(tests, the_matrix_looks_along_the_cameras_rays, 0, COUNT(cameras));
    tcase_add_loop_test(tests, the_sky_and_emitters_are_seen_as_rays_see_them, 0, 2);
    tcase_add_loop_test(tests, soft_shadows_converge_to_direct, 0, 3);
    tcase_add_test(tests, many_point_lights_are_sampled);
    tcase_add_test(tests, ambient_light_is_reflected_in_the_surfaces_colour);
    tcase_add_test(tests, triangles_lie_on_their_shapes);
    tcase_add_test(tests, the_grouping_of_passes_changes_nothing);
}
