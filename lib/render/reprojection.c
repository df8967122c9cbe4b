#include "render/reprojection.h"

#define LEAST_COSINE 0.7f /* between the normals of what is taken for one point */

static ltl_gbuffer_texel trace_texel(const ltl_job *job, const ltl_motion *motion, int x, int y)
{
    const ltl_camera *camera = &job->scene->camera;
    ltl_ray ray = ltl_camera_ray(camera, x, y, (ltl_vec4){0, 0, 0.5f, 0.5f});
    ltl_hit hit = ltl_stage_trace(job->stage, ray, LTL_NEAREST);
    if (hit.primitive < 0)
        return (ltl_gbuffer_texel){true, -1, .position = ray.direction};
    ltl_vec3 position = ltl_along(ray.origin, ray.direction, hit.distance);
    const ltl_shape *shape = &ltl_scene_primitive(job->scene, hit.primitive)->shape;
    return (ltl_gbuffer_texel){
        false, ltl_motion_body(motion, hit.primitive), position,
        ltl_facing(ltl_shape_normal(shape, position), ltl_negate(ray.direction)),
        sqrtf(ltl_camera_footprint(camera, position, ray.direction))};
}

ltl_gbuffer *ltl_gbuffer_new(const ltl_job *job, const ltl_motion *motion, int frame,
                             GError **error)
{
    ltl_region region = job->region;
    int pixels = region.width * region.height;
    ltl_gbuffer *self =
        ltl_allocate(1, sizeof *self + (size_t)pixels * sizeof(ltl_gbuffer_texel), error);
    if (!self)
        return NULL;
    *self = (ltl_gbuffer){frame, job->scene->camera, region};
#pragma omp parallel for schedule(dynamic, 256) num_threads(job->threads)
    for (int i = 0; i < pixels; i++)
        self->points[i] =
            trace_texel(job, motion, region.x + i % region.width, region.y + i / region.width);
    return self;
}

static ltl_gbuffer_texel previous_position(ltl_gbuffer_texel point, const ltl_motion *motion,
                                           int now, int before)
{
    if (point.body < 0)
        return point;
    ltl_transform back = ltl_compose(ltl_motion_transform(motion, point.body, before),
                                     ltl_inverse(ltl_motion_transform(motion, point.body, now)));
    point.position = ltl_point_rounded(ltl_transform_point(&back, ltl_point_of(point.position)));
    point.normal = ltl_point_rounded(ltl_transform_vector(&back, ltl_point_of(point.normal)));
    return point;
}

/* The sky does not shift as the camera moves, only as it turns; parallel rays all see one point of
 * it, so there a pixel stays its own. */
static int find_pixel(const ltl_gbuffer *in, ltl_gbuffer_texel point, int own)
{
    const ltl_camera *camera = &in->camera;
    if (point.is_sky && !camera->perspective)
        return own;
    float far = 1 + 1e4f * ltl_largest(ltl_abs(camera->position));
    ltl_sighting seen = ltl_camera_sight(
        camera, point.is_sky ? ltl_along(camera->position, point.position, far) : point.position,
        (ltl_vec2){0.5f, 0.5f});
    float x = seen.place.x - (float)in->region.x, y = seen.place.y - (float)in->region.y;
    bool is_inside =
        x >= 0 && x < (float)in->region.width && y >= 0 && y < (float)in->region.height;
    return seen.is_ahead && is_inside ? (int)y * in->region.width + (int)x : -1;
}

static bool are_same_surface(ltl_gbuffer_texel a, ltl_gbuffer_texel b)
{
    if (a.is_sky || b.is_sky)
        return a.is_sky && b.is_sky;
    return a.body == b.body && ltl_dot(a.normal, b.normal) > LEAST_COSINE &&
           fabsf(ltl_dot(b.normal, ltl_sub(a.position, b.position))) <= b.width;
}

void ltl_reproject(const ltl_gbuffer *now, const ltl_gbuffer *before, const ltl_motion *motion,
                   int *earlier)
{
    for (int i = 0; i < now->region.width * now->region.height; i++) {
        ltl_gbuffer_texel point =
            previous_position(now->points[i], motion, now->frame, before->frame);
        int pixel = find_pixel(before, point, i);
        earlier[i] = pixel >= 0 && are_same_surface(point, before->points[pixel]) ? pixel : -1;
    }
}
