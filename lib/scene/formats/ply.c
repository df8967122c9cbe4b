/* Reads Stanford PLY. Arrays grow as data is read, never on the header's word alone. */
#include "scene/build/draft.h"

#include <math.h>
#include <string.h>

#include "core/text.h"

enum { MOST_PROPERTIES = 128, MOST_ELEMENTS = 16 };
enum format { ASCII, LITTLE, BIG };
enum type { INT8, UINT8, INT16, UINT16, INT32, UINT32, FLOAT32, FLOAT64, TYPE_COUNT };
enum role { X, Y, Z, NX, NY, NZ, U, V, RED, GREEN, BLUE, CORNERS, IGNORED };

struct property {
    enum type type, count_type;
    bool is_list;
    enum role role;
};

struct element {
    bool is_vertex, is_face;
    int count, property_count;
    unsigned roles; /* a bit for each that occurs */
    struct property properties[MOST_PROPERTIES];
};

struct reader {
    const char *at, *end;
    int format, element_count;
    struct element elements[MOST_ELEMENTS];
    ltl_array *faces; /* of int: the corners of each that is not a triangle, after their number */
};

static bool parse_type(const char *word, enum type *type, GError **error)
{
    static const char *const names[] = {"char",  "uchar",  "short",   "ushort",  "int",   "uint",
                                        "float", "double", "int8",    "uint8",   "int16", "uint16",
                                        "int32", "uint32", "float32", "float64", NULL};
    int found = ltl_find_name("PLY type", word, names, error);
    *type = (enum type)(MAX(found, 0) % TYPE_COUNT);
    return found >= 0;
}

static enum role vertex_role(const char *name)
{
    static const char *const names[][4] = {{"x"},
                                           {"y"},
                                           {"z"},
                                           {"nx"},
                                           {"ny"},
                                           {"nz"},
                                           {"u", "s", "texture_u", "texture_s"},
                                           {"v", "t", "texture_v", "texture_t"},
                                           {"red", "diffuse_red"},
                                           {"green", "diffuse_green"},
                                           {"blue", "diffuse_blue"}};
    for (int role = X; role < CORNERS; role++)
        for (int i = 0; i < 4; i++)
            if (g_strcmp0(names[role][i], name) == 0)
                return (enum role)role;
    return IGNORED;
}

static bool add_property(struct element *element, char **words, guint count, GError **error)
{
    if (element->property_count == MOST_PROPERTIES)
        return ltl_fail(error, "an element may have at most %d properties", MOST_PROPERTIES);
    struct property *property = &element->properties[element->property_count++];
    const char *name = words[count - 1];
    property->is_list = count == 5;
    property->role = element->is_vertex && !property->is_list ? vertex_role(name) : IGNORED;
    if (element->is_face && property->is_list &&
        (strcmp(name, "vertex_indices") == 0 || strcmp(name, "vertex_index") == 0))
        property->role = CORNERS;
    element->roles |= 1u << property->role;
    return parse_type(words[count - 2], &property->type, error) &&
           (!property->is_list || parse_type(words[2], &property->count_type, error));
}

static bool read_header_line(struct reader *reader, const char *line, GError **error)
{
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian",
                                          NULL};
    if (!line[0] || g_str_has_prefix(line, "comment") || g_str_has_prefix(line, "obj_info"))
        return true;
    g_auto(GStrv) words = g_regex_split_simple("[ \t]+", line, G_REGEX_RAW, 0);
    guint count = g_strv_length(words);
    if (count == 3 && strcmp(words[0], "format") == 0) {
        reader->format = ltl_find_name("PLY format", words[1], formats, error);
        return reader->format >= 0;
    }
    if (count == 3 && strcmp(words[0], "element") == 0 && reader->element_count < MOST_ELEMENTS) {
        struct element *element = &reader->elements[reader->element_count++];
        element->is_vertex = strcmp(words[1], "vertex") == 0;
        element->is_face = strcmp(words[1], "face") == 0;
        return ltl_parse_int(words[2], 0, G_MAXINT / 8, &element->count, error);
    }
    if ((count == 3 || count == 5) && strcmp(words[0], "property") == 0 && reader->element_count)
        return add_property(&reader->elements[reader->element_count - 1], words, count, error);
    return (reader->element_count == 0 &&
            !g_str_has_prefix(line, "element")) || /* old programs wrote a bare remark there */
           ltl_fail(error, "cannot understand '%.60s'", line);
}

