/* What `bias` found: in words, as JSON, and as a table and plots. */
#ifndef REPORT_BIAS_TEST_H
#define REPORT_BIAS_TEST_H

#include <jansson.h>

#include "measure/bias.h"

/* Its "verdict" is "differ", "agree", or "unknown" if nothing could be tested. Percentages are not
 * used: relative differences are fractions. */
json_t *verdict_json(const ltl_bias_sums *sums);

/* From that. The methods are called A and B. */
char *verdict_text(const json_t *verdict);

/* tiles.csv, and the plots map and p-values. */
bool verdict_write(const ltl_bias_sums *sums, const char *folder, GError **error);

#endif
