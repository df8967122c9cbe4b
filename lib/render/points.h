/* The points family: where on an area light to send a shadow ray.
 *
 *     ltl_light_point sample(const S *self, const ltl_shape *shape, ltl_vec3 from, ltl_vec2 u);
 *     float pdf(const S *self, const ltl_shape *shape, ltl_vec3 from, ltl_light_point point);
 *
 * The shape is a triangle, sphere or disk. Densities are per steradian, as seen from `from`.
 */
#ifndef LTL_RENDER_POINTS_H
#define LTL_RENDER_POINTS_H

#include "core/module.h"
#include "render/shapes.h"

typedef struct {
    ltl_vec3 direction; /* of unit length, towards the light */
    float distance;
    ltl_vec3 normal; /* the light's, on its front side */
    float pdf;       /* 0 if the sample failed; not yet set when `pdf` is asked */
} ltl_light_point;

/* The density of a point that was chosen uniformly by area. */
LTL_INLINE float ltl_area_pdf(const ltl_shape *shape, ltl_light_point point)
{
    return ltl_ratio(ltl_square(point.distance),
                     ltl_shape_area(shape) * fabsf(ltl_dot(point.normal, point.direction)));
}

LTL_INLINE ltl_light_point ltl_area_sample(const ltl_shape *shape, ltl_vec3 from, ltl_vec2 u)
{
    ltl_vec3 position = ltl_shape_sample(shape, u), to_light = ltl_sub(position, from);
    ltl_light_point point = {ltl_normalise(to_light), ltl_length(to_light),
                             ltl_shape_normal(shape, position), 0};
    point.pdf = ltl_area_pdf(shape, point);
    return point;
}

typedef struct {
    ltl_vec3s direction, normal;
    float distance[LTL_LANES], pdf[LTL_LANES];
} ltl_light_points;

LTL_INLINE ltl_light_point ltl_get_light_point(const ltl_light_points *points, int i)
{
    return (ltl_light_point){ltl_get3(&points->direction, i), points->distance[i],
                             ltl_get3(&points->normal, i), points->pdf[i]};
}

LTL_INLINE void ltl_set_light_point_if(bool wanted, ltl_light_points *points, int i,
                                       ltl_light_point point)
{
    ltl_set3_if(wanted, &points->direction, i, point.direction);
    ltl_set3_if(wanted, &points->normal, i, point.normal);
    ltl_set_if(wanted, points->distance, i, point.distance);
    ltl_set_if(wanted, points->pdf, i, point.pdf);
}

typedef struct {
    ltl_module module;
    ltl_light_point (*sample)(const void *self, const ltl_shape *shape, ltl_vec3 from, ltl_vec2 u);
    float (*pdf)(const void *self, const ltl_shape *shape, ltl_vec3 from, ltl_light_point point);
    void (*sample_lanes)(ltl_lanes lanes, unsigned kinds, const void *self,
                         const ltl_shapes *shapes, const ltl_vec3s *from, const ltl_vec4s *u,
                         ltl_light_points *points);
    void (*pdf_lanes)(ltl_lanes lanes, unsigned kinds, const void *self, const ltl_shapes *shapes,
                      const ltl_vec3s *from, ltl_light_points *points);
} ltl_points;

#define LTL_VECTORISE_POINTS(sample_, pdf_)                                                        \
    static ltl_light_point ltl_sample_one(const void *self, const ltl_shape *shape, ltl_vec3 from, \
                                          ltl_vec2 u)                                              \
    {                                                                                              \
        return sample_(self, shape, from, u);                                                      \
    }                                                                                              \
    static float ltl_pdf_one(const void *self, const ltl_shape *shape, ltl_vec3 from,              \
                             ltl_light_point point)                                                \
    {                                                                                              \
        return pdf_(self, shape, from, point);                                                     \
    }                                                                                              \
    LTL_INLINE void ltl_sample_lane(const void *self, const ltl_shapes *shapes,                    \
                                    const ltl_vec3s *from, const ltl_vec4s *u,                     \
                                    ltl_light_points *out, int kind, int i)                        \
    {                                                                                              \
        ltl_shape shape = ltl_get_shape(shapes, kind, i);                                          \
        ltl_light_point point =                                                                    \
            sample_(self, &shape, ltl_get3(from, i), (ltl_vec2){u->x[i], u->y[i]});                \
        ltl_set_light_point_if(shapes->kind[i] == kind, out, i, point);                            \
    }                                                                                              \
    LTL_INLINE void ltl_pdf_lane(const void *self, const ltl_shapes *shapes,                       \
                                 const ltl_vec3s *from, ltl_light_points *out, int kind, int i)    \
    {                                                                                              \
        ltl_shape shape = ltl_get_shape(shapes, kind, i);                                          \
        float density = pdf_(self, &shape, ltl_get3(from, i), ltl_get_light_point(out, i));        \
        ltl_set_if(shapes->kind[i] == kind, out->pdf, i, density);                                 \
    }                                                                                              \
    LTL_VECTORISE_BY_KIND(ltl_sample_lanes, ltl_sample_lane,                                       \
                          (const void *self, const ltl_shapes *shapes, const ltl_vec3s *from,      \
                           const ltl_vec4s *u, ltl_light_points *out),                             \
                          (self, shapes, from, u, out));                                           \
    LTL_VECTORISE_BY_KIND(ltl_pdf_lanes, ltl_pdf_lane,                                             \
                          (const void *self, const ltl_shapes *shapes, const ltl_vec3s *from,      \
                           ltl_light_points *out),                                                 \
                          (self, shapes, from, out))

#define LTL_POINTS_FUNCTIONS                                                                       \
    .module.family = LTL_POINTS, .sample = ltl_sample_one, .pdf = ltl_pdf_one,                     \
    .sample_lanes = ltl_sample_lanes, .pdf_lanes = ltl_pdf_lanes

#endif
