/* glTF's binary data: buffers, views of them, and accessors that give those a type. */
#include "scene/formats/gltf/gltf.h"

#include <string.h>

#include "core/file.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

GBytes *gltf_address(gltf_reader *reader, const char *uri)
{
    const char *encoded = g_str_has_prefix(uri, "data:") ? strstr(uri, ";base64,") : NULL;
    if (encoded) {
        gsize size = 0;
        guchar *bytes = g_base64_decode(encoded + strlen(";base64,"), &size);
        return g_bytes_new_take(bytes, size);
    }
    g_autofree char *name = g_uri_unescape_string(uri, NULL);
    g_autofree char *path = ltl_path_beside(reader->draft->path, name ? name : uri);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return ltl_file_read(path, gltf_problem(reader));
    ltl_set_error(gltf_problem(reader), "the file %.200s is missing", uri);
    return NULL;
}

static GBytes *buffer_of(gltf_reader *reader, json_t *buffer)
{
    GBytes *bytes = g_hash_table_lookup(reader->buffers, buffer);
    const char *uri = gltf_string(reader, buffer, "uri", NULL);
    if (bytes || !buffer || !uri)
        return bytes || !buffer ? bytes : reader->binary;
    bytes = gltf_address(reader, uri);
    g_hash_table_insert(reader->buffers, buffer, bytes);
    return bytes;
}

GBytes *gltf_view(gltf_reader *reader, const json_t *view)
{
    GBytes *buffer = buffer_of(reader, gltf_follow(reader, view, "buffer", "buffers"));
    size_t offset = gltf_size(reader, view, "byteOffset", 0),
           length = gltf_size(reader, view, "byteLength", 0);
    if (buffer && length > 0 && offset + length <= g_bytes_get_size(buffer))
        return g_bytes_new_from_bytes(buffer, offset, length);
    ltl_set_error(gltf_problem(reader),
                  "a bufferView is missing, or is not inside its buffer; is the file cut short?");
    return NULL;
}

/* How elements lie in a view. */
struct layout {
    size_t type, count, components;
    bool normalised;
};

static size_t size_of(size_t type)
{
    return type == FLOAT || type == UNSIGNED_INT     ? 4
           : type == SHORT || type == UNSIGNED_SHORT ? 2
                                                     : type == BYTE || type == UNSIGNED_BYTE;
}

static double component_at(const uint8_t *bytes, struct layout layout)
{
    int size = (int)size_of(layout.type);
    uint32_t bits = 0;
    for (int i = size - 1; i >= 0; i--)
        bits = bits << 8 | bytes[i];
    if (layout.type == FLOAT)
        return ltl_float_of(bits);
    double range = ldexp(1, 8 * size), value = bits;
    if (layout.type == BYTE || layout.type == SHORT) {
        value -= value >= range / 2 ? range : 0;
        range /= 2;
    }
    return layout.normalised ? fmax(value / (range - 1), -1) : value;
}

/* `source` has a bufferView and a byteOffset. */
static ltl_array *read_elements(gltf_reader *reader, const json_t *source, struct layout layout,
                                unsigned width)
{
    const json_t *view = gltf_follow(reader, source, "bufferView", "bufferViews");
    g_autoptr(GBytes) bytes = gltf_view(reader, view);
    size_t size = size_of(layout.type), element = size * layout.components;
    size_t stride = gltf_size(reader, view, "byteStride", 0),
           offset = gltf_size(reader, source, "byteOffset", 0);
    stride = MAX(stride, element);
    if (!bytes || size == 0 || layout.count == 0 ||
        offset + (layout.count - 1) * stride + element > g_bytes_get_size(bytes))
        ltl_set_error(gltf_problem(reader),
                      "an accessor has an unknown componentType, or is not inside its bufferView");
    g_autoptr(ltl_array) numbers = ltl_array_new(width * sizeof(double));
    if (reader->problem || !ltl_array_add(numbers, NULL, layout.count, &reader->problem))
        return NULL;
    const uint8_t *data = (const uint8_t *)g_bytes_get_data(bytes, NULL) + offset;
    for (size_t i = 0; i < layout.count; i++)
        for (size_t c = 0; c < width; c++)
            ltl_array_at(numbers, double, i *width + c) =
                component_at(data + i * stride + c * size, layout);
    return g_steal_pointer(&numbers);
}

static void apply_sparse(gltf_reader *reader, const json_t *sparse, struct layout layout,
                         unsigned width, ltl_array *numbers)
{
    const json_t *source = json_object_get(sparse, "indices");
    layout.count = gltf_size(reader, sparse, "count", 0);
    g_autoptr(ltl_array) indices = read_elements(
        reader, source,
        (struct layout){gltf_size(reader, source, "componentType", 0), layout.count, 1, false}, 1);
    g_autoptr(ltl_array) values =
        read_elements(reader, json_object_get(sparse, "values"), layout, width);
    for (size_t i = 0; indices && values && !reader->problem && i < layout.count; i++) {
        double index = ltl_array_at(indices, double, i);
        if (index >= 0 && index < numbers->len)
            memcpy(&ltl_array_at(numbers, double, (size_t)index *width),
                   &ltl_array_at(values, double, i *width), numbers->element_size);
        else
            ltl_set_error(&reader->problem,
                          "a sparse accessor replaces an element that it does not have");
    }
}

/* Without a view it starts as zeros, of which a file may not claim more than it has bytes. */
ltl_array *gltf_accessor(gltf_reader *reader, const json_t *accessor, unsigned width)
{
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", NULL};
    int shape = ltl_find_name("accessor type", gltf_string(reader, accessor, "type", ""), shapes,
                              gltf_problem(reader));
    struct layout layout = {gltf_size(reader, accessor, "componentType", 0),
                            gltf_size(reader, accessor, "count", 0), (size_t)shape + 1,
                            json_is_true(json_object_get(accessor, "normalized"))};
    bool has_view = json_object_get(accessor, "bufferView");
    if (layout.components < width || (!has_view && layout.count > reader->file_size))
        ltl_set_error(gltf_problem(reader), "an accessor has too few components, or no data");
    if (reader->problem)
        return NULL;
    g_autoptr(ltl_array) numbers = has_view ? read_elements(reader, accessor, layout, width)
                                            : ltl_array_new(width * sizeof(double));
    if (!has_view)
        ltl_array_add(numbers, NULL, layout.count, &reader->problem);
    if (!reader->problem && json_object_get(accessor, "sparse"))
        apply_sparse(reader, json_object_get(accessor, "sparse"), layout, width, numbers);
    return reader->problem ? NULL : g_steal_pointer(&numbers);
}
