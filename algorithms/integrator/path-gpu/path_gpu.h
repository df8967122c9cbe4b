/* What the parts of `path-gpu` share. Private. */
#ifndef LTL_INTEGRATOR_PATH_GPU_PATH_GPU_H
#define LTL_INTEGRATOR_PATH_GPU_PATH_GPU_H

#include "gpu/tables.h"
#include "integrator/rules.h"

enum {
    LTL_GROUP_SIZE = 64, /* invocations */
    LTL_COMPUTE_INPUTS = LTL_GPU_INPUTS + 32,
};

/* An invocation's effort, in turns of loops. It starts no path after the first of these, and no
 * step after the second. llvmpipe allows 65,535 for all 8 or 16 of a vector together. */
enum { LTL_LAST_START = 2048, LTL_MOST_EFFORT = 3072, LTL_STEP_EFFORT = 8 };

/* What the kernels know of the work in hand. batch.glsl and megakernel.glsl say what each is. */
typedef struct {
    uint32_t region[3], span[2], passes[2], resuming;
} ltl_gpu_batch;

typedef struct {
    ltl_rules rules; /* first, so that path-simple's loop can replay a sample */

    ltl_gl *gl;
    ltl_gpu_tables tables;
    ltl_gl_texture nodes, traits, lights, quantiles, sky_rows, sky_columns, sky_solid_angles;
    char *tracer_source, *accumulator_source;
    ltl_gl_program *tracer, *accumulator;

    /* The inputs point at these, and into the scene. */
    ltl_gpu_batch batch;
    uint32_t stream_key[4], picture_size[2], light_count, two;
    ltl_vec4 camera_screen;
    ltl_vec3 camera_optics;
    ltl_vec2 camera_depths;
    ltl_vec2 root;
    float sky_light;
    ltl_gl_input inputs[LTL_COMPUTE_INPUTS];

    uint32_t started; /* invocations of the tracer */

    /* For the benchmark. */
    int dispatches;
    double longest_dispatch; /* seconds */
} ltl_path_gpu;

/* From kernels.c. The first refuses the modules that they lack. */
bool ltl_path_gpu_validate(const void *path_gpu, GError **error);
bool ltl_path_gpu_compile(ltl_path_gpu *self, const ltl_job *job, GError **error);

/* From upload.c. */
bool ltl_path_gpu_prepare(void *path_gpu, const ltl_job *job, GError **error);
void ltl_path_gpu_release(void *path_gpu);

/* From batches.c. */
bool ltl_path_gpu_run_passes(ltl_frame *frame, int count, GError **error);

/* Runs both kernels on nothing, since drivers leave some compiling until the first use. */
bool ltl_path_gpu_warm_up(ltl_path_gpu *self, GError **error);

/* How many invocations the next dispatch may have, after one of `width` took this long. It
 * `was_full` if it had work for all of them throughout. */
int ltl_next_width(int width, double seconds, bool was_full);

#endif
