/* The value of one parameter, to and from text. `field` is where the module keeps it. */
#ifndef LTL_CORE_VALUE_H
#define LTL_CORE_VALUE_H

#include "core/module.h"

/* For every type but LTL_SUBMODULE, which needs a registry. */
bool ltl_value_parse(const ltl_parameter *parameter, const char *text, void *field, GError **error);

/* Marks a parameter that has no default as not given. */
void ltl_value_unset(const ltl_parameter *parameter, void *field);

/* NULL if it was not given and has no default. */
char *ltl_value_text(const ltl_parameter *parameter, const void *field);

/* The values that it accepts, in words, such as "on|off" or "1 to 64". */
char *ltl_value_range(const ltl_parameter *parameter);

#endif
