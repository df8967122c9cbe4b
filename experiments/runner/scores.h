/* METRIC_OTHER: a --metric besides those that every experiment measures. The folder keeps its
 * values, its maps and its description, so a report does not need the module. Where there is no
 * such metric, these functions do nothing. */
#ifndef RUNNER_SCORES_H
#define RUNNER_SCORES_H

#include "measure/reference.h"
#include "run/plan.h"
#include "runner/series.h"

/* The ending of a method's map, after its stem. */
#define SCORE_MAP_ENDING "metric.exr"

/* Refuses, before any long work, a metric that cannot measure images of a scene's size, or whose
 * name a column has already. */
bool scores_check(const plan *work, GError **error);

void scores_describe(json_t *manifest, const experiment *source);

/* Measures every run and budget of a method, and saves the map of its first run's last image. What
 * the metric refuses stays undefined, and the scene gets a warning. */
bool scores_measure(const experiment *source, const series *cells, const ltl_reference *reference,
                    int threads, scene_result *scene, const char *folder, GError **error);

#endif
