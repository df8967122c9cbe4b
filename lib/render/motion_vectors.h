/* Motion vectors: where the point in the middle of each pixel was in the last frame of a sequence.
 * They follow the camera and moving objects. What is seen in a mirror or through glass counts as
 * part of that surface. */
#ifndef LTL_RENDER_MOTION_VECTORS_H
#define LTL_RENDER_MOTION_VECTORS_H

#include "render/job.h"

/* Pixels are counted along the rows of the job's region. */
typedef struct {
    ltl_vec2 offset; /* from here to there, in pixels to the right and down; zero if unknown */
    int nearest;     /* the pixel that showed the point, or -1 if it was hidden or out of view */

    /* For bilinear interpolation among the four pixels round it, without those that showed another
     * surface. The weights add up to 1, or are all 0. */
    int pixels[4];
    float weights[4];
} ltl_motion_vector;

/* For `prepare`. One for each pixel, which the film owns; or NULL. In a still picture, and in the
 * first frame, no pixel has a past. */
const ltl_motion_vector *ltl_motion_vectors(const ltl_job *job, GError **error);

#endif
