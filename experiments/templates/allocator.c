/* An allocator, for adaptive sampling: which pixels get the next samples?
 *
 *     ltlab check NAME.c
 *     ltlab converge cornell-spheres path:adaptive={off,variance,NAME} --plugin NAME.c
 */
#include "render/allocator.h"

/* A pixel's share of all samples is its weight over the sum of the weights. The standard deviation
 * of one sample would make mse least. The constant lets no pixel go without, however calm it looks.
 */
static void weigh(const void *self, const ltl_aovs *picture, float *weights)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            float samples = ltl_aov_at(picture, LTL_AOV_SAMPLES, x, y).x;
            float variance = samples * ltl_mean(ltl_aov_at(picture, LTL_AOV_VARIANCE, x, y));
            weights[y * picture->width + x] = sqrtf(variance) + 0.1f;
        }
}

static const ltl_allocator descriptor = {
    .module = {.name = "NAME", .summary = "Samples by standard deviation", .bias = LTL_CONSISTENT},
    LTL_ALLOCATOR_FUNCTIONS(weigh),
};

LTL_PLUGIN(descriptor);
