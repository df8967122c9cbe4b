/* Vectors, colours and orthonormal frames, passed by value. */
#ifndef LTL_CORE_VECTOR_H
#define LTL_CORE_VECTOR_H

#include "core/scalar.h"

typedef struct {
    float x, y;
} ltl_vec2;

typedef struct {
    float x, y, z;
} ltl_vec3;

typedef struct {
    float x, y, z, w;
} ltl_vec4;

/* Linear red, green and blue in x, y and z, so that the vector functions serve for colours. */
typedef ltl_vec3 ltl_rgb;

LTL_INLINE ltl_vec3 ltl_splat(float value)
{
    return (ltl_vec3){value, value, value};
}

LTL_INLINE ltl_vec3 ltl_add(ltl_vec3 a, ltl_vec3 b)
{
    return (ltl_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

LTL_INLINE ltl_vec3 ltl_sub(ltl_vec3 a, ltl_vec3 b)
{
    return (ltl_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LTL_INLINE ltl_vec3 ltl_mul(ltl_vec3 a, ltl_vec3 b)
{
    return (ltl_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

LTL_INLINE ltl_vec3 ltl_scale(ltl_vec3 a, float factor)
{
    return (ltl_vec3){a.x * factor, a.y * factor, a.z * factor};
}

LTL_INLINE ltl_vec3 ltl_negate(ltl_vec3 a)
{
    return (ltl_vec3){-a.x, -a.y, -a.z};
}

/* from + direction * distance */
LTL_INLINE ltl_vec3 ltl_along(ltl_vec3 from, ltl_vec3 direction, float distance)
{
    return ltl_add(from, ltl_scale(direction, distance));
}

LTL_INLINE float ltl_dot2(ltl_vec2 a, ltl_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

LTL_INLINE float ltl_dot(ltl_vec3 a, ltl_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LTL_INLINE ltl_vec3 ltl_cross(ltl_vec3 a, ltl_vec3 b)
{
    return (ltl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LTL_INLINE float ltl_length(ltl_vec3 a)
{
    return sqrtf(ltl_dot(a, a));
}

/* The zero vector stays zero. */
LTL_INLINE ltl_vec3 ltl_normalise(ltl_vec3 a)
{
    return ltl_scale(a, ltl_ratio(1, ltl_length(a)));
}

LTL_INLINE ltl_vec3 ltl_abs(ltl_vec3 a)
{
    return (ltl_vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

LTL_INLINE ltl_vec3 ltl_min3(ltl_vec3 a, ltl_vec3 b)
{
    return (ltl_vec3){ltl_min(a.x, b.x), ltl_min(a.y, b.y), ltl_min(a.z, b.z)};
}

LTL_INLINE ltl_vec3 ltl_max3(ltl_vec3 a, ltl_vec3 b)
{
    return (ltl_vec3){ltl_max(a.x, b.x), ltl_max(a.y, b.y), ltl_max(a.z, b.z)};
}

LTL_INLINE float ltl_largest(ltl_vec3 a)
{
    return ltl_max(ltl_max(a.x, a.y), a.z);
}

LTL_INLINE float ltl_mean(ltl_vec3 a)
{
    return (a.x + a.y + a.z) * (1.f / 3);
}

/* Axis 0, 1 or 2. */
LTL_INLINE float ltl_component(ltl_vec3 a, int axis)
{
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

/* condition ? a : b. Computing both and selecting one is how vector code branches. */
LTL_INLINE ltl_vec3 ltl_select(bool condition, ltl_vec3 a, ltl_vec3 b)
{
    return (ltl_vec3){condition ? a.x : b.x, condition ? a.y : b.y, condition ? a.z : b.z};
}

/* `normal`, or its opposite, whichever is on the side of `direction`. */
LTL_INLINE ltl_vec3 ltl_facing(ltl_vec3 normal, ltl_vec3 direction)
{
    return ltl_scale(normal, copysignf(1, ltl_dot(normal, direction)));
}

/* The mirror image of a direction that points away from the surface. */
LTL_INLINE ltl_vec3 ltl_reflect(ltl_vec3 direction, ltl_vec3 normal)
{
    return ltl_along(ltl_negate(direction), normal, 2 * ltl_dot(direction, normal));
}

/* The same, about the z axis: the normal in a surface's local coordinates. */
LTL_INLINE ltl_vec3 ltl_mirror(ltl_vec3 direction)
{
    return (ltl_vec3){-direction.x, -direction.y, direction.z};
}

typedef struct {
    ltl_vec3 x, y, z;
} ltl_basis;

/* A right-handed orthonormal basis round a unit vector (Duff et al. 2017). */
LTL_INLINE ltl_basis ltl_basis_around(ltl_vec3 z)
{
    float sign = copysignf(1, z.z), a = -1 / (sign + z.z), b = z.x * z.y * a;
    return (ltl_basis){
        {1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

LTL_INLINE ltl_vec3 ltl_to_local(ltl_basis basis, ltl_vec3 world)
{
    return (ltl_vec3){ltl_dot(world, basis.x), ltl_dot(world, basis.y), ltl_dot(world, basis.z)};
}

LTL_INLINE ltl_vec3 ltl_to_world(ltl_basis basis, ltl_vec3 local)
{
    return ltl_along(ltl_along(ltl_scale(basis.x, local.x), basis.y, local.y), basis.z, local.z);
}

/* An axis-aligned box. */
typedef struct {
    ltl_vec3 low, high;
} ltl_box;

LTL_INLINE ltl_box ltl_box_empty(void)
{
    return (ltl_box){ltl_splat(INFINITY), ltl_splat(-INFINITY)};
}

LTL_INLINE ltl_box ltl_box_union(ltl_box a, ltl_box b)
{
    return (ltl_box){ltl_min3(a.low, b.low), ltl_max3(a.high, b.high)};
}

LTL_INLINE ltl_box ltl_box_grow(ltl_box box, float margin)
{
    return (ltl_box){ltl_sub(box.low, ltl_splat(margin)), ltl_add(box.high, ltl_splat(margin))};
}

LTL_INLINE float ltl_box_area(ltl_box box)
{
    ltl_vec3 size = ltl_sub(box.high, box.low);
    return 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
}

/* The largest coordinate in the box, by magnitude: what rounding errors there scale with. */
LTL_INLINE float ltl_box_reach(ltl_box box)
{
    return ltl_largest(ltl_max3(ltl_abs(box.low), ltl_abs(box.high)));
}

#endif
