/* The table of a scene's methods at their last budgets. */
#ifndef REPORT_SUMMARY_H
#define REPORT_SUMMARY_H

#include "report/report.h"

enum { SUMMARY_COLUMNS = 7 };

/* SUMMARY_COLUMNS strings, then NULL. */
char **summary_heading(const report_view *view);
char **summary_row(const report_view *view, const scene_result *scene, int method);

/* Strings: what the table's marks mean, and what to do about them. */
GPtrArray *summary_notes(const report_view *view, const scene_result *scene);

/* Of all scenes. */
char *summary_text(const report_view *view);
char *summary_json(const report_view *view);

/* Pieces that other tables use too. The rows are GStrv of one length. */
void append_columns(GString *text, const GPtrArray *rows);
char *interval_text(const char *before, ltl_interval interval, int digits, const char *after);

/* Sets NAME, NAME_low and NAME_high. */
void json_add_interval(json_t *row, const char *name, ltl_interval interval);

#endif
