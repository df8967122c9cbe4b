#include "course/bounds.h"

#include <math.h>

bool bounds_read(fields self, bounds *range, GError **error)
{
    double within = NAN;
    *range = (bounds){-INFINITY, INFINITY, NAN};
    if (!fields_number(self, "equals", &range->equals, error) ||
        !fields_number(self, "within", &within, error) ||
        !fields_number(self, "at-least", &range->low, error) ||
        !fields_number(self, "at-most", &range->high, error))
        return false;
    bool has_limit = isfinite(range->low) || isfinite(range->high);
    if (has_limit ? !isnan(range->equals) || !isnan(within) : isnan(range->equals + within))
        return fields_fail(self, NULL, error,
                           "give 'equals' and 'within', or else 'at-least' or 'at-most'");
    if (!has_limit) {
        if (g_str_has_suffix(node_get(self.map, "within")->text, "%"))
            within *= fabs(range->equals);
        *range = (bounds){range->equals - within, range->equals + within, range->equals};
    }
    return range->low <= range->high ||
           fields_fail(self, NULL, error, "no number lies within these bounds");
}
