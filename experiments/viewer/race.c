#include "viewer/race.h"

race race_for(loaded_scene *place, const order *wish, int runs)
{
    race self = {.count = order_sides(wish),
                 .rule = wish->rule,
                 .most = {LTL_MOST_SPP, LTL_MOST_SPP},
                 .most_seconds = INFINITY};
    for (int s = 0; s < self.count; s++)
        self.sides[s] =
            ensemble_new((ensemble_plan){place, wish->methods[s], LTL_FOR_RUN, .count = runs});
    return self;
}

void race_clear(race *self)
{
    for (int s = 0; s < self->count; s++)
        ensemble_free(self->sides[s]);
    *self = (race){0};
}

static bool can_go_on(const race *self, int s)
{
    const ensemble *side = self->sides[s];
    return ensemble_has_work(side, side->seconds < self->most_seconds ? self->most[s] : 0);
}

static double step_seconds(const race *self, const ensemble *side)
{
    return fmin(STEP_SECONDS, self->most_seconds - side->seconds);
}

/* At equal samples, the race ends as soon as either side is at its limit. */
bool race_has_work(const race *self)
{
    int able = 0, sound = 0;
    for (int s = 0; s < self->count; s++) {
        able += can_go_on(self, s);
        sound += !self->sides[s]->failure;
    }
    return able > 0 && (self->rule == EQUAL_TIME || able == sound);
}

static void step_at_equal_time(race *self)
{
    int behind = !can_go_on(self, 0);
    if (self->count == 2 && can_go_on(self, 1) &&
        ensemble_seconds_so_far(self->sides[1]) < ensemble_seconds_so_far(self->sides[0]))
        behind = 1;
    ensemble *side = self->sides[behind];
    ensemble_advance(side, step_seconds(self, side), self->most[behind]);
}

/* The slower side sets the pace, unless one can only go from milestone to milestone. */
static int common_goal(const race *self)
{
    int goal = LTL_MOST_SPP;
    for (int s = 0; s < self->count; s++) {
        const ensemble *side = self->sides[s];
        if (side->failure)
            continue;
        if (ltl_method_needs_whole_set(&side->method))
            return ensemble_milestone(side, self->most[s]);
        goal = MIN(goal, ensemble_reach(side, step_seconds(self, side), self->most[s]));
    }
    return goal;
}

static void step_at_equal_samples(race *self)
{
    ensemble *first = self->sides[0], *last = self->sides[self->count - 1];
    if (!ensemble_is_in_round(first) && !ensemble_is_in_round(last)) {
        int goal = common_goal(self);
        for (int s = 0; s < self->count; s++)
            if (!self->sides[s]->failure)
                ensemble_aim(self->sides[s], goal);
    }
    ensemble_step(ensemble_has_arrived(first) ? last : first);
    if (ensemble_has_arrived(first) && ensemble_has_arrived(last))
        for (int s = 0; s < self->count; s++)
            ensemble_conclude(self->sides[s]);
}

void race_step(race *self)
{
    (self->rule == EQUAL_TIME ? step_at_equal_time : step_at_equal_samples)(self);
}
