/* Errors are GErrors: a function that can fail returns false or NULL and says why in `error`. */
#ifndef LTL_CORE_ERROR_H
#define LTL_CORE_ERROR_H

#include <glib.h>
#include <stdbool.h>

void ltl_set_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `return ltl_fail(error, format, ...);` sets the error and returns false. */
#define ltl_fail(...) (ltl_set_error(__VA_ARGS__), false)

/* `return ltl_fail_at(error, format, ...);` says where an error that is already set happened. */
#define ltl_fail_at(...) (g_prefix_error(__VA_ARGS__), false)

/* Fails with "unknown KIND 'WORD'" and the nearest of `names`, a list that ends with NULL. */
void ltl_set_unknown(GError **error, const char *kind, const char *word, const char *const *names);
#define ltl_fail_unknown(...) (ltl_set_unknown(__VA_ARGS__), false)

/* The position of `word` in `names`, or -1 with the error above. */
int ltl_find_name(const char *kind, const char *word, const char *const *names, GError **error);

/* Zeroed memory, aligned for vectors, in an amount that comes from input. Release with free(). */
void *ltl_allocate(size_t count, size_t size, GError **error);

#endif
