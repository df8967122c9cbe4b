#include "cli/stages.h"

#include <math.h>
#include <string.h>

#include "analysis/warnings.h"
#include "measure/curve.h"
#include "run/cost_estimate.h"
#include "run/reference_plan.h"

enum { MOST_AUTO_RUNS = 64 };

/* An error this small is the rounding of floats, which no number of runs makes precise. */
#define ROUNDING_ERROR 1e-10

typedef enum { MORE_RUNS = 1, LONGER_REFERENCE = 2 } remedy;

/* The remedy for whichever adds more to the interval's width, if that is too great. */
static unsigned remedy_for(const ltl_estimate *error, double precision)
{
    ltl_interval found = error->interval;
    if (!(found.high - found.low > 2 * precision * found.value && found.high > ROUNDING_ERROR) ||
        error->cautions & LTL_INFINITE_VARIANCE)
        return 0;
    double by_runs =
               ltl_jackknife_error((ltl_design){.runs = error->design.runs}, error->replicates),
           in_all = ltl_jackknife_error(error->design, error->replicates);
    return 2 * by_runs * by_runs < in_all * in_all ? LONGER_REFERENCE : MORE_RUNS;
}

static unsigned remedies_for_precision(const experiment *spec, const results *data,
                                       const scene_result *scene)
{
    const metric_info *metric = metric_at(data, spec->metric);
    const char *flicker = metric_at(data, split_metric_for(spec->metric))->flicker;
    unsigned remedies = 0;
    for (int m = 0; spec->adds_runs && m < (int)scene->methods->len; m++) {
        const result_row *row = last_budget(method_at(scene, m));
        const ltl_estimate *measured = row_get(row, metric->name);
        g_auto(ltl_estimate) error = metric->higher_is_better
                                         ? ltl_score_as_error(measured, metric->ceiling)
                                         : ltl_estimate_copy(measured);
        remedies |= remedy_for(&error, spec->precision) |
                    remedy_for(row_get(row, flicker), spec->precision);
    }
    return remedies;
}

typedef struct {
    int runs;
    bool *lengthens; /* by scene */
} stage;

/* A reference comes first, since its noise blurs all that more runs would show. */
static bool choose(stage *next, const experiment_plan *plan, const results *data)
{
    const experiment *spec = plan->spec;
    bool lengthens_any = false, wants_runs = false;
    for (int s = 0; spec->test == TEST_OF_ERROR && s < (int)data->scenes->len; s++) {
        unsigned remedies = remedies_for_precision(spec, data, scene_at(data, s));
        next->lengthens[s] = reference_can_grow(plan, s) &&
                             (remedies & LONGER_REFERENCE || reference_is_noisy(data, s));
        lengthens_any |= next->lengthens[s];
        wants_runs |= remedies & MORE_RUNS;
    }
    if (wants_runs && !lengthens_any && spec->runs < MOST_AUTO_RUNS)
        next->runs = 2 * spec->runs;
    return lengthens_any || next->runs > spec->runs;
}

/* Another build's shards cannot be added to, and a stage that the disk cannot hold is left out. */
static bool is_possible(const stage *next, const experiment_plan *plan, console *out)
{
    experiment spec = *plan->spec;
    experiment_plan larger = *plan;
    spec.runs = next->runs;
    larger.spec = &spec;
    g_autoptr(GError) problem = NULL;
    if (strcmp(plan->build.cells, renderer_source_digest) != 0)
        return false;
    if (!cost_check_disk(&larger, &problem))
        console_warn(out, "no more runs are added: %s", problem->message);
    return !problem;
}

bool stages_go_on(experiment *spec, experiment_plan *plan, const results *data,
                  const ltl_team *team, console *out)
{
    g_autofree bool *lengthens = g_new0(bool, spec->scenes->len);
    stage next = {spec->runs, lengthens};
    bool goes_on = data && choose(&next, plan, data) && is_possible(&next, plan, out);
    ltl_team_follow(team, &goes_on, sizeof goes_on);
    if (!goes_on)
        return false;
    ltl_team_follow(team, &next.runs, sizeof next.runs);
    ltl_team_follow(team, lengthens, spec->scenes->len * sizeof *lengthens);

    if (next.runs > spec->runs)
        console_say(out, "%d runs are not precise enough; going on to %d.", spec->runs, next.runs);
    spec->runs = next.runs;
    for (int s = 0; s < (int)spec->scenes->len; s++) {
        if (!lengthens[s])
            continue;
        reference_grow(&plan->scenes[s]);
        console_say(out, "%s: the reference is lengthened to %lld spp.",
                    entry_at(spec->scenes, s)->label,
                    (long long)plan->scenes[s].part_spp * LTL_REFERENCE_PARTS);
    }
    cost_start_bar(plan, team ? team->size : 1, out);
    return true;
}
