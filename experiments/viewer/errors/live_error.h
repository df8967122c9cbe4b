/* The error of each side's picture as it converges, against a reference that converges too.
 *
 * The picture is kept as a checkpoint at each power of two, and measured again as the reference
 * improves.
 */
#ifndef LTL_VIEWER_ERRORS_LIVE_ERROR_H
#define LTL_VIEWER_ERRORS_LIVE_ERROR_H

#include "measure/single_run.h"
#include "viewer/progressive/method_pair.h"

typedef struct {
    int spp;
    double seconds;
    ltl_interval error; /* against a given image, it has no bounds */
    unsigned cautions;  /* of ltl_caution */
} curve_point;

typedef struct {
    curve_point point;
    ltl_image *image;
    bool is_due; /* to be measured */
} checkpoint;

typedef struct {
    run_set *parts;         /* the reference under way, or NULL */
    const ltl_image *given; /* or else this */
    const ltl_metric *metric;

    ltl_reference reference; /* a copy, as it stood at `gauged_spp` in each part */
    ltl_gauge gauge;
    int gauged_spp;

    GArray *checkpoints[MOST_SIDES]; /* of checkpoint */
    checkpoint latest[MOST_SIDES];
    GError *failure;
} live_error;

/* It takes `parts`. Either that or `given` is NULL. */
live_error *live_error_new(run_set *parts, const ltl_image *given, const ltl_metric *metric);
void live_error_free(live_error *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(live_error, live_error_free)

void live_error_set_metric(live_error *self, const ltl_metric *metric);

/* Call the first before a new pair of methods, and the second after each of its steps. */
void live_error_reset(live_error *self);
void live_error_record(live_error *self, const method_pair *pictures);

/* `is_final` says that the reference has stopped, so that even a small gain is worth using. */
bool live_error_has_work(const live_error *self, const method_pair *pictures, bool is_final);
void live_error_step(live_error *self, const method_pair *pictures, bool is_final);

/* Of curve_point, by rising samples. */
GArray *live_error_curve(const live_error *self, int side);

#endif
