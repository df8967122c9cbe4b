/* Theory, as an experiment or an assignment writes it: (exponent + 1)^2 / (2 * exponent + 3).
 *
 * A formula has + - * / ^ < > %, brackets, pi, some functions, and integral(NAME, FROM, TO,
 * FORMULA). A name may hold dots; one with a hyphen stands in braces, as in {light-samples}.
 */
#ifndef LTL_SUPPORT_FORMULA_H
#define LTL_SUPPORT_FORMULA_H

#include <jansson.h>

#include "core/error.h"

/* `variables` is NULL, or an object whose values are numbers, or text that should be one. The value
 * may come out infinite or NaN. */
bool formula_evaluate(const char *text, const json_t *variables, double *value, GError **error);

/* The same, but a value that is not finite is an error. */
bool formula_finite(const char *text, const json_t *variables, double *value, GError **error);

bool formula_variable(const json_t *variables, const char *name, double *value, GError **error);

#endif
