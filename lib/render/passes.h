/* Passes in stages, for methods whose pixels depend on each other or on the past.
 *
 * A pass first fills a G-buffer, with one eye ray for each pixel. Each stage then runs for the
 * whole picture before the next begins. It writes its own pixel's record, and may read any pixel's
 * record as the stage before left it. A pixel's sample is the sum of what its stages return.
 *
 * So nothing depends on the order of pixels, and threads and ranks need no thought. Records travel
 * between ranks and into files, and may hold no pointers; an ltl_stop has one.
 */
#ifndef LTL_RENDER_PASSES_H
#define LTL_RENDER_PASSES_H

#include "render/frame.h"
#include "render/motion_vectors.h"
#include "render/walk.h"

/* A pixel of the G-buffer: what this pass's eye ray hit. */
typedef struct {
    bool is_surface; /* if not, there is no stop */
    ltl_ray ray;
    ltl_hit hit;
    ltl_rgb emitted;
    ltl_stop stop;
} ltl_first_hit;

typedef struct {
    int x, y; /* in the camera's whole picture */
    const ltl_first_hit *seen;
    const void *record; /* as the stage before left it; zeros in the first */
    const struct ltl_pass_layer *layer;
} ltl_pixel;

/* `record` is the pixel's new one, and starts as a copy of the old. The walk's draws go on from
 * stage to stage. */
typedef ltl_rgb ltl_pass_stage(const void *self, ltl_walk *walk, ltl_pixel pixel, void *record);

/* The pixel so far to the right and down. False if that is outside the job's region. */
bool ltl_pixel_neighbour(ltl_pixel pixel, int dx, int dy, ltl_pixel *neighbour);

/* The pixel that showed the same point in the last pass, with its G-buffer and its final record.
 * The first pass of a frame looks into the last frame of its sequence, by the motion vector. False
 * if there is no such pixel. Only for an integrator that `is_temporal`. */
bool ltl_pixel_previous(ltl_pixel pixel, ltl_pixel *previous);

/* The `run_passes` of LTL_STAGE_FUNCTIONS. */
bool ltl_run_stages(ltl_frame *frame, int count, GError **error);

/* The rest is what stages are built on, for `before_pass` in a method that works in batches. */

/* One stage over a rectangle of the camera's picture, which may reach beyond the job's region. */
typedef struct ltl_sweep {
    ltl_region region;
    int stride;    /* a batch's pixels are this far apart, across and down; 1 or more */
    void *records; /* one for each pixel of that rectangle */
    size_t record_size;
    bool is_private; /* then only a record's own pixel will read it, and ranks do not exchange them
                      */
    void *context;

    /* Sets *records[i] for each of `count` samples, at most LTL_BATCH. */
    void (*run)(const ltl_job *job, ltl_worker *worker, void *context, const ltl_sample_ids *ids,
                int count, void *const *records);
} ltl_sweep;

/* Returns when every record is set, for the pass frame->passes. */
void ltl_frame_sweep(ltl_frame *frame, const ltl_sweep *sweep);

/* Work that belongs to no pixel, such as a set of light paths. It adds its rays to `rays`. */
typedef bool ltl_frame_task(const ltl_frame *frame, int index, uint64_t *rays, GError **error);

/* Runs tasks 0 to count - 1 on the frame's threads. Every rank runs all. The error is that of the
 * first to fail, by number. */
bool ltl_frame_run_tasks(ltl_frame *frame, int count, ltl_frame_task *task, GError **error);

#endif
