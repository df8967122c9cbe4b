/* Swept boxes against an oracle that clips edges, and walks through scenes. */
#include "support/support.h"

#include "viewer/camera/collider.h"
#include "viewer/camera/collision.h"

#define HALF_SIDE 0.1
#define FROM_THE_ORIGIN "LookAt 0 0 0  0 0 1  0 1 0 Camera \"perspective\" WorldBegin "
#define QUAD(corners)                                                                              \
    "Shape \"trianglemesh\" \"integer indices\" [0 1 2 0 2 3] \"point3 P\" [" corners "] "
#define WALL QUAD("-9 -9 1  9 -9 1  9 9 1  -9 9 1")

static ltl_point random_point(int item, int draw, double reach)
{
    ltl_vec4 u = random_numbers(item, draw);
    return ltl_point_scale((ltl_point){u.x - 0.5, u.y - 0.5, u.z - 0.5}, 2 * reach);
}

static oriented_box random_box(int item, int draw)
{
    ltl_vec4 u = random_numbers(item, draw);
    ltl_transform turn = ltl_rotation(360.0 * u.w, random_point(item, draw + 1, 1));
    return (oriented_box){random_point(item, draw + 2, 1.5),
                          {ltl_point_scale(turn.x, 0.05 + u.x), ltl_point_scale(turn.y, 0.05 + u.y),
                           ltl_point_scale(turn.z, 0.05 + u.z * u.z)}};
}

static ltl_point corner_of(const oriented_box *box, int number)
{
    ltl_point corner = box->centre;
    for (int i = 0; i < 3; i++)
        corner = ltl_point_along(corner, box->half[i], number >> i & 1 ? 1 : -1);
    return corner;
}

static bool segment_enters(ltl_point a, ltl_point b, const oriented_box *box)
{
    double first = 0, last = 1;
    for (int i = 0; i < 3; i++) {
        double size = ltl_point_dot(box->half[i], box->half[i]),
               start = ltl_point_dot(ltl_point_sub(a, box->centre), box->half[i]),
               speed = ltl_point_dot(ltl_point_sub(b, a), box->half[i]);
        first = fmax(first, fmin((-size - start) / speed, (size - start) / speed));
        last = fmin(last, fmax((-size - start) / speed, (size - start) / speed));
    }
    return first <= last;
}

static double volume(ltl_point a, ltl_point b, ltl_point c, ltl_point d)
{
    return ltl_point_dot(ltl_point_cross(ltl_point_sub(b, a), ltl_point_sub(c, a)),
                         ltl_point_sub(d, a));
}

static bool segment_pierces(ltl_point p, ltl_point q, const ltl_point *t)
{
    double turn = volume(p, q, t[0], t[1]);
    return volume(t[0], t[1], t[2], p) * volume(t[0], t[1], t[2], q) < 0 &&
           turn * volume(p, q, t[1], t[2]) > 0 && turn * volume(p, q, t[2], t[0]) > 0;
}

/* A triangle if it has corners, or else the box. */
typedef struct {
    oriented_box box;
    const ltl_point *corners;
} obstacle;

/* Convex polyhedra overlap if and only if an edge of one meets the other. */
static bool overlaps(oriented_box box, ltl_point move, double time, const obstacle *other)
{
    box.centre = ltl_point_along(box.centre, move, time);
    const ltl_point *t = other->corners;
    bool found = false;
    for (int edge = 0; edge < 24; edge++) {
        int from = edge / 3, to = from ^ 1 << edge % 3;
        ltl_point a = corner_of(&box, from), b = corner_of(&box, to);
        found |=
            t ? segment_pierces(a, b, t) || segment_enters(t[edge % 3], t[(edge + 1) % 3], &box)
              : segment_enters(a, b, &other->box) ||
                    segment_enters(corner_of(&other->box, from), corner_of(&other->box, to), &box);
    }
    return found;
}

static bool is_a_face_of(ltl_point normal, const oriented_box *box)
{
    double most = 0;
    for (int i = 0; i < 3; i++)
        most = fmax(most, fabs(ltl_point_dot(normal, ltl_point_unit(box->half[i]))));
    return most > 1 - 1e-12;
}

START_TEST(a_sweep_finds_the_first_touch)
{
    enum { TRIALS = 3000, LOOKS = 24 };
    int touches = 0, of_edges = 0;
    for (int i = 0; i < TRIALS; i++) {
        oriented_box box = random_box(i, 0);
        ltl_point move = random_point(i, 3, 3), corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = ltl_point_of(ltl_point_rounded(random_point(i, 7 + k, 2)));
        obstacle other = {random_box(i, 4), _i ? corners : NULL};
        if (overlaps(box, move, 0, &other))
            continue;
        ltl_shape shape = ltl_triangle(ltl_point_rounded(corners[0]), ltl_point_rounded(corners[1]),
                                       ltl_point_rounded(corners[2]));
        contact found = _i ? sweep_against_shape(&box, move, &shape)
                           : sweep_against_box(&box, move, &other.box);
        bool is_free = true;
        for (int k = 1; k <= LOOKS; k++)
            is_free &= !overlaps(box, move, (found.time - 1e-7) * k / LOOKS, &other);
        ck_assert_msg(is_free, "trial %d goes through", i);
        if (found.time == 1)
            continue;
        ck_assert_msg(overlaps(box, move, found.time + 1e-7, &other), "trial %d stops early", i);
        ck_assert_double_lt(ltl_point_dot(found.normal, move), 0);
        touches++;
        of_edges += !is_a_face_of(found.normal, &box) && !is_a_face_of(found.normal, &other.box);
    }

    /* Face normals alone would have stopped all these early. */
    ck_assert_int_gt(touches, TRIALS / 20);
    ck_assert_int_gt(of_edges, touches / 10);
}
END_TEST

