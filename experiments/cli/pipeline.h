/* From an experiment to a result folder: plan, render, analyse, report. */
#ifndef LTL_CLI_PIPELINE_H
#define LTL_CLI_PIPELINE_H

#include "report/report.h"
#include "run/cluster.h"
#include "run/shards.h"

typedef struct {
    const char *folder;
    bool is_usual_folder; /* it was not named, so other results there are kept beside the new */
    bool force, is_fresh, is_dry;
    work_share share;             /* with less than all of the work, it only stores cells */
    const shards *merged;         /* or NULL */
    cluster *ranks;               /* or NULL */
    const report_options *report; /* or NULL, for no plots and report */
    bool *has_results;            /* optional: set if they were made */
} pipeline_options;

/* The experiment needs a budget. If this fails, the folder's earlier results are as they were, and
 * the cells that were finished are kept. */
bool pipeline_run(experiment *spec, pipeline_options options, console *out, GError **error);

#endif
