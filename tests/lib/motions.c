/* Keyframes, moves, and following a surface from frame to frame. */
#include "support/scenes.h"
#include "support/support.h"

#include "render/reprojection.h"
#include "scene/animation/camera_path.h"

static const char *const same_keys[] = {
    "Frame;x\n0;1;2;3;4;5;6;\n10; 1.5;2;3;4;5;6\n;;;\n",
    "0 1 2 3 4 5 6\n10 1.5 2 3 4 5 6\n",
    "\xef\xbb\xbf# a walk\r\n\r\n0\t1 2 3  4 5 6 # start\r\n10 1.5 2 3 4 5 6",
    "frame,x,y,z,tx,ty,tz\r0,1,2,3,4,5,6,\r\"10\", 1.5, 2, 3, 4, 5, 6\r,,,,,,\r",
    "frame,tx,ty,tz,x,y,z\n0,4,5,6,1,2,3\n10,4,5,6,1.5,2,3",
    "# frame target eye\n0 4 5 6 1 2 3\n10 4 5 6 1.5 2 3",
    ("FOV\tEye Z (m)\tEye Y\tEye X\t\"look_at.x\"\tty\ttz\tFrame #\n0 3 2 1 4 5 6 0\n0 3 2 1.5 4 5 "
     "6 10"),
    "frame\tx y z\tx y z # twice\n0 1 2 3 4 5 6\n10 1.5 2 3 4 5 6",
};

START_TEST(keyframes_are_read_as_people_save_them)
{
    write_text("keys.txt", same_keys[_i]);
    g_autoptr(ltl_script) script = ltl_script_new();
    MUST(ltl_script_read_keys(script, "keys.txt", &error));
    ck_assert_uint_eq(script->keys->len, 2);
    ltl_keyframe last = g_array_index(script->keys, ltl_keyframe, 1);
    ck_assert(last.frame == 10 && last.eye.x == 1.5 && last.target.z == 6 && last.degrees == 0);
}
END_TEST

static const char *const bad_keys[][2] = {
    {"", "no keyframes"},
    {"0 1 2 3 4 5 6\n5 1,5 2 3 4 5 6", "keys.txt:2: '5 1,5 2 3 4 5 6' has commas"},
    {"0;1,5;2;3;4;5;6", "decimals with a point"},
    {"0,\"1,300\",2,3,4,5,0", "has a comma"},
    {"0 1 2 3 4 5", "FRAME X Y Z"},
    {"O 1 2 3 4 5 6", "'O'"},
    {"5 1 2 3 4 5 6\n5 1 2 3 4 5 7", "out of order"},
    {"0 1 2 3 1 2 3", "at its target"},
    {"0 1 2 3 4 5 6 40\n1 1 2 3 4 5 6", "on every line or on none"},
    {"frame,x,y,z,dx,dy,dz\n0,1,2,3,4,5,6", "the column 'dx' is not known"},
    {",frame,x,y,z,tx,ty,tz\n0,0,1,2,3,4,5,6", "the first column has no name"},
    {"frame,tx,ty,tz\n0,1,2,3,4,5,6", "a column is missing"},
    {"frame,eye,target,fov (radians)\n0,1,2,3,4,5,6,1", "'fov (radians)' is not known"},
    {"fov,frame,eye,target\n0,1,2,3,4,5,6", "that the heading gives"},
    {"0 1 2 3 4 5 nan", "nan"},
};

START_TEST(bad_keyframes_are_refused_with_their_cause)
{
    write_text("keys.txt", bad_keys[_i][0]);
    g_autoptr(ltl_script) script = ltl_script_new();
    g_autoptr(GError) error = NULL;
    ck_assert(!ltl_script_read_keys(script, "keys.txt", &error));
    ASSERT_CONTAINS(error->message, bad_keys[_i][1]);
}
END_TEST

#define VIEW                                                                                       \
    "LookAt 0 0 9  0 0 0  0 1 0 Camera \"orthographic\" \"float screenwindow\" [-8 8 -8 8]\n"      \
    "Film \"rgb\" \"integer xresolution\" 16 \"integer yresolution\" 16 WorldBegin\n"
