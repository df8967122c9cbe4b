/* Halton points: dimension d writes the sample's number in the d-th prime base, and mirrors its
 * digits about the point.
 *
 * Each digit is scrambled by a random map, digit -> (a digit + b) mod base, that depends on the
 * digits before it (Matousek 1998). That makes runs independent, and breaks the stripes that large
 * bases show. Past the last prime, the bases are used again with new scrambles.
 */
#include "render/sampler.h"
#include "sampler/owen.h"

/* Digits are worked out in floats, which vector units can divide. That is exact below 2^22. */
enum { DRAWS = 64, DIGITS = 8, INDEX_BITS = 22 };

struct halton {
    float bases[4 * DRAWS];
};

static bool prepare(void *self, const ltl_job *job, GError **error)
{
    struct halton *halton = self;
    for (int candidate = 2, count = 0; count < 4 * DRAWS; candidate++) {
        int divisor = 2;
        while (divisor * divisor <= candidate && candidate % divisor != 0)
            divisor++;
        if (divisor * divisor > candidate)
            halton->bases[count++] = (float)candidate;
    }
    return true;
}

LTL_INLINE float whole_part(float x)
{
    return (float)(int)x;
}

LTL_INLINE float radical_inverse(uint32_t index, float base, uint32_t key)
{
    float rest = (float)(int)index, inverse = 1 / base, place = 1, value = 0;
    LTL_UNROLL
    for (int i = 0; i < DIGITS; i++) {
        float quotient = whole_part((rest + 0.5f) * inverse), digit = rest - quotient * base;
        float a = 1 + whole_part(ltl_unit_float(key * 0x9e3779b1u) * (base - 1));
        float mapped = a * digit + whole_part(ltl_unit_float(key) * base);
        place *= inverse;
        value += place * (mapped - base * whole_part((mapped + 0.5f) * inverse));
        key = ltl_hash(key + (uint32_t)(int)digit + 1);
        rest = quotient;
    }
    /* Later digits are simply random. */
    value += place * ltl_unit_float(ltl_hash(key + (uint32_t)(int)rest));
    return ltl_min(value, LTL_ALMOST_ONE);
}

LTL_INLINE ltl_vec4 draw(const struct halton *halton, ltl_sample_id id)
{
    const float *bases = &halton->bases[4 * (size_t)(id.draw % DRAWS)];
    uint32_t index = id.sample % (1u << INDEX_BITS);
    ltl_bits4 keys = ltl_random_bits(id.stream, id.pixel, id.sample >> INDEX_BITS, id.draw);

    /* Base 2 needs more digits than the others, and has a faster way to them. */
    float binary = ltl_owen_fraction(index, keys.x, ltl_hash(keys.x));
    float x = radical_inverse(index, bases[0], keys.x);
    return (ltl_vec4){bases[0] == 2 ? binary : x, radical_inverse(index, bases[1], keys.y),
                      radical_inverse(index, bases[2], keys.z),
                      radical_inverse(index, bases[3], keys.w)};
}

LTL_VECTORISE_SAMPLER(draw);

const ltl_sampler ltl_sampler_halton = {
    .module = {.name = "halton",
               .summary = "Scrambled Halton points, a prime base for each dimension",
               .formula = "u = sum over i of scramble(digit i of the sample) / base^(i + 1)",
               .citation = "Halton 1960, On the efficiency of certain quasi-random sequences of "
                           "points in evaluating multi-dimensional integrals",
               .bias = LTL_UNBIASED,
               .size = sizeof(struct halton),
               .prepare = prepare},
    LTL_SAMPLER_FUNCTIONS,
};
