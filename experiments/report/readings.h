/* Readings: the numbers that claims and figures are about, with the jackknife's replicates, so that
 * a ratio or a slope of them has an interval at any level. */
#ifndef REPORT_READINGS_H
#define REPORT_READINGS_H

#include "report/report.h"
#include "spec/claims_and_figures.h"

/* One method on one scene, at one budget: their positions. */
typedef struct {
    int scene, method, budget;
} spot;

typedef struct {
    ltl_design design;
    double *replicates;  /* owned */
    double shift, power; /* as for ltl_jackknife_skewed; a power of 1 is not skewed */
    ltl_interval tabled; /* its interval in the folder's tables, if `is_tabled` */
    bool is_tabled;
    bool is_doubtful; /* a few pixels or one run carry it */
} reading;

/* Whether or not one of the next three succeeds, the caller clears its reading. */
bool reading_take(reading *self, const report_view *view, spot at, quantity what, GError **error);

/* It is undefined unless the divisor is positive. */
bool reading_ratio(reading *self, const report_view *view, spot at, spot divisor, quantity what,
                   GError **error);

/* Of the logarithm of a quantity against that of `xs`. */
bool reading_slope(reading *self, const report_view *view, const spot *spots, const double *xs,
                   int count, quantity what, GError **error);

void reading_clear(reading *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, reading_clear)

/* An interval that misses the truth with this probability. */
ltl_interval reading_interval(const reading *self, double miss);

/* The 95% interval that figures show. */
ltl_interval reading_shown(const reading *self);

/* That as text, with a star if it is doubtful. */
char *reading_text(const reading *self);

/* The folder's evidence for a method. The view keeps it. */
const json_t *evidence_at(const report_view *view, spot at, GError **error);

/* From its name, which has been checked. */
quantity quantity_called(const char *name);

/* For an axis or a heading. */
char *quantity_title(const report_view *view, quantity what);

#endif
