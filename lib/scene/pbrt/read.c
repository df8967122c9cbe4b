/* The directives of a pbrt file, and the graphics state that they change. */
#include "scene/pbrt/read.h"

#include <string.h>

#include "core/file.h"
#include "scene/pbrt/reader.h"

enum { DEEPEST_INCLUDE = 32, MOST_INCLUDES = 100000 };

static bool read_text(pbrt_reader *reader, const char *text, size_t length, const char *path,
                      GError **error);

int pbrt_choose(const char *kind, const char *name, const char *const *supported,
                const char *const *unsupported, GError **error)
{
    if (!g_strv_contains(unsupported, name))
        return ltl_find_name(kind, name, supported, error);
    g_autofree char *choices = g_strjoinv(", ", (char **)supported);
    ltl_set_error(error, "the %s \"%s\" is not supported (these are: %s)", kind, name, choices);
    return -1;
}

void *pbrt_look_up(GHashTable *table, const char *kind, const char *name, GError **error)
{
    void *value = g_hash_table_lookup(table, name);
    if (!value) {
        g_autofree void **names = g_hash_table_get_keys_as_array(table, NULL);
        ltl_set_unknown(error, kind, name, (const char *const *)names);
    }
    return value;
}

static bool concatenate(pbrt_reader *reader, ltl_transform transform)
{
    reader->state.transform = ltl_compose(reader->state.transform, transform);
    return true;
}

static bool translate(pbrt_reader *reader, const double *n, GError **error)
{
    return concatenate(reader, ltl_translation((ltl_point){n[0], n[1], n[2]}));
}

static bool scale(pbrt_reader *reader, const double *n, GError **error)
{
    return concatenate(reader, ltl_scaling((ltl_point){n[0], n[1], n[2]}));
}

static bool rotate(pbrt_reader *reader, const double *n, GError **error)
{
    ltl_transform rotation = ltl_rotation(n[0], (ltl_point){n[1], n[2], n[3]});
    return ltl_is_invertible(rotation) ? concatenate(reader, rotation)
                                       : ltl_fail(error, "the axis is zero");
}

static bool look_at(pbrt_reader *reader, const double *n, GError **error)
{
    ltl_transform to_world =
        ltl_look_at((ltl_point){n[0], n[1], n[2]}, (ltl_point){n[3], n[4], n[5]},
                    (ltl_point){n[6], n[7], n[8]});
    if (!ltl_is_invertible(to_world))
        return ltl_fail(error, "the eye is at the target, or up is along the line of sight");
    return concatenate(reader, ltl_inverse(to_world));
}

static bool identity(pbrt_reader *reader, const double *n, GError **error)
{
    reader->state.transform = ltl_identity();
    return true;
}

/* pbrt writes a matrix column by column. */
static bool concat_transform(pbrt_reader *reader, const double *n, GError **error)
{
    if (n[3] != 0 || n[7] != 0 || n[11] != 0 || n[15] != 1)
        return ltl_fail(error, "the 4th, 8th, 12th and 16th numbers must be 0, 0, 0 and 1; the "
                               "translation goes in the 13th to 15th");
    return concatenate(reader, (ltl_transform){{n[0], n[1], n[2]},
                                               {n[4], n[5], n[6]},
                                               {n[8], n[9], n[10]},
                                               {n[12], n[13], n[14]}});
}

static bool set_transform(pbrt_reader *reader, const double *n, GError **error)
{
    return identity(reader, n, error) && concat_transform(reader, n, error);
}

static bool reverse_orientation(pbrt_reader *reader, const double *n, GError **error)
{
    reader->state.reversed = !reader->state.reversed;
    return true;
}

static bool save_state(pbrt_reader *reader, const double *n, GError **error)
{
    g_array_append_val(reader->saved_states, reader->state);
    return true;
}

static bool restore_state(pbrt_reader *reader, const double *n, GError **error)
{
    GArray *saved = reader->saved_states;
    if (saved->len == 0)
        return ltl_fail(error, "there is no AttributeBegin for it to end");
    reader->state = g_array_index(saved, ltl_placement, saved->len - 1);
    g_array_set_size(saved, saved->len - 1);
    return true;
}

static void name_transform(pbrt_reader *reader, const char *name, ltl_transform transform)
{
    g_hash_table_insert(reader->transforms, g_strdup(name),
                        g_memdup2(&transform, sizeof transform));
}

