/* What a scene file means: pbrt-v4's defaults, handedness and sides. */
#include "support/scenes.h"
#include "support/support.h"

START_TEST(the_camera_is_left_handed_with_its_angle_on_the_short_axis)
{
    g_autoptr(ltl_scene) scene =
        scene_from_text("LookAt 0 0 0  0 0 -1  0 1 0 Camera \"perspective\" WorldBegin");
    ltl_camera *camera = &scene->camera;
    ck_assert(camera->width == 1280 && camera->height == 720 && scene->bounces == 5 &&
              scene->spp == 16);
    ltl_vec4 top_left = {-0.5f, -0.5f, 0, 0};
    assert_near(ltl_camera_ray(camera, 0, 0, top_left).direction,
                ltl_normalise((ltl_vec3){16.f / 9, 1, -1}));
    ltl_camera_resize(camera, 10, 30);
    assert_near(ltl_camera_ray(camera, 0, 0, top_left).direction,
                ltl_normalise((ltl_vec3){1, 3, -1}));
}
END_TEST

START_TEST(a_lens_is_sharp_at_its_focal_distance)
{
    g_autoptr(ltl_scene) scene = scene_from_text(
        "Camera \"perspective\" \"float lensradius\" 0.5 \"float focaldistance\" 3 WorldBegin");
    ltl_ray ray = ltl_camera_ray(&scene->camera, 640, 0, (ltl_vec4){-0.5f, -0.5f, 1, 0.5f});
    assert_near(ray.origin, (ltl_vec3){0.5f, 0, 0});
    assert_near(ltl_along(ray.origin, ray.direction, 3 / ray.direction.z), (ltl_vec3){0, 3, 3});
}
END_TEST

START_TEST(the_last_transform_acts_first)
{
    g_autoptr(ltl_scene) scene = scene_from_text(
        "WorldBegin Translate 1 0 0 AttributeBegin Scale 9 9 9 AttributeEnd Rotate 90 0 0 1\n"
        "ConcatTransform [2 0 0 0  0 2 0 0  0 0 2 0  3 0 0 1] Translate 1 0 0 Shape \"sphere\"");
    assert_near(ltl_scene_primitive(scene, 0)->shape.a, (ltl_vec3){1, 5, 0});
    ck_assert_float_eq_tol(ltl_scene_primitive(scene, 0)->shape.b.x, 2, 1e-6);
}
END_TEST

#define UP_BY_NORMALS                                                                              \
    "Shape \"trianglemesh\" \"point3 P\" [-3 -2 0  0 4 0  3 -2 0] \"normal N\" [0 0 1 0 0 1 0 0 "  \
    "1]"
#define BALL "Translate 0 0 -1 Shape \"sphere\""

static const struct {
    const char *world;
    float seen;
} emitters[] = {
    {GLOWING FLOOR, 1},
    {GLOWING "ReverseOrientation " FLOOR, 0},
    {GLOWING "Scale -1 1 1 " FLOOR, 1}, /* a mirror image keeps its front */
    {GLOWING "Scale 1 1 -1 " FLOOR, 0},
    {GLOWING "Rotate 180 1 0 0 " FLOOR, 0},
    {"AreaLightSource \"diffuse\" \"bool twosided\" true \"float scale\" 3 "
     "ReverseOrientation " FLOOR,
     3},
    {"AreaLightSource \"diffuse\" \"float power\" 36 " FLOOR, 2 / LTL_PI}, /* its area is 18 */
    {GLOWING UP_BY_NORMALS, 1},
    {GLOWING "ReverseOrientation " UP_BY_NORMALS, 0},
    {GLOWING BALL, 1},
    {GLOWING "ReverseOrientation " BALL, 0},
    {GLOWING "Scale 2 1 1 " BALL, 1},
    {GLOWING BALL " \"float zmax\" 0.5", 0}, /* through the hole, its inside */
    {GLOWING "Shape \"disk\"", 1},
    {GLOWING "Scale -1 2 1 Shape \"disk\"", 1},
    {GLOWING "ReverseOrientation Shape \"disk\"", 0},
    {GLOWING "Shape \"disk\" \"float innerradius\" 0.5", 0},
    {GLOWING "Translate 0.7 0 0 Shape \"disk\" \"float innerradius\" 0.5", 1},
    {"AttributeBegin " GLOWING "AttributeEnd " FLOOR, 0},
    {SKY "LightSource \"infinite\" \"rgb L\" [2 2 2]", 3},
};