static bool read_header(struct reader *reader, GError **error)
{
    bool is_old_mac =
        reader->end - reader->at > 4 && reader->at[3] == '\r' && reader->at[4] != '\n';
    for (int number = 1;; number++) {
        const char *newline =
            memchr(reader->at, is_old_mac ? '\r' : '\n', (size_t)(reader->end - reader->at));
        if (!newline)
            return ltl_fail(error, "the PLY header is cut short");
        g_autofree char *line = g_strstrip(g_strndup(reader->at, (gsize)(newline - reader->at)));
        reader->at = newline + 1; /* and no further: binary data may begin with a blank byte */
        if (number == 1 && strcmp(line, "ply") != 0)
            return ltl_fail(error, "not a PLY file: it does not begin with 'ply'");
        if (strcmp(line, "end_header") == 0)
            return reader->format >= 0 || ltl_fail(error, "the PLY header names no format");
        if (number > 1 && !read_header_line(reader, line, error))
            return ltl_fail_at(error, "header line %d: ", number);
    }
}

static bool read_text_value(struct reader *reader, double *value, GError **error)
{
    char word[64];
    size_t length = 0;
    while (reader->at < reader->end && g_ascii_isspace(*reader->at))
        reader->at++;
    for (; reader->at < reader->end && !g_ascii_isspace(*reader->at); reader->at++) {
        if (length + 1 == sizeof word)
            return ltl_fail(error, "a number is longer than %zu characters", length);
        word[length++] = *reader->at;
    }
    word[length] = '\0';
    return length ? ltl_parse_real(word, -HUGE_VAL, HUGE_VAL, value, error)
                  : ltl_fail(error, "the file is cut short");
}

static bool read_value(struct reader *reader, enum type type, double *value, GError **error)
{
    static const int sizes[] = {1, 1, 2, 2, 4, 4, 4, 8};
    if (reader->format == ASCII)
        return read_text_value(reader, value, error);
    int size = sizes[type];
    if (reader->end - reader->at < size)
        return ltl_fail(error, "the file is cut short");
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | (uint8_t)reader->at[reader->format == BIG ? i : size - 1 - i];
    reader->at += size;
    union {
        uint32_t bits;
        float real;
    } single = {(uint32_t)bits};
    if (type == FLOAT64)
        memcpy(value, &bits, sizeof bits);
    else if (type == FLOAT32)
        *value = single.real;
    else if ((type == INT8 || type == INT16 || type == INT32) && bits >> (8 * size - 1))
        *value = (double)bits - ldexp(1, 8 * size);
    else
        *value = (double)bits;
    return true;
}

static bool read_whole(struct reader *reader, enum type type, int *value, GError **error)
{
    double number = 0;
    if (!read_value(reader, type, &number, error))
        return false;
    if (!(number >= 0 && number <= G_MAXINT && number == floor(number)))
        return ltl_fail(error, "%s is not a count or an index", ltl_number(number, 10).text);
    *value = (int)number;
    return true;
}

static bool read_list(struct reader *reader, const struct property *property, ltl_mesh *mesh,
                      GError **error)
{
    int count = 0, corner = 0;
    double ignored = 0;
    if (!read_whole(reader, property->count_type, &count, error))
        return false;
    bool is_face = property->role == CORNERS;
    ltl_array *corners = count == 3 ? mesh->indices : reader->faces;
    if (is_face && count != 3 && !ltl_array_add(corners, &count, 1, error))
        return false;
    for (int i = 0; i < count; i++)
        if (!(is_face ? read_whole(reader, property->type, &corner, error) &&
                            ltl_array_add(corners, &corner, 1, error)
                      : read_value(reader, property->type, &ignored, error)))
            return false;
    return true;
}

static bool has(const struct element *element, enum role first, enum role last)
{
    unsigned wanted = (2u << last) - (1u << first);
    return (element->roles & wanted) == wanted;
}

