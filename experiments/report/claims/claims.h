/* The claims of an experiment, held against its results. */
#ifndef REPORT_CLAIMS_CLAIMS_H
#define REPORT_CLAIMS_CLAIMS_H

#include "report/claims/decision.h"

/* One comparison that a claim makes. */
typedef struct {
    const json_t *claim;
    char *subject; /* the scene and methods */
    expectation expected;
    ruling found;
    bool is_doubtful; /* a few pixels or one run carry it */
} finding;

/* Of finding, in the claims' order. They are about the results as measured, whatever metric and
 * baseline the view shows. */
GArray *claims_judge(const report_view *view, GError **error);

/* From claim_table.c. */
int claims_failed(const GArray *findings);
char *claims_text(const GArray *findings);
void claims_append(GString *page, const GArray *findings);

/* claims.csv, if there are any. */
bool claims_write(const GArray *findings, const char *folder, GError **error);

#endif
