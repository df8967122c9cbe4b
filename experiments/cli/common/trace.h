/* The --trace option of render. */
#ifndef LTL_CLI_COMMON_TRACE_H
#define LTL_CLI_COMMON_TRACE_H

#include "cli/commands.h"
#include "run/loaded_scene.h"

/* Of `stream`, only the purpose and the run count. */
bool trace_sample(const invocation *call, loaded_scene *loaded, const ltl_instance *method,
                  ltl_stream stream, int spp, GError **error);

#endif
