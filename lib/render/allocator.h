/* The allocator family, for adaptive sampling: which pixels get the next samples?
 *
 *     void weigh(const void *self, const ltl_aovs *picture, float *weights);
 *
 * It is called after 2, 4, 8, ... passes, with the colour, variance and samples so far; it may
 * read no other AOV. It gives each pixel, row by row, a weight of 0 or more, in any unit. The
 * samples of the passes up to the next call then go to the pixels that are short of their share of
 * all samples. If all weights are 0, the shares are equal.
 *
 * Every pass still takes as many samples as there are pixels, so spp is the true mean.
 */
#ifndef LTL_RENDER_ALLOCATOR_H
#define LTL_RENDER_ALLOCATOR_H

#include "render/aov.h"
#include "render/job.h"

typedef struct {
    ltl_module module;
    void (*weigh)(const void *self, const ltl_aovs *picture, float *weights);
} ltl_allocator;

#define LTL_ALLOCATOR_FUNCTIONS(weigh_) .module.family = LTL_ALLOCATOR, .weigh = (weigh_)

#endif