static bool read_item(struct reader *reader, const struct element *element, ltl_mesh *mesh,
                      GError **error)
{
    double v[IGNORED + 1] = {0};
    for (int i = 0; i < element->property_count; i++) {
        const struct property *property = &element->properties[i];
        double *value = &v[property->role];
        if (!(property->is_list ? read_list(reader, property, mesh, error)
                                : read_value(reader, property->type, value, error)))
            return false;
        if (property->role >= RED && property->role <= BLUE)
            *value = ltl_from_srgb((float)(*value / (property->type >= FLOAT32  ? 1
                                                     : property->type == UINT16 ? 65535
                                                                                : 255)));
    }
    ltl_vec2 uv = {(float)v[U], (float)v[V]};
    ltl_rgb colour = {(float)v[RED], (float)v[GREEN], (float)v[BLUE]};
    return !element->is_vertex ||
           ltl_mesh_add_vertex(mesh, (ltl_point){v[X], v[Y], v[Z]},
                               has(element, NX, NZ) ? &(ltl_point){v[NX], v[NY], v[NZ]} : NULL,
                               has(element, U, V) ? &uv : NULL,
                               has(element, RED, BLUE) ? &colour : NULL, error);
}

/* Polygons wait until here, since the vertices may come after them. */
static bool add_polygons(const struct reader *reader, ltl_mesh *mesh, GError **error)
{
    int *faces = reader->faces->data;
    for (unsigned i = 0; i < reader->faces->len; i += 1 + (unsigned)faces[i]) {
        ltl_mesh face = {mesh->positions,
                         .indices = &(ltl_array){&faces[i + 1], .len = (unsigned)faces[i]}};
        unsigned first = mesh->indices->len;
        if (!ltl_mesh_check(&face, error) ||
            !ltl_mesh_add_polygon(mesh, &faces[i + 1], faces[i], error) ||
            (faces[i] > 3 && !ltl_mesh_end_face(mesh, first, error)))
            return false;
    }
    return true;
}

static bool read_elements(struct reader *reader, ltl_mesh *mesh, GError **error)
{
    for (int e = 0; e < reader->element_count; e++) {
        const struct element *element = &reader->elements[e];
        const char *name = element->is_vertex ? "vertex" : element->is_face ? "face" : "item";
        if (element->is_vertex && !has(element, X, Z))
            return ltl_fail(error, "its vertices lack x, y or z");
        for (int i = 0; element->property_count > 0 && i < element->count; i++)
            if (!read_item(reader, element, mesh, error))
                return ltl_fail_at(error, "%s %d of %d: ", name, i + 1, element->count);
    }
    return ltl_mesh_check(mesh, error) && add_polygons(reader, mesh, error) &&
           (mesh->indices->len > 0 || ltl_fail(error, "it has no faces"));
}

ltl_mesh *ltl_ply_decode(GBytes *file, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(file, &size);
    if (size == 0) {
        ltl_set_error(error, "the file is empty");
        return NULL;
    }
    g_autofree struct reader *reader = g_new0(struct reader, 1);
    reader->at = ltl_skip_byte_order_mark(data, size, error);
    reader->end = data + size;
    reader->format = -1;
    g_autoptr(ltl_array) faces = ltl_array_new(sizeof(int));
    reader->faces = faces;
    g_autoptr(ltl_mesh) mesh = ltl_mesh_new();
    bool read = reader->at && read_header(reader, error) && read_elements(reader, mesh, error);
    return read ? g_steal_pointer(&mesh) : NULL;
}

/* As a scene, the mesh is matte: grey, or in its vertices' colours. */
bool ltl_ply_read(ltl_draft *draft, const char *text, size_t length, GError **error)
{
    g_autoptr(GBytes) file = g_bytes_new_static(text, length);
    ltl_part part = {.mesh = ltl_draft_keep(draft, ltl_ply_decode(file, error)),
                     .placement = {ltl_identity(), .opacity = LTL_NO_TEXTURE},
                     .place = {draft->path, 0}};
    if (part.mesh)
        part.placement.material = ltl_draft_plain_look(draft, part.mesh->colours->len > 0, error);
    return (part.mesh && part.placement.material >= 0 && ltl_draft_add_part(draft, part, error)) ||
           ltl_fail_in(part.place, error);
}
