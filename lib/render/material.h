/* The material family.
 *
 *     ltl_lobes lobes(const S *self, ltl_surface surface);
 *     ltl_response evaluate(const S *self, ltl_surface surface, ltl_vec3 incoming);
 *     ltl_scatter sample(const S *self, ltl_surface surface, ltl_vec3 u);
 *
 * `sample` must pick non-delta reflection exactly when u.z is below the lobes' chance, which lets
 * a `directions` module take over that part alone. S holds only numbers, colours and switches, at
 * most LTL_MATERIAL_WORDS numbers, under the names that scene files use.
 */
#ifndef LTL_RENDER_MATERIAL_H
#define LTL_RENDER_MATERIAL_H

#include "render/surface.h"

enum { LTL_MATERIAL_WORDS = 24 };

/* A BSDF evaluation. Delta lobes count for nothing here. */
typedef struct {
    ltl_rgb f; /* the BSDF, per steradian, without the cosine */
    float pdf; /* of `sample` giving that direction */
} ltl_response;

/* A BSDF sample. */
typedef struct {
    ltl_vec3 incoming;
    ltl_rgb weight; /* f |cos| / pdf; black if the sample failed */
    float pdf;      /* or LTL_DELTA */
    float eta;      /* the index of refraction beyond over that on this side; 1 for reflection */
} ltl_scatter;

/* The sample that goes to `incoming`, given the response there. */
LTL_INLINE ltl_scatter ltl_scatter_to(ltl_vec3 incoming, ltl_response response)
{
    float factor = fabsf(incoming.z) / response.pdf;
    return (ltl_scatter){incoming, ltl_scale(response.f, response.pdf == 0 ? 0 : factor),
                         response.pdf, 1};
}

LTL_INLINE ltl_scatter ltl_select_scatter(bool condition, ltl_scatter a, ltl_scatter b)
{
    return (ltl_scatter){ltl_select(condition, a.incoming, b.incoming),
                         ltl_select(condition, a.weight, b.weight), condition ? a.pdf : b.pdf,
                         condition ? a.eta : b.eta};
}

typedef struct {
    ltl_surfaces surfaces;
    float words[LTL_MATERIAL_WORDS][LTL_LANES];
} ltl_materials;

typedef struct {
    ltl_vec3s f;
    float pdf[LTL_LANES];
} ltl_responses;

typedef struct {
    ltl_vec3s incoming, weight;
    float pdf[LTL_LANES], eta[LTL_LANES];
} ltl_scatters;

LTL_INLINE ltl_response ltl_get_response(const ltl_responses *responses, int i)
{
    return (ltl_response){ltl_get3(&responses->f, i), responses->pdf[i]};
}

LTL_INLINE ltl_scatter ltl_get_scatter(const ltl_scatters *scatters, int i)
{
    return (ltl_scatter){ltl_get3(&scatters->incoming, i), ltl_get3(&scatters->weight, i),
                         scatters->pdf[i], scatters->eta[i]};
}

LTL_INLINE void ltl_set_scatter(ltl_scatters *scatters, int i, ltl_scatter scatter)
{
    ltl_set3(&scatters->incoming, i, scatter.incoming);
    ltl_set3(&scatters->weight, i, scatter.weight);
    scatters->pdf[i] = scatter.pdf;
    scatters->eta[i] = scatter.eta;
}

typedef struct {
    ltl_module module;
    bool transmits;

    /* f is a random estimate. The first member of S is then a float that is no parameter: a
     * uniform number to seed it with, which is drawn anew for each vertex. The density is exact. */
    bool is_stochastic;

    /* Known faults of a published model, which `check` reports without failing. */
    bool gains_energy, lacks_reciprocity;

    ltl_lobes (*lobes)(const void *self, ltl_surface surface);
    ltl_response (*evaluate)(const void *self, ltl_surface surface, ltl_vec3 incoming);
    ltl_scatter (*sample)(const void *self, ltl_surface surface, ltl_vec3 u);
    void (*lobes_lanes)(ltl_lanes lanes, const ltl_materials *in, ltl_vec3s *lobes);
    void (*evaluate_lanes)(ltl_lanes lanes, const ltl_materials *in, const ltl_vec3s *incoming,
                           ltl_responses *responses);
    void (*sample_lanes)(ltl_lanes lanes, const ltl_materials *in, const ltl_vec4s *u,
                         ltl_scatters *scatters);
} ltl_material;