static bool world_begin(pbrt_reader *reader, const double *n, GError **error)
{
    reader->in_world = true;
    name_transform(reader, "camera", reader->view.to_world);
    name_transform(reader, "world", ltl_identity());
    return identity(reader, n, error) && pbrt_view_finish(reader, error);
}

static bool coordinate_system(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                              GError **error)
{
    name_transform(reader, name, reader->state.transform);
    return pbrt_finish(list, error);
}

static bool use_coordinate_system(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                                  GError **error)
{
    const ltl_transform *found = pbrt_look_up(reader->transforms, "coordinate system", name, error);
    if (found)
        reader->state.transform = *found;
    return found && pbrt_finish(list, error);
}

static bool color_space(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                        GError **error)
{
    static const char *const supported[] = {"srgb", NULL};
    static const char *const others[] = {"aces2065-1", "rec2020", "dci-p3", NULL};
    return pbrt_choose("colour space", name, supported, others, error) >= 0 &&
           pbrt_finish(list, error);
}

/* The method chooses the accelerator, not the scene. */
static bool accelerator(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                        GError **error)
{
    return true;
}

static bool include(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    if (reader->include_depth == DEEPEST_INCLUDE)
        return ltl_fail(error, "files are nested over %d deep; does one include itself?",
                        DEEPEST_INCLUDE);
    if (++reader->include_count > MOST_INCLUDES)
        return ltl_fail(error, "files are included over %d times", MOST_INCLUDES);
    g_autofree char *path = ltl_path_beside(reader->path, name);
    g_autoptr(GBytes) file = pbrt_finish(list, error) ? ltl_file_read(path, error) : NULL;
    reader->include_depth++;
    bool read = file && read_text(reader, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                  path, error);
    reader->include_depth--;
    return read;
}

enum place { ANYWHERE, BEFORE_WORLD, IN_WORLD };

/* A directive takes `count` numbers, or a name and parameters, or is not supported. */
static const struct directive {
    const char *keyword;
    enum place place;
    int count;
    bool (*with_numbers)(pbrt_reader *reader, const double *numbers, GError **error);
    pbrt_directive *with_name;
} directives[] = {
    {"Shape", IN_WORLD, .with_name = pbrt_shape},
    {"AttributeBegin", IN_WORLD, .with_numbers = save_state},
    {"AttributeEnd", IN_WORLD, .with_numbers = restore_state},
    {"Translate", .count = 3, .with_numbers = translate},
    {"Scale", .count = 3, .with_numbers = scale},
    {"Rotate", .count = 4, .with_numbers = rotate},
    {"LookAt", .count = 9, .with_numbers = look_at},
    {"Transform", .count = 16, .with_numbers = set_transform},
    {"ConcatTransform", .count = 16, .with_numbers = concat_transform},
    {"Identity", .with_numbers = identity},
    {"CoordinateSystem", .with_name = coordinate_system},
    {"CoordSysTransform", .with_name = use_coordinate_system},
    {"TransformBegin", IN_WORLD, .with_numbers = save_state}, /* as in pbrt-v4 */
    {"TransformEnd", IN_WORLD, .with_numbers = restore_state},
    {"ReverseOrientation", IN_WORLD, .with_numbers = reverse_orientation},
    {"Material", IN_WORLD, .with_name = pbrt_material},
    {"MakeNamedMaterial", IN_WORLD, .with_name = pbrt_make_named_material},
    {"NamedMaterial", IN_WORLD, .with_name = pbrt_named_material},
    {"LightSource", IN_WORLD, .with_name = pbrt_light},
    {"AreaLightSource", IN_WORLD, .with_name = pbrt_area_light},
    {"Camera", BEFORE_WORLD, .with_name = pbrt_camera},
    {"Film", BEFORE_WORLD, .with_name = pbrt_film},
    {"PixelFilter", BEFORE_WORLD, .with_name = pbrt_filter},
    {"Sampler", BEFORE_WORLD, .with_name = pbrt_sampler},
    {"Integrator", BEFORE_WORLD, .with_name = pbrt_integrator},
    {"Accelerator", BEFORE_WORLD, .with_name = accelerator},
    {"WorldBegin", BEFORE_WORLD, .with_numbers = world_begin},
    {"ColorSpace", .with_name = color_space},
    {"Include", .with_name = include},
    {.keyword = "Import"},
    {.keyword = "Texture"},
    {.keyword = "ObjectBegin"},
    {.keyword = "ObjectEnd"},
    {.keyword = "ObjectInstance"},
    {.keyword = "MakeNamedMedium"},
    {.keyword = "MediumInterface"},
    {.keyword = "Attribute"},
    {.keyword = "Option"},
    {.keyword = "ActiveTransform"},
    {.keyword = "TransformTimes"},
};

