/* Where passes meet threads and ranks. */
#include "render/passes.h"

#include <omp.h>

#include "render/team.h"

/* A batch is a square of pixels, whose eye rays are coherent. */
enum { BLOCK = 16 };
G_STATIC_ASSERT(BLOCK *BLOCK <= LTL_BATCH);

static int blocks_over(int start, int length, int stride)
{
    return ((start + length - 1) / stride - start / stride) / BLOCK + 1;
}

/* `left` and `top` are of the block's first pixel. */
static void sweep_block(ltl_frame *frame, const ltl_sweep *sweep, int left, int top)
{
    const ltl_job *job = &frame->job;
    ltl_region all = sweep->region;
    int width = job->scene->camera.width, count = 0;
    ltl_sample_ids ids = {0};
    void *records[BLOCK * BLOCK];
    for (int k = 0; k < BLOCK * BLOCK; k++) {
        int x = left + k % BLOCK * sweep->stride, y = top + k / BLOCK * sweep->stride;
        if (x < all.x || x >= all.x + all.width || y < all.y || y >= all.y + all.height ||
            !ltl_team_owns(job->team, width, x, y))
            continue;
        size_t index = (size_t)(y - all.y) * (size_t)all.width + (size_t)(x - all.x);
        records[count] = (char *)sweep->records + index * sweep->record_size;
        ids.pixel[count] = (uint32_t)(y * width + x);
        ids.sample[count++] = (uint32_t)frame->passes;
    }
    if (count == 0 || ltl_job_is_interrupted(job))
        return;
    ltl_worker *worker = &frame->workers[omp_get_thread_num()];
    uint64_t rays_before = worker->rays;
    sweep->run(job, worker, sweep->context, &ids, count, records);
    __atomic_fetch_add(&frame->own_rays, worker->rays - rays_before, __ATOMIC_RELAXED);
}

void ltl_frame_sweep(ltl_frame *frame, const ltl_sweep *sweep)
{
    ltl_region all = sweep->region;
    int stride = sweep->stride, phases = stride * stride;
    int columns = blocks_over(all.x, all.width, stride);
    int blocks = columns * blocks_over(all.y, all.height, stride);
#pragma omp parallel for schedule(dynamic) num_threads(frame->job.threads)
    for (int k = 0; k < blocks * phases; k++) {
        int phase = k % phases, column = k / phases % columns, row = k / phases / columns;
        sweep_block(frame, sweep, (all.x / stride + column * BLOCK) * stride + phase % stride,
                    (all.y / stride + row * BLOCK) * stride + phase / stride);
    }
    if (!sweep->is_private)
        ltl_team_share(frame->job.team, frame->job.scene->camera.width, all, sweep->records,
                       sweep->record_size);
}

bool ltl_frame_run_tasks(ltl_frame *frame, int count, ltl_frame_task *task, GError **error)
{
    g_autofree GError **problems = g_new0(GError *, (gsize)count);
#pragma omp parallel for schedule(dynamic) num_threads(frame->job.threads) if (count > 1)
    for (int i = 0; i < count; i++)
        task(frame, i, &frame->workers[omp_get_thread_num()].rays, &problems[i]);
    bool is_done = true;
    for (int i = 0; i < count; i++)
        if (problems[i]) {
            g_propagate_error(is_done ? error : NULL, problems[i]);
            is_done = false;
        }
    return is_done;
}
