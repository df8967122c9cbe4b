/* Instant radiosity (Keller 1997), with the interleaving of Wald et al. 2002.
 *
 * A few light paths leave virtual point lights (VPLs), and every pixel sends a shadow ray to each:
 *
 *     L = Le + sum over VPLs of  f G V f_vpl flux,   G = cos cos / distance^2
 *
 * All pixels share the same VPLs, so the error is smooth blotches, not grain. G has no bound in a
 * crease, where the variance is infinite; a clamp trades that for darker corners. Light that
 * reaches a rough surface by way of a mirror or glass, and goes straight to the eye, is missing.
 */
#include "integrator/vpl/vpl.h"

#include <omp.h>
#include <stdlib.h>

#include "render/team.h"

#define CLAMP_OFF LTL_FLOAT_WORD(0)
#define CLAMP_ON LTL_FLOAT_WORD(1)
#define CLAMP_DISTANCE 0.25f /* in typical steps */

struct vpl {
    ltl_rules rules;
    int paths, interleave, discontinuity;
    float clamp;

    int side; /* of the tile in which every pixel has a set of its own */
    ltl_sources sources;
    ltl_array *sets[LTL_MOST_VPL_SETS];
    ltl_region traced;       /* the job's region, and the neighbours that the filter needs */
    ltl_vpl_sample *samples; /* of one pass over that */
};

static int reach_of(const struct vpl *self)
{
    return self->discontinuity ? self->side / 2 : 0;
}

static bool settle_clamp(struct vpl *self, const ltl_job *job, GError **error)
{
    if (self->clamp == CLAMP_OFF)
        self->clamp = INFINITY;
    if (self->clamp != CLAMP_ON)
        return true;
    float step = ltl_typical_step(job, error);
    self->clamp = 1 / ltl_square(CLAMP_DISTANCE * step);
    return step >= 0;
}

static bool prepare(void *state, const ltl_job *job, GError **error)
{
    struct vpl *self = state;
    self->side = 2 * self->interleave + 1;
    for (int set = 0; set < self->side * self->side; set++)
        self->sets[set] = ltl_array_new(sizeof(ltl_vpl));
    ltl_region own = job->region;
    int reach = reach_of(self), x = MAX(own.x - reach, 0), y = MAX(own.y - reach, 0);
    self->traced = (ltl_region){x, y, MIN(own.x + own.width + reach, job->scene->camera.width) - x,
                                MIN(own.y + own.height + reach, job->scene->camera.height) - y};
    self->samples = ltl_allocate((size_t)self->traced.width * (size_t)self->traced.height,
                                 sizeof *self->samples, error);
    return self->samples && ltl_rules_prepare(self, job, error) &&
           ltl_sources_init(&self->sources, job, error) && settle_clamp(self, job, error);
}

static void release(void *state)
{
    struct vpl *self = state;
    for (int set = 0; set < LTL_MOST_VPL_SETS; set++)
        ltl_array_free(self->sets[set]);
    ltl_sources_clear(&self->sources);
    free(self->samples);
}

static bool make_sets(struct vpl *self, ltl_frame *frame, int pass, GError **error)
{
    int count = self->side * self->side;
    GError *problems[LTL_MOST_VPL_SETS] = {NULL};
#pragma omp parallel for schedule(dynamic) num_threads(frame->job.threads) if (count > 1)
    for (int set = 0; set < count; set++)
        ltl_vpls_make(self->sets[set],
                      (ltl_vpl_order){&frame->job, &self->sources, self->paths, pass, set, count},
                      &frame->workers[omp_get_thread_num()].rays, &problems[set]);
    bool made = true;
    for (int set = 0; set < count; set++)
        if (problems[set]) {
            g_propagate_error(made ? error : NULL, problems[set]);
            made = false;
        }
    return made;
}

/* A square of the picture holds a batch of each set's pixels. */
enum { BLOCK = 16 };

/* In a team, every member makes the same VPLs. It gathers for the pixels of its own tiles, and for
 * those next to them that the filter needs. */
typedef enum { OWN, NEIGHBOUR, FOREIGN } claim;

static claim claim_on(const struct vpl *self, const ltl_job *job, int x, int y)
{
    ltl_region all = self->traced;
    int width = job->scene->camera.width, reach = reach_of(self);
    if (x < all.x || x >= all.x + all.width || y < all.y || y >= all.y + all.height)
        return FOREIGN;
    if (ltl_team_owns(job->team, width, x, y))
        return OWN;
    for (int corner = 0; reach > 0 && corner < 4; corner++)
        if (ltl_team_owns(job->team, width, CLAMP(corner & 1 ? x + reach : x - reach, 0, width - 1),
                          MAX(corner & 2 ? y + reach : y - reach, 0)))
            return NEIGHBOUR;
    return FOREIGN;
}

