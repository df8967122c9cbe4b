/* The bounds that an assignment sets on a number. */
#ifndef LTL_COURSE_BOUNDS_H
#define LTL_COURSE_BOUNDS_H

#include "support/yaml_fields.h"

/* What a number must be: `equals` and `within`, or `at-least` and `at-most`. */
typedef struct {
    double low, high;
    double equals; /* or NaN */
} bounds;

bool bounds_read(fields self, bounds *range, GError **error);

static inline bool bounds_hold(bounds range, double value)
{
    return value >= range.low && value <= range.high;
}

#endif
