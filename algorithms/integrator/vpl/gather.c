/* The eye's side, in the batches of `path`: every vertex gathers from every VPL of its set, and
 * rays go on only from mirrors and glass. One VPL is taken at a time, so its shadow rays converge.
 */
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
} beacon;

static beacon beacon_of(const ltl_vpl *vpl)
{
    ltl_shape shape = vpl->lamp.shape;
    bool is_far = shape.kind == LTL_DISTANT;
    if (shape.kind != LTL_SPOT)
        shape = (ltl_shape){is_far ? shape.b : shape.a, .c = {-2, -1, 0}, .offset = shape.offset};
    return (beacon){shape,
                    is_far ? 0 : 1,
                    vpl->normal,
                    vpl->bounces > 0 ? 1 : 0,
                    ltl_is_black(vpl->normal) ? 1 : 0,
                    vpl->lamp.emission};
}

LTL_INLINE void aim_lane(ltl_gatherer *self, const beacon *vpl, int i)
{
    ltl_wavefront *wave = &self->wave;
    ltl_vertex vertex = ltl_get_vertex(wave, i);
    ltl_vec3 to_light = ltl_along(vpl->cone.a, vertex.position, -vpl->nearness);
    ltl_light_point point = {ltl_normalise(to_light), ltl_length(to_light) / vpl->nearness,
                             vpl->normal, LTL_DELTA};
    ltl_vec3 incoming = ltl_to_local(ltl_basis_around(vertex.normal), point.direction);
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
LTL_VECTORISE(aim_lanes, aim_lane, (ltl_gatherer * self, const beacon *vpl), (self, vpl));

/* As ltl_walk_pass_on does, up to the call of the material. */
LTL_INLINE void turn_lane(ltl_gatherer *self, const ltl_vertex *hit, const ltl_vec3 *to_source,
                          float clamp, int i)
{
    ltl_vertex vertex =
        ltl_vertex_turned(hit, ltl_negate(ltl_get3(&self->wave.points.direction, i)));
    ltl_set3(&self->far_side.surfaces.outgoing, i, vertex.surface.outgoing);
    self->far_side.surfaces.side[i] = vertex.surface.side;
    ltl_set3(&self->to_source, i, ltl_to_local(ltl_basis_around(vertex.normal), *to_source));
    float geometry = ltl_min(self->geometry[i], clamp) * ltl_vertex_tilt(&vertex, *to_source);
    self->geometry[i] = ltl_vertex_blocks(&vertex, *to_source) ? 0 : geometry;
}
LTL_VECTORISE(turn_lanes, turn_lane,
              (ltl_gatherer * self, const ltl_vertex *hit, const ltl_vec3 *to_source, float clamp),
              (self, hit, to_source, clamp));

LTL_INLINE void colour_lane(ltl_gatherer *self, int i)
{
    ltl_set3(&self->sent, i, ltl_mul(ltl_get3(&self->sent, i), ltl_get3(&self->far_response.f, i)));
}
LTL_VECTORISE(colour_lanes, colour_lane, (ltl_gatherer * self), (self));

static void scatter_at_vpl(ltl_gatherer *self, const ltl_vpl *vpl, float clamp)
{
    ltl_lanes lanes = self->wave.lanes;
    const ltl_stop *stop = &vpl->stop;
    ltl_vec3 to_source = ltl_vertex_outgoing(&stop->vertex);
    turn_lanes(lanes, self, &stop->vertex, &to_source, clamp);
    for (size_t word = 0; word < stop->material->module.size / sizeof(float); word++)
        for (int i = 0; i < lanes.end; i++)
            memcpy(&self->far_side.words[word][i], &stop->values[word], sizeof(float));
    stop->material->evaluate_lanes(lanes, &self->far_side, &self->to_source, &self->far_response);
    colour_lanes(lanes, self);
}

/* Where nothing would be added, or a fault, no ray is traced. */
LTL_INLINE void weigh_lane(ltl_gatherer *self, int i)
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
    bool is_unsound = !ltl_is_sound(ltl_get3(&wave->rays.direction, i), either);
    ltl_set_if(ltl_is_black(either) | is_unsound, wave->rays.length, i, 0);
}
LTL_VECTORISE(weigh_lanes, weigh_lane, (ltl_gatherer * self), (self));

LTL_INLINE void shade_lane(ltl_gatherer *self, int i)
{
    float lit = self->wave.hits.primitive[i] < 0 ? 1.f : 0;
    ltl_rgb colour = ltl_scale(ltl_get3(&self->wave.colour, i), lit);
    ltl_set3(&self->wave.colour, i, colour);
    ltl_set3(&self->reflected, i, ltl_add(ltl_get3(&self->reflected, i), colour));
    ltl_set3(&self->irradiance, i,
             ltl_along(ltl_get3(&self->irradiance, i), ltl_get3(&self->received, i), lit));
}
LTL_VECTORISE(shade_lanes, shade_lane, (ltl_gatherer * self), (self));