static const struct directive *find_directive(const pbrt_lexer *lexer, GError **error)
{
    const char *keywords[G_N_ELEMENTS(directives) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++)
        keywords[i] = directives[i].keyword;
    if (lexer->token != PBRT_WORD || !g_ascii_isalpha(lexer->text->str[0])) {
        ltl_set_error(error, "expected a directive, but found '%.40s'", lexer->text->str);
        return NULL;
    }
    int found = ltl_find_name("directive", lexer->text->str, keywords, error);
    return found < 0 ? NULL : &directives[found];
}

/* On failure, `line` is where the fault lies. */
static bool obey(pbrt_reader *reader, const struct directive *directive, pbrt_lexer *lexer,
                 int *line, GError **error)
{
    if (!directive->with_numbers && !directive->with_name)
        return ltl_fail(error, "this directive is not supported");
    if (directive->place == (reader->in_world ? BEFORE_WORLD : IN_WORLD))
        return ltl_fail(error, "it cannot come %s WorldBegin",
                        reader->in_world ? "after" : "before");
    if (!pbrt_lexer_next(lexer, error)) {
        *line = lexer->line;
        return false;
    }
    if (directive->with_numbers) {
        double numbers[16];
        return pbrt_take_numbers(lexer, directive->count, numbers, error) &&
               directive->with_numbers(reader, numbers, error);
    }
    g_auto(pbrt_parameters) list = {.line = *line};
    g_autofree char *name = pbrt_take_string(lexer, error);
    if (!name)
        return false;
    if (!pbrt_parameters_read(&list, lexer, error)) {
        *line = lexer->line;
        return false;
    }
    bool obeyed = directive->with_name(reader, name, &list, error);
    *line = list.line;
    return obeyed;
}

static bool read_text(pbrt_reader *reader, const char *text, size_t length, const char *path,
                      GError **error)
{
    g_auto(pbrt_lexer) lexer = {0};
    if (!pbrt_lexer_start(&lexer, text ? text : "", length, error))
        return ltl_fail_at(error, "%s:%d: ", path, lexer.line);
    while (lexer.token != PBRT_END) {
        int line = lexer.line;
        const struct directive *directive = find_directive(&lexer, error);
        if (!directive)
            return ltl_fail_at(error, "%s:%d: ", path, line);
        if (!obey(reader, directive, &lexer, &line, error))
            return ltl_fail_at(error, "%s:%d: %s: ", path, line, directive->keyword);
    }
    if (reader->include_depth == 0 && !reader->in_world)
        return ltl_fail(error, "%s:%d: the file ends without WorldBegin", path, lexer.line);
    if (reader->include_depth == 0 && reader->saved_states->len)
        return ltl_fail(error, "%s:%d: the file ends without an AttributeEnd", path, lexer.line);
    return true;
}

ltl_scene *ltl_pbrt_read(const char *text, size_t length, const char *path,
                         const ltl_registry *registry, GError **error)
{
    g_autoptr(ltl_scene) scene = ltl_scene_new();
    g_autoptr(GArray) saved_states = g_array_new(FALSE, FALSE, sizeof(ltl_placement));
    g_autoptr(GHashTable) materials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) transforms =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    pbrt_reader reader = {.scene = scene,
                          .registry = registry,
                          .path = path,
                          .state = {.transform = ltl_identity(), .material = -1},
                          .saved_states = saved_states,
                          .materials = materials,
                          .transforms = transforms};
    pbrt_view_defaults(&reader);
    if (!read_text(&reader, text, length, path, error))
        return NULL;
    if (scene->lights->len == 0)
        ltl_scene_notice(scene, "it has no light, so its picture is black");
    return g_steal_pointer(&scene);
}
