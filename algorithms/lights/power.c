/* Lights in proportion to the power that they emit, wherever the receiver is.
 *
 * Walker's alias method chooses in constant time. There is a bucket for each light, and all are
 * equally likely. A weak light fills only part of its own; a strong one, the alias, tops it up.
 */
#include "render/lights.h"

#include <stdlib.h>

struct power {
    int count;
    float *probabilities;
    float *own_share; /* of each bucket */
    int *alias;
};

static void release(void *self)
{
    struct power *table = self;
    free(table->probabilities);
    free(table->own_share);
    free(table->alias);
}

/* `amounts` are in buckets: their mean is 1. Each weak light is topped up from the first light
 * that is still strong, which may become weak by that and take its own turn. */
static void fill_buckets(struct power *table, double *amounts)
{
    int strong = 0;
    for (int next = 0; next < table->count; next++)
        for (int weak = next; weak <= next && amounts[weak] < 1; weak = strong) {
            while (strong < table->count && amounts[strong] < 1)
                strong++;
            if (strong == table->count)
                return; /* the rest are short of 1 only by rounding */
            table->own_share[weak] = (float)amounts[weak];
            table->alias[weak] = strong;
            amounts[strong] -= 1 - amounts[weak];
        }
}

static bool prepare(void *self, const ltl_job *job, GError **error)
{
    struct power *table = self;
    size_t count = job->scene->lights->len;
    table->count = (int)count;
    table->probabilities = ltl_allocate(count, sizeof(float), error);
    table->own_share = table->probabilities ? ltl_allocate(count, sizeof(float), error) : NULL;
    table->alias = table->own_share ? ltl_allocate(count, sizeof(int), error) : NULL;
    double *amounts = table->alias ? ltl_allocate(count, sizeof(double), error) : NULL;
    if (!amounts)
        return false;
    double total = 0;
    for (int i = 0; i < table->count; i++)
        total += amounts[i] = ltl_scene_light_power(job->scene, i);
    for (int i = 0; i < table->count; i++) {
        table->probabilities[i] = (float)(amounts[i] / total);
        table->alias[i] = i;
        amounts[i] *= table->count / total;
    }
    fill_buckets(table, amounts);
    free(amounts);
    return true;
}

LTL_INLINE float probability(const struct power *table, ltl_receiver receiver, int light)
{
    return table->probabilities[light];
}

LTL_INLINE ltl_light_choice choose(const struct power *table, ltl_receiver receiver, double u)
{
    double scaled = u * table->count;
    int bucket = (int)scaled, alias = table->alias[bucket];
    int light = (float)(scaled - bucket) < table->own_share[bucket] ? bucket : alias;
    float p = probability(table, receiver, light);
    return (ltl_light_choice){light, 1 / p, p};
}

LTL_VECTORISE_LIGHTS(choose, probability);

const ltl_lights ltl_lights_power = {
    .module = {.name = "power",
               .summary = "In proportion to emitted power",
               .formula = "p = power of the light / power of all",
               .citation = "Walker 1977, An efficient method for generating discrete random "
                           "variables with general distributions",
               .bias = LTL_UNBIASED,
               .size = sizeof(struct power),
               .prepare = prepare,
               .release = release},
    LTL_LIGHTS_FUNCTIONS,
};
