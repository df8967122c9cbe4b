/* Adaptive sampling by each pixel's estimated variance.
 *
 * With n_i samples of variance s_i^2 in a pixel of value L_i, relmse is the sum of
 * s_i^2 / (n_i (L_i^2 + 0.01)). For a fixed total it is least under Neyman's allocation,
 *
 *     n_i in proportion to  s_i / sqrt(L_i^2 + 0.01)
 *
 * But s_i is estimated from samples that stay in the picture. A pixel that has not yet met a rare,
 * bright path looks both calm and dark, gets few further samples, and stays dark: a bias (Kirk and
 * Arvo 1991). Pooling the estimate with the neighbours' shrinks it, and a floor makes it vanish in
 * the limit.
 */
#include "render/allocator.h"

#include <stdlib.h>

#define RELMSE_OFFSET 0.01

struct variance {
    int radius;
    float floor;
};

/* Of one sample, averaged over the channels, and pooled over the window by a tent filter. */
static double relative_variance(const ltl_aovs *picture, int x, int y, int radius)
{
    double sum = 0, total_weight = 0;
    for (int row = MAX(y - radius, 0); row <= MIN(y + radius, picture->height - 1); row++)
        for (int column = MAX(x - radius, 0); column <= MIN(x + radius, picture->width - 1);
             column++) {
            double weight = (radius + 1 - abs(row - y)) * (radius + 1 - abs(column - x));
            double samples = ltl_aov_at(picture, LTL_AOV_SAMPLES, column, row).x;
            const float *colour = ltl_image_pixel(picture->colour, column, row);
            const float *variance = ltl_image_pixel(picture->images[LTL_AOV_VARIANCE], column, row);
            for (int c = 0; c < 3; c++)
                sum += weight * samples * (double)variance[c] /
                       ((double)colour[c] * (double)colour[c] + RELMSE_OFFSET);
            total_weight += 3 * weight;
        }
    return sum / total_weight;
}

static void weigh(const void *untyped, const ltl_aovs *picture, float *weights)
{
    const struct variance *self = untyped;
    int pixels = picture->width * picture->height;
    double mean = 0;
    for (int i = 0; i < pixels; i++) {
        weights[i] = (float)sqrt(
            relative_variance(picture, i % picture->width, i / picture->width, self->radius));
        mean += (double)weights[i] / pixels;
    }
    for (int i = 0; i < pixels; i++)
        weights[i] = ltl_mix(weights[i], (float)mean, self->floor);
}

static const ltl_parameter parameters[] = {
    {"radius", LTL_INT, offsetof(struct variance, radius), "2", 0, 16,
     .meaning = "Pool the variance over pixels this far away; 0 trusts each pixel's own"},
    {"floor", LTL_FLOAT, offsetof(struct variance, floor), "0.2", 0.001, 1,
     .meaning = "The share of all samples that is spread evenly"},
    {0},
};

const ltl_allocator ltl_allocator_variance = {
    .module = {.name = "variance",
               .summary = "More samples where their relative variance is high",
               .formula = "n in proportion to s / sqrt(L^2 + 0.01)",
               .citation = "Kirk and Arvo 1991, Unbiased sampling techniques for image synthesis",
               .bias = LTL_CONSISTENT,
               .parameters = parameters,
               .size = sizeof(struct variance)},
    LTL_ALLOCATOR_FUNCTIONS(weigh),
};
