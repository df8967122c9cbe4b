/* The sampler family: where the numbers in [0, 1) come from.
 *
 *     ltl_vec4 draw(const S *self, ltl_sample_id id);
 *
 * Integrators ask for four numbers at a time, and use (x, y) and (z, w) as pairs. Draw 0 places
 * the sample in the pixel and on the lens; later draws follow the path. Each number must be
 * uniform over streams, and the numbers of one sample independent, or the image is biased.
 */
#ifndef LTL_RENDER_SAMPLER_H
#define LTL_RENDER_SAMPLER_H

#include "render/job.h"

typedef struct {
    ltl_stream stream;
    uint32_t pixel;  /* x + y * width, in the camera's whole picture */
    uint32_t sample; /* the pass, from 0 */
    uint32_t draw;
} ltl_sample_id;

typedef struct {
    _Alignas(64) uint32_t pixel[LTL_LANES];
    uint32_t sample[LTL_LANES];
} ltl_sample_ids;

typedef struct {
    ltl_module module;
    bool needs_whole_set; /* true if the first samples of job->spp are not a fair set themselves */
    ltl_vec4 (*draw)(const void *self, ltl_sample_id id);
    void (*draw_lanes)(ltl_lanes lanes, const void *self, ltl_stream stream,
                       const ltl_sample_ids *ids, uint32_t draw, ltl_vec4s *u);
} ltl_sampler;

#define LTL_VECTORISE_SAMPLER(draw_)                                                               \
    static ltl_vec4 ltl_draw_one(const void *self, ltl_sample_id id)                               \
    {                                                                                              \
        return draw_(self, id);                                                                    \
    }                                                                                              \
    LTL_INLINE void ltl_draw_lane(const void *self, ltl_stream stream, const ltl_sample_ids *ids,  \
                                  uint32_t number, ltl_vec4s *u, int i)                            \
    {                                                                                              \
        ltl_set4(u, i,                                                                             \
                 draw_(self, (ltl_sample_id){stream, ids->pixel[i], ids->sample[i], number}));     \
    }                                                                                              \
    LTL_VECTORISE(ltl_draw_lanes, ltl_draw_lane,                                                   \
                  (const void *self, ltl_stream stream, const ltl_sample_ids *ids,                 \
                   uint32_t number, ltl_vec4s *u),                                                 \
                  (self, stream, ids, number, u))

#define LTL_SAMPLER_FUNCTIONS                                                                      \
    .module.family = LTL_SAMPLER, .draw = ltl_draw_one, .draw_lanes = ltl_draw_lanes

#endif
