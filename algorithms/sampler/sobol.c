/* Sobol points with Owen's scrambling (Burley 2020).
 *
 * Every pair of numbers is the first two Sobol dimensions: each run of 2^k samples has one point
 * in every box of area 2^-k whose sides are powers of two. Variance falls nearly as N^-3 on a
 * smooth function of one pair, and N^-1.5 across an edge. Each pair has its own scrambling and its
 * own order of samples, so pairs, pixels and runs are independent.
 */
#include "render/sampler.h"
#include "sampler/owen.h"

/* Multiplies by Pascal's triangle modulo 2, the second dimension's matrix. By Lucas' theorem,
 * digit j becomes the sum of all digits whose position has the bits of j set. */
LTL_INLINE uint32_t second_dimension(uint32_t digits)
{
    digits ^= digits >> 1 & 0x55555555u;
    digits ^= digits >> 2 & 0x33333333u;
    digits ^= digits >> 4 & 0x0f0f0f0fu;
    digits ^= digits >> 8 & 0x00ff00ffu;
    return digits ^ digits >> 16;
}

LTL_INLINE ltl_vec2 point(uint32_t sample, ltl_bits4 keys)
{
    /* Scrambling the index from its top bit shuffles it, and keeps runs of 2^k together. */
    uint32_t index =
        ltl_reverse_bits(ltl_owen_scramble(ltl_reverse_bits(sample), keys.z, keys.w >> 16));
    return (ltl_vec2){ltl_owen_fraction(index, keys.x, keys.w),
                      ltl_owen_fraction(second_dimension(index), keys.y, ltl_hash(keys.w))};
}

LTL_INLINE ltl_vec4 draw(const void *self, ltl_sample_id id)
{
    ltl_vec2 first = point(id.sample, ltl_random_bits(id.stream, id.pixel, 0, id.draw));
    ltl_vec2 second = point(id.sample, ltl_random_bits(id.stream, id.pixel, 1, id.draw));
    return (ltl_vec4){first.x, first.y, second.x, second.y};
}

LTL_VECTORISE_SAMPLER(draw);

const ltl_sampler ltl_sampler_sobol = {
    .module = {.name = "sobol",
               .summary = "Owen-scrambled Sobol points, pair by pair; best at powers of two",
               .formula = "u = scramble(C x shuffle(sample)), C the identity or Pascal's triangle",
               .citation = "Burley 2020, Practical hash-based Owen scrambling",
               .bias = LTL_UNBIASED},
    LTL_SAMPLER_FUNCTIONS,
};
