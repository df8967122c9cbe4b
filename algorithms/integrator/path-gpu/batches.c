/* Hands passes to the device, in dispatches that are long enough to keep it busy and too short for
 * a watchdog.
 *
 * A batch is up to four million samples. The tracer is dispatched until it has left all their
 * values in a buffer, and the accumulator then sums those by pixel. The host reads only a few
 * counts after each dispatch, and the sums at the end. That read waits for the device, so a frame's
 * clock sees all of the work.
 */
#include "integrator/path-gpu/path_gpu.h"

#include <omp.h>

enum {
    MOST_SAMPLES = 1 << 22, /* in a batch */
    MOST_PIXELS = 1 << 20,
    MOST_PASSES = 1 << 14, /* the accumulator's loop has a turn for each */
};

/* Invocations in a dispatch. Each makes a bounded effort, so their number bounds its time. */
enum { LEAST_WIDTH = 1 << 10, MOST_WIDTH = 1 << 18 };

#define DISPATCH_SECONDS 0.05

/* The context's buffers. The last two hold the paths that one dispatch leaves to the next. */
enum { SAMPLES, SUMS, PROGRESS, EARLIER, LATER };
G_STATIC_ASSERT((int)LATER < (int)LTL_GL_BUFFERS);

enum { PATH_BYTES = 112 }; /* of walk.glsl's structure */

/* What the tracer reports. */
typedef struct {
    uint32_t taken;       /* items; it counts on past the batch's end */
    uint32_t left;        /* paths, for the next dispatch */
    uint32_t traced;      /* rays, in this dispatch */
    uint32_t faults;      /* in the batch */
    uint32_t first_fault; /* its pixel in the span x the batch's passes + its pass */
    uint32_t ended;       /* invocations that ran in full, since the frame began; it wraps round */
} progress;

int ltl_next_width(int width, double seconds, bool was_full)
{
    double factor = fmin(DISPATCH_SECONDS / seconds, was_full ? 8 : 1);
    return (int)fmax(fmin(width * factor, MOST_WIDTH), LEAST_WIDTH);
}

static int groups_for(uint32_t invocations)
{
    return (int)MAX((invocations + LTL_GROUP_SIZE - 1) / LTL_GROUP_SIZE, 1);
}

static uint32_t samples_in(const ltl_gpu_batch *batch)
{
    return batch->span[1] * batch->passes[1];
}

static void dispatch_tracer(ltl_path_gpu *self, progress *state)
{
    ltl_gl *gl = self->gl;
    ltl_gl_buffer *buffers = ltl_gl_buffers(gl);
    ltl_gl_program *tracer = self->tracer;
    int width = tracer->width ? tracer->width : LEAST_WIDTH;
    uint32_t total = samples_in(&self->batch), untaken = total - MIN(state->taken, total);
    int groups = groups_for(MAX(MIN(untaken + state->left, (uint32_t)width), state->left));

    ltl_gl_buffer emptied = buffers[EARLIER];
    buffers[EARLIER] = buffers[LATER];
    buffers[LATER] = emptied;
    ltl_gl_buffer_reserve(gl, &buffers[EARLIER], PATH_BYTES);
    ltl_gl_buffer_reserve(gl, &buffers[LATER], (size_t)groups * LTL_GROUP_SIZE * PATH_BYTES);
    self->batch.resuming = state->left;
    state->left = state->traced = 0;
    state->ended = self->started;
    self->started += (uint32_t)groups * LTL_GROUP_SIZE;

    double start = omp_get_wtime();
    ltl_gl_buffer_write(gl, &buffers[PROGRESS], state, sizeof *state);
    const ltl_gl_buffer *bound[] = {&buffers[SAMPLES], &buffers[PROGRESS], &buffers[EARLIER],
                                    &buffers[LATER], NULL};
    ltl_gl_dispatch(gl, tracer, self->inputs, bound, groups);
    ltl_gl_buffer_read(gl, &buffers[PROGRESS], state, sizeof *state);
    double seconds = omp_get_wtime() - start;
    if (total == 0)
        return;
    tracer->width = ltl_next_width(width, seconds, state->taken < total);
    self->longest_dispatch = fmax(self->longest_dispatch, seconds);
    self->dispatches++;
}

