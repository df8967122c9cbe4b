/* A G-buffer holds what the middle of each pixel sees. Reprojection finds where that was in the
 * frame before. */
#ifndef LTL_RENDER_REPROJECTION_H
#define LTL_RENDER_REPROJECTION_H

#include "render/stage.h"
#include "scene/animation/motion.h"

typedef struct {
    bool is_sky;
    int body;
    ltl_vec3 position, normal; /* towards the viewer; of the sky, the direction and nothing */
    float width;               /* of the pixel there */
} ltl_gbuffer_texel;

typedef struct {
    int frame;
    ltl_camera camera;
    ltl_region region;
    ltl_gbuffer_texel points[]; /* by pixel of the region */
} ltl_gbuffer;

/* The job needs a stage, and its scene the pose of that frame. Release it with free(). */
ltl_gbuffer *ltl_gbuffer_new(const ltl_job *job, const ltl_motion *motion, int frame,
                             GError **error);

/* For each pixel of `now`, the one of `before` that showed the same point of the same surface, or
 * -1 if none did. What is seen in a mirror or through glass counts as part of that surface. */
void ltl_reproject(const ltl_gbuffer *now, const ltl_gbuffer *before, const ltl_motion *motion,
                   int *earlier);

#endif
