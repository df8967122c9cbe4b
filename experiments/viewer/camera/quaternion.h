/* Rotations as unit quaternions, (sin(angle/2) axis, cos(angle/2)). */
#ifndef LTL_VIEWER_CAMERA_QUATERNION_H
#define LTL_VIEWER_CAMERA_QUATERNION_H

#include "scene/transform.h"

typedef struct {
    ltl_point v;
    double w;
} quaternion;

/* The axis has unit length. A positive angle about z takes x towards y. */
static inline quaternion quaternion_about(ltl_point axis, double radians)
{
    return (quaternion){ltl_point_scale(axis, sin(radians / 2)), cos(radians / 2)};
}

/* First `inner`, then `outer`. The product is normalised, so that rounding cannot build up. */
static inline quaternion quaternion_compose(quaternion outer, quaternion inner)
{
    ltl_point v = ltl_point_cross(outer.v, inner.v);
    v = ltl_point_along(ltl_point_along(v, inner.v, outer.w), outer.v, inner.w);
    double w = outer.w * inner.w - ltl_point_dot(outer.v, inner.v);
    double length = hypot(ltl_point_length(v), w);
    return (quaternion){ltl_point_scale(v, 1 / length), w / length};
}

/* q a q*, multiplied out. */
static inline ltl_point quaternion_rotate(quaternion q, ltl_point a)
{
    ltl_point twice = ltl_point_scale(ltl_point_cross(q.v, a), 2);
    return ltl_point_along(ltl_point_along(a, twice, q.w), ltl_point_cross(q.v, twice), 1);
}

#endif
