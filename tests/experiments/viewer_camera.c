/* The viewer's camera. */
#include "support/support.h"

#include "scene/animation/camera_path.h"
#include "scene/animation/script.h"
#include "viewer/camera/camera.h"

#define BALL " WorldBegin Shape \"sphere\""
#define LENS " Camera \"perspective\" \"float fov\" 50 "

/* Either handedness, and several ways up. */
static const char *const upright[] = {
    "LookAt 1 2 -5  0 0 0  0 1 0" LENS BALL,
    "Scale -1 1 1 LookAt 1 2 -5  0 0 0  0 1 0" LENS BALL,
    "LookAt 3 -4 1  0 0 0  0 0 1" LENS BALL,
    "Scale -1 1 1 LookAt -3 -1 4  0 0 0  0 -1 0" LENS BALL,
    "LookAt 1000003 1000001 4  1000000 1000000 0  0 1 0" LENS
    "WorldBegin Translate 1000000 1000000 0 Shape \"sphere\"",
};

static const char *const awkward[] = {
    "LookAt 1 2 -5  0 0 0  0 1 0 Camera \"orthographic\"" BALL,
    "Scale 2 2 1 LookAt 1 2 -5  0 0 0  0 1 0" LENS BALL,
    "Rotate 20 0 0 1 LookAt 1 2 -5  0 0 0  0 1 0" LENS BALL,
};

static double apart(ltl_point a, ltl_point b)
{
    return ltl_point_length(ltl_point_sub(a, b));
}

static ltl_point random_direction(int item, int draw)
{
    ltl_vec4 u = random_numbers(item, draw);
    return ltl_point_unit(ltl_point_of(ltl_square_to_sphere((ltl_vec2){u.x, u.y})));
}

START_TEST(quaternions_turn_as_matrices_do)
{
    for (int i = 0; i < 200; i++) {
        ltl_point a = random_direction(i, 0), b = random_direction(i, 1),
                  v = random_direction(i, 2);
        ltl_vec4 u = random_numbers(i, 3);
        ltl_transform both =
            ltl_compose(ltl_rotation(720.0 * u.x, a), ltl_rotation(720.0 * u.y, b));
        quaternion q = quaternion_compose(quaternion_about(a, 4 * G_PI * u.x),
                                          quaternion_about(b, 4 * G_PI * u.y));
        ck_assert_double_le(apart(quaternion_rotate(q, v), ltl_transform_vector(&both, v)), 1e-12);
    }
}
END_TEST

START_TEST(it_starts_as_the_scenes_camera)
{
    g_autoptr(ltl_scene) scene = scene_from_text(upright[_i]);
    viewer_camera camera = camera_from_scene(scene, 5);
    assert_near(ltl_point_rounded(camera_right(&camera)), scene->camera.axes.x);
    assert_near(ltl_point_rounded(camera_upwards(&camera)), scene->camera.axes.y);
    assert_near(ltl_point_rounded(camera_forwards(&camera)), scene->camera.axes.z);
}
END_TEST

START_TEST(a_camera_that_looks_straight_down_keeps_its_bearing)
{
    g_autoptr(ltl_scene) scene = scene_from_text("LookAt 0 5 0  0 0 0  1 0 0" LENS BALL);
    scene->up = (ltl_point){0, _i ? 1 : -1, 0};
    viewer_camera camera = camera_from_scene(scene, 5);
    assert_near(ltl_point_rounded(camera_right(&camera)), scene->camera.axes.x);
    ck_assert_double_eq_tol(camera_forwards(&camera).y, -sin(STEEPEST_PITCH), 1e-12);
}
END_TEST

/* The same turns, all about the camera's own axes, soon tilt the horizon. */
START_TEST(no_turns_add_up_to_a_roll)
{
    g_autoptr(ltl_scene) scene = scene_from_text(upright[_i]);
    viewer_camera camera = camera_from_scene(scene, 5), careless = camera;
    double roll = 0, careless_roll = 0, steepest = 0;
    for (int i = 0; i < 20000; i++) {
        ltl_vec4 u = random_numbers(i, 0);
        double yaw = u.x - 0.5, pitch = u.y - 0.5;
        (u.z < 0.5f ? camera_look : camera_orbit)(&camera, yaw, pitch);
        careless.rotation = quaternion_compose(
            careless.rotation, quaternion_compose(quaternion_about((ltl_point){0, 1, 0}, yaw),
                                                  quaternion_about((ltl_point){1, 0, 0}, pitch)));
        roll = fmax(roll, fabs(ltl_point_dot(camera_right(&camera), camera.up)));
        careless_roll =
            fmax(careless_roll, fabs(ltl_point_dot(camera_right(&careless), camera.up)));
        steepest = fmax(steepest, acos(ltl_point_dot(camera_upwards(&camera), camera.up)));
    }
    ck_assert_double_le(roll, 1e-11);
    ck_assert_double_ge(careless_roll, 0.5);
    ck_assert_double_eq_tol(steepest, STEEPEST_PITCH, 1e-9);
}
END_TEST

