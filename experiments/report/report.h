/* Table, plots and page, made from a result folder alone. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "results/results.h"
#include "support/console.h"

/* What to show differently from how it was measured. Each may be NULL. */
typedef struct {
    const char *metric;
    const char *baseline; /* a method's label or number */
    char *const *crops;   /* X,Y,W,H */
    char *const *labels;  /* METHOD=LABEL */
    bool *is_refuted;     /* set if a claim fails */
    bool json;            /* print the table as JSON */
} report_options;

/* Prints the table and the claims, then writes claims.csv, plots/ and report.html. */
bool report_make(const char *folder, report_options options, console *out, GError **error);

/* The options, resolved: what the parts of the report share. */
typedef struct {
    const char *folder;
    const results *data;
    int metric, baseline;
    GArray *crops;    /* of ltl_region; if empty, each scene chooses its own */
    json_t *exhibits; /* the claims and figures of its experiment.yaml */
    json_t *evidence; /* by stem, as far as it has been read */
} report_view;

/* The build makes this from the files in assets/. */
extern const ltl_resource report_assets[];

#endif
