/* The shadows family: which pixels of `raster` see a lamp?
 *
 *     bool cast(S *self, ltl_canvas *canvas, GError **error);
 *
 * is called once for each lamp of each pass, when the canvas knows what every pixel shows. It fills
 * the canvas's mask with numbers from 0, in shadow, to 1. It can draw there with shaders, or work
 * on the processor from ltl_canvas_points to ltl_canvas_set_mask.
 *
 * A surface does not shadow itself: whether the lamp is on the side that the eye sees is a matter
 * for shading. The job that `prepare` gets has a scene of triangles alone.
 */
#ifndef LTL_RENDER_SHADOWS_H
#define LTL_RENDER_SHADOWS_H

#include "gl/gl.h"
#include "render/lamps.h"

/* A G-buffer texel: what a pixel shows. */
typedef struct {
    ltl_vec3 position;
    float triangle; /* its number, or -1 if there is none */
} ltl_seen;

/* The G-buffer, the current light, and the shadow mask to render into. */
typedef struct {
    const ltl_job *job;
    ltl_gl *gl;
    int width, height; /* of the job's region; rows run from its top */
    ltl_projection camera;
    ltl_lamp lamp;

    ltl_gl_texture points; /* of ltl_seen */
    ltl_gl_texture depth;  /* of the same points; its stencil is the module's to use */
    ltl_gl_texture mask;   /* of floats: the module's result */
    float *visibility;     /* room for a mask on the processor */

    /* The module adds the rays that it traces, and states the memory that it holds. */
    uint64_t rays;
    size_t bytes;

    /* The rest is for the functions below. */
    const char *prelude;
    const ltl_gl_input *inputs;
    ltl_seen *seen;
    bool is_seen_read, counts_fragments;
    uint64_t fragments;
} ltl_canvas;

static inline size_t ltl_canvas_pixels(const ltl_canvas *canvas)
{
    return (size_t)canvas->width * (size_t)canvas->height;
}

/* Draws, with the scene, camera and lamp declared ahead of the call's first three sources, as in
 * algorithms/integrator/raster/scene.glsl. */
void ltl_canvas_draw(ltl_canvas *canvas, ltl_gl_call call);

/* A copy of `points` on the processor. */
const ltl_seen *ltl_canvas_points(ltl_canvas *canvas);

/* The true mask, by a ray from each pixel that the lamp shines towards. Returns how many rays. */
uint64_t ltl_canvas_trace(ltl_canvas *canvas, const ltl_stage *stage, float *visibility);

/* Copies `visibility` into the mask. */
void ltl_canvas_set_mask(ltl_canvas *canvas);

typedef struct {
    ltl_module module;
    bool (*cast)(void *self, ltl_canvas *canvas, GError **error);
    bool traces_rays;   /* if not, its job has no stage */
    bool needs_solids;  /* it cannot see through cut-outs, so scenes with them are refused */
    const char *limits; /* optional: where it goes wrong, in a sentence for reports */

    /* Optional: a debug view of its own buffers for the last lamp, of any size, and the value of
     * raster's `show` that asks for it. */
    const char *workings_name;
    ltl_image *(*workings)(void *self, ltl_canvas *canvas, GError **error);
} ltl_shadows;

#define LTL_SHADOWS_FUNCTIONS(cast_) .module.family = LTL_SHADOWS, .cast = (cast_)

#endif
