/* Differential checking: stop adding photons once the estimate moves steadily one way.
 *
 * Just outside a caustic the density keeps rising as the search grows into it, and just inside it
 * keeps falling. Stopping early there gives more noise, but keeps the edge.
 *
 * Noise alone often moves an estimate the same way a few times, so "steadily" needs a measure.
 * Under even light, the logarithms of the densities of the nearest m and the nearest n photons
 * differ with a variance near 1 / m - 1 / n. A run of steps in one direction counts once it has
 * moved further than noise would.
 *
 * The photons that showed the movement stay in. The test reads only ratios of distances within the
 * radius, and under even light those say nothing of the radius itself, so the box keeps its mean.
 * To go back a step would look sharper, but would favour chance clusters and brighten everything.
 * The other kernels weigh those same ratios, and do come out a few percent too bright.
 */
#include "photons/density_estimate.h"

enum { FEWEST = 4 };

#define STANDARD_ERRORS 2.5f

/* For the nearest n. The half makes its mean under even light nearly the same for every n. */
static float log_density(const ltl_neighbour *sorted, int n)
{
    return logf(((float)n - 0.5f) / sorted[n - 1].distance2);
}

int ltl_differential_count(const ltl_neighbour *sorted, int count)
{
    int run_start = FEWEST;
    bool was_rising = false;
    for (int n = FEWEST, next; n < count; n = next) {
        next = MIN(n + n / 2, count);
        bool is_rising = log_density(sorted, next) > log_density(sorted, n);
        if (is_rising != was_rising)
            run_start = n;
        was_rising = is_rising;
        float moved = log_density(sorted, next) - log_density(sorted, run_start);
        if (fabsf(moved) > STANDARD_ERRORS * sqrtf(1 / (float)run_start - 1 / (float)next))
            return next;
    }
    return count;
}
