/* Everything that has a name: modules, scenes and experiments. */
#ifndef LTL_CLI_COMMON_CATALOGUE_H
#define LTL_CLI_COMMON_CATALOGUE_H

#include <jansson.h>

#include "core/module.h"

/* Objects with a group (a family, "scenes" or "experiments"), a name and a summary. A module's also
 * has its bias, formula, citation and parameters. A generator is under "scenes" too. Bundled files
 * have their text. */
json_t *catalogue_new(const ltl_registry *registry);

/* Fails unless `group` is one. */
bool catalogue_check_group(const char *group, GError **error);

#endif
