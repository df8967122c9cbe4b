/* The picture that light paths make. Any thread may add to any pixel, in any order. */
#ifndef LTL_INTEGRATOR_BDPT_SPLATS_H
#define LTL_INTEGRATOR_BDPT_SPLATS_H

#include "render/frame.h"

typedef struct {
    const ltl_camera *camera;
    ltl_region region;
    ltl_exact_sum *sums; /* red, green and blue for each pixel; release with free() */
} ltl_splats;

bool ltl_splats_init(ltl_splats *splats, const ltl_job *job, GError **error);

/* Whether the filter of any pixel reaches this place in the picture. */
bool ltl_splats_reach(const ltl_splats *splats, ltl_vec2 place);

/* Adds the colour to those pixels, each by its filter. Of a very wide filter, `u` picks some. False
 * if the colour is faulty. */
bool ltl_splats_add(const ltl_splats *splats, ltl_vec2 place, ltl_rgb colour, ltl_vec2 u);

/* The mean of the frame's own sums and these. */
void ltl_splats_resolve(const ltl_splats *splats, const ltl_frame *frame, ltl_image *image);

#endif
