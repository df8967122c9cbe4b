/* The directives that change the graphics state: transforms, blocks and objects. */
#include "scene/formats/pbrt/reader.h"

enum { DEEPEST_BLOCK = 10000 };

static const char *const block_names[] = {"Attribute", "Transform", "Object"};

void pbrt_define(GHashTable *table, const char *name, const void *value, size_t size)
{
    g_hash_table_insert(table, g_strdup(name), g_memdup2(value, size));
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

static bool set_transform(pbrt_reader *reader, ltl_transform transform)
{
    if (!reader->state.is_for_end_time)
        reader->state.placement.transform = transform;
    return true;
}

static bool concatenate(pbrt_reader *reader, ltl_transform transform)
{
    return set_transform(reader, ltl_compose(reader->state.placement.transform, transform));
}

bool pbrt_translate(pbrt_reader *reader, const double *n, GError **error)
{
    return concatenate(reader, ltl_translation((ltl_point){n[0], n[1], n[2]}));
}

bool pbrt_scale(pbrt_reader *reader, const double *n, GError **error)
{
    return concatenate(reader, ltl_scaling((ltl_point){n[0], n[1], n[2]}));
}

bool pbrt_rotate(pbrt_reader *reader, const double *n, GError **error)
{
    ltl_transform rotation = ltl_rotation(n[0], (ltl_point){n[1], n[2], n[3]});
    return ltl_is_invertible(rotation) ? concatenate(reader, rotation)
                                       : ltl_fail(error, "the axis is zero");
}

bool pbrt_look_at(pbrt_reader *reader, const double *n, GError **error)
{
    ltl_transform to_world =
        ltl_look_at((ltl_point){n[0], n[1], n[2]}, (ltl_point){n[3], n[4], n[5]},
                    (ltl_point){n[6], n[7], n[8]});
    if (!ltl_is_invertible(to_world))
        return ltl_fail(error, "the eye is at the target, or up is along the line of sight");
    return concatenate(reader, ltl_inverse(to_world));
}

bool pbrt_identity(pbrt_reader *reader, const double *n, GError **error)
{
    return set_transform(reader, ltl_identity());
}

/* pbrt writes a matrix column by column. */
bool pbrt_concat_transform(pbrt_reader *reader, const double *n, GError **error)
{
    if (n[3] != 0 || n[7] != 0 || n[11] != 0 || n[15] != 1)
        return ltl_fail(error, "the 4th, 8th, 12th and 16th numbers must be 0, 0, 0 and 1; the "
                               "translation goes in the 13th to 15th");
    return concatenate(reader, (ltl_transform){{n[0], n[1], n[2]},
                                               {n[4], n[5], n[6]},
                                               {n[8], n[9], n[10]},
                                               {n[12], n[13], n[14]}});
}

bool pbrt_transform(pbrt_reader *reader, const double *n, GError **error)
{
    return pbrt_identity(reader, n, error) && pbrt_concat_transform(reader, n, error);
}

bool pbrt_coordinate_system(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                            GError **error)
{
    pbrt_define(reader->transforms, name, &reader->state.placement.transform,
                sizeof(ltl_transform));
    return pbrt_finish(list, error);
}

bool pbrt_coord_sys_transform(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                              GError **error)
{
    const ltl_transform *found = pbrt_look_up(reader->transforms, "coordinate system", name, error);
    return found && set_transform(reader, *found) && pbrt_finish(list, error);
}

bool pbrt_reverse_orientation(pbrt_reader *reader, const double *n, GError **error)
{
    reader->state.placement.reversed = !reader->state.placement.reversed;
    return true;
}

static bool begin(pbrt_reader *reader, pbrt_block block, GError **error)
{
    if (reader->saved_states->len == DEEPEST_BLOCK)
        return ltl_fail(error, "blocks are nested over %d deep", DEEPEST_BLOCK);
    reader->state.block = block;
    g_array_append_val(reader->saved_states, reader->state);
    return true;
}

static const pbrt_state *innermost(const pbrt_reader *reader)
{
    const GArray *saved = reader->saved_states;
    return saved->len ? &g_array_index(saved, pbrt_state, saved->len - 1) : NULL;
}

/* pbrt-v3's transform blocks restore nothing else; pbrt-v4's are attribute blocks. */
static bool end(pbrt_reader *reader, pbrt_block block, GError **error)
{
    const pbrt_state *saved = innermost(reader);
    if (!saved)
        return ltl_fail(error, "there is no %sBegin for it to end", block_names[block]);
    if (saved->block != block && (reader->is_v3 || MAX(block, saved->block) == PBRT_OBJECT_BLOCK))
        return ltl_fail(error, "%sEnd must come first", block_names[saved->block]);
    if (block == PBRT_TRANSFORM_BLOCK && reader->is_v3) {
        reader->state.placement.transform = saved->placement.transform;
        reader->state.is_for_end_time = saved->is_for_end_time;
    } else {
        reader->state = *saved;
    }
    g_array_set_size(reader->saved_states, reader->saved_states->len - 1);
    return true;
}

bool pbrt_check_blocks_closed(const pbrt_reader *reader, GError **error)
{
    const pbrt_state *saved = innermost(reader);
    return !saved ||
           ltl_fail(error, "the file ends without %s %sEnd",
                    saved->block == PBRT_TRANSFORM_BLOCK ? "a" : "an", block_names[saved->block]);
}

bool pbrt_attribute_begin(pbrt_reader *reader, const double *n, GError **error)
{
    return begin(reader, PBRT_ATTRIBUTE_BLOCK, error);
}

bool pbrt_attribute_end(pbrt_reader *reader, const double *n, GError **error)
{
    return end(reader, PBRT_ATTRIBUTE_BLOCK, error);
}

bool pbrt_transform_begin(pbrt_reader *reader, const double *n, GError **error)
{
    return begin(reader, PBRT_TRANSFORM_BLOCK, error);
}

bool pbrt_transform_end(pbrt_reader *reader, const double *n, GError **error)
{
    return end(reader, PBRT_TRANSFORM_BLOCK, error);
}

bool pbrt_object_begin(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    ltl_draft *draft = reader->draft;
    if (draft->open_object)
        return ltl_fail(error, "one object cannot be defined inside another");
    if (!reader->is_v3 && g_hash_table_contains(reader->objects, name))
        return ltl_fail(error, "\"%s\" is defined twice", name);
    ltl_object object = {draft->parts->len, draft->parts->len, {0, 0}};
    pbrt_define(reader->objects, name, &object, sizeof object);
    draft->open_object = g_hash_table_lookup(reader->objects, name);
    return pbrt_finish(list, error) && begin(reader, PBRT_OBJECT_BLOCK, error);
}

bool pbrt_object_end(pbrt_reader *reader, const double *n, GError **error)
{
    reader->draft->open_object = NULL;
    return end(reader, PBRT_OBJECT_BLOCK, error);
}

bool pbrt_object_instance(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                          GError **error)
{
    if (reader->draft->open_object)
        return ltl_fail(error, "an object cannot hold an instance");
    const ltl_object *object = pbrt_look_up(reader->objects, "object", name, error);
    return object && pbrt_finish(list, error) &&
           ltl_draft_add_instance(reader->draft, object, reader->state.placement.transform, error);
}

bool pbrt_world_begin(pbrt_reader *reader, const double *n, GError **error)
{
    ltl_transform world = ltl_identity();
    reader->in_world = true;
    reader->state.is_for_end_time = false;
    pbrt_define(reader->transforms, "camera", &reader->draft->view.to_world, sizeof world);
    pbrt_define(reader->transforms, "world", &world, sizeof world);
    pbrt_settle_view(reader);
    return set_transform(reader, world);
}
