/* Homogeneous coordinates, and the camera as a rasteriser needs it: a matrix. */
#ifndef LTL_RENDER_PROJECTION_H
#define LTL_RENDER_PROJECTION_H

#include "scene/scene.h"

/* The points where this is 0. Its front is where it is positive. */
typedef struct {
    ltl_point normal;
    double constant;
} ltl_plane;

static inline double ltl_plane_at(ltl_plane plane, ltl_point point)
{
    return ltl_point_dot(plane.normal, point) + plane.constant;
}

/* The same for (x, y, z, w), which is a point if w is 1 and a direction if it is 0. */
static inline double ltl_plane_at4(ltl_plane plane, ltl_vec4 point)
{
    return ltl_point_dot(plane.normal, (ltl_point){point.x, point.y, point.z}) +
           plane.constant * (double)point.w;
}

static inline ltl_plane ltl_plane_through(ltl_point point, ltl_point normal)
{
    return (ltl_plane){normal, -ltl_point_dot(normal, point)};
}

/* With the triangle's front, and a normal of unit length. */
static inline ltl_plane ltl_triangle_plane(const ltl_shape *triangle)
{
    ltl_point a = ltl_point_of(triangle->a);
    ltl_point span = ltl_point_cross(ltl_point_sub(ltl_point_of(triangle->b), a),
                                     ltl_point_sub(ltl_point_of(triangle->c), a));
    return ltl_plane_through(a, ltl_point_unit(span));
}

static inline ltl_plane ltl_plane_scale(ltl_plane plane, double factor)
{
    return (ltl_plane){ltl_point_scale(plane.normal, factor), plane.constant * factor};
}

/* a + b * factor */
static inline ltl_plane ltl_plane_along(ltl_plane a, ltl_plane b, double factor)
{
    return (ltl_plane){ltl_point_along(a.normal, b.normal, factor),
                       a.constant + b.constant * factor};
}

/* A matrix, by its rows: each gives one coordinate of the result. */
typedef struct {
    ltl_plane x, y, z, w;
} ltl_matrix;

/* The same, as a shader takes it. */
typedef struct {
    ltl_vec4 rows[4];
} ltl_mat4;

ltl_vec4 ltl_plane_rounded(ltl_plane plane);
ltl_mat4 ltl_matrix_rounded(ltl_matrix matrix);

/* First `inner`, then `outer`. */
ltl_matrix ltl_matrix_product(ltl_matrix outer, ltl_matrix inner);

/* The least and the most that a plane's function is on a box. */
void ltl_plane_range(ltl_plane plane, ltl_box box, double *least, double *most);

typedef struct {
    /* From the scene to clip space. The region's top left is at x/w = y/w = -1, so rows are drawn
     * in the order of an ltl_image. Depth, z/w, falls from 1 at the camera towards 0. */
    ltl_matrix matrix;
    ltl_vec4 eye;         /* for parallel rays, the direction towards it */
    ltl_mat4 rays;        /* from (x/w, y/w, 0, 1) to the direction in which that pixel looks */
    bool is_mirrored;     /* a triangle that faces the eye runs clockwise in clip space */
    ltl_vec4 clipping[2]; /* the camera's near and far planes; it sees nothing behind either */
} ltl_projection;

/* Every pixel of the region looks along the ray that ltl_camera_ray gives it for this `u`. */
ltl_projection ltl_camera_projection(const ltl_scene *scene, ltl_region region, ltl_vec4 u);

#endif
