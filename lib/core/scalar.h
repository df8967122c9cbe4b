/* Functions of one number, written so that a loop over them vectorises.
 *
 * A call to sinf or powf keeps a whole loop scalar. These are inline polynomials (Taylor series
 * after range reduction), good to a few units in the last place of a float.
 */
#ifndef LTL_CORE_SCALAR_H
#define LTL_CORE_SCALAR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Marks a function of per-sample code: a real call would stop vectorisation. On x86-64, clang
 * packs small structures into pairs of floats for a call, and cannot vectorise the pairs that
 * inlining leaves behind. The other calling convention has no such packing. */
#if defined(__clang__) && defined(__x86_64__)
#define LTL_INLINE static inline __attribute__((always_inline, ms_abi))
#else
#define LTL_INLINE static inline __attribute__((always_inline))
#endif

/* Precedes a loop of fixed length in per-sample code, for the same reason. */
#define LTL_UNROLL _Pragma("GCC unroll 32")

#define LTL_PI 3.14159265358979323846f
#define LTL_ALMOST_ONE 0x1.fffffep-1f

LTL_INLINE uint32_t ltl_bits_of(float x)
{
    union {
        float real;
        uint32_t bits;
    } word = {.real = x};
    return word.bits;
}

LTL_INLINE float ltl_float_of(uint32_t bits)
{
    union {
        uint32_t bits;
        float real;
    } word = {.bits = bits};
    return word.real;
}

/* Both return b if either argument is NaN, as the vector instructions do. */
LTL_INLINE float ltl_min(float a, float b)
{
    return a < b ? a : b;
}

LTL_INLINE float ltl_max(float a, float b)
{
    return a > b ? a : b;
}

LTL_INLINE float ltl_clamp(float x, float low, float high)
{
    return ltl_min(ltl_max(x, low), high);
}

LTL_INLINE float ltl_square(float x)
{
    return x * x;
}

LTL_INLINE float ltl_mix(float a, float b, float share_of_b)
{
    return a + (b - a) * share_of_b;
}

/* The square root of a number that rounding may have pushed below zero. */
LTL_INLINE float ltl_safe_sqrt(float x)
{
    return sqrtf(ltl_max(x, 0));
}

/* a / b, or 0 unless b is positive. */
LTL_INLINE float ltl_ratio(float a, float b)
{
    float quotient = a / b;
    return b > 0 ? quotient : 0;
}

/* The nearest integer to x, for |x| < 2^31. */
LTL_INLINE int ltl_round(float x)
{
    return (int)(x + copysignf(0.5f, x));
}

/* For normal, positive x. */
LTL_INLINE float ltl_log2(float x)
{
    /* x = 2^exponent m with m in [sqrt(1/2), sqrt(2)), and ln m = 2 atanh((m - 1) / (m + 1)). */
    int exponent = (int)(ltl_bits_of(x) - 0x3f3504f3u) >> 23;
    float m = ltl_float_of(ltl_bits_of(x) - ((uint32_t)exponent << 23));
    float s = (m - 1) / (m + 1), s2 = s * s;
    float series = 1 + s2 * (1.f / 3 + s2 * (1.f / 5 + s2 * (1.f / 7 + s2 * (1.f / 9))));
    return (float)exponent + 2.8853900818f * s * series;
}

/* Results below 2^-100 are 0, which keeps slow subnormal numbers out of later products. */
LTL_INLINE float ltl_exp2(float x)
{
    float bounded = ltl_clamp(x, -100, 127);
    int whole = ltl_round(bounded);
    float f = (bounded - (float)whole) * 0.6931471806f;
    float tail = 1.f / 24 + f * (1.f / 120 + f * (1.f / 720 + f * (1.f / 5040)));
    float series = 1 + f * (1 + f * (1.f / 2 + f * (1.f / 6 + f * tail)));
    float power = series * ltl_float_of((uint32_t)(whole + 127) << 23);
    return x < -100 ? 0 : power;
}

/* base^exponent, or 0 unless the base is positive. */
LTL_INLINE float ltl_pow(float base, float exponent)
{
    float power = ltl_exp2(exponent * ltl_log2(base));
    return base > 1e-37f ? power : 0;
}

typedef struct {
    float cos, sin;
} ltl_angle;

/* The cosine and sine of 2 pi turns. */
LTL_INLINE ltl_angle ltl_turn(float turns)
{
    int quadrant = ltl_round(4 * turns);
    float x = (turns - 0.25f * (float)quadrant) * (2 * LTL_PI), x2 = x * x;
    float s = x * (1 - x2 * (1.f / 6 - x2 * (1.f / 120 - x2 * (1.f / 5040 - x2 * (1.f / 362880)))));
    float c = 1 - x2 * (1.f / 2 - x2 * (1.f / 24 - x2 * (1.f / 720 - x2 * (1.f / 40320))));
    uint32_t negate_cos = ((uint32_t)(quadrant + 1) & 2) << 30;
    uint32_t negate_sin = ((uint32_t)quadrant & 2) << 30;
    return (ltl_angle){ltl_float_of(ltl_bits_of(quadrant & 1 ? s : c) ^ negate_cos),
                       ltl_float_of(ltl_bits_of(quadrant & 1 ? c : s) ^ negate_sin)};
}

/* The angle of the point (x, y), in radians from -pi to pi. */
LTL_INLINE float ltl_atan2(float y, float x)
{
    float small = ltl_min(fabsf(x), fabsf(y)), large = ltl_max(fabsf(x), fabsf(y));
    bool past_eighth = small > 0.41421356f * large;
    float t = ltl_ratio(past_eighth ? small - large : small, past_eighth ? small + large : large);
    float t2 = t * t;
    float tail = 1.f / 9 - t2 * (1.f / 11 - t2 * (1.f / 13 - t2 * (1.f / 15)));
    float angle = t * (1 - t2 * (1.f / 3 - t2 * (1.f / 5 - t2 * (1.f / 7 - t2 * tail))));
    angle += past_eighth ? LTL_PI / 4 : 0;
    angle = fabsf(y) > fabsf(x) ? LTL_PI / 2 - angle : angle;
    return copysignf(x < 0 ? LTL_PI - angle : angle, y);
}

#endif
