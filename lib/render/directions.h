/* The directions family: other ways to sample a material's non-delta reflection.
 *
 *     ltl_vec3 sample(const S *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 u);
 *     float pdf(const S *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 incoming);
 *
 * (u.x, u.y) is for the direction and u.z for choosing a lobe. A sample below the horizon counts
 * as zero. The density must be positive wherever the material reflects.
 */
#ifndef LTL_RENDER_DIRECTIONS_H
#define LTL_RENDER_DIRECTIONS_H

#include "render/job.h"
#include "render/surface.h"

/* A module without functions leaves the sampling to the material. */
typedef struct {
    ltl_module module;
    ltl_vec3 (*sample)(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 u);
    float (*pdf)(const void *self, ltl_surface surface, ltl_lobes lobes, ltl_vec3 incoming);
    void (*sample_lanes)(ltl_lanes lanes, const void *self, const ltl_surfaces *surfaces,
                         const ltl_vec3s *lobes, const ltl_vec4s *u, ltl_vec3s *incoming);
    void (*pdf_lanes)(ltl_lanes lanes, const void *self, const ltl_surfaces *surfaces,
                      const ltl_vec3s *lobes, const ltl_vec3s *incoming, float *pdfs);
} ltl_directions;

/* The job's module that samples in the materials' place, or NULL. */
static inline const ltl_directions *ltl_directions_of(const ltl_job *job)
{
    const ltl_directions *directions = LTL_MODULE_OF(ltl_directions, job->directions);
    return directions && directions->sample ? directions : NULL;
}

/* The module is used where u.z is below the lobes' chance. This makes u.z uniform again. */
LTL_INLINE ltl_vec3 ltl_directions_numbers(ltl_vec4 u, ltl_lobes lobes)
{
    return (ltl_vec3){u.x, u.y, ltl_min(ltl_ratio(u.z, lobes.chance), LTL_ALMOST_ONE)};
}

#define LTL_VECTORISE_DIRECTIONS(sample_, pdf_)                                                    \
    static ltl_vec3 ltl_sample_one(const void *self, ltl_surface surface, ltl_lobes lobes,         \
                                   ltl_vec3 u)                                                     \
    {                                                                                              \
        return sample_(self, surface, lobes, u);                                                   \
    }                                                                                              \
    static float ltl_pdf_one(const void *self, ltl_surface surface, ltl_lobes lobes,               \
                             ltl_vec3 incoming)                                                    \
    {                                                                                              \
        return pdf_(self, surface, lobes, incoming);                                               \
    }                                                                                              \
    LTL_INLINE void ltl_sample_lane(const void *self, const ltl_surfaces *surfaces,                \
                                    const ltl_vec3s *lobes, const ltl_vec4s *u, ltl_vec3s *out,    \
                                    int i)                                                         \
    {                                                                                              \
        ltl_lobes outline = ltl_get_lobes(lobes, i);                                               \
        ltl_vec3 numbers = ltl_directions_numbers(ltl_get4(u, i), outline);                        \
        ltl_set3(out, i, sample_(self, ltl_get_surface(surfaces, i), outline, numbers));           \
    }                                                                                              \
    LTL_INLINE void ltl_pdf_lane(const void *self, const ltl_surfaces *surfaces,                   \
                                 const ltl_vec3s *lobes, const ltl_vec3s *incoming, float *out,    \
                                 int i)                                                            \
    {                                                                                              \
        out[i] = pdf_(self, ltl_get_surface(surfaces, i), ltl_get_lobes(lobes, i),                 \
                      ltl_get3(incoming, i));                                                      \
    }                                                                                              \
    LTL_VECTORISE(ltl_sample_lanes, ltl_sample_lane,                                               \
                  (const void *self, const ltl_surfaces *surfaces, const ltl_vec3s *lobes,         \
                   const ltl_vec4s *u, ltl_vec3s *out),                                            \
                  (self, surfaces, lobes, u, out));                                                \
    LTL_VECTORISE(ltl_pdf_lanes, ltl_pdf_lane,                                                     \
                  (const void *self, const ltl_surfaces *surfaces, const ltl_vec3s *lobes,         \
                   const ltl_vec3s *incoming, float *out),                                         \
                  (self, surfaces, lobes, incoming, out))

#define LTL_DIRECTIONS_FUNCTIONS                                                                   \
    .module.family = LTL_DIRECTIONS, .sample = ltl_sample_one, .pdf = ltl_pdf_one,                 \
    .sample_lanes = ltl_sample_lanes, .pdf_lanes = ltl_pdf_lanes

#endif
