/* The first two dimensions of Sobol's sequence, shuffled and scrambled (Burley 2020). */
#ifndef LTL_SAMPLER_SOBOL_H
#define LTL_SAMPLER_SOBOL_H

#include "sampler/owen.h"

/* Multiplies by Pascal's triangle modulo 2, the second dimension's matrix. By Lucas' theorem,
 * digit j becomes the sum of all digits whose position has the bits of j set. */
LTL_INLINE uint32_t ltl_sobol_second_dimension(uint32_t digits)
{
    digits ^= digits >> 1 & 0x55555555u;
    digits ^= digits >> 2 & 0x33333333u;
    digits ^= digits >> 4 & 0x0f0f0f0fu;
    digits ^= digits >> 8 & 0x00ff00ffu;
    return digits ^ digits >> 16;
}

LTL_INLINE ltl_vec2 ltl_sobol_point(uint32_t sample, ltl_bits4 keys)
{
    /* Scrambling the index from its top bit shuffles it, and keeps runs of 2^k together. */
    uint32_t index =
        ltl_reverse_bits(ltl_owen_scramble(ltl_reverse_bits(sample), keys.z, keys.w >> 16));
    return (ltl_vec2){
        ltl_owen_fraction(index, keys.x, keys.w),
        ltl_owen_fraction(ltl_sobol_second_dimension(index), keys.y, ltl_hash(keys.w))};
}

#endif