#define SQUARE                                                                                     \
    "Shape \"trianglemesh\" \"point3 P\" [-2 -2 0  2 -2 0  2 2 0  -2 2 0] \"integer indices\" [0 " \
    "1 2 0 2 3]\n"
#define CARD(before)                                                                               \
    "AttributeBegin " before " NamedMaterial \"card\" " SQUARE                                     \
    "\"normal N\" [0 .3 1  0 0 1  .3 0 1  0 0 1] AttributeEnd\n"
#define STAGE(card, lamp)                                                                          \
    VIEW SKY "LightSource \"point\" \"point3 from\" [" lamp "]\n"                                  \
             "MakeNamedMaterial \"card\" \"string type\" \"diffuse\"\n"                            \
             "AttributeBegin Translate 0 0 -5 Scale 9 9 9 " SQUARE "AttributeEnd\n" CARD(card)

/* Frame 5 is half way. */
START_TEST(a_moved_scene_is_the_one_that_was_built_there)
{
    g_autoptr(ltl_scene) moving = scene_from_text(
        _i ? STAGE("", "0 3 4") "#ltlab move shape:1@10=2,4,0,60\n#ltlab move light:0@5=1,0,0"
           : STAGE("",
                   "0 3 4") "#ltlab move material:card@20=0,0,0\r\n#ltlab move light:0-0@2=1,0,0\n"
                            "#ltlab move material:card@5=1,2,0,30");
    g_autoptr(ltl_scene) built = scene_from_text(STAGE("Translate 1 2 0 Rotate 30 0 1 0", "1 3 4"));
    g_autoptr(ltl_image) rest = render((ltl_job){moving, .spp = 2}, "direct");
    g_autoptr(ltl_motion) motion = NULL;
    MUST((motion = ltl_motion_new(moving, moving->script->moves, &error)));
    ck_assert(ltl_motion_pose(motion, 5) && !ltl_motion_pose(motion, 5));
    g_autoptr(ltl_image) a = render((ltl_job){moving, .spp = 2}, "direct"),
                         b = render((ltl_job){built, .spp = 2}, "direct");
    for (size_t i = 0; i < ltl_image_length(a); i++)
        ck_assert_double_eq_tol(a->values[i], b->values[i], 1e-4);
    ltl_motion_pose(motion, 0);
    g_autoptr(ltl_image) back = render((ltl_job){moving, .spp = 2}, "direct");
    ck_assert(same_bits(rest, back) && !same_bits(rest, a));
}
END_TEST

static const char *const bad_moves[][2] = {
    {"shape:2@1=0,0,0", "0 to 1"},
    {"light:1@1=0,0,0", "the sky"},
    {"material:cart@1=0,0,0", "card"},
    {"lamp:0@1=0,0,0", "unknown kind"},
    {"shape:1-0@1=0,0,0", "nothing in the scene"},
    {"shape:1@1=0,0,0\n#ltlab move material:card@1=0,0,0", "moves already"},
    {"shape:1@1=0,0,0\n#ltlab move shape:1@1=1,0,0", "two moves for frame 1"},
};

