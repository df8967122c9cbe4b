/* Affine transforms, in double precision: scenes are rounded to floats only once placed. */
#ifndef LTL_SCENE_TRANSFORM_H
#define LTL_SCENE_TRANSFORM_H

#include "core/vector.h"

typedef struct {
    double x, y, z;
} ltl_point;

/* The images of the three axes and of the origin. */
typedef struct {
    ltl_point x, y, z, origin;
} ltl_transform;

static inline ltl_point ltl_point_of(ltl_vec3 a)
{
    return (ltl_point){a.x, a.y, a.z};
}

static inline ltl_vec3 ltl_point_rounded(ltl_point a)
{
    return (ltl_vec3){(float)a.x, (float)a.y, (float)a.z};
}

static inline ltl_point ltl_point_sub(ltl_point a, ltl_point b)
{
    return (ltl_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline ltl_point ltl_point_scale(ltl_point a, double factor)
{
    return (ltl_point){a.x * factor, a.y * factor, a.z * factor};
}

static inline ltl_point ltl_point_cross(ltl_point a, ltl_point b)
{
    return (ltl_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double ltl_point_dot(ltl_point a, ltl_point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double ltl_point_length(ltl_point a)
{
    return sqrt(ltl_point_dot(a, a));
}

/* from + direction * distance */
static inline ltl_point ltl_point_along(ltl_point from, ltl_point direction, double distance)
{
    return (ltl_point){from.x + direction.x * distance, from.y + direction.y * distance,
                       from.z + direction.z * distance};
}

/* NaN for the zero vector. */
static inline ltl_point ltl_point_unit(ltl_point a)
{
    return ltl_point_scale(a, 1 / ltl_point_length(a));
}

ltl_transform ltl_translation(ltl_point by);
ltl_transform ltl_scaling(ltl_point by);
ltl_transform ltl_identity(void);
ltl_transform ltl_rotation(double degrees, ltl_point axis);

/* Camera to world. The camera looks along its z axis, with y up and x to the right of the picture
 * in left-handed coordinates, as in pbrt. Singular if `up` is along the line of sight. */
ltl_transform ltl_look_at(ltl_point eye, ltl_point target, ltl_point up);

/* First `inner`, then `outer`. */
ltl_transform ltl_compose(ltl_transform outer, ltl_transform inner);

/* Negative for a mirror image, and zero or NaN where there is no inverse. */
double ltl_determinant(ltl_transform transform);
bool ltl_is_invertible(ltl_transform transform);
ltl_transform ltl_inverse(ltl_transform transform);

/* What the transform does to normals, apart from their length. Use it on vectors. */
ltl_transform ltl_for_normals(ltl_transform transform);

/* Whether it keeps spheres spheres. */
bool ltl_is_similarity(ltl_transform transform);

ltl_point ltl_transform_vector(const ltl_transform *transform, ltl_point vector);
ltl_point ltl_transform_point(const ltl_transform *transform, ltl_point point);

#endif