/* In pixels, right and down from the middle of the picture. */
static ltl_vec2 seen_at(const viewer_camera *camera, const ltl_scene *scene, ltl_point point)
{
    ltl_camera aimed = aimed_camera(scene, camera_aim(camera, scene, 0), 0);
    ltl_vec2 place =
        ltl_camera_sight(&aimed, ltl_point_rounded(point), (ltl_vec2){0.5f, 0.5f}).place;
    return (ltl_vec2){place.x - (float)aimed.width / 2, place.y - (float)aimed.height / 2};
}

START_TEST(looking_right_and_up_moves_the_scene_left_and_down)
{
    g_autoptr(ltl_scene) scene = scene_from_text(upright[_i]);
    viewer_camera camera = camera_from_scene(scene, 5), raised = camera;
    ltl_point pivot = camera_pivot(&camera);
    camera_look(&camera, 0.1, 0);
    ck_assert_float_lt(seen_at(&camera, scene, pivot).x, -10);
    camera_look(&raised, 0, 0.1);
    ck_assert_float_eq_tol(seen_at(&raised, scene, pivot).y,
                           tanf(0.1f) / scene->camera.pixel_size.y, 0.1f);
}
END_TEST

START_TEST(an_orbit_keeps_its_pivot_in_the_middle)
{
    g_autoptr(ltl_scene) scene = scene_from_text(upright[_i]);
    viewer_camera camera = camera_from_scene(scene, 5);
    ltl_point pivot = camera_pivot(&camera), start = camera.eye;
    camera_orbit(&camera, 2, -0.4);
    camera_dolly(&camera, 0.5);
    ltl_vec2 place = seen_at(&camera, scene, pivot);
    ck_assert_float_le(hypotf(place.x, place.y), 0.1f);
    ck_assert_double_eq_tol(apart(camera.eye, pivot), 2.5, 1e-9);
    ck_assert_double_gt(apart(camera.eye, start), 2.5);
}
END_TEST

static void assert_same_rays(const ltl_camera *a, ltl_point a_origin, const ltl_camera *b,
                             ltl_point b_origin)
{
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 * (a->width - 1), y = corner / 2 * (a->height - 1);
        ltl_ray first = ltl_camera_ray(a, x, y, (ltl_vec4){0}),
                second = ltl_camera_ray(b, x, y, (ltl_vec4){0});
        assert_near(first.direction, second.direction);
        ck_assert_double_le(apart(ltl_point_along(a_origin, ltl_point_of(first.origin), 1),
                                  ltl_point_along(b_origin, ltl_point_of(second.origin), 1)),
                            1e-5);
    }
}

START_TEST(render_and_flicker_see_what_the_rig_sees)
{
    const char *text = _i < COUNT(upright) ? upright[_i] : awkward[_i - COUNT(upright)];
    g_autoptr(ltl_scene) scene = scene_from_text(text), opened = NULL;
    viewer_camera camera = camera_from_scene(scene, 5);
    camera_orbit(&camera, 0.7, 0.2);
    ltl_aim aim = camera_aim(&camera, scene, 0);
    ltl_camera ours = aimed_camera(scene, aim, 0), walked;
    MUST((opened = ltl_scene_read(text, strlen(text), "test.pbrt", &ltl_builtin,
                                  (ltl_scene_options){.camera = aim}, &error)));
    assert_same_rays(&ours, scene->origin, &opened->camera, opened->origin);

    g_autoptr(ltl_script) script = ltl_script_new();
    g_array_append_vals(script->keys, &(ltl_keyframe){0, aim.eye, aim.target, aim.degrees}, 1);
    ltl_camera_path camera_path = {LTL_KEYFRAMES, script->keys, .rest = scene->camera};
    MUST(ltl_camera_path_at(&camera_path, scene, 0, &walked, &error));
    assert_same_rays(&ours, scene->origin, &walked, scene->origin);
}
END_TEST

void add_viewer_camera(TCase *tests)
{
    tcase_add_test(tests, quaternions_turn_as_matrices_do);
    tcase_add_loop_test(tests, it_starts_as_the_scenes_camera, 0, COUNT(upright));
    tcase_add_loop_test(tests, a_camera_that_looks_straight_down_keeps_its_bearing, 0, 2);
    tcase_add_loop_test(tests, no_turns_add_up_to_a_roll, 0, COUNT(upright));
    tcase_add_loop_test(tests, looking_right_and_up_moves_the_scene_left_and_down, 0,
                        COUNT(upright));
    tcase_add_loop_test(tests, an_orbit_keeps_its_pivot_in_the_middle, 0, COUNT(upright));
    tcase_add_loop_test(tests, render_and_flicker_see_what_the_rig_sees, 0,
                        COUNT(upright) + COUNT(awkward));
}
