/* Owen's scrambling in base 2: each digit is flipped, or not, by a random function of the digits
 * before it. Strata stay strata, and each point becomes uniform. */
#ifndef LTL_SAMPLER_OWEN_H
#define LTL_SAMPLER_OWEN_H

#include "core/random.h"

/* The steps commute. In this order the compiler does not see a byte swap, which SSE2 lacks. */
LTL_INLINE uint32_t ltl_reverse_bits(uint32_t x)
{
    x = x << 16 | x >> 16;
    x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
    x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
    x = (x & 0x00ff00ffu) << 8 | (x >> 8 & 0x00ff00ffu);
    return (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
}

/* The first digit is the lowest bit, since in sums and products bits only affect higher ones
 * (Laine and Karras 2011; the multipliers are Vegdahl's). Adding a uniform key, before steps that
 * do not depend on it, makes the result exactly uniform. */
LTL_INLINE uint32_t ltl_owen_scramble(uint32_t digits, uint32_t key, uint32_t other_key)
{
    digits ^= digits * 0x3d20adeau;
    digits += key;
    digits *= other_key | 1;
    digits ^= digits * 0x05526c56u;
    return digits ^ digits * 0x53a22864u;
}

/* The scrambled digits as a fraction. */
LTL_INLINE float ltl_owen_fraction(uint32_t digits, uint32_t key, uint32_t other_key)
{
    return ltl_unit_float(ltl_reverse_bits(ltl_owen_scramble(digits, key, other_key)));
}

#endif
