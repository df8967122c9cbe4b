/* A sampler: where do the numbers in [0, 1) come from?
 *
 *     ltlab check NAME.c
 *     ltlab converge cornell direct:sampler={independent,NAME} --plugin NAME.c
 *
 * A number must depend on `id` alone, and be uniform over its streams. For fast vector code, mark
 * functions LTL_INLINE, and choose with ?:.
 */
#include "render/sampler.h"

/* Four numbers, used as the pairs (x, y) and (z, w). Each odd sample mirrors the one before it. */
LTL_INLINE ltl_vec4 draw(const void *self, ltl_sample_id id)
{
    ltl_bits4 bits = ltl_random_bits(id.stream, id.pixel, id.sample / 2, id.draw);
    uint32_t flip = id.sample % 2 ? ~0u : 0;
    return ltl_unit_floats((ltl_bits4){bits.x ^ flip, bits.y ^ flip, bits.z ^ flip, bits.w ^ flip});
}

LTL_VECTORISE_SAMPLER(draw);

static const ltl_sampler descriptor = {
    .module = {.name = "NAME", .summary = "Antithetic pairs: u, then 1 - u", .bias = LTL_UNBIASED},
    .needs_whole_set = false,
    LTL_SAMPLER_FUNCTIONS,
};

LTL_PLUGIN(descriptor);
