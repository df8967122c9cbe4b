/* An experiment goes on in stages while its results are too uncertain, or a claim or a
 * test of bias is undecided: with --runs auto the runs
 * are doubled, and a reference whose length was not given is lengthened. Under a budget of samples
 * or rays, no choice here depends on a time. */
#ifndef LTL_CLI_STAGES_H
#define LTL_CLI_STAGES_H

#include "render/team.h"
#include "results/results.h"
#include "run/plan.h"

/* Returns whether there is another stage, and then changes the experiment and its plan for that.
 * In a team, only the leader has `data`, and the others follow it. */
bool stages_go_on(experiment *spec, experiment_plan *plan, const results *data,
                  const ltl_team *team, console *out);

#endif
