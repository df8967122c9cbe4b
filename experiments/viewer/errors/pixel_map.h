/* A metric's value at each pixel, shared between threads. */
#ifndef LTL_VIEWER_ERRORS_PIXEL_MAP_H
#define LTL_VIEWER_ERRORS_PIXEL_MAP_H

#include "measure/single_run.h"
#include "viewer/progressive/request.h"
#include "viewer/progressive/run_set.h"

typedef struct {
    GBytes *values; /* a float for each pixel; NULL if there is no map */
    double mean;
    int spp;
} pixel_map;

/* The first run's error, or the variance between all. */
pixel_map map_new(view_kind view, const run_set *runs, const ltl_gauge *gauge);

pixel_map map_shared(pixel_map map);
void map_clear(pixel_map *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pixel_map, map_clear)

#endif
