/* Resampled importance sampling: draw M candidates by power, and keep one in proportion to
 *
 *     w = (a guess at what it sends to the receiver) / (its probability by power).
 *
 * The weight (mean of all w) / (guess of the one kept) makes that unbiased for any M. The chance of
 * keeping a light has no closed form, so MIS gets an approximation of it.
 */
#include "lights/alias.h"
#include "lights/cluster.h"

#include <stdlib.h>

struct resampled {
    ltl_alias by_power;
    int candidates;
    ltl_cluster *lights, all;
};

static bool prepare(void *state, const ltl_job *job, GError **error)
{
    struct resampled *self = state;
    self->lights = ltl_clusters_of(job->scene, error);
    for (int i = 0; self->lights && i < ltl_scene_light_count(job->scene); i++)
        self->all = ltl_cluster_union(self->all, self->lights[i]);
    return self->lights && ltl_alias_build(&self->by_power, job->scene, NULL, error);
}

static void release(void *state)
{
    ltl_alias_release(state);
    free(((struct resampled *)state)->lights);
}

/* As if the other candidates had the mean w, which is about the target function of all lights as
 * one. */
LTL_INLINE float rough_probability(const struct resampled *self, ltl_receiver receiver,
                                   float target, float by_power)
{
    float count = (float)self->candidates, others = ltl_cluster_importance(self->all, receiver);
    return ltl_min(count * target / (target / by_power + (count - 1) * others), 1);
}

static float probability(const void *state, ltl_receiver receiver, int light)
{
    const struct resampled *self = state;
    return rough_probability(self, receiver, ltl_cluster_importance(self->lights[light], receiver),
                             self->by_power.probabilities[light]);
}

/* Candidates are evenly spaced in u. Each alone is fair, which is all that the weight needs. */
LTL_INLINE ltl_light_choice candidate(const struct resampled *self, double u, int number)
{
    return ltl_alias_choose(&self->by_power, (ltl_receiver){0},
                            (u + number) * (1 - 0x1p-52) / self->candidates);
}

/* The one that is kept so far, of all that have been offered (Chao 1982). */
typedef struct {
    int light;
    float target, by_power, total;
    uint32_t bits;
} reservoir;

static reservoir empty_reservoir(double u)
{
    uint64_t digits = (uint64_t)(int64_t)(u * 0x1p48);
    return (reservoir){.bits = ltl_hash((uint32_t)(digits >> 24)) ^ (uint32_t)digits};
}

LTL_INLINE reservoir reservoir_update(reservoir held, int light, float by_power, float target)
{
    float w = target / by_power, total = held.total + w;
    uint32_t bits = held.bits + 0x9e3779b9u;
    bool is_kept = ltl_unit_float(ltl_hash(bits)) * total <= w;
    return (reservoir){is_kept ? light : held.light, is_kept ? target : held.target,
                       is_kept ? by_power : held.by_power, total, bits};
}

LTL_INLINE ltl_light_choice final_choice(const struct resampled *self, ltl_receiver receiver,
                                         reservoir held)
{
    return (ltl_light_choice){held.light, held.total / ((float)self->candidates * held.target),
                              rough_probability(self, receiver, held.target, held.by_power)};
}

static ltl_light_choice choose(const void *state, ltl_receiver receiver, double u)
{
    const struct resampled *self = state;
    reservoir held = empty_reservoir(u);
    for (int k = 0; k < self->candidates; k++) {
        ltl_light_choice next = candidate(self, u, k);
        held = reservoir_update(held, next.light, next.probability,
                                ltl_cluster_importance(self->lights[next.light], receiver));
    }
    return final_choice(self, receiver, held);
}

/* The same for a batch. The loop over candidates is outermost, so that each step is a vector loop.
 */
typedef struct {
    ltl_clusters candidates;
    ltl_light_choices next;
    int light[LTL_LANES];
    float target[LTL_LANES], by_power[LTL_LANES], total[LTL_LANES];
    uint32_t bits[LTL_LANES];
} reservoirs;

LTL_INLINE reservoir get_reservoir(const reservoirs *all, int i)
{
    return (reservoir){all->light[i], all->target[i], all->by_power[i], all->total[i],
                       all->bits[i]};
}

