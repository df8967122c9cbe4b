/* Compiles plug-ins, against the headers that this program was built from. */
#ifndef PLUGIN_COMPILER_H
#define PLUGIN_COMPILER_H

#include <stdint.h>

#include "core/error.h"

/* Changes with the version, and with any public header. */
uint64_t compiler_release(void);

/* Strings: the flags that a plug-in needs. The headers are unpacked into the cache for them. */
GPtrArray *compiler_flags(GError **error);

/* The path of the library, which is made unless the cache has it. `flags` are the user's, or NULL.
 * The compiler writes its own messages to standard error. */
char *compiler_build(const char *source, const char *flags, GError **error);

#endif