static void gather_from(ltl_gatherer *self, const ltl_vpl *vpl, float clamp)
{
    ltl_wavefront *wave = &self->wave;
    ltl_lanes lanes = wave->lanes;
    beacon source = beacon_of(vpl);
    aim_lanes(lanes, self, &source);
    if (vpl->bounces > 0)
        scatter_at_vpl(self, vpl, clamp);
    ltl_wavefront_respond(wave);
    weigh_lanes(lanes, self);
    ltl_wavefront_trace_shadows(wave);
    shade_lanes(lanes, self);
    for (int i = 0; wave->job->credits && i < lanes.end; i++)
        ltl_credit(wave->job, vpl->light, ltl_get3(&wave->colour, i));
}

/* Marks the lanes that are at their sample's first rough, opaque surface. */
static void find_surfaces(ltl_gatherer *self, bool keeps_apart, ltl_vpl_sample *samples)
{
    ltl_wavefront *wave = &self->wave;
    memset(self->wants_irradiance, 0, sizeof self->wants_irradiance);
    if (!keeps_apart)
        return;
    for (int i = 0; i < wave->lanes.end; i++)
        ltl_set3(&wave->incoming, i, (ltl_vec3){0, 0, 1});
    ltl_wavefront_respond(wave);
    for (int i = 0; i < wave->lanes.end; i++) {
        int slot = wave->arriving.slot[i];
        ltl_vertex vertex = ltl_get_vertex(wave, i);
        self->depth[slot] +=
            ltl_length(ltl_sub(vertex.position, ltl_get3(&wave->arriving.origin, i)));
        if (samples[slot].has_surface || vertex.transmits || !(wave->responses.pdf[i] > 0))
            continue;
        self->wants_irradiance[i] = true;
        samples[slot] =
            (ltl_vpl_sample){.has_surface = true,
                             vertex.position,
                             vertex.normal,
                             self->depth[slot],
                             .response = ltl_mul(ltl_get3(&wave->arriving.throughput, i),
                                                 ltl_get3(&wave->responses.f, i))};
    }
}

/* A matte surface's response is its albedo over pi. A glossy one's depends on where the light came
 * from, so it is measured; only a pixel in the dark takes that towards its normal. */
static void keep_apart(ltl_vpl_sample *sample, ltl_rgb reflected, ltl_rgb irradiance)
{
    ltl_rgb guess = sample->response;
    sample->irradiance = irradiance;
    sample->response = (ltl_rgb){irradiance.x == 0 ? guess.x : reflected.x / irradiance.x,
                                 irradiance.y == 0 ? guess.y : reflected.y / irradiance.y,
                                 irradiance.z == 0 ? guess.z : reflected.z / irradiance.z};
}

static void light_vertices(ltl_gatherer *self, ltl_gathering how, ltl_vpl_sample *samples)
{
    ltl_wavefront *wave = &self->wave;
    find_surfaces(self, how.keeps_apart, samples);
    memset(&self->reflected, 0, sizeof self->reflected);
    memset(&self->irradiance, 0, sizeof self->irradiance);
    for (unsigned k = 0; wave->lanes.end > 0 && k < how.vpls->len; k++) {
        const ltl_vpl *vpl = &ltl_array_at(how.vpls, ltl_vpl, k);
        if (vpl->bounces < wave->rules->bounces - wave->bounces)
            gather_from(self, vpl, how.clamp);
    }
    for (int i = 0; i < wave->lanes.end; i++) {
        int slot = wave->arriving.slot[i];
        ltl_rgb reflected = ltl_get3(&self->reflected, i);
        if (self->wants_irradiance[i])
            keep_apart(&samples[slot], reflected, ltl_get3(&self->irradiance, i));
        else
            wave->radiance[slot] = ltl_add(wave->radiance[slot], reflected);
    }
}

void ltl_vpls_gather(const ltl_job *job, ltl_worker *worker, ltl_gathering how,
                     const ltl_sample_ids *ids, int count, ltl_vpl_sample *samples)
{
    ltl_gatherer *self = worker->scratch;
    ltl_wavefront *wave = &self->wave;
    ltl_rgb radiance[LTL_BATCH];
    memset(samples, 0, (size_t)count * sizeof *samples);
    memset(self->depth, 0, sizeof self->depth);
    wave->follows_only_deltas = true;
    for (ltl_wavefront_start(wave, job, ids, count, radiance); ltl_wavefront_advance(wave);) {
        light_vertices(self, how, samples);
        ltl_wavefront_scatter(wave);
    }
    for (int i = 0; i < count; i++)
        samples[i].rest = radiance[i];
    worker->rays += wave->rays_traced;
}
