/* The claims of an experiment, held against its results. */
#ifndef LTL_REPORT_CLAIMS_CLAIMS_H
#define LTL_REPORT_CLAIMS_CLAIMS_H

#include "report/claims/decision.h"
#include "report/select/quantities.h"

/* One comparison that a claim makes. */
typedef struct {
    const json_t *claim;
    char *subject; /* the scene and methods */
    int scene;     /* the first, for a slope across scenes */
    expectation expected;
    decision found;
    unsigned cautions;
} finding;

/* Of finding, in the claims' order. They are about the results as measured, whatever metric and
 * baseline the view shows. */
GArray *claims_decide(const report_view *view, GError **error);

/* From claim_table.c. */
int claims_failed(const GArray *findings);

/* What could decide the undecided claims about a scene. One that is refuted in part needs nothing,
 * nor does one about a number that does not exist. */
typedef struct {
    bool more_runs, longer_reference;
} claims_need;

claims_need claims_undecided(const GArray *findings, int scene);

/* For people, with a section for each claim; and for claims.csv. */
table *claims_table(const GArray *findings, bool names_columns);
char *claims_text(const GArray *findings);
bool claims_write(const GArray *findings, const char *folder, GError **error);

#endif
