/* Holds a shadow method against rays, pixel by pixel.
 *
 * Both get the same points and the same lamps, so only visibility differs. A pixel's error is the
 * light that it has too much, over all that the lamps would give it if nothing cast a shadow. With
 * one lamp, one pass and a hard mask, that is 1 if it is wrongly lit and -1 if wrongly shadowed.
 */
#ifndef LTL_RASTER_SURVEY_H
#define LTL_RASTER_SURVEY_H

#include "render/frame.h"

typedef struct {
    double wrongly_lit, wrongly_shadowed; /* the positive and negative errors, over all pixels */
    double overdraw; /* the fragments that the method draws in one pass, over all pixels */
    double bytes;    /* the most memory that it states */
    const char *renderer;
} ltl_shadow_errors;

/* Draws the first passes of a frame of `raster` again; its picture and its counts stay as they are.
 * `errors` is NULL, or gets each pixel's error. */
bool ltl_measure_shadows(ltl_frame *frame, int passes, ltl_shadow_errors *measured, float *errors,
                         GError **error);

#endif
