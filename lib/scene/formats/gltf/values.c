/* Checked values from the JSON. */
#include "scene/formats/gltf/gltf.h"

#include "core/text.h"

double gltf_number(gltf_reader *reader, const json_t *object, const char *key, double initial,
                   double low, double high)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_number(value) && json_number_value(value) >= low &&
        json_number_value(value) <= high)
        return json_number_value(value);
    if (value)
        ltl_set_error(gltf_problem(reader), "\"%s\" should be a number from %s to %s", key,
                      ltl_number(low, 10).text, ltl_number(high, 10).text);
    return initial;
}

size_t gltf_size(gltf_reader *reader, const json_t *object, const char *key, size_t initial)
{
    double number = gltf_number(reader, object, key, (double)initial, 0, G_MAXINT);
    if (number != floor(number))
        ltl_set_error(gltf_problem(reader), "\"%s\" should be a whole number", key);
    return (size_t)number;
}

bool gltf_numbers(gltf_reader *reader, const json_t *object, const char *key, size_t count,
                  double *numbers)
{
    const json_t *list = json_object_get(object, key);
    bool is_valid = json_array_size(list) == count;
    for (size_t i = 0; is_valid && i < count; i++)
        is_valid = json_is_number(json_array_get(list, i)) &&
                   fabs(json_number_value(json_array_get(list, i))) < 1e30;
    for (size_t i = 0; is_valid && i < count; i++)
        numbers[i] = json_number_value(json_array_get(list, i));
    if (list && !is_valid)
        ltl_set_error(gltf_problem(reader), "\"%s\" should be a list of %zu numbers", key, count);
    return is_valid;
}

ltl_rgb gltf_colour(gltf_reader *reader, const json_t *object, const char *key, float initial)
{
    double n[] = {initial, initial, initial};
    gltf_numbers(reader, object, key, 3, n);
    return ltl_max3((ltl_rgb){(float)n[0], (float)n[1], (float)n[2]}, ltl_splat(0));
}

const char *gltf_string(gltf_reader *reader, const json_t *object, const char *key,
                        const char *initial)
{
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_string(value))
        ltl_set_error(gltf_problem(reader), "\"%s\" should be a string", key);
    return json_is_string(value) ? json_string_value(value) : initial;
}

json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

json_t *gltf_item(gltf_reader *reader, const json_t *owner, const char *list, const json_t *index)
{
    const json_t *items = json_object_get(owner, list);
    double number = json_is_number(index) ? json_number_value(index) : -1;
    json_t *item = number >= 0 && number < G_MAXINT && number == floor(number)
                       ? json_array_get(items, (size_t)number)
                       : NULL;
    if (index && !json_is_object(item))
        ltl_set_error(gltf_problem(reader), "an index is not that of one of the %zu \"%s\"",
                      json_array_size(items), list);
    return json_is_object(item) ? item : NULL;
}

json_t *gltf_follow(gltf_reader *reader, const json_t *object, const char *key, const char *list)
{
    return gltf_item(reader, reader->root, list, json_object_get(object, key));
}

void gltf_lacks(gltf_reader *reader, const char *what, const char *instead)
{
    ltl_draft_lacks(reader->draft, (ltl_place){reader->draft->path, 0}, what, instead,
                    gltf_problem(reader));
}
