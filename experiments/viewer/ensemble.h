/* Independent runs of one method, brought to the same number of samples in short steps.
 *
 * A round is: aim at a number of samples, step until all runs are there, conclude. A method that
 * needs its whole set of samples starts afresh in each round.
 */
#ifndef VIEWER_ENSEMBLE_H
#define VIEWER_ENSEMBLE_H

#include "run/loaded_scene.h"

/* A step aims to take this long, but is at least one pass or one preparation. */
#define STEP_SECONDS 0.04

typedef struct {
    loaded_scene *place;
    const char *method; /* it must last */
    ltl_purpose purpose;
    int count;         /* of runs, numbered from 0 */
    ltl_region region; /* all zero means the whole picture */
} ensemble_plan;

typedef struct {
    ensemble_plan plan;
    ltl_instance method;
    ltl_frame **frames;
    int goal; /* the samples of this round; `spp` between rounds */
    int next; /* the first run that lacks some */

    /* As of the last round. */
    ltl_image **images; /* NULL while `spp` is 0 */
    int spp;
    double seconds;    /* of the first run, with its preparation */
    ltl_faults faults; /* of all */

    GError *failure; /* then it has no images, and does nothing more */
} ensemble;

/* Nothing is prepared until the first step. The scene's camera must stay as it is for all. */
ensemble *ensemble_new(ensemble_plan plan);
void ensemble_free(ensemble *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ensemble, ensemble_free)

bool ensemble_is_in_round(const ensemble *self);

/* Whether it is in a round, or has under `most` samples. */
bool ensemble_has_work(const ensemble *self, int most);

/* The next power of two above its samples, or `most`. No round goes past it. */
int ensemble_milestone(const ensemble *self, int most);

/* A goal, up to that, which should take each run about this long. */
int ensemble_reach(const ensemble *self, double seconds, int most);

void ensemble_aim(ensemble *self, int goal);

/* True once every run is at the goal, or one has failed. */
bool ensemble_has_arrived(const ensemble *self);
void ensemble_step(ensemble *self);
void ensemble_conclude(ensemble *self);

/* One step, with whichever of the others is due. */
void ensemble_advance(ensemble *self, double seconds, int most);

/* The first run's time, with the round under way. */
double ensemble_seconds_so_far(const ensemble *self);

/* Of one of an image's floats, over the runs from `first` on. The variance is that of one run. */
typedef struct {
    double mean, variance;
} moments;

moments ensemble_moments(const ensemble *self, int first, size_t index);

#endif
