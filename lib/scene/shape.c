#include "scene/shape.h"

/* Rounding moves each coordinate in proportion to its size, and only movement along the normal
 * matters. So a wide floor near y = 0 gets a small offset, and the offset follows the scene when
 * that is scaled or moved, as a fixed one would not. */
static float flat_offset(const ltl_shape *shape)
{
    ltl_box box = ltl_shape_bounds(shape);
    ltl_vec3 reach = ltl_max3(ltl_abs(box.low), ltl_abs(box.high)), span = ltl_shape_span(shape);
    float position_error = ltl_dot(ltl_abs(ltl_normalise(span)), reach);

    /* A sliver's normal is the difference of nearly equal products, so its plane wobbles. */
    ltl_vec3 u = ltl_abs(ltl_shape_first_axis(shape)), v = ltl_abs(ltl_shape_second_axis(shape));
    ltl_vec3 products = {u.y * v.z + u.z * v.y, u.z * v.x + u.x * v.z, u.x * v.y + u.y * v.x};
    ltl_vec3 size = ltl_sub(box.high, box.low);
    float tilt_error = ltl_ratio(ltl_dot(products, size), ltl_length(span));

    return 0x1p-20f * position_error + 0x1p-24f * ltl_min(tilt_error, 4096 * ltl_largest(size)) +
           0x1p-26f * ltl_largest(reach);
}

ltl_shape ltl_triangle(ltl_vec3 a, ltl_vec3 b, ltl_vec3 c)
{
    ltl_shape shape = {a, b, c, .kind = LTL_TRIANGLE};
    shape.offset = flat_offset(&shape);
    return shape;
}

ltl_shape ltl_disk(ltl_vec3 centre, ltl_vec3 axis, ltl_vec3 other_axis)
{
    ltl_shape shape = {centre, axis, other_axis, .kind = LTL_DISK};
    shape.offset = flat_offset(&shape);
    return shape;
}

ltl_shape ltl_sphere(ltl_vec3 centre, float radius, bool faces_in)
{
    float offset = 0x1p-20f * (ltl_largest(ltl_abs(centre)) + radius);
    return (ltl_shape){centre, {radius, faces_in ? -1 : 1, 0}, {0, 0, 0}, offset, LTL_SPHERE};
}

ltl_box ltl_shape_bounds(const ltl_shape *shape)
{
    ltl_vec3 a = shape->a, b = shape->b, c = shape->c;
    if (shape->kind == LTL_TRIANGLE)
        return (ltl_box){ltl_min3(a, ltl_min3(b, c)), ltl_max3(a, ltl_max3(b, c))};
    if (shape->kind == LTL_DISK) {
        ltl_vec3 half = {hypotf(b.x, c.x), hypotf(b.y, c.y), hypotf(b.z, c.z)};
        return (ltl_box){ltl_sub(a, half), ltl_add(a, half)};
    }
    return ltl_box_grow((ltl_box){a, a}, shape->kind >= LTL_DISTANT  ? INFINITY
                                         : shape->kind == LTL_SPHERE ? b.x
                                                                     : 0);
}
