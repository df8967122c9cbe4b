#include "scene/transform.h"

#include <glib.h>
#include <math.h>

ltl_transform ltl_translation(ltl_point by)
{
    return (ltl_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, by};
}

ltl_transform ltl_scaling(ltl_point by)
{
    return (ltl_transform){{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}, {0, 0, 0}};
}

ltl_transform ltl_identity(void)
{
    return ltl_translation((ltl_point){0, 0, 0});
}

/* Rodrigues' formula. */
static ltl_point rotate(ltl_point vector, ltl_point axis, double radians)
{
    ltl_point turned = ltl_point_along(ltl_point_scale(vector, cos(radians)),
                                       ltl_point_cross(axis, vector), sin(radians));
    return ltl_point_along(turned, axis, ltl_point_dot(axis, vector) * (1 - cos(radians)));
}

ltl_transform ltl_rotation(double degrees, ltl_point axis)
{
    ltl_transform t = ltl_identity();
    double radians = degrees * G_PI / 180;
    axis = ltl_point_unit(axis);
    return (ltl_transform){rotate(t.x, axis, radians), rotate(t.y, axis, radians),
                           rotate(t.z, axis, radians), t.origin};
}

ltl_transform ltl_look_at(ltl_point eye, ltl_point target, ltl_point up)
{
    ltl_point forward = ltl_point_unit(ltl_point_sub(target, eye)),
              right = ltl_point_unit(ltl_point_cross(up, forward));
    return (ltl_transform){right, ltl_point_cross(forward, right), forward, eye};
}

ltl_point ltl_transform_vector(const ltl_transform *transform, ltl_point vector)
{
    return ltl_point_along(
        ltl_point_along(ltl_point_scale(transform->x, vector.x), transform->y, vector.y),
        transform->z, vector.z);
}

ltl_point ltl_transform_point(const ltl_transform *transform, ltl_point point)
{
    return ltl_point_along(transform->origin, ltl_transform_vector(transform, point), 1);
}

ltl_transform ltl_compose(ltl_transform outer, ltl_transform inner)
{
    return (ltl_transform){
        ltl_transform_vector(&outer, inner.x), ltl_transform_vector(&outer, inner.y),
        ltl_transform_vector(&outer, inner.z), ltl_transform_point(&outer, inner.origin)};
}

double ltl_determinant(ltl_transform transform)
{
    return ltl_point_dot(transform.x, ltl_point_cross(transform.y, transform.z));
}

bool ltl_is_invertible(ltl_transform transform)
{
    return isnormal(ltl_determinant(transform));
}

/* The inverse transpose, from cofactors. A flattening transform has cofactors too. */
ltl_transform ltl_for_normals(ltl_transform transform)
{
    double scale = ltl_is_invertible(transform) ? 1 / ltl_determinant(transform) : 1;
    return (ltl_transform){ltl_point_scale(ltl_point_cross(transform.y, transform.z), scale),
                           ltl_point_scale(ltl_point_cross(transform.z, transform.x), scale),
                           ltl_point_scale(ltl_point_cross(transform.x, transform.y), scale),
                           {0, 0, 0}};
}

ltl_transform ltl_inverse(ltl_transform transform)
{
    ltl_transform n = ltl_for_normals(transform);
    ltl_transform inverse = {
        {n.x.x, n.y.x, n.z.x}, {n.x.y, n.y.y, n.z.y}, {n.x.z, n.y.z, n.z.z}, {0, 0, 0}};
    inverse.origin = ltl_point_scale(ltl_transform_vector(&inverse, transform.origin), -1);
    return inverse;
}

bool ltl_is_similarity(ltl_transform transform)
{
    ltl_point x = transform.x, y = transform.y, z = transform.z;
    double scale = ltl_point_dot(x, x);
    double skew = fabs(ltl_point_dot(x, y)) + fabs(ltl_point_dot(y, z)) + fabs(ltl_point_dot(z, x));
    double stretch = fabs(ltl_point_dot(y, y) - scale) + fabs(ltl_point_dot(z, z) - scale);
    return skew + stretch <= 1e-4 * scale; /* files give matrices to five or six digits */
}
