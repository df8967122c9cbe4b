/* Triangles, spheres and disks, in scene units. */
#ifndef LTL_SCENE_SHAPE_H
#define LTL_SCENE_SHAPE_H

#include "core/warp.h"

/* From LTL_POINT on, these are the forms of lights that have no surface. */
typedef enum {
    LTL_TRIANGLE,
    LTL_SPHERE,
    LTL_DISK,
    LTL_POINT,
    LTL_SPOT,
    LTL_DISTANT,
    LTL_SKY
} ltl_shape_kind;

/*           a         b                                      c              front side
 * triangle  corner    corner                                 corner         (b - a) x (c - a)
 * sphere    centre    (radius, 1 or -1 if it faces in, 0)    unused         outwards times b.y
 * disk      centre    one semi-axis                          the other      b x c
 * point     position  unused                                 unused
 * spot      position  the unit axis of its cone              (cos outer angle, cos inner, 0)
 * distant   unused    the unit direction towards it          unused */
typedef struct {
    ltl_vec3 a, b, c;
    float offset; /* how far from the surface a point is safely on one side, despite rounding */
    int kind;     /* an ltl_shape_kind */
} ltl_shape;

/* These fill in the offset. */
ltl_shape ltl_triangle(ltl_vec3 a, ltl_vec3 b, ltl_vec3 c);
ltl_shape ltl_sphere(ltl_vec3 centre, float radius, bool faces_in);
ltl_shape ltl_disk(ltl_vec3 centre, ltl_vec3 axis, ltl_vec3 other_axis);

ltl_box ltl_shape_bounds(const ltl_shape *shape);

/* The two vectors that span a triangle or disk from `a`. */
LTL_INLINE ltl_vec3 ltl_shape_first_axis(const ltl_shape *shape)
{
    return ltl_select(shape->kind == LTL_TRIANGLE, ltl_sub(shape->b, shape->a), shape->b);
}

LTL_INLINE ltl_vec3 ltl_shape_second_axis(const ltl_shape *shape)
{
    return ltl_select(shape->kind == LTL_TRIANGLE, ltl_sub(shape->c, shape->a), shape->c);
}

/* Their cross product. */
LTL_INLINE ltl_vec3 ltl_shape_span(const ltl_shape *shape)
{
    return ltl_cross(ltl_shape_first_axis(shape), ltl_shape_second_axis(shape));
}

/* The multiples of the two axes that lead from `a` to a point in the plane. */
LTL_INLINE ltl_vec2 ltl_shape_coordinates(const ltl_shape *shape, ltl_vec3 point)
{
    ltl_vec3 span = ltl_shape_span(shape);
    ltl_vec3 turned = ltl_cross(span, ltl_sub(point, shape->a));
    float scale = 1 / ltl_dot(span, span);
    return (ltl_vec2){ltl_dot(turned, ltl_shape_second_axis(shape)) * scale,
                      -ltl_dot(turned, ltl_shape_first_axis(shape)) * scale};
}

LTL_INLINE ltl_vec3 ltl_shape_at(const ltl_shape *shape, ltl_vec2 coordinates)
{
    return ltl_add(shape->a, ltl_along(ltl_scale(ltl_shape_first_axis(shape), coordinates.x),
                                       ltl_shape_second_axis(shape), coordinates.y));
}

LTL_INLINE float ltl_shape_area(const ltl_shape *shape)
{
    if (shape->kind == LTL_SPHERE)
        return 4 * LTL_PI * ltl_square(shape->b.x);
    return (shape->kind == LTL_TRIANGLE ? 0.5f : LTL_PI) * ltl_length(ltl_shape_span(shape));
}

/* The unit normal on the front side, at a point on the shape. */
LTL_INLINE ltl_vec3 ltl_shape_normal(const ltl_shape *shape, ltl_vec3 point)
{
    if (shape->kind == LTL_SPHERE)
        return ltl_scale(ltl_normalise(ltl_sub(point, shape->a)), shape->b.y);
    return ltl_normalise(ltl_shape_span(shape));
}

/* A point of uniform density by area. */
LTL_INLINE ltl_vec3 ltl_shape_sample(const ltl_shape *shape, ltl_vec2 u)
{
    if (shape->kind == LTL_SPHERE)
        return ltl_along(shape->a, ltl_square_to_sphere(u), shape->b.x);
    return ltl_shape_at(shape, shape->kind == LTL_TRIANGLE ? ltl_square_to_triangle(u)
                                                           : ltl_square_to_disc(u));
}

/* The distance along a unit direction to a sphere or disk, or infinity. */
LTL_INLINE float ltl_round_shape_distance(const ltl_shape *shape, ltl_vec3 origin,
                                          ltl_vec3 direction)
{
    ltl_vec3 to_centre = ltl_sub(shape->a, origin);
    if (shape->kind == LTL_DISK) {
        ltl_vec3 span = ltl_shape_span(shape);
        float t = ltl_dot(to_centre, span) / ltl_dot(direction, span);
        ltl_vec2 uv = ltl_shape_coordinates(shape, ltl_along(origin, direction, t));
        return ((t > 0) & (ltl_dot2(uv, uv) <= 1)) ? t : INFINITY;
    }
    /* Working from the ray's closest approach avoids the cancellation of the school formula, and
     * the product of the roots gives the one near zero (Haines et al. 2019). */
    float radius2 = ltl_square(shape->b.x), closest = ltl_dot(to_centre, direction);
    ltl_vec3 miss = ltl_along(to_centre, direction, -closest);
    float half_chord2 = radius2 - ltl_dot(miss, miss);
    float far = closest + copysignf(ltl_safe_sqrt(half_chord2), closest);
    float near = (ltl_dot(to_centre, to_centre) - radius2) / far;
    float t = near > 0 ? near : far;
    return ((half_chord2 > 0) & (t > 0)) ? t : INFINITY;
}

#endif
