/* The directives that change the graphics state: transforms and blocks. */
#include "scene/formats/pbrt/reader.h"

enum { DEEPEST_BLOCK = 10000 };

static const char *const block_names[] = {"Attribute", "Transform", "Object"};

static void name_transform(pbrt_reader *reader, const char *name, ltl_transform transform)
{
    g_hash_table_insert(reader->transforms, g_strdup(name),
                        g_memdup2(&transform, sizeof transform));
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
        reader->state.transform = transform;
    return true;
}

static bool concatenate(pbrt_reader *reader, ltl_transform transform)
{
    return set_transform(reader, ltl_compose(reader->state.transform, transform));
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
    name_transform(reader, name, reader->state.transform);
    return pbrt_finish(list, error);
}

bool pbrt_coord_sys_transform(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                              GError **error)
{
    if (reader->is_v3 && !g_hash_table_contains(reader->transforms, name)) {
        pbrt_warn(list, "there is no coordinate system \"%.200s\", so nothing changes", name);
        return true;
    }
    const ltl_transform *found = pbrt_look_up(reader->transforms, "coordinate system", name, error);
    return found && set_transform(reader, *found) && pbrt_finish(list, error);
}

bool pbrt_reverse_orientation(pbrt_reader *reader, const double *n, GError **error)
{
    reader->state.reversed = !reader->state.reversed;
    return true;
}

/* pbrt-v3's transform blocks save nothing else, and its blocks may cross each other. pbrt-v4's are
 * attribute blocks. */
bool pbrt_begin_block(pbrt_reader *reader, pbrt_block block, GError **error)
{
    if (MAX(reader->saved_states->len, reader->saved_transforms->len) == DEEPEST_BLOCK)
        return ltl_fail(error, "blocks are nested over %d deep", DEEPEST_BLOCK);
    reader->state.block = block;
    reader->state.hidden_names = reader->definitions->hidden->len;
    if (reader->is_v3)
        g_array_append_val(reader->saved_transforms, reader->state);
    if (!reader->is_v3 || block != PBRT_TRANSFORM_BLOCK)
        g_array_append_val(reader->saved_states, reader->state);
    return true;
}

static const pbrt_state *innermost(const GArray *saved)
{
    return saved->len ? &g_array_index(saved, pbrt_state, saved->len - 1) : NULL;
}

static pbrt_state pop(GArray *saved)
{
    pbrt_state state = g_array_index(saved, pbrt_state, saved->len - 1);
    g_array_set_size(saved, saved->len - 1);
    return state;
}

bool pbrt_end_block(pbrt_reader *reader, pbrt_block block, GError **error)
{
    bool restores_all = !reader->is_v3 || block != PBRT_TRANSFORM_BLOCK;
    const pbrt_state *saved =
        innermost(restores_all ? reader->saved_states : reader->saved_transforms);
    if (!saved && !reader->is_v3 && block == PBRT_OBJECT_BLOCK)
        return ltl_fail(error, "there is no ObjectBegin for it to end");
    if (!saved) {
        pbrt_warn(&(pbrt_parameters){reader->draft, .place = reader->place},
                  "%sEnd is ignored, since there is no %sBegin for it to end", block_names[block],
                  block_names[block]);
        return true;
    }
    if (!reader->is_v3 && saved->block != block && MAX(block, saved->block) == PBRT_OBJECT_BLOCK)
        return ltl_fail(error, "%sEnd must come first", block_names[saved->block]);
    if (restores_all) {
        reader->state = pop(reader->saved_states);
        pbrt_forget_names(reader->definitions, reader->state.hidden_names);
    }
    if (reader->saved_transforms->len) {
        pbrt_state earlier = pop(reader->saved_transforms);
        reader->state.transform = earlier.transform;
        reader->state.is_for_end_time = earlier.is_for_end_time;
    }
    return true;
}

/* pbrt-v3 lets WorldEnd close them. */
bool pbrt_check_blocks_closed(const pbrt_reader *reader, GError **error)
{
    const pbrt_state *saved = innermost(reader->saved_states);
    return !saved || reader->has_ended ||
           ltl_fail(error, "the file ends without %s %sEnd",
                    saved->block == PBRT_TRANSFORM_BLOCK ? "a" : "an", block_names[saved->block]);
}

bool pbrt_attribute_begin(pbrt_reader *reader, const double *n, GError **error)
{
    return pbrt_begin_block(reader, PBRT_ATTRIBUTE_BLOCK, error);
}

bool pbrt_attribute_end(pbrt_reader *reader, const double *n, GError **error)
{
    return pbrt_end_block(reader, PBRT_ATTRIBUTE_BLOCK, error);
}

bool pbrt_transform_begin(pbrt_reader *reader, const double *n, GError **error)
{
    return pbrt_begin_block(reader, PBRT_TRANSFORM_BLOCK, error);
}

bool pbrt_transform_end(pbrt_reader *reader, const double *n, GError **error)
{
    return pbrt_end_block(reader, PBRT_TRANSFORM_BLOCK, error);
}

bool pbrt_world_begin(pbrt_reader *reader, const double *n, GError **error)
{
    ltl_transform world = ltl_identity();
    reader->in_world = true;
    reader->state.is_for_end_time = false;
    name_transform(reader, "camera", reader->draft->view.to_world);
    name_transform(reader, "world", world);
    return pbrt_settle_view(reader, error) && set_transform(reader, world);
}

bool pbrt_world_end(pbrt_reader *reader, const double *n, GError **error)
{
    reader->has_ended = reader->is_v3;
    return true;
}
