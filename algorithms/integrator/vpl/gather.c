/* One term of the sum over VPLs, for a whole wavefront of eye vertices. Its shadow rays all go to
 * one point, so they are coherent. */
#include "integrator/vpl/vpl.h"

#include <string.h>

#include "render/adjoint.h"

/* A VPL in a form that one formula serves, since a vector loop cannot branch on its kind. */
typedef struct {
    ltl_shape cone; /* a spot light; if that is at infinity, `a` is the direction towards it */
    float nearness; /* 1, or 0 at infinity */
    ltl_vec3 normal;
    float back; /* 1 if it may shine from behind that too, or 0 */
    float even; /* 1 if it has no normal, or 0 */
    ltl_rgb emission;
} packed_vpl;

static packed_vpl pack_vpl(const ltl_vpl *vpl)
{
    ltl_shape shape = vpl->lamp.shape;
    bool is_far = shape.kind == LTL_DISTANT;
    if (shape.kind != LTL_SPOT)
        shape = (ltl_shape){is_far ? shape.b : shape.a, .c = {-2, -1, 0}, .offset = shape.offset};
    return (packed_vpl){shape,
                        is_far ? 0 : 1,
                        vpl->normal,
                        vpl->bounces > 0 ? 1 : 0,
                        ltl_is_black(vpl->normal) ? 1 : 0,
                        vpl->lamp.emission};
}

LTL_INLINE void shadow_ray_lane(ltl_vpl_batch *self, const packed_vpl *vpl, int i)
{
    ltl_wavefront *wave = &self->wave;
    ltl_vertex vertex = ltl_get_vertex(wave, i);
    ltl_vec3 to_light = ltl_along(vpl->cone.a, vertex.position, -vpl->nearness);
    ltl_light_point point = {ltl_normalise(to_light), ltl_length(to_light) / vpl->nearness,
                             vpl->normal, LTL_DELTA};
    ltl_vec3 incoming = ltl_to_local(ltl_vertex_frame(&vertex), point.direction);
    float facing = -ltl_dot(point.normal, point.direction);
    float cosine = ltl_max(facing, -vpl->back * facing) + vpl->even;
    float geometry = ltl_ratio(fabsf(incoming.z) * cosine, ltl_dot(to_light, to_light));
    self->geometry[i] = ltl_vertex_blocks(&vertex, point.direction) ? 0 : geometry;
    ltl_set3(&self->sent, i,
             ltl_scale(vpl->emission, ltl_spot_falloff(&vpl->cone, point.direction)));
    ltl_set3(&wave->points.direction, i, point.direction);
    ltl_set3(&wave->incoming, i, incoming);
    ltl_set_ray(&wave->rays, i, ltl_shadow_ray(&vertex, point, vpl->cone.offset));
}
LTL_VECTORISE(shadow_ray_lanes, shadow_ray_lane, (ltl_vpl_batch * self, const packed_vpl *vpl),
              (self, vpl));

/* As ltl_walk_pass_on does, up to the call of the material. */
LTL_INLINE void vpl_frame_lane(ltl_vpl_batch *self, const ltl_vertex *hit,
                               const ltl_vec3 *to_source, float clamp, int i)
{
    ltl_vertex vertex =
        ltl_vertex_turned(hit, ltl_negate(ltl_get3(&self->wave.points.direction, i)));
    ltl_set3(&self->vpl_material.surfaces.outgoing, i, vertex.surface.outgoing);
    self->vpl_material.surfaces.side[i] = vertex.surface.side;
    ltl_set3(&self->to_source, i, ltl_to_local(ltl_vertex_frame(&vertex), *to_source));
    float geometry = ltl_min(self->geometry[i], clamp) * ltl_vertex_tilt(&vertex, *to_source);
    self->geometry[i] = ltl_vertex_blocks(&vertex, *to_source) ? 0 : geometry;
}
LTL_VECTORISE(vpl_frame_lanes, vpl_frame_lane,
              (ltl_vpl_batch * self, const ltl_vertex *hit, const ltl_vec3 *to_source, float clamp),
              (self, hit, to_source, clamp));