START_TEST(the_front_emits)
{
    g_autofree char *text = g_strconcat(LOOKING_DOWN(4), emitters[_i].world, NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 4}, "path:bounces=0");
    ck_assert_double_eq_tol(tally_mean(tally_of(image, 0)), emitters[_i].seen, 1e-6);
}
END_TEST

/* The second moment of exp(-x^2 / 2s^2) - exp(-r^2 / 2s^2), by quadrature. */
static double gaussian_spread(double radius, double sigma)
{
    double mass = 0, moment = 0;
    for (int i = 0; i < 10000; i++) {
        double x = radius * (i + 0.5) / 10000;
        double weight =
            exp(-x * x / (2 * sigma * sigma)) - exp(-radius * radius / (2 * sigma * sigma));
        mass += weight;
        moment += weight * x * x;
    }
    return moment / mass;
}

START_TEST(filters_have_their_spread)
{
    const char *const filters[] = {"PixelFilter \"box\" WorldBegin",
                                   "PixelFilter \"triangle\" WorldBegin", "WorldBegin",
                                   "PixelFilter \"box\" \"float yradius\" 3 WorldBegin"};
    const double spreads[] = {1.0 / 12, 4.0 / 6, gaussian_spread(1.5, 0.5), 3};
    g_autoptr(ltl_scene) scene = scene_from_text(filters[_i]);
    tally mean = {0}, spread = {0};
    for (int i = 0; i < 400000; i++) {
        double offset = ltl_filter_offset(scene->camera.filter_y, random_numbers(i, 0).x);
        tally_add(&mean, offset);
        tally_add(&spread, offset * offset);
    }
    assert_agrees(mean, 0, filters[_i]);
    assert_agrees(spread, spreads[_i], filters[_i]);
}
END_TEST

/* Lambert under a point light overhead shows the cosine of the shading normal. */
START_TEST(shading_normals_are_interpolated)
{
    g_autoptr(ltl_scene) scene =
        scene_from_text(LOOKING_DOWN(2) WHITE
                        "LightSource \"point\" \"point3 from\" [0 0 2] \"float power\" 100\n" FLOOR
                        "\"normal N\" [1 0 0  0 0 1  0 0 5]");
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 64}, _i ? "path" : "path-simple");
    double irradiance = 100 / (4 * G_PI) / 4 * (2 / sqrt(5));
    ck_assert_double_eq_tol(tally_mean(tally_of(image, 0)), irradiance / G_PI, 1e-4);
}
END_TEST

#define METAL(name)                                                                                \
    SKY "Material \"conductor\" \"spectrum eta\" \"metal-" name                                    \
        "-eta\" \"spectrum k\" \"metal-" name "-k\" " FLOOR

/* As pbrt-v4 renders them, in full spectra. */
static const struct {
    const char *world;
    ltl_rgb seen;
} spectra[] = {
    {SKY "\"blackbody L\" 2700", {1.935f, 0.804f, 0.192f}},
    {SKY "\"blackbody L\" 12000", {0.827f, 0.994f, 1.567f}},
    {SKY "\"spectrum L\" [400 1 700 3]", {1.491f, 0.900f, 0.548f}},
    {METAL("Ag"), {0.972f, 0.960f, 0.915f}},
    {METAL("CuZn"), {0.910f, 0.778f, 0.423f}},
    {SKY "Material \"conductor\" " FLOOR, {0.956f, 0.638f, 0.538f}},
};

/* The fit to the standard observer is good to 2%. */
START_TEST(spectra_have_their_colours)
{
    g_autofree char *text = g_strconcat(LOOKING_DOWN(1), spectra[_i].world, NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 1}, "path:roulette=off");
    for (int c = 0; c < 3; c++)
        ck_assert_float_eq_tol(image->values[c] / ltl_component(spectra[_i].seen, c), 1, 0.02);
}
END_TEST

void add_conventions(TCase *tests)
{
    tcase_add_test(tests, the_camera_is_left_handed_with_its_angle_on_the_short_axis);
    tcase_add_test(tests, a_lens_is_sharp_at_its_focal_distance);
    tcase_add_test(tests, the_last_transform_acts_first);
    tcase_add_loop_test(tests, spectra_have_their_colours, 0, COUNT(spectra));
    tcase_add_loop_test(tests, the_front_emits, 0, COUNT(emitters));
    tcase_add_loop_test(tests, filters_have_their_spread, 0, 4);
    tcase_add_loop_test(tests, shading_normals_are_interpolated, 0, 2);
}