static void gather_block(struct vpl *self, ltl_frame *frame, int pass, int set, int column, int row,
                         claim wanted)
{
    ltl_region all = self->traced;
    int side = self->side, width = frame->job.scene->camera.width, count = 0;
    ltl_sample_ids ids = {0};
    for (int k = 0; k < BLOCK * BLOCK; k++) {
        int x = (all.x / side + column * BLOCK + k % BLOCK) * side + set % side;
        int y = (all.y / side + row * BLOCK + k / BLOCK) * side + set / side;
        ids.pixel[count] = (uint32_t)y * (uint32_t)width + (uint32_t)x;
        ids.sample[count] = (uint32_t)pass;
        count += claim_on(self, &frame->job, x, y) == wanted;
    }
    ltl_vpl_sample samples[BLOCK * BLOCK];
    ltl_worker *worker = &frame->workers[omp_get_thread_num()];
    ltl_worker counted = {.scratch = worker->scratch};
    ltl_job job = frame->job;
    job.credits = wanted == OWN ? job.credits : NULL;
    if (count > 0)
        ltl_vpls_gather(&job, &counted,
                        (ltl_gathering){self->sets[set], self->clamp, reach_of(self) > 0}, &ids,
                        count, samples);
    if (wanted == OWN) { /* a neighbour counts with its owner */
        worker->rays += counted.rays;
        __atomic_fetch_add(&frame->own_rays, counted.rays, __ATOMIC_RELAXED);
    }
    for (int i = 0; i < count; i++) {
        int x = (int)ids.pixel[i] % width - all.x, y = (int)ids.pixel[i] / width - all.y;
        self->samples[(ptrdiff_t)y * all.width + x] = samples[i];
    }
}

static void add_row(const struct vpl *self, ltl_frame *frame, int pass, int row)
{
    ltl_region own = frame->job.region, all = self->traced;
    ltl_sample_ids id;
    for (int column = 0; column < own.width; column++) {
        int x = own.x + column, y = own.y + row;
        if (claim_on(self, &frame->job, x, y) != OWN)
            continue;
        ltl_rgb radiance = ltl_discontinuity_filter(self->samples, all.width, all.height, x - all.x,
                                                    y - all.y, reach_of(self));
        id.pixel[0] = (uint32_t)(y * frame->job.scene->camera.width + x);
        id.sample[0] = (uint32_t)pass;
        ltl_count_faults(&frame->job, &frame->workers[omp_get_thread_num()], &id, 1, &radiance);
        for (int c = 0; c < 3; c++)
            frame->sums[3 * ((ptrdiff_t)row * own.width + column) + c] +=
                (double)ltl_component(radiance, c);
    }
}

static int blocks_over(int start, int length, int side)
{
    return ((start + length - 1) / side - start / side) / BLOCK + 1;
}

static bool run_passes(ltl_frame *frame, int count, GError **error)
{
    struct vpl *self = frame->job.integrator.self;
    int sets = self->side * self->side;
    int columns = blocks_over(self->traced.x, self->traced.width, self->side);
    int blocks = columns * blocks_over(self->traced.y, self->traced.height, self->side);
    for (int pass = frame->passes; pass < frame->passes + count; pass++) {
        if (!make_sets(self, frame, pass, error))
            return false;
#pragma omp parallel num_threads(frame->job.threads)
        {
#pragma omp for schedule(dynamic)
            for (int k = 0; k < blocks * sets; k++)
                for (claim wanted = OWN; wanted <= (frame->job.team ? NEIGHBOUR : OWN); wanted++)
                    if (!ltl_job_is_interrupted(&frame->job))
                        gather_block(self, frame, pass, k % sets, k / sets % columns,
                                     k / sets / columns, wanted);
#pragma omp for nowait
            for (int row = 0; row < frame->job.region.height; row++)
                add_row(self, frame, pass, row);
        }
    }
    return true;
}

static const ltl_parameter parameters[] = {
    {"paths", LTL_INT, offsetof(struct vpl, paths), "16", 1, LTL_MOST_VPL_PATHS,
     .meaning = "Light paths in each set of VPLs; every pass draws new ones"},
    {"clamp", LTL_FLOAT, offsetof(struct vpl, clamp), "off", 0, 1e30,
     .choices = (const char *const[]){"off", "on", NULL},
     .meaning = "The most that G may be for scattered light, in 1 / length^2; on is 16 over the "
                "square of a light path's median step"},
    {"interleave", LTL_CHOICE, offsetof(struct vpl, interleave), "1",
     .choices = (const char *const[]){"1", "3", "5", NULL},
     .meaning = "Each pixel of a tile this wide has its own set"},
    {"discontinuity", LTL_SWITCH, offsetof(struct vpl, discontinuity), "off",
     .meaning = "Average irradiance over a tile of neighbours of like depth and normal"},
    {"streams", LTL_CHOICE, offsetof(ltl_rules, streams), "fresh",
     .choices = (const char *const[]){"fresh", "shared", "per-light", NULL},
     .meaning = "Random numbers in a sequence: new in each frame, the same in all, or the same "
                "with a stream for each light"},
    LTL_RULES_OF_LENGTH,
    LTL_RULE_MODULE(sampler, LTL_SAMPLER, "independent", "Where the eye rays' numbers come from"),
    LTL_RULE_MODULE(lights, LTL_LIGHTS, "power", "Which lights the paths start on"),
    LTL_RULE_MODULE(accelerator, LTL_ACCELERATOR, "auto", "What finds the hits"),
    {0},
};

const ltl_integrator ltl_integrator_vpl = {
    .module = {.family = LTL_INTEGRATOR,
               .name = "vpl",
               .summary = "Instant radiosity: virtual point lights, without caustics",
               .formula = "L = Le + sum over VPLs of f min(G, clamp) V f_vpl flux",
               .citation = "Keller 1997, Instant radiosity; Wald et al. 2002, Interactive global "
                           "illumination using fast ray tracing",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(struct vpl),
               .prepare = prepare,
               .release = release},
    .scratch_size = sizeof(ltl_gatherer),
    .run_passes = run_passes,
    .splits = true,
};
