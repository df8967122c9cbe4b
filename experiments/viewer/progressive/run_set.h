/* Independent runs of one method, brought to the same number of samples in short steps.
 *
 * A round begins with a target number of samples, steps until all runs are there, and resolves
 * their images. A method that
 * needs its whole set of samples starts afresh in each round.
 */
#ifndef LTL_VIEWER_PROGRESSIVE_RUN_SET_H
#define LTL_VIEWER_PROGRESSIVE_RUN_SET_H

#include "run/loaded_scene.h"

/* A step aims to take this long, but is at least one pass or one preparation. */
#define STEP_SECONDS 0.04

typedef struct {
    loaded_scene *loaded;
    const char *method; /* it must last */
    ltl_purpose purpose;
    int count;         /* of runs, numbered from 0 */
    ltl_region region; /* all zero means the whole picture */
    size_t pixel;      /* the one in it that is of interest, if any */
} run_set_options;

typedef struct {
    run_set_options options;
    ltl_instance method;
    ltl_frame **frames;
    int target_spp; /* the samples of this round; `spp` between rounds */
    int next;       /* the first run that lacks some */

    /* As of the last round. */
    ltl_image **images; /* NULL while `spp` is 0 */
    ltl_image *aov;     /* of the first run, if its job asks for one */
    int spp;
    double seconds;    /* of the first run, with its preparation and denoising */
    ltl_faults faults; /* of all */

    GError *failure; /* then it has no images, and does nothing more */
} run_set;

/* Nothing is prepared until the first step. The scene's camera must stay as it is for all. */
run_set *run_set_new(run_set_options options);
void run_set_free(run_set *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(run_set, run_set_free)

bool run_set_is_in_round(const run_set *self);

/* Whether it is in a round, or has under `most` samples. */
bool run_set_has_work(const run_set *self, int most);

/* The next power of two above its samples, or `most`. No round goes past it. */
int run_set_next_checkpoint(const run_set *self, int most);

/* A target, up to that, which should take each run about this long. */
int run_set_next_target(const run_set *self, double seconds, int most);

void run_set_begin_round(run_set *self, int target_spp);

/* True once every run is at the target, or one has failed. */
bool run_set_has_reached_target(const run_set *self);
void run_set_step(run_set *self);
void run_set_resolve(run_set *self);

/* One step, with whichever of the others is due. */
void run_set_advance(run_set *self, double seconds, int most);

/* The first run's time, with the round under way. */
double run_set_seconds_so_far(const run_set *self);

#endif
