/* One or two methods, kept level in time or in samples. */
#ifndef LTL_VIEWER_PROGRESSIVE_METHOD_PAIR_H
#define LTL_VIEWER_PROGRESSIVE_METHOD_PAIR_H

#include "viewer/progressive/request.h"
#include "viewer/progressive/run_set.h"

typedef struct {
    run_set *sides[MOST_SIDES];
    int count;
    comparison_rule rule;

    /* Where it ends. The caller may change these at any time. */
    int most[MOST_SIDES]; /* samples */
    double most_seconds;
} method_pair;

/* Of the request's methods, each with that many runs. */
method_pair method_pair_new(loaded_scene *loaded, const render_request *request, int runs);
void method_pair_clear(method_pair *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(method_pair, method_pair_clear)

bool method_pair_has_work(const method_pair *self);

/* At equal samples, the two sides' images always have the same number. At equal time, whichever
 * has had less takes the step. A side that fails drops out. */
void method_pair_step(method_pair *self);

#endif