#define LTL_VECTORISE_MATERIAL(type, lobes_, evaluate_, sample_)                                   \
    typedef union {                                                                                \
        type self;                                                                                 \
        float words[sizeof(type) / sizeof(float)];                                                 \
    } ltl_values;                                                                                  \
    _Static_assert(sizeof(type) <= sizeof(float[LTL_MATERIAL_WORDS]), "too many parameters");      \
    LTL_INLINE void ltl_get_values(const ltl_materials *in, int i, ltl_values *values)             \
    {                                                                                              \
        LTL_UNROLL                                                                                 \
        for (size_t k = 0; k < sizeof(type) / sizeof(float); k++)                                  \
            values->words[k] = in->words[k][i];                                                    \
    }                                                                                              \
    static ltl_lobes ltl_lobes_one(const void *self, ltl_surface surface)                          \
    {                                                                                              \
        return lobes_(self, surface);                                                              \
    }                                                                                              \
    static ltl_response ltl_evaluate_one(const void *self, ltl_surface surface, ltl_vec3 incoming) \
    {                                                                                              \
        return evaluate_(self, surface, incoming);                                                 \
    }                                                                                              \
    static ltl_scatter ltl_sample_one(const void *self, ltl_surface surface, ltl_vec3 u)           \
    {                                                                                              \
        return sample_(self, surface, u);                                                          \
    }                                                                                              \
    LTL_INLINE void ltl_lobes_lane(const ltl_materials *in, ltl_vec3s *out, int i)                 \
    {                                                                                              \
        ltl_values values;                                                                         \
        ltl_get_values(in, i, &values);                                                            \
        ltl_set_lobes(out, i, lobes_(&values.self, ltl_get_surface(&in->surfaces, i)));            \
    }                                                                                              \
    LTL_INLINE void ltl_evaluate_lane(const ltl_materials *in, const ltl_vec3s *incoming,          \
                                      ltl_responses *out, int i)                                   \
    {                                                                                              \
        ltl_values values;                                                                         \
        ltl_get_values(in, i, &values);                                                            \
        ltl_response response =                                                                    \
            evaluate_(&values.self, ltl_get_surface(&in->surfaces, i), ltl_get3(incoming, i));     \
        ltl_set3(&out->f, i, response.f);                                                          \
        out->pdf[i] = response.pdf;                                                                \
    }                                                                                              \
    LTL_INLINE void ltl_sample_lane(const ltl_materials *in, const ltl_vec4s *u,                   \
                                    ltl_scatters *out, int i)                                      \
    {                                                                                              \
        ltl_values values;                                                                         \
        ltl_get_values(in, i, &values);                                                            \
        ltl_vec3 numbers = {u->x[i], u->y[i], u->z[i]};                                            \
        ltl_set_scatter(out, i,                                                                    \
                        sample_(&values.self, ltl_get_surface(&in->surfaces, i), numbers));        \
    }                                                                                              \
    LTL_VECTORISE(ltl_lobes_lanes, ltl_lobes_lane, (const ltl_materials *in, ltl_vec3s *out),      \
                  (in, out));                                                                      \
    LTL_VECTORISE(ltl_evaluate_lanes, ltl_evaluate_lane,                                           \
                  (const ltl_materials *in, const ltl_vec3s *incoming, ltl_responses *out),        \
                  (in, incoming, out));                                                            \
    LTL_VECTORISE(ltl_sample_lanes, ltl_sample_lane,                                               \
                  (const ltl_materials *in, const ltl_vec4s *u, ltl_scatters *out), (in, u, out))

#define LTL_MATERIAL_FUNCTIONS                                                                     \
    .module.family = LTL_MATERIAL, .module.size = sizeof(ltl_values), .lobes = ltl_lobes_one,      \
    .evaluate = ltl_evaluate_one, .sample = ltl_sample_one, .lobes_lanes = ltl_lobes_lanes,        \
    .evaluate_lanes = ltl_evaluate_lanes, .sample_lanes = ltl_sample_lanes

#endif
