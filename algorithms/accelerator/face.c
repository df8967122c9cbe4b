#include "accelerator/face.h"

/* It has `value` at `origin`. The constant goes with the rounded gradient, or the two would
 * disagree. */
static ltl_linear linear(ltl_point gradient, ltl_point origin, double value)
{
    ltl_vec3 rounded = ltl_point_rounded(gradient);
    return (ltl_linear){rounded, (float)(value - ltl_point_dot(ltl_point_of(rounded), origin))};
}

/* (u, v) is (low, low) at `corner`, and each rises to 1 at one of the other two points. */
static ltl_face spanned(ltl_vec3 corner, ltl_vec3 u_end, ltl_vec3 v_end, double low)
{
    ltl_point origin = ltl_point_of(corner);
    ltl_point first = ltl_point_sub(ltl_point_of(u_end), origin);
    ltl_point second = ltl_point_sub(ltl_point_of(v_end), origin),
              span = ltl_point_cross(first, second);
    double scale = (1 - low) / ltl_point_dot(span, span);
    ltl_face face = {
        .height = linear(ltl_point_scale(span, 1 / ltl_point_length(span)), origin, 0),
        .u = linear(ltl_point_scale(ltl_point_cross(second, span), scale), origin, low),
        .v = linear(ltl_point_scale(ltl_point_cross(span, first), scale), origin, low)};
    float u_rate = ltl_length(face.u.gradient), v_rate = ltl_length(face.v.gradient);
    face.rates = (ltl_vec3){u_rate, v_rate, u_rate + v_rate};
    return face;
}

static bool is_corner(const ltl_shape *triangle, ltl_vec3 point)
{
    const ltl_vec3 corners[] = {triangle->a, triangle->b, triangle->c};
    for (int i = 0; i < 3; i++)
        if (corners[i].x == point.x && corners[i].y == point.y && corners[i].z == point.z)
            return true;
    return false;
}

/* Two triangles with an edge in common, whose far corners are opposite to within rounding. */
static bool pair_up(const ltl_shape *first, const ltl_shape *second, ltl_face *face)
{
    const ltl_vec3 mine[] = {first->a, first->b, first->c},
                   theirs[] = {second->a, second->b, second->c};
    for (int i = 0; second->kind == LTL_TRIANGLE && i < 9; i++) {
        ltl_vec3 corner = mine[i % 3], u_end = mine[(i + 1) % 3], v_end = mine[(i + 2) % 3];
        ltl_vec3 far = theirs[i / 3];
        if (!is_corner(second, u_end) || !is_corner(second, v_end) || is_corner(first, far))
            continue;
        ltl_point miss = ltl_point_sub(ltl_point_sub(ltl_point_of(far), ltl_point_of(u_end)),
                                       ltl_point_sub(ltl_point_of(v_end), ltl_point_of(corner)));
        ltl_face pair = spanned(corner, u_end, v_end, -1);
        pair.kind = LTL_FACE_PARALLELOGRAM;
        pair.error = (float)ltl_point_length(miss);
        float warp = (float)fabs(ltl_point_dot(miss, ltl_point_of(pair.height.gradient)));
        if (warp > 0.25f * ltl_min(first->offset, second->offset) ||
            pair.error > 4 * LTL_FACE_ROUNDING * ltl_box_reach(ltl_shape_bounds(first)))
            return false;
        *face = pair;
        return true;
    }
    return false;
}

ltl_face ltl_face_of(const ltl_scene *scene, int primitive, bool may_pair)
{
    const ltl_shape *shape = &ltl_scene_primitive(scene, primitive)->shape;
    if (shape->kind != LTL_TRIANGLE)
        return (ltl_face){LTL_FACE_ROUND, primitive, .shape = *shape};
    ltl_face face = spanned(shape->a, shape->b, shape->c, 0);
    ltl_box bounds = ltl_shape_bounds(shape);
    const ltl_shape *next = may_pair ? &ltl_scene_primitive(scene, primitive + 1)->shape : NULL;
    if (next && pair_up(shape, next, &face))
        bounds = ltl_box_union(bounds, ltl_shape_bounds(next));
    face.primitive = primitive;
    face.error += LTL_FACE_ROUNDING * ltl_box_reach(bounds);
    return face;
}
