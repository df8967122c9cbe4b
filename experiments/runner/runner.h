/* From an experiment to a result folder, without its plots and report. */
#ifndef RUNNER_RUNNER_H
#define RUNNER_RUNNER_H

#include "runner/console.h"
#include "runner/experiment.h"

/* The experiment needs a budget. If this fails, what the folder held is as it was. */
bool runner_run(const experiment *source, const char *folder, bool force, console *out,
                GError **error);

#endif
