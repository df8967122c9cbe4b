#include "core/array.h"

#include <string.h>

ltl_array *ltl_array_new(size_t element_size)
{
    ltl_array *array = g_new0(ltl_array, 1);
    array->element_size = element_size;
    return array;
}

void ltl_array_free(ltl_array *array)
{
    if (array)
        g_free(array->data);
    g_free(array);
}

bool ltl_array_reserve(ltl_array *array, size_t count, GError **error)
{
    if (count > (size_t)G_MAXINT - array->len)
        return ltl_fail(error, "a list would have over %d items", G_MAXINT);
    if (array->data && array->len + count <= array->room)
        return true;
    size_t room = MAX(array->len + count, array->room + array->room / 2 + 4);
    void *data = g_try_realloc_n(array->data, room, array->element_size);
    if (!data)
        return ltl_fail(error, "out of memory: %.0f MB were needed",
                        1e-6 * (double)room * (double)array->element_size);
    array->data = data;
    array->room = room;
    return true;
}

bool ltl_array_add(ltl_array *array, const void *elements, size_t count, GError **error)
{
    if (!ltl_array_reserve(array, count, error))
        return false;
    char *end = (char *)array->data + array->len * array->element_size;
    if (elements)
        memcpy(end, elements, count * array->element_size);
    else
        memset(end, 0, count * array->element_size);
    array->len += (unsigned)count;
    return true;
}
