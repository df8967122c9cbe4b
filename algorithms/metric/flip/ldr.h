/* LDR-FLIP: the perceived difference between two images on a display. */
#ifndef METRIC_FLIP_LDR_H
#define METRIC_FLIP_LDR_H

#include "image/image.h"
#include "metric/filter.h"

enum { LTL_MOST_PIXELS_PER_DEGREE = 500 }; /* the filters then fit in LTL_LARGEST_RADIUS */

typedef struct {
    /* The eye's blur in each opponent channel. Blue-yellow is a blend of two Gaussians. */
    ltl_taps achromatic, red_green, blue_yellow[2];
    float wider_share; /* of blue_yellow[0] */

    ltl_taps smooth, edge, point; /* a Gaussian, and its first and second derivatives */
    float *planes;                /* working space; owned */
} ltl_ldr_flip;

/* For images of `pixels` pixels. The caller clears it in any case. */
bool ltl_ldr_flip_init(ltl_ldr_flip *self, double pixels_per_degree, size_t pixels, GError **error);
void ltl_ldr_flip_clear(ltl_ldr_flip *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ltl_ldr_flip, ltl_ldr_flip_clear)

/* Raises each pixel of `map` to its LDR-FLIP, if that is larger. Both are linear RGB in [0, 1]. */
void ltl_ldr_flip_compare(const ltl_ldr_flip *self, const ltl_image *image,
                          const ltl_image *reference, float *map);

#endif
