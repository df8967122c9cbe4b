/* What `bias` found: in words, and as plots. */
#ifndef LTL_REPORT_BIAS_TEST_H
#define LTL_REPORT_BIAS_TEST_H

#include "results/results.h"

/* The methods are called A and B. */
char *bias_test_text(const results *data);

/* The plots map and p-values. */
bool bias_test_draw(const results *data, const char *folder, GError **error);

#endif