LTL_INLINE void colour_lane(ltl_vpl_batch *self, int i)
{
    ltl_set3(&self->sent, i, ltl_mul(ltl_get3(&self->sent, i), ltl_get3(&self->vpl_bsdf.f, i)));
}
LTL_VECTORISE(colour_lanes, colour_lane, (ltl_vpl_batch * self), (self));

static void evaluate_vpl_bsdf(ltl_vpl_batch *self, const ltl_vpl *vpl, float clamp)
{
    ltl_lanes lanes = self->wave.lanes;
    const ltl_stop *stop = &vpl->stop;
    ltl_vec3 to_source = ltl_vertex_outgoing(&stop->vertex);
    vpl_frame_lanes(lanes, self, &stop->vertex, &to_source, clamp);
    for (size_t word = 0; word < stop->material->module.size / sizeof(float); word++)
        for (int i = 0; i < lanes.end; i++)
            memcpy(&self->vpl_material.words[word][i], &stop->values[word], sizeof(float));
    stop->material->evaluate_lanes(lanes, &self->vpl_material, &self->to_source, &self->vpl_bsdf);
    colour_lanes(lanes, self);
}

/* Where nothing would be added, or a fault, no ray is traced. */
LTL_INLINE void contribution_lane(ltl_vpl_batch *self, int i)
{
    ltl_wavefront *wave = &self->wave;
    ltl_rgb received = ltl_scale(ltl_get3(&self->sent, i), self->geometry[i]);
    ltl_rgb colour = ltl_mul(ltl_mul(received, ltl_get3(&wave->responses.f, i)),
                             ltl_get3(&wave->arriving.throughput, i));
    bool is_wanted = (self->wants_irradiance[i] != 0) & (wave->incoming.z[i] > 0);
    received = ltl_scale(received, is_wanted ? 1 : 0);
    ltl_set3(&self->received, i, received);
    ltl_set3(&wave->colour, i, colour);
    ltl_rgb either = ltl_add(colour, received);
    bool is_invalid = !ltl_is_sound(ltl_get3(&wave->rays.direction, i), either);
    ltl_set_if(ltl_is_black(either) | is_invalid, wave->rays.length, i, 0);
}
LTL_VECTORISE(contribution_lanes, contribution_lane, (ltl_vpl_batch * self), (self));

LTL_INLINE void visibility_lane(ltl_vpl_batch *self, int i)
{
    float lit = self->wave.hits.primitive[i] < 0 ? 1.f : 0;
    ltl_rgb colour = ltl_scale(ltl_get3(&self->wave.colour, i), lit);
    ltl_set3(&self->wave.colour, i, colour);
    ltl_set3(&self->reflected, i, ltl_add(ltl_get3(&self->reflected, i), colour));
    ltl_set3(&self->irradiance, i,
             ltl_along(ltl_get3(&self->irradiance, i), ltl_get3(&self->received, i), lit));
}
LTL_VECTORISE(visibility_lanes, visibility_lane, (ltl_vpl_batch * self), (self));

void ltl_vpl_gather(ltl_vpl_batch *self, const ltl_vpl *vpl, float clamp)
{
    ltl_wavefront *wave = &self->wave;
    ltl_lanes lanes = wave->lanes;
    packed_vpl source = pack_vpl(vpl);
    shadow_ray_lanes(lanes, self, &source);
    if (vpl->bounces > 0)
        evaluate_vpl_bsdf(self, vpl, clamp);
    ltl_wavefront_evaluate_bsdfs(wave);
    contribution_lanes(lanes, self);
    ltl_wavefront_trace_shadows(wave);
    visibility_lanes(lanes, self);
    for (int i = 0; wave->job->credits && i < lanes.end; i++)
        ltl_credit(wave->job, vpl->light, ltl_get3(&wave->colour, i));
}
