/* Do two methods converge to the same image?
 *
 * Single pixels are too skewed for a t-test, so each run is first reduced to the means of a few
 * tiles. Each channel of each tile, and of the whole image, then gets Welch's test over runs.
 * Half of the level goes to the whole image and half to the tiles, shared out evenly (Bonferroni).
 */
#ifndef LTL_MEASURE_BIAS_H
#define LTL_MEASURE_BIAS_H

#include "image/image.h"
#include "measure/hypothesis.h"

enum { LTL_BIAS_TILES_ACROSS = 8, LTL_BIAS_TILES = LTL_BIAS_TILES_ACROSS * LTL_BIAS_TILES_ACROSS };
#define LTL_BIAS_LEVEL 0.01
#define LTL_BIAS_POWER 0.9

typedef struct {
    ltl_region region;
    ltl_tally means[2][3]; /* by method and channel */
    int lit[2][3];         /* the runs whose mean was not 0 */
} ltl_bias_tile;

typedef struct {
    int columns, rows;
    ltl_bias_tile whole, tiles[LTL_BIAS_TILES];
} ltl_bias_sums;

void ltl_bias_start(ltl_bias_sums *sums, int width, int height);

/* One more independent run of method 0 or 1. */
void ltl_bias_add(ltl_bias_sums *sums, int method, const ltl_image *image);

/* Differences are relative to the first method's mean, or to the second's if that is 0. */
typedef struct {
    bool is_tested; /* not if both are black, or if either finds light in only a few runs */
    bool differs;
    double difference, error, p_value;
    double detectable; /* what would be found with probability LTL_BIAS_POWER */
} ltl_bias_finding;

ltl_bias_finding ltl_bias_test(const ltl_bias_sums *sums, const ltl_bias_tile *tile, int channel);

/* The channel with the lowest p-value. */
int ltl_bias_worst_channel(const ltl_bias_sums *sums, const ltl_bias_tile *tile);

#endif
