/* The --trace option of render. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "cli/commands.h"
#include "run/loaded_scene.h"

/* Of `stream`, only the purpose and the run count. */
bool trace_sample(const invocation *call, loaded_scene *place, const ltl_instance *method,
                  ltl_stream stream, int spp, GError **error);

#endif