START_TEST(bad_moves_are_refused_with_their_cause)
{
    g_autofree char *text = g_strconcat(STAGE("", "0 3 4") "#ltlab move ", bad_moves[_i][0], NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    g_autoptr(GError) error = NULL;
    ck_assert(!ltl_motion_new(scene, scene->script->moves, &error));
    ASSERT_CONTAINS(error->message, bad_moves[_i][1]);
    assert_refused("a.pbrt", "WorldBegin\n#ltlab mvoe light:0@1=0,0,0", "a.pbrt:2: ");
}
END_TEST

static ltl_gbuffer *gbuffer_at(ltl_scene *scene, ltl_motion *motion, ltl_camera_path camera_path,
                               int frame)
{
    ltl_motion_pose(motion, frame);
    MUST(ltl_camera_path_at(&camera_path, scene, frame, &scene->camera, &error));
    g_auto(ltl_instance) method = instance_of(LTL_INTEGRATOR, "path");
    ltl_job job = ltl_job_completed((ltl_job){.scene = scene});
    g_autoptr(ltl_stage) stage = ltl_stage_new(&job, &method, NULL);
    job.stage = stage;
    return ltl_gbuffer_new(&job, motion, frame, NULL);
}

/* A pixel is one unit wide. The camera rises by 1 and the card, which fills rows 6 to 9, by 3. */
START_TEST(surfaces_are_followed_and_new_ones_left_out)
{
    g_autoptr(ltl_scene) scene =
        scene_from_text(STAGE("", "0 3 4") "#ltlab move shape:1@1=0,3,0\n"
                                           "#ltlab walk 0 0 0 9 0 0 0\n#ltlab walk 2 0 2 9 0 2 0");
    g_autoptr(ltl_motion) motion = ltl_motion_new(scene, scene->script->moves, NULL);
    ltl_camera_path camera_path = {LTL_WALK, scene->script->keys, .rest = scene->camera};
    ltl_gbuffer *before = gbuffer_at(scene, motion, camera_path, 0),
                *now = gbuffer_at(scene, motion, camera_path, 1);
    int earlier[256];
    ltl_reproject(now, before, motion, earlier);
    for (int i = 0; i < 256; i++) {
        int x = i % 16, y = i / 16;
        bool in_line = x >= 6 && x < 10, is_card = in_line && y >= 4 && y < 8;
        bool is_new = y == 0 || (in_line && y >= 8 && y < 11);
        ck_assert_int_eq(earlier[i], is_card ? i + 32 : is_new ? -1 : i - 16);
    }
    free(before);
    free(now);
}
END_TEST

START_TEST(an_orbit_keeps_its_focus_in_the_middle)
{
    g_autoptr(ltl_scene) scene = bundled_scene("cornell", 10);
    ltl_camera rest = scene->camera, camera;
    ltl_camera_path camera_path = {LTL_ORBIT, scene->script->keys, rest,
                                   ltl_along(rest.position, rest.axes.z, 1000)};
    MUST(ltl_camera_path_at(&camera_path, scene, 60, &camera, &error));
    ltl_sighting seen = ltl_camera_sight(&camera, camera_path.focus, (ltl_vec2){0.5f, 0.5f});
    assert_near((ltl_vec3){seen.place.x, seen.place.y,
                           ltl_length(ltl_sub(camera.position, rest.position)) / 1000},
                (ltl_vec3){5, 5, 1});
}
END_TEST

START_TEST(a_sighting_undoes_an_eye_ray)
{
    for (int i = 0; i < 200; i++) {
        ltl_vec4 a = random_numbers(i, 0), b = random_numbers(i, 1), u = random_numbers(i, 2);
        ltl_camera camera = {40,
                             30,
                             {a.x, a.y, a.z},
                             {{-1 - a.w, b.x / 2, 0}, {0, 2, b.y}, {b.z / 2, 0, 1}},
                             (float)(i % 2),
                             {0.1f, -0.2f},
                             {0.02f, 0.03f},
                             b.w / 4,
                             .focal_distance = 3};
        ltl_ray ray = ltl_camera_ray(&camera, i % 40, i % 30, u);
        ltl_sighting seen = ltl_camera_sight(
            &camera, ltl_along(ray.origin, ray.direction, 1 + 9 * a.x), (ltl_vec2){u.z, u.w});
        ck_assert(seen.is_ahead && ltl_length(ltl_sub(seen.origin, ray.origin)) < 1e-4f);
        ck_assert_double_eq_tol(seen.place.x, i % 40 + 0.5 + u.x, 1e-3);
        ck_assert_double_eq_tol(seen.place.y, i % 30 + 0.5 + u.y, 1e-3);
    }
}
END_TEST

void add_motions(TCase *tests)
{
    tcase_add_loop_test(tests, keyframes_are_read_as_people_save_them, 0, COUNT(same_keys));
    tcase_add_loop_test(tests, bad_keyframes_are_refused_with_their_cause, 0, COUNT(bad_keys));
    tcase_add_loop_test(tests, a_moved_scene_is_the_one_that_was_built_there, 0, 2);
    tcase_add_loop_test(tests, bad_moves_are_refused_with_their_cause, 0, COUNT(bad_moves));
    tcase_add_test(tests, surfaces_are_followed_and_new_ones_left_out);
    tcase_add_test(tests, an_orbit_keeps_its_focus_in_the_middle);
    tcase_add_test(tests, a_sighting_undoes_an_eye_ray);
}
