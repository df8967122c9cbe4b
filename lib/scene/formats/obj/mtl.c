#include "scene/formats/obj/mtl.h"

#include <string.h>

#include "core/file.h"
#include "core/text.h"

enum key { KD, KS, KE, TF, NS, NI, D, TR, ILLUM, KEY_COUNT };
static const char *const keys[] = {"Kd", "Ks", "Ke", "Tf", "Ns", "Ni", "d", "Tr", "illum"};

struct map {
    const char *name; /* or NULL */
    ltl_place place;
    ltl_mapping mapping;
    bool clamps;
};

struct material {
    ltl_rgb values[KEY_COUNT];
    bool is_given[KEY_COUNT];
    struct map kd_map, ks_map, d_map;
    const char *lacking; /* the first keyword that is not supported, or NULL */
    ltl_place lacking_place;
};

struct obj_library {
    ltl_draft *draft;
    GHashTable *materials, *files;
    struct material *current;
};

obj_library *obj_library_new(ltl_draft *draft)
{
    obj_library *library = g_new(obj_library, 1);
    *library = (obj_library){draft, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), NULL};
    return library;
}

void obj_library_free(obj_library *library)
{
    g_hash_table_unref(library->materials);
    g_hash_table_unref(library->files);
    g_free(library);
}

/* One number is a grey. */
static bool read_value(struct material *material, enum key key, const obj_line *line,
                       GError **error)
{
    double n[3];
    if (!obj_numbers(line, key <= TF && line->words->len == 3 ? 3 : 1, key <= TF ? 3 : 1, n, error))
        return false;
    ltl_rgb value = line->words->len == 2 ? ltl_splat((float)n[0])
                                          : (ltl_rgb){(float)n[0], (float)n[1], (float)n[2]};
    material->values[key] = ltl_max3(value, ltl_splat(0));
    material->is_given[key] = true;
    return true;
}

static void note_lack(obj_library *library, const obj_line *line, const char *what)
{
    if (library->current->lacking)
        return;
    library->current->lacking = g_string_chunk_insert_const(library->draft->names, what);
    library->current->lacking_place = line->place;
}

/* Options come before the file's name. Each takes up to three numbers, or else one word. */
static bool read_map(obj_library *library, struct map *map, const obj_line *line)
{
    *map = (struct map){.place = line->place, .mapping = LTL_PLAIN_MAPPING};
    unsigned at = 1;
    while (at + 2 < line->words->len && obj_word(line, at)[0] == '-') {
        const char *option = obj_word(line, at++);
        double n[3] = {0, strcmp(option, "-s") == 0, 0};
        unsigned count = 0;
        while (count < 3 && at + count + 1 < line->words->len &&
               ltl_parse_real(obj_word(line, at + count), -1e9, 1e9, &n[count], NULL))
            count++;
        if (strcmp(option, "-s") == 0) {
            map->mapping.s.x = (float)n[0];
            map->mapping.t.y = (float)n[1];
        } else if (strcmp(option, "-o") == 0) {
            map->mapping.s.z = (float)n[0];
            map->mapping.t.z = (float)n[1];
        } else if (strcmp(option, "-clamp") == 0) {
            map->clamps = strcmp(obj_word(line, at), "on") == 0;
        } else if (strcmp(option, "-imfchan") == 0 ||
                   (strcmp(option, "-mm") == 0 && (n[0] != 0 || n[1] != 1))) {
            note_lack(library, line, option);
        }
        at += MAX(count, 1);
    }
    map->name = g_string_chunk_insert_const(library->draft->names, obj_rest(line, at));
    return true;
}

static bool begin_material(obj_library *library, const char *name, GError **error)
{
    if (g_hash_table_size(library->materials) == LTL_MOST_LOOKS)
        return ltl_fail(error, "there are over %d materials", LTL_MOST_LOOKS);
    if (g_hash_table_contains(library->materials, name))
        ltl_scene_notice(library->draft->scene,
                         "the material '%.200s' is defined twice; the last is used", name);
    library->current = g_new(struct material, 1);
    *library->current = (struct material){.values = {[KD] = ltl_splat(0.8f),
                                                     [NS] = ltl_splat(10),
                                                     [NI] = ltl_splat(1.5f),
                                                     [ILLUM] = ltl_splat(2)}};
    g_hash_table_insert(library->materials, g_strdup(name), library->current);
    return true;
}

