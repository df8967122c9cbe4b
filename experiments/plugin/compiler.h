/* Compiles plug-ins, against the headers that this program was built from. */
#ifndef LTL_PLUGIN_COMPILER_H
#define LTL_PLUGIN_COMPILER_H

#include <stdint.h>

#include "core/error.h"

/* Changes with the version, and with any public header. */
uint64_t compiler_release(void);

/* Strings: the flags that a plug-in needs. The headers are unpacked into the cache for them. */
GPtrArray *compiler_flags(GError **error);

/* `flags` are the user's, or NULL. The compiler writes its own messages to standard error. */
bool compiler_compile(const char *source, const char *flags, const char *library, GError **error);

/* The same through the cache. The result is the library's path. */
char *compiler_build(const char *source, const char *flags, GError **error);

#endif
