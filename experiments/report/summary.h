/* The tables that a report prints: a scene's methods at their last budgets, and its diagnostics. */
#ifndef LTL_REPORT_SUMMARY_H
#define LTL_REPORT_SUMMARY_H

#include "report/view.h"
#include "support/table.h"

table *summary_table(const report_view *view, const scene_result *scene);

/* It has no rows if no method has that diagnostic, or that has no columns. */
table *diagnostic_table(const scene_result *scene, const ltl_diagnostic *diagnostic);

/* Of all scenes. */
char *summary_text(const report_view *view);
json_t *summary_json(const report_view *view);

#endif
