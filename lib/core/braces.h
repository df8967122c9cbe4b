/* Sweeps: brace expansion as a shell does it. */
#ifndef LTL_CORE_BRACES_H
#define LTL_CORE_BRACES_H

#include "core/error.h"

enum { LTL_MOST_EXPANSIONS = 10000, LTL_LONGEST_PATTERN = 4096 };

/* Appends a new string to `texts` for each expansion of "a{b,c}" or "{1..4}", the leftmost braces
 * varying slowest. Fails if `texts` would grow past LTL_MOST_EXPANSIONS. */
bool ltl_expand_braces(const char *pattern, GPtrArray *texts, GError **error);

#endif
