/* Arbitrary output variables: what a frame knows of each pixel besides its colour.
 *
 * Albedo, normal, depth and emission guide denoisers. They are means over the eye rays of the first
 * 64 passes, which are traced again for them, so every integrator has them.
 */
#ifndef LTL_RENDER_AOV_H
#define LTL_RENDER_AOV_H

#include "image/image.h"

/* Where a value is one number, all three channels hold it. A ray that finds no surface adds zeros.
 */
typedef enum {
    LTL_AOV_ALBEDO, /* of the first rough surface, times what mirrors and glass before it let by */
    LTL_AOV_NORMAL, /* its shading normal, in world coordinates, on the ray's side */
    LTL_AOV_DEPTH,  /* the distance to the first surface of any kind, of the rays that hit one */
    LTL_AOV_VARIANCE, /* of the pixel's mean, from the spread of its samples; 0 until it has two */
    LTL_AOV_SAMPLES,  /* how many it has */
    LTL_AOV_EMISSION, /* the lamps and sky that are seen on the way to the first rough surface */
    LTL_AOV_COUNT
} ltl_aov;

enum { LTL_ALL_AOVS = (1 << LTL_AOV_COUNT) - 1 };

/* Ends with NULL. */
extern const char *const ltl_aov_names[];

/* A picture, for a module to read. */
typedef struct {
    int width, height;
    int passes;
    bool has_variance; /* not after one pass, nor from a method that renders in one piece */
    ltl_image *colour;
    ltl_image *images[LTL_AOV_COUNT];
} ltl_aovs;

static inline ltl_rgb ltl_aov_at(const ltl_aovs *aovs, ltl_aov aov, int x, int y)
{
    return ltl_image_colour(aovs->images[aov], x, y);
}

#endif