static ltl_point after_moving(const char *text, ltl_point move, int steps)
{
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    g_auto(collider) body = collider_new(scene, HALF_SIDE);
    viewer_camera camera = camera_from_scene(scene, 1);
    for (int step = 0; step < steps; step++)
        collider_move(&body, &camera, ltl_point_scale(move, 1.0 / steps));
    return camera.eye;
}

/* It leaves a gap of a hundredth of the half side. */
static void assert_stopped_at(double place, double surface)
{
    ck_assert_double_le(place, surface - HALF_SIDE);
    ck_assert_double_ge(place, surface - 1.02 * HALF_SIDE);
}

START_TEST(a_surface_without_thickness_stops_any_stride)
{
    static const char *const scenes[] = {
        FROM_THE_ORIGIN WALL, FROM_THE_ORIGIN "Translate 0 0 1 Shape \"disk\"",
        FROM_THE_ORIGIN "Translate 0 0 3 Shape \"sphere\" \"float radius\" 2"};
    assert_stopped_at(after_moving(scenes[_i], (ltl_point){0, 0, 1e6}, 1).z, 1);
    assert_stopped_at(after_moving(scenes[_i], (ltl_point){0, 0, 3}, 1000).z, 1);
}
END_TEST

START_TEST(it_slides_along_a_wall_and_into_a_corner)
{
    ltl_point end = after_moving(FROM_THE_ORIGIN WALL, (ltl_point){4, -3, 6}, _i ? 300 : 1);
    ck_assert_double_eq_tol(end.x, 4, 1e-9);
    ck_assert_double_eq_tol(end.y, -3, 1e-9);
    assert_stopped_at(end.z, 1);
    end = after_moving(FROM_THE_ORIGIN WALL QUAD("2 -9 -9  2 9 -9  2 9 9  2 -9 9"),
                       (ltl_point){4, -3, 6}, _i ? 300 : 1);
    assert_stopped_at(end.x, 2);
    ck_assert_double_eq_tol(end.y, -3, 1e-9);
    assert_stopped_at(end.z, 1);
}
END_TEST

#define DOORWAY(half)                                                                              \
    FROM_THE_ORIGIN QUAD("-9 -9 1  -" half " -9 1  -" half " 9 1  -9 9 1")                         \
        QUAD(half " -9 1  9 -9 1  9 9 1  " half " 9 1")

START_TEST(it_fits_a_doorway_that_is_wider_than_itself)
{
    ck_assert_double_eq_tol(after_moving(DOORWAY("0.11"), (ltl_point){0, 0, 3}, 7).z, 3, 1e-9);
    assert_stopped_at(after_moving(DOORWAY("0.09"), (ltl_point){0, 0, 3}, 7).z, 1);
}
END_TEST

START_TEST(it_can_back_out_of_a_wall_but_not_go_through)
{
    const char *scene = FROM_THE_ORIGIN "Translate 0 0 -0.95 " WALL;
    ck_assert_double_eq(after_moving(scene, (ltl_point){0, 0, 1}, 10).z, 0);
    ck_assert_double_eq_tol(after_moving(scene, (ltl_point){1, 0, -1}, 10).z, -1, 1e-9);
}
END_TEST

/* Turning on the spot swings the body's corners into the walls. */
START_TEST(no_walk_leaves_a_sealed_room)
{
    static const char *const rooms[] = {
        FROM_THE_ORIGIN "Shape \"sphere\"",
        FROM_THE_ORIGIN "Rotate 25 1 2 3 Shape \"trianglemesh\" "
                        "\"point3 P\" [1 1 1  1 -1 -1  -1 1 -1  -1 -1 1] "
                        "\"integer indices\" [0 1 2  0 1 3  0 2 3  1 2 3]",
        FROM_THE_ORIGIN "Rotate 25 1 2 3 Shape \"loopsubdiv\" \"integer levels\" 3 "
                        "\"point3 P\" [3 3 3  3 -3 -3  -3 3 -3  -3 -3 3] "
                        "\"integer indices\" [0 1 2  0 3 1  0 2 3  1 3 2]"};
    g_autoptr(ltl_scene) scene = scene_from_text(rooms[_i]);
    g_auto(collider) body = collider_new(scene, HALF_SIDE);
    viewer_camera camera = camera_from_scene(scene, 1);
    double travelled = 0;
    for (int step = 0; step < 4000; step++) {
        ltl_vec4 u = random_numbers(step, 0);
        ltl_point before = camera.eye;
        camera_look(&camera, 6.0 * u.x, 0);
        collider_move(&body, &camera, random_point(step / 20, 1, pow(1000, u.y) / 100));
        travelled += ltl_point_length(ltl_point_sub(camera.eye, before));
        ck_assert_msg(ltl_point_length(camera.eye) < (_i ? sqrt(3) : 1), "out at step %d", step);
    }
    ck_assert_double_gt(travelled, 100);
}
END_TEST

void add_viewer_collisions(TCase *tests)
{
    tcase_add_loop_test(tests, a_sweep_finds_the_first_touch, 0, 2);
    tcase_add_loop_test(tests, a_surface_without_thickness_stops_any_stride, 0, 3);
    tcase_add_loop_test(tests, it_slides_along_a_wall_and_into_a_corner, 0, 2);
    tcase_add_test(tests, it_fits_a_doorway_that_is_wider_than_itself);
    tcase_add_test(tests, it_can_back_out_of_a_wall_but_not_go_through);
    tcase_add_loop_test(tests, no_walk_leaves_a_sealed_room, 0, 3);
}
