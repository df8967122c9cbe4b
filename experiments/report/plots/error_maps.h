/* What the page shows of an image: its error in false colour, and where to look closer. */
#ifndef LTL_REPORT_PLOTS_ERROR_MAPS_H
#define LTL_REPORT_PLOTS_ERROR_MAPS_H

#include "image/image.h"

/* Colours run from dark to light over this range of errors, on a log scale. */
typedef struct {
    double low, high;
} error_scale;

/* Widens a scale to a decade either side of these errors' mean, but not far above the
 * largest. It starts as {INFINITY, 0}. */
void scale_include(error_scale *scale, const float *errors, size_t count);

/* A scale that has seen no error becomes a usual one. */
static inline error_scale scale_or_usual(error_scale scale)
{
    return scale.high > 0 ? scale : (error_scale){1e-6, 1};
}

/* The sRGB bytes for a level from 0, the low end of a scale, to 1. */
void error_colour(uint8_t *pixel, float level);

/* A PNG. Pixels that are not finite are green. */
GBytes *error_map(const float *errors, int width, int height, error_scale scale, GError **error);

/* A PNG of the colours, from low to high. */
GBytes *error_legend(GError **error);

/* Adds up to two separate squares with much error in them. */
void choose_crops(const float *errors, int width, int height, GArray *crops);

#endif