LTL_INLINE void set_reservoir(reservoirs *all, int i, reservoir held)
{
    all->light[i] = held.light;
    all->target[i] = held.target;
    all->by_power[i] = held.by_power;
    all->total[i] = held.total;
    all->bits[i] = held.bits;
}

LTL_INLINE void draw_lane(const struct resampled *self, const ltl_vec4s *u, int number,
                          ltl_light_choices *next, int i)
{
    ltl_light_choice choice = candidate(self, ltl_lights_number(ltl_get4(u, i)), number);
    next->light[i] = choice.light;
    next->probability[i] = choice.probability;
}
LTL_VECTORISE(draw_lanes, draw_lane,
              (const struct resampled *self, const ltl_vec4s *u, int number,
               ltl_light_choices *next),
              (self, u, number, next));

LTL_INLINE void update_lane(reservoirs *all, const ltl_receivers *receivers, int i)
{
    float target = ltl_cluster_importance(ltl_get_cluster(&all->candidates, i),
                                          ltl_get_receiver(receivers, i));
    set_reservoir(all, i,
                  reservoir_update(get_reservoir(all, i), all->next.light[i],
                                   all->next.probability[i], target));
}
LTL_VECTORISE(update_lanes, update_lane, (reservoirs * all, const ltl_receivers *receivers),
              (all, receivers));

LTL_INLINE void final_choice_lane(const struct resampled *self, const reservoirs *all,
                                  const ltl_receivers *receivers, ltl_light_choices *out, int i)
{
    ltl_light_choice choice =
        final_choice(self, ltl_get_receiver(receivers, i), get_reservoir(all, i));
    out->light[i] = choice.light;
    out->weight[i] = choice.weight;
    out->probability[i] = choice.probability;
}
LTL_VECTORISE(final_choice_lanes, final_choice_lane,
              (const struct resampled *self, const reservoirs *all, const ltl_receivers *receivers,
               ltl_light_choices *out),
              (self, all, receivers, out));

static void choose_lanes(ltl_lanes lanes, const void *state, const ltl_receivers *receivers,
                         const ltl_vec4s *u, ltl_light_choices *choices)
{
    const struct resampled *self = state;
    reservoirs all;
    lanes = ltl_whole_steps(lanes);
    for (int i = lanes.first; i < lanes.end; i++)
        set_reservoir(&all, i, empty_reservoir(ltl_lights_number(ltl_get4(u, i))));
    for (int k = 0; k < self->candidates; k++) {
        draw_lanes(lanes, self, u, k, &all.next);
        ltl_gather(lanes, &all.candidates, self->lights, sizeof *self->lights, LTL_CLUSTER_WORDS,
                   all.next.light);
        update_lanes(lanes, &all, receivers);
    }
    final_choice_lanes(lanes, self, &all, receivers, choices);
}

/* Few rays run into a light, so this need not be a vector loop. */
static void probability_lanes(ltl_lanes lanes, const void *self, const ltl_receivers *receivers,
                              ltl_light_choices *choices)
{
    for (int i = lanes.first; i < lanes.end; i++)
        choices->probability[i] =
            probability(self, ltl_get_receiver(receivers, i), choices->light[i]);
}

static const ltl_parameter parameters[] = {
    {"candidates", LTL_INT, offsetof(struct resampled, candidates), "32", 1, 4096,
     .meaning = "Lights that are weighed for each shadow ray"},
    {0},
};

const ltl_lights ltl_lights_resampled = {
    .module = {.family = LTL_LIGHTS,
               .name = "resampled",
               .summary = "One of several candidates, by power, distance and angle",
               .formula = "weight = mean(I / p_power) / I_kept, I = intensity cos cos / distance^2",
               .citation = "Talbot, Cline and Egbert 2005, Importance resampling for global "
                           "illumination",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .size = sizeof(struct resampled),
               .prepare = prepare,
               .release = release},
    .choose = choose,
    .probability = probability,
    .choose_lanes = choose_lanes,
    .probability_lanes = probability_lanes,
};