static bool obey(void *self, const obj_line *line, GError **error)
{
    static const char *const for_rasterisers[] = {"ka",   "map_ka",  "sharpness",
                                                  "refl", "map_aat", NULL};
    static const char *const unsupported[] = {"bump", "disp", "norm", "decal", NULL};
    obj_library *library = self;
    struct material *material = library->current;
    g_autofree char *keyword = g_ascii_strdown(obj_word(line, 0), -1);
    if (strcmp(keyword, "newmtl") == 0)
        return begin_material(library, obj_rest(line, 1), error);
    if (!material)
        return ltl_fail(error, "'%.40s' comes before any newmtl", obj_word(line, 0));
    for (int key = 0; key < KEY_COUNT; key++)
        if (g_ascii_strcasecmp(keyword, keys[key]) == 0)
            return read_value(material, (enum key)key, line, error);
    struct map *map = !strcmp(keyword, "map_kd")   ? &material->kd_map
                      : !strcmp(keyword, "map_ks") ? &material->ks_map
                      : !strcmp(keyword, "map_d")  ? &material->d_map
                                                   : NULL;
    if (g_strv_contains(for_rasterisers, keyword) || line->words->len == 1)
        return true;
    if (map)
        return read_map(library, map, line);
    if (g_strv_contains(unsupported, keyword) || g_str_has_prefix(keyword, "map_"))
        note_lack(library, line, obj_word(line, 0));
    else
        ltl_scene_notice(library->draft->scene, "%s: '%.40s' is ignored", line->place.file,
                         obj_word(line, 0));
    return true;
}

static bool read_file(obj_library *library, const obj_line *line, const char *name, GError **error)
{
    g_autofree char *path = obj_find_file(line->place.file, name);
    if (!path)
        ltl_scene_notice(library->draft->scene, "the material file %.200s is missing", name);
    if (!path || !g_hash_table_add(library->files, g_canonicalize_filename(path, NULL)))
        return true;
    g_autoptr(GBytes) file = ltl_file_read(path, error);
    library->current = NULL;
    return file && (g_bytes_get_size(file) == 0 ||
                    obj_each_line(g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                  g_string_chunk_insert_const(library->draft->names, path), obey,
                                  library, error));
}

/* The line names one file with spaces in its name, or several. */
bool obj_library_read(obj_library *library, const obj_line *line, GError **error)
{
    g_autofree char *first =
        line->words->len > 2 ? obj_find_file(line->place.file, obj_word(line, 1)) : NULL;
    for (unsigned i = 1; first && i < line->words->len; i++)
        if (!read_file(library, line, obj_word(line, i), error))
            return false;
    return first || line->words->len == 1 || read_file(library, line, obj_rest(line, 1), error);
}

bool obj_library_has(const obj_library *library, const char *name)
{
    return g_hash_table_contains(library->materials, name);
}

/* The value times its map. Exporters write black where the map alone is meant. */
static int texture_of(ltl_draft *draft, ltl_rgb value, const struct map *map, bool is_mask,
                      GError **error)
{
    g_autofree char *path = map->name ? obj_find_file(map->place.file, map->name) : NULL;
    if (map->name && !path)
        ltl_scene_notice(draft->scene, "the texture %.200s is missing", map->name);
    if (!path)
        return ltl_texture_add_constant(draft->scene, value, error);
    ltl_wrap wrap = map->clamps ? LTL_CLAMP : LTL_REPEAT;
    ltl_texture texture = {LTL_IMAGE, .value = ltl_largest(value) > 0 ? value : ltl_splat(1),
                           .mapping = map->mapping,
                           .channel = is_mask ? LTL_MEAN : LTL_RGB_CHANNELS, .wrap = {wrap, wrap}};
    texture.image = is_mask ? ltl_draft_mask(draft, path, (ltl_decoding){.gamma = 1}, error)
                            : ltl_draft_image(draft, path, NULL, (ltl_decoding){0}, error);
    if (texture.image < 0)
        ltl_fail_in(map->place, error);
    return texture.image < 0 ? -1 : ltl_texture_add(draft->scene, texture, error);
}

static int colour_of(ltl_draft *draft, const struct material *material, enum key key, float scale,
                     GError **error)
{
    const struct map *map = key == KD ? &material->kd_map : &material->ks_map;
    ltl_rgb value = map->name && !material->is_given[key] ? ltl_splat(1) : material->values[key];
    return texture_of(draft, ltl_scale(value, scale), map, false, error);
}

