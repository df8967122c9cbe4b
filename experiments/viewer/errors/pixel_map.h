/* A metric's value at each pixel. Its weights are the reference's, as in `converge`; weights taken
 * from the runs themselves would hide the very pixels that are too bright. */
#ifndef VIEWER_ERRORS_PIXEL_MAP_H
#define VIEWER_ERRORS_PIXEL_MAP_H

#include "measure/reference.h"
#include "viewer/progressive/run_set.h"

typedef struct {
    GBytes *values; /* a float for each pixel; NULL if there is no map */
    double mean;
    int spp;
} pixel_map;

/* Of the first run, with the reference's noise in it. */
pixel_map map_of_error(const run_set *runs, const ltl_gauge *gauge);

/* Of one run, from the spread of all. */
pixel_map map_of_variance(const run_set *runs, const ltl_gauge *gauge);

pixel_map map_shared(pixel_map map);
void map_clear(pixel_map *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pixel_map, map_clear)

#endif
