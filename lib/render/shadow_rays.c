/* Rays from points of triangles to a lamp: one at a time, or a whole canvas in batches. */
#include "render/shadows.h"

#include "render/transport.h"

LTL_INLINE ltl_vec3 way_to(const ltl_lamp *lamp, ltl_vec3 point)
{
    ltl_vec4 at = lamp->position;
    return ltl_along((ltl_vec3){at.x, at.y, at.z}, point, -at.w);
}

LTL_INLINE float irradiance_at(const ltl_lamp *lamp, ltl_vec3 point)
{
    ltl_vec3 way = way_to(lamp, point), direction = ltl_normalise(way);
    ltl_shape spot = {.b = lamp->axis, .c = {lamp->cone.x, lamp->cone.y, lamp->quartic}};
    float falloff = ltl_spot_falloff(&spot, direction), cosine = -ltl_dot(lamp->axis, direction);
    float share = ltl_max(cosine, -cosine * (float)lamp->two_sided);
    share = lamp->kind == LTL_TRIANGLE ? share : 1;
    share = lamp->kind == LTL_SPOT ? falloff : share;
    return ltl_ratio(ltl_mean(lamp->strength) * share, ltl_dot(way, way));
}

/* It starts and ends just off the two surfaces, as the path tracers' shadow rays do. */
LTL_INLINE ltl_ray ray_to(const ltl_lamp *lamp, const ltl_shape *triangle, ltl_vec3 point)
{
    ltl_contact contact = ltl_contact_near(triangle, point);
    ltl_vertex vertex = {.geometric = ltl_facing(contact.normal, way_to(lamp, contact.position)),
                         .offset = triangle->offset};
    vertex.position = ltl_along(contact.position, vertex.geometric, vertex.offset);
    ltl_vec3 way = way_to(lamp, vertex.position);
    ltl_light_point end = {ltl_normalise(way), ltl_length(way) / lamp->position.w,
                           ltl_scale(lamp->axis, (float)(lamp->kind == LTL_TRIANGLE)), 0};
    return ltl_shadow_ray(&vertex, end, lamp->offset);
}

float ltl_lamp_irradiance(const ltl_lamp *lamp, ltl_vec3 point)
{
    return irradiance_at(lamp, point);
}

bool ltl_lamp_reaches(const ltl_lamp *lamp, const ltl_stage *stage, int triangle, ltl_vec3 point)
{
    ltl_ray ray = ray_to(lamp, &ltl_scene_primitive(stage->scene, triangle)->shape, point);
    return ltl_stage_trace(stage, ray, LTL_ANY).primitive < 0;
}

typedef struct {
    ltl_lamp lamp;
    ltl_shapes triangles;
    ltl_vec3s points;
    ltl_rays rays;
    ltl_hits hits;
    int triangle[LTL_LANES], pixel[LTL_LANES];
} batch;

/* Where the lamp sends no light, there is no ray. */
LTL_INLINE void shadow_ray_lane(batch *self, int i)
{
    ltl_shape triangle = ltl_get_shape(&self->triangles, LTL_TRIANGLE, i);
    ltl_vec3 point = ltl_get3(&self->points, i);
    ltl_ray ray = ray_to(&self->lamp, &triangle, point);
    ray.length = irradiance_at(&self->lamp, point) > 0 ? ray.length : 0;
    ltl_set_ray(&self->rays, i, ray);
}
LTL_VECTORISE(shadow_ray_lanes, shadow_ray_lane, (batch * self), (self));

static uint64_t trace_batch(batch *self, const ltl_job *job, const ltl_stage *stage,
                            const ltl_seen *seen, int pixels, float *visibility)
{
    ltl_lanes lanes = {0, 0, job->unit};
    for (int i = 0; i < pixels; i++) {
        visibility[i] = 0;
        if (seen[i].triangle < 0)
            continue;
        self->pixel[lanes.end] = i;
        self->triangle[lanes.end] = (int)seen[i].triangle;
        ltl_set3(&self->points, lanes.end++, seen[i].position);
    }
    if (lanes.end == 0)
        return 0;
    ltl_gather(lanes, &self->triangles, stage->scene->primitives->data, sizeof(ltl_primitive),
               sizeof(ltl_shape) / sizeof(float), self->triangle);
    shadow_ray_lanes(lanes, self);
    ltl_stage_trace_lanes(stage, lanes, &self->rays, LTL_ANY, &self->hits);
    uint64_t rays = 0;
    for (int i = 0; i < lanes.end; i++) {
        rays += self->rays.length[i] > 0;
        visibility[self->pixel[i]] =
            self->rays.length[i] > 0 && self->hits.primitive[i] < 0 ? 1.f : 0;
    }
    return rays;
}

uint64_t ltl_canvas_trace(ltl_canvas *canvas, const ltl_stage *stage, float *visibility)
{
    const ltl_seen *seen = ltl_canvas_points(canvas);
    int count = (int)ltl_canvas_pixels(canvas);
    uint64_t rays = 0;
#pragma omp parallel reduction(+ : rays) num_threads(MIN(canvas->job->threads, 1 + count / (8 * LTL_BATCH)))
    {
        batch self = {.lamp = canvas->lamp};
#pragma omp for schedule(dynamic)
        for (int first = 0; first < count; first += LTL_BATCH)
            rays += trace_batch(&self, canvas->job, stage, seen + first,
                                MIN(count - first, LTL_BATCH), visibility + first);
    }
    return rays;
}
