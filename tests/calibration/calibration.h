/* How often the confidence intervals of real renders hold, with default options. An experiment is
 * repeated with other seeds, and held against one that is independent of them and far longer. */
#ifndef TESTS_CALIBRATION_H
#define TESTS_CALIBRATION_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name; /* NULL ends the table */
    const char *quantity;
    bool is_calm;
    const char *yaml;
} calibration_case;

extern const calibration_case calibration_cases[];

/* Shares of the repetitions, but for the last two. */
typedef struct {
    double missed, marked, missed_unmarked;
    double width; /* the intervals' mean width over that of the middle 95% of the values */
    double runs;  /* their mean number */
} calibration;

/* Works in the current folder. The long experiment has five times as many runs as there are
 * repetitions. */
bool calibrate(const calibration_case *subject, int repetitions, calibration *found,
               GError **error);

#endif
