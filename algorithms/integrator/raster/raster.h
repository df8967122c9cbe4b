/* What the parts of `raster` share. Private. */
#ifndef LTL_RASTER_RASTER_H
#define LTL_RASTER_RASTER_H

#include "gpu/tables.h"
#include "render/integrator.h"
#include "render/shadows.h"
#include "shaders.h"

enum { LTL_RASTER_INPUTS = LTL_GPU_INPUTS + 10 };

typedef struct {
    ltl_rgb ambient;
    int light_samples, segments, show, show_lamp, streams;
    ltl_instance shadows, sampler, accelerator;

    ltl_job job;            /* the frame's, on a scene of triangles alone */
    ltl_scene *tessellated; /* that scene and its stage, where they are not the frame's own */
    ltl_stage *tessellated_stage;
    const ltl_stage *given_stage;
    ltl_lamps lamps;
    ltl_gpu_tables tables;
    ltl_gl_texture emissions;
    char *prelude; /* GLSL: what all shaders start with */
    char *shading; /* what those that need materials have next */
    ltl_canvas canvas;
    ltl_gl_texture picture;
    ltl_vec4 *pixels; /* room for a copy of it */

    /* What shaders know of the pass. */
    ltl_mat4 camera;
    ltl_vec2 seed;
    ltl_gl_input inputs[LTL_RASTER_INPUTS];
} ltl_raster;

extern const ltl_integrator ltl_integrator_raster;

/* From setup.c. */
bool ltl_raster_prepare(void *raster, const ltl_job *job, GError **error);
void ltl_raster_release(void *raster);

/* For rays among the triangles; built when first asked for. */
const ltl_stage *ltl_raster_stage(ltl_raster *self, GError **error);

/* From passes.c: the steps of one pass, in their order. Only the last two touch `picture`. */
void ltl_raster_draw_gbuffer(ltl_raster *self, int pass);
int ltl_raster_lamp_count(const ltl_raster *self);
bool ltl_raster_cast_shadows(ltl_raster *self, int pass, int lamp, GError **error);
void ltl_raster_draw_ambient(ltl_raster *self);
void ltl_raster_add_lamp(ltl_raster *self);

/* Shades every pixel of `picture` with that shader. */
void ltl_raster_shade(ltl_raster *self, const char *shader, const ltl_gl_input *inputs,
                      ltl_gl_blend blend);

/* Replaces the mask by 1, and `pixels` by the last lamp's light without shadows. */
void ltl_raster_read_unshadowed(ltl_raster *self);

/* From show.c. `show` is a position among these names. */
extern const char *const ltl_raster_show_names[];
enum { LTL_SHOW_PICTURE };
bool ltl_raster_check_show(const void *raster, GError **error);

/* Puts what `show` asks for in `pixels`, once the G-buffer is drawn. */
bool ltl_raster_show(ltl_raster *self, int pass, GError **error);

#endif