/* Adds it to the sums on the device. */
static bool run_batch(ltl_path_gpu *self, ltl_worker *worker, progress *state, GError **error)
{
    uint32_t total = samples_in(&self->batch);
    ltl_gl_buffer *buffers = ltl_gl_buffers(self->gl);
    *state = (progress){.first_fault = UINT32_MAX};
    ltl_gl_buffer_reserve(self->gl, &buffers[SAMPLES], MAX(total, 1) * sizeof(ltl_vec4));
    do {
        dispatch_tracer(self, state);
        if (!ltl_gl_check(self->gl, error))
            return false;
        if (state->ended != self->started)
            return ltl_fail(
                error,
                "%s cut a shader short. That happens if the device is reset, or if single rays "
                "meet the boxes of thousands of primitives; path has no such limit",
                ltl_gl_renderer(self->gl));
        worker->rays += state->traced;
    } while (state->taken < total || state->left > 0);
    ltl_gl_dispatch(self->gl, self->accumulator, self->inputs,
                    (const ltl_gl_buffer *[]){&buffers[SAMPLES], &buffers[SUMS], NULL},
                    groups_for(self->batch.span[1]));
    return true;
}

static ltl_faults faults_of(const ltl_job *job, const ltl_gpu_batch *batch, progress state)
{
    int pixel = (int)(batch->span[0] + state.first_fault / batch->passes[1]);
    return (ltl_faults){state.faults,
                        job->region.x + pixel % job->region.width,
                        job->region.y + pixel / job->region.width,
                        (int)(batch->passes[0] + state.first_fault % batch->passes[1]),
                        job->stream,
                        job->spp};
}

/* The frame keeps the sums between calls, as it does for any integrator. */
static bool run_span(ltl_frame *frame, uint32_t count, GError **error)
{
    ltl_path_gpu *self = frame->job.integrator.self;
    ltl_gpu_batch *batch = &self->batch;
    ltl_gl_buffer *buffers = ltl_gl_buffers(self->gl);
    double *sums = frame->sums + 3 * (size_t)batch->span[0];
    size_t bytes = 3 * sizeof *sums * batch->span[1];
    ltl_gl_buffer_reserve(self->gl, &buffers[SUMS], bytes);
    ltl_gl_buffer_write(self->gl, &buffers[SUMS], sums, bytes);
    for (uint32_t done = 0; done < count; done += batch->passes[1]) {
        batch->passes[0] = (uint32_t)frame->passes + done;
        batch->passes[1] = MIN(count - done, MIN(MOST_SAMPLES / batch->span[1], MOST_PASSES));
        progress state;
        if (!run_batch(self, &frame->workers[0], &state, error))
            return false;
        if (state.faults)
            ltl_faults_add(&frame->workers[0].faults, faults_of(&frame->job, batch, state));
    }
    ltl_gl_buffer_read(self->gl, &buffers[SUMS], sums, bytes);
    return ltl_gl_check(self->gl, error);
}

bool ltl_path_gpu_run_passes(ltl_frame *frame, int count, GError **error)
{
    ltl_path_gpu *self = frame->job.integrator.self;
    ltl_region region = frame->job.region;
    uint32_t pixels = (uint32_t)(region.width * region.height);
    for (uint32_t first = 0; first < pixels; first += MOST_PIXELS) {
        self->batch = (ltl_gpu_batch){
            .region = {(uint32_t)region.x, (uint32_t)region.y, (uint32_t)region.width},
            .span = {first, MIN(pixels - first, MOST_PIXELS)}};
        if (!run_span(frame, (uint32_t)count, error))
            return false;
    }
    return true;
}

bool ltl_path_gpu_warm_up(ltl_path_gpu *self, GError **error)
{
    ltl_gl_buffer *buffers = ltl_gl_buffers(self->gl);
    progress state;
    ltl_gl_buffer_reserve(self->gl, &buffers[PROGRESS], sizeof state);
    ltl_gl_buffer_reserve(self->gl, &buffers[SUMS], sizeof(double));
    return run_batch(self, &(ltl_worker){0}, &state, error) && ltl_gl_check(self->gl, error);
}
