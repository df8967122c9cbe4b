/* One or two methods, kept level in time or in samples. */
#ifndef VIEWER_RACE_H
#define VIEWER_RACE_H

#include "viewer/ensemble.h"
#include "viewer/order.h"

typedef struct {
    ensemble *sides[MOST_SIDES];
    int count;
    race_rule rule;

    /* Where it ends. The caller may change these at any time. */
    int most[MOST_SIDES]; /* samples */
    double most_seconds;
} race;

/* Of the order's methods, each with that many runs. */
race race_for(loaded_scene *place, const order *wish, int runs);
void race_clear(race *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(race, race_clear)

bool race_has_work(const race *self);

/* At equal samples, the two sides' images always have the same number. At equal time, whichever
 * has had less takes the step. A side that fails drops out. */
void race_step(race *self);

#endif
