/* Arrays whose length comes from input. A GArray aborts when memory runs out; these fail. */
#ifndef LTL_CORE_ARRAY_H
#define LTL_CORE_ARRAY_H

#include "core/error.h"

typedef struct {
    void *data;
    unsigned len;
    size_t element_size, room;
} ltl_array;

#define ltl_array_at(array, type, index) (((type *)(array)->data)[index])

ltl_array *ltl_array_new(size_t element_size);
void ltl_array_free(ltl_array *array);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ltl_array, ltl_array_free)

/* Makes room for `count` more elements. */
bool ltl_array_reserve(ltl_array *array, size_t count, GError **error);
/* Appends copies of `count` elements, or zeros if `elements` is NULL. */
bool ltl_array_add(ltl_array *array, const void *elements, size_t count, GError **error);

#endif
