/* PITFALL: the shader one-liner frac(sin(seed / 100 x dot(pixel, (12.9898, 78.233))) x 43758.5453)
 * as a generator, with a seed that starts at random in each pass and counts up.
 *
 * At pixel (0, 0) the sine's argument is 0 whatever the seed, so every number is 0. Elsewhere a
 * float leaves the product only a few bits of fraction, and pairs of numbers are not independent.
 */
#include "render/sampler.h"

struct sine_hash {
    int width;
};

static bool prepare(void *self, const ltl_job *job, GError **error)
{
    ((struct sine_hash *)self)->width = job->scene->camera.width;
    return true;
}

LTL_INLINE float hash(float seed, float place)
{
    float product = ltl_turn(seed / 100 * place / (2 * LTL_PI)).sin * 43758.5453f;
    float fraction = product - (float)(int)product;
    return ltl_min(fraction < 0 ? fraction + 1 : fraction, LTL_ALMOST_ONE);
}

LTL_INLINE ltl_vec4 draw(const struct sine_hash *self, ltl_sample_id id)
{
    int y = (int)((double)(int)id.pixel / self->width), x = (int)id.pixel - y * self->width;
    float place = 12.9898f * (float)x + 78.233f * (float)y;
    float seed = ltl_unit_float(ltl_random_bits(id.stream, 0, id.sample, 0).x) +
                 (float)(4 * (int)(id.draw % 4096));
    return (ltl_vec4){hash(seed, place), hash(seed + 1, place), hash(seed + 2, place),
                      hash(seed + 3, place)};
}

LTL_VECTORISE_SAMPLER(draw);

const ltl_sampler ltl_sampler_sine_hash = {
    .module = {.name = "sine-hash",
               .summary = "The fractional part of a large multiple of a sine",
               .formula = "u = frac(sin(seed / 100 x dot(pixel, (12.9898, 78.233))) x 43758.5453)",
               .bias = LTL_PITFALL,
               .size = sizeof(struct sine_hash),
               .prepare = prepare},
    LTL_SAMPLER_FUNCTIONS,
};