/* Kd and a mirror of Ks, as a mix whose parts are brightened to make up for their shares. */
static int add_mirror(ltl_draft *draft, const struct material *material, const char *name,
                      GError **error)
{
    ltl_scene *scene = draft->scene;
    bool is_pure = ltl_largest(material->values[KD]) == 0 && !material->kd_map.name;
    float share = is_pure ? 1 : ltl_clamp(ltl_largest(material->values[KS]), 1e-3f, 1);
    int mirror = ltl_draft_simple_look(draft, "mirror", "Kr",
                                       colour_of(draft, material, KS, 1 / share, error),
                                       share == 1 ? name : NULL, error);
    if (mirror < 0 || share == 1)
        return mirror;
    int matte =
        ltl_draft_simple_look(draft, "diffuse", "reflectance",
                              colour_of(draft, material, KD, 1 / (1 - share), error), NULL, error);
    return matte < 0 ? -1
                     : ltl_look_add_mix(scene, matte, mirror,
                                        ltl_texture_add_constant(scene, ltl_splat(share), error),
                                        name, error);
}

static int add_phong(ltl_draft *draft, const struct material *material, const char *name,
                     GError **error)
{
    g_auto(ltl_look) look = {0};
    if (!ltl_look_init(&look, draft->registry, "phong", error) ||
        !ltl_look_bind(&look, draft->scene, "Kd", colour_of(draft, material, KD, 1, error),
                       error) ||
        !ltl_look_bind(&look, draft->scene, "Ks", colour_of(draft, material, KS, 1, error), error))
        return -1;
    if (!material->kd_map.name &&
        ltl_largest(ltl_add(material->values[KD], material->values[KS])) > 1.001f)
        ltl_scene_notice(draft->scene, "where Kd + Ks is over 1, Kd is lowered to conserve energy");
    ltl_look_set(&look, "exponent", material->values[NS]);
    return ltl_look_add(draft->scene, &look, name, error);
}

/* Models 4 and 9 are glass by name, but some programs write them for everything, with no index. */
static bool is_glass(const struct material *material)
{
    float model = material->values[ILLUM].x;
    return model == 6 || model == 7 ||
           ((model == 4 || model == 9) && material->is_given[NI] && material->values[NI].x > 1);
}

static int add_look(ltl_draft *draft, const struct material *material, const char *name,
                    GError **error)
{
    float model = material->values[ILLUM].x;
    if (is_glass(material)) {
        if (material->is_given[TF] && ltl_mean(material->values[TF]) < 1)
            ltl_scene_notice(draft->scene, "glass is clear: its Tf is ignored");
        return ltl_draft_simple_look(
            draft, "dielectric", "eta",
            ltl_texture_add_constant(draft->scene, material->values[NI], error), name, error);
    }
    if (model < 2 || (ltl_largest(material->values[KS]) == 0 && !material->ks_map.name))
        return ltl_draft_simple_look(draft, "diffuse", "reflectance",
                                     colour_of(draft, material, KD, 1, error), name, error);
    return (model == 3 || model == 5 || model == 8 ? add_mirror : add_phong)(draft, material, name,
                                                                             error);
}

bool obj_library_apply(obj_library *library, const char *name, ltl_placement *placement,
                       GError **error)
{
    ltl_draft *draft = library->draft;
    const struct material *material = g_hash_table_lookup(library->materials, name);
    g_autofree char *lacking =
        material->lacking ? g_strdup_printf("'%.40s'", material->lacking) : NULL;
    if (lacking &&
        !ltl_draft_lacks(draft, material->lacking_place, lacking, "it is left out", error))
        return ltl_fail_in(material->lacking_place, error);
    placement->emission = material->values[KE];
    placement->material = add_look(draft, material, name, error);
    if (placement->material < 0)
        return false;

    float opacity = material->is_given[D] ? material->values[D].x : 1 - material->values[TR].x;
    if (opacity <= 0 && !material->is_given[D]) {
        ltl_scene_notice(draft->scene,
                         "'Tr 1' is taken as opaque, as some programs mean it; 'd 0' is invisible");
        opacity = 1;
    }
    if (is_glass(material) || (opacity >= 1 && !material->d_map.name))
        return true;
    placement->opacity = texture_of(draft, ltl_splat(opacity), &material->d_map, true, error);
    return placement->opacity >= 0;
}
