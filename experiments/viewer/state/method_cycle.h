/* From one METHOD to its neighbours. The results are interned, and state no default. */
#ifndef LTL_VIEWER_STATE_METHOD_CYCLE_H
#define LTL_VIEWER_STATE_METHOD_CYCLE_H

#include "core/instance.h"

/* The method with the next value of a module, switch or choice, or with `step` -1 the one before.
 * The key "integrator" changes that, and keeps the settings that the new one also takes. Pitfalls,
 * and values that do not go with the rest, are skipped. NULL if there is no such key or value. */
const char *cycle_method(const ltl_registry *registry, const char *method, const char *key,
                         int step, GError **error);

#endif
