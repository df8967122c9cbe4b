/* Reads glTF 2, as text or as a GLB file. */
#include "scene/formats/gltf/gltf.h"

#include <string.h>

#include "core/text.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

/* The chunk at `*offset`, which moves past it; NULL if it is cut short. */
static const char *take_chunk(const char *file, size_t length, size_t *offset, size_t *size)
{
    guint32 claimed = 0;
    if (length < *offset + CHUNK_HEADER)
        return NULL;
    memcpy(&claimed, file + *offset, sizeof claimed);
    *size = GUINT32_FROM_LE(claimed);
    *offset += CHUNK_HEADER + *size;
    return *offset <= length ? file + *offset - *size : NULL;
}

static bool parse(gltf_reader *reader, const char *file, size_t length, GError **error)
{
    const char *text = ltl_skip_byte_order_mark(file, length, error);
    if (!text)
        return false;
    size_t size = length - (size_t)(text - file), offset = GLB_HEADER, binary_size = 0;
    if (length >= GLB_HEADER && memcmp(file, "glTF", 4) == 0) {
        guint32 total = 0;
        memcpy(&total, file + 8, sizeof total);
        text = file[4] == 2 && GUINT32_FROM_LE(total) <= length
                   ? take_chunk(file, length, &offset, &size)
                   : NULL;
        if (!text)
            return ltl_fail(error, "it is cut short, or is not of version 2");
        const char *binary = take_chunk(file, length, &offset, &binary_size);
        reader->binary = binary ? g_bytes_new_static(binary, binary_size) : NULL;
    }
    json_error_t problem;
    reader->root = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, &problem);
    return reader->root || ltl_fail(error, "line %d: %s", problem.line, problem.text);
}

/* Those of materials and nodes are judged where they are used. */
static bool is_known(const char *extension)
{
    static const char *const known[] = {"KHR_lights_punctual",
                                        "KHR_texture_transform",
                                        "KHR_mesh_quantization",
                                        "KHR_node_visibility",
                                        "KHR_xmp_json_ld",
                                        "EXT_mesh_gpu_instancing",
                                        NULL};
    return g_strv_contains(known, extension) || strstr(extension, "_materials_");
}

/* A file that does not require an extension has all that it needs without it. */
static void check_extensions(gltf_reader *reader, bool are_required)
{
    const json_t *names =
        json_object_get(reader->root, are_required ? "extensionsRequired" : "extensionsUsed");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name || is_known(name))
            continue;
        g_autofree char *what = g_strdup_printf("the extension %.100s", name);
        if (are_required)
            ltl_set_error(gltf_problem(reader),
                          "%s is not supported, and the file cannot be read without it", what);
        else if (strstr(name, "_lights_"))
            gltf_lacks(reader, what, "it is left out");
        else
            ltl_scene_notice(reader->draft->scene, "%s is optional, and is ignored", what);
    }
}

static void read_scene(gltf_reader *reader)
{
    const json_t *root = reader->root;
    if (!g_str_has_prefix(gltf_string(reader, json_object_get(root, "asset"), "version", ""), "2"))
        ltl_set_error(gltf_problem(reader), "it is not a glTF file of version 2");
    check_extensions(reader, true);
    check_extensions(reader, false);
    if (json_array_size(json_object_get(root, "animations")))
        ltl_scene_notice(reader->draft->scene, "its animations are not played");
    const json_t *scene = gltf_follow(reader, root, "scene", "scenes");
    gltf_add_nodes(reader,
                   json_object_get(
                       scene ? scene : json_array_get(json_object_get(root, "scenes"), 0), "nodes"),
                   (gltf_parent){ltl_identity(), 0, false});
    reader->draft->needs_sky = reader->has_unlit && !reader->has_lamps;
}

bool ltl_gltf_read(ltl_draft *draft, const char *text, size_t length, GError **error)
{
    g_autoptr(GHashTable) buffers = g_hash_table_new_full(NULL, NULL, NULL,
                                                          (GDestroyNotify)g_bytes_unref),
                          meshes = g_hash_table_new(NULL, NULL),
                          nodes = g_hash_table_new(NULL, NULL),
                          plain = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                          coloured = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                          translucent = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    gltf_reader reader = {draft,
                          .file_size = length,
                          .buffers = buffers,
                          .meshes = meshes,
                          .appearances = {plain, coloured, translucent},
                          .nodes = nodes};
    if (parse(&reader, text, length, &reader.problem))
        read_scene(&reader);
    json_decref(reader.root);
    g_bytes_unref(reader.binary);
    if (reader.problem)
        g_propagate_prefixed_error(error, reader.problem, "%s: ", draft->path);
    return !reader.problem;
}
