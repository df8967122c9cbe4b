#include "shadows/ground.h"

#include <stdlib.h>

static const ltl_shape *triangle_at(const ltl_scene *scene, int index)
{
    return &ltl_scene_primitive(scene, index)->shape;
}

/* The plane is known from one triangle, so its error grows with the distance from that. */
static float tolerance_at(const ltl_shape *known, const ltl_shape *other, ltl_vec3 point)
{
    float lever = ltl_length(ltl_sub(point, known->a)) / sqrtf(ltl_shape_area(known));
    return other->offset + known->offset * (1 + lever / 4);
}

/* Gives this number to all triangles in the plane of one, unless they have a number. */
static ltl_receiver_plane collect_coplanar(const ltl_scene *scene, int first, float number,
                                           float *numbers)
{
    const ltl_shape *known = triangle_at(scene, first);
    ltl_receiver_plane receiver = {ltl_triangle_plane(known), .triangle = first};
    for (int t = 0; t < ltl_scene_primitive_count(scene); t++) {
        const ltl_shape *other = triangle_at(scene, t);
        const ltl_vec3 corners[] = {other->a, other->b, other->c};
        bool is_in = numbers[t] < 0;
        float thickness = 0;
        for (int i = 0; is_in && i < 3; i++) {
            float height = (float)fabs(ltl_plane_at(receiver.plane, ltl_point_of(corners[i])));
            is_in = height <= tolerance_at(known, other, corners[i]);
            thickness = ltl_max(thickness, height + other->offset);
        }
        if (is_in) {
            numbers[t] = number;
            receiver.area += (double)ltl_shape_area(other);
            receiver.thickness = ltl_max(receiver.thickness, thickness);
        }
    }
    if (ltl_plane_at(receiver.plane, ltl_point_of(scene->camera.position)) < 0)
        receiver.plane = ltl_plane_scale(receiver.plane, -1);
    return receiver;
}

/* Tries triangles at even steps of area, which meets the planes with much of it. */
static int find_candidates(const ltl_scene *scene, ltl_receiver_plane *planes, float *numbers)
{
    double total = 0, passed = 0;
    for (int t = 0; t < ltl_scene_primitive_count(scene); t++) {
        total += (double)ltl_shape_area(triangle_at(scene, t));
        numbers[t] = -1;
    }
    int count = 0, step = 0;
    for (int t = 0; t < ltl_scene_primitive_count(scene); t++) {
        passed += (double)ltl_shape_area(triangle_at(scene, t));
        for (; step < LTL_MOST_PLANES && step + 0.5 < passed / total * LTL_MOST_PLANES; step++)
            if (numbers[t] < 0) {
                planes[count] = collect_coplanar(scene, t, (float)count, numbers);
                count++;
            }
    }
    return count;
}

static double score_of(const ltl_receiver_plane *receiver, const ltl_camera *camera)
{
    ltl_point up = ltl_point_unit(ltl_point_of(camera->axes.y));
    return receiver->area * (2 + ltl_point_dot(receiver->plane.normal, up));
}

bool ltl_ground_find(ltl_ground *ground, const ltl_scene *scene, int wanted, GError **error)
{
    ltl_gl *gl = ltl_gl_open(error);
    float *numbers = gl ? ltl_allocate(scene->primitives->len, sizeof(float), error) : NULL;
    if (!numbers)
        return false;
    ltl_receiver_plane planes[LTL_MOST_PLANES];
    int count = find_candidates(scene, planes, numbers), ranks[LTL_MOST_PLANES] = {0};
    for (int i = 0; i < count; i++) {
        double own = score_of(&planes[i], &scene->camera);
        for (int j = 0; j < count; j++) {
            double other = score_of(&planes[j], &scene->camera);
            ranks[i] += other > own || (other == own && j < i);
        }
        ground->planes[ranks[i]] = planes[i];
    }
    ground->count = MIN(count, wanted);
    for (int t = 0; t < ltl_scene_primitive_count(scene); t++) {
        int rank = numbers[t] < 0 ? wanted : ranks[(int)numbers[t]];
        numbers[t] = rank < wanted ? (float)rank : -1;
    }
    ltl_gl_table(gl, &ground->table, LTL_GL_FLOAT, numbers, scene->primitives->len);
    free(numbers);
    return true;
}
