#include "viewer/progressive/method_pair.h"

method_pair method_pair_new(loaded_scene *loaded, const render_request *request, int runs)
{
    method_pair self = {.count = request_sides(request),
                        .rule = request->rule,
                        .most = {LTL_MOST_SPP, LTL_MOST_SPP},
                        .most_seconds = INFINITY};
    for (int s = 0; s < self.count; s++)
        self.sides[s] =
            run_set_new((run_set_options){loaded, request->methods[s], LTL_FOR_RUN, .count = runs});
    return self;
}

void method_pair_clear(method_pair *self)
{
    for (int s = 0; s < self->count; s++)
        run_set_free(self->sides[s]);
    *self = (method_pair){0};
}

static bool can_go_on(const method_pair *self, int s)
{
    const run_set *side = self->sides[s];
    return run_set_has_work(side, side->seconds < self->most_seconds ? self->most[s] : 0);
}

static double step_seconds(const method_pair *self, const run_set *side)
{
    return fmin(STEP_SECONDS, self->most_seconds - side->seconds);
}

/* At equal samples, the comparison ends as soon as either side is at its limit. */
bool method_pair_has_work(const method_pair *self)
{
    int able = 0, working = 0;
    for (int s = 0; s < self->count; s++) {
        able += can_go_on(self, s);
        working += !self->sides[s]->failure;
    }
    return able > 0 && (self->rule == EQUAL_TIME || able == working);
}

static void step_at_equal_time(method_pair *self)
{
    int behind = !can_go_on(self, 0);
    if (self->count == 2 && can_go_on(self, 1) &&
        run_set_seconds_so_far(self->sides[1]) < run_set_seconds_so_far(self->sides[0]))
        behind = 1;
    run_set *side = self->sides[behind];
    run_set_advance(side, step_seconds(self, side), self->most[behind]);
}

/* The slower side sets the pace, unless one can only go from checkpoint to checkpoint. */
static int common_target(const method_pair *self)
{
    int target_spp = LTL_MOST_SPP;
    for (int s = 0; s < self->count; s++) {
        const run_set *side = self->sides[s];
        if (side->failure)
            continue;
        if (ltl_method_needs_whole_set(&side->method))
            return run_set_next_checkpoint(side, self->most[s]);
        target_spp =
            MIN(target_spp, run_set_next_target(side, step_seconds(self, side), self->most[s]));
    }
    return target_spp;
}

static void step_at_equal_samples(method_pair *self)
{
    run_set *first = self->sides[0], *last = self->sides[self->count - 1];
    if (!run_set_is_in_round(first) && !run_set_is_in_round(last)) {
        int target_spp = common_target(self);
        for (int s = 0; s < self->count; s++)
            if (!self->sides[s]->failure)
                run_set_begin_round(self->sides[s], target_spp);
    }
    run_set_step(run_set_has_reached_target(first) ? last : first);
    if (run_set_has_reached_target(first) && run_set_has_reached_target(last))
        for (int s = 0; s < self->count; s++)
            run_set_resolve(self->sides[s]);
}

void method_pair_step(method_pair *self)
{
    (self->rule == EQUAL_TIME ? step_at_equal_time : step_at_equal_samples)(self);
}
