/* Interleaved sampling (Keller and Heidrich 2001): each pixel of a small square has its own set of
 * VPLs. Pixels of one set are traced together, as a wavefront. */
#include "integrator/vpl/vpl.h"

#include <omp.h>

#include "render/team.h"

/* A square of the picture holds a batch of each set's pixels. */
enum { BLOCK = 16 };

/* In a team, every member makes the same VPLs. It gathers for the pixels of its own tiles, and for
 * those next to them that the filter needs. */
typedef enum { OWN, NEIGHBOUR, FOREIGN } ownership;

static ownership ownership_of(const ltl_instant_radiosity *self, const ltl_job *job, int x, int y)
{
    ltl_region all = self->traced;
    int width = job->scene->camera.width, radius = self->filter_radius;
    if (x < all.x || x >= all.x + all.width || y < all.y || y >= all.y + all.height)
        return FOREIGN;
    if (ltl_team_owns(job->team, width, x, y))
        return OWN;
    for (int corner = 0; radius > 0 && corner < 4; corner++)
        if (ltl_team_owns(job->team, width,
                          CLAMP(corner & 1 ? x + radius : x - radius, 0, width - 1),
                          MAX(corner & 2 ? y + radius : y - radius, 0)))
            return NEIGHBOUR;
    return FOREIGN;
}

static void trace_block(ltl_instant_radiosity *self, ltl_frame *frame, int pass, int set,
                        int column, int row, ownership wanted, ltl_vpl_eye_tracer *trace)
{
    ltl_region all = self->traced;
    int side = self->side, width = frame->job.scene->camera.width, count = 0;
    ltl_sample_ids ids = {0};
    for (int k = 0; k < BLOCK * BLOCK; k++) {
        int x = (all.x / side + column * BLOCK + k % BLOCK) * side + set % side;
        int y = (all.y / side + row * BLOCK + k / BLOCK) * side + set / side;
        ids.pixel[count] = (uint32_t)y * (uint32_t)width + (uint32_t)x;
        ids.sample[count] = (uint32_t)pass;
        count += ownership_of(self, &frame->job, x, y) == wanted;
    }
    ltl_vpl_sample samples[BLOCK * BLOCK];
    ltl_worker *worker = &frame->workers[omp_get_thread_num()];
    ltl_worker counted = {.scratch = worker->scratch};
    ltl_job job = frame->job;
    job.credits = wanted == OWN ? job.credits : NULL;
    if (count > 0)
        trace(&job, &counted, self->sets[set], &ids, count, samples);
    if (wanted == OWN) { /* a neighbour counts with its owner */
        worker->rays += counted.rays;
        __atomic_fetch_add(&frame->own_rays, counted.rays, __ATOMIC_RELAXED);
    }
    for (int i = 0; i < count; i++) {
        int x = (int)ids.pixel[i] % width - all.x, y = (int)ids.pixel[i] / width - all.y;
        self->samples[(ptrdiff_t)y * all.width + x] = samples[i];
    }
}

static void filter_row(const ltl_instant_radiosity *self, ltl_frame *frame, int pass, int row)
{
    ltl_region own = frame->job.region, all = self->traced;
    ltl_sample_ids id;
    for (int column = 0; column < own.width; column++) {
        int x = own.x + column, y = own.y + row;
        if (ownership_of(self, &frame->job, x, y) != OWN)
            continue;
        ltl_rgb radiance = ltl_discontinuity_filter(self->samples, all.width, all.height, x - all.x,
                                                    y - all.y, self->filter_radius);
        id.pixel[0] = (uint32_t)(y * frame->job.scene->camera.width + x);
        id.sample[0] = (uint32_t)pass;
        ltl_count_faults(&frame->job, &frame->workers[omp_get_thread_num()], &id, 1, &radiance);
        for (int c = 0; c < 3; c++)
            frame->sums[3 * ((ptrdiff_t)row * own.width + column) + c] +=
                (double)ltl_component(radiance, c);
    }
}

static int blocks_over(int path_start, int length, int side)
{
    return ((path_start + length - 1) / side - path_start / side) / BLOCK + 1;
}

void ltl_interleave_pass(ltl_frame *frame, int pass, ltl_vpl_eye_tracer *trace)
{
    ltl_instant_radiosity *self = frame->job.integrator.self;
    int sets = self->side * self->side;
    int columns = blocks_over(self->traced.x, self->traced.width, self->side);
    int blocks = columns * blocks_over(self->traced.y, self->traced.height, self->side);
#pragma omp parallel num_threads(frame->job.threads)
    {
#pragma omp for schedule(dynamic)
        for (int k = 0; k < blocks * sets; k++)
            for (ownership wanted = OWN; wanted <= (frame->job.team ? NEIGHBOUR : OWN); wanted++)
                if (!ltl_job_is_interrupted(&frame->job))
                    trace_block(self, frame, pass, k % sets, k / sets % columns, k / sets / columns,
                                wanted, trace);
#pragma omp for nowait
        for (int row = 0; row < frame->job.region.height; row++)
            filter_row(self, frame, pass, row);
    }
}
