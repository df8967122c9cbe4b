/* The state that the parts of the pbrt reader share. */
#ifndef LTL_SCENE_FORMATS_PBRT_READER_H
#define LTL_SCENE_FORMATS_PBRT_READER_H

#include "scene/formats/pbrt/spectra.h"

/* In place of a material's index. */
enum { PBRT_DEFAULT_MATERIAL = -2, PBRT_INVISIBLE = -3 };

typedef enum { PBRT_ATTRIBUTE_BLOCK, PBRT_TRANSFORM_BLOCK, PBRT_OBJECT_BLOCK } pbrt_block;

/* What a block saves and restores. */
typedef struct {
    ltl_placement placement;
    bool is_for_end_time; /* transforms are then for the end of an animation, and skipped */
    pbrt_block block;     /* in a saved state: what saved it */
} pbrt_state;

typedef struct {
    ltl_draft *draft;
    ltl_scene *scene; /* the draft's */
    bool is_v3;       /* the Film is "image" */
    bool in_world, has_filter;
    double shutter, iso; /* their product scales every light */
    pbrt_state state;
    GArray *saved_states;
    int default_material; /* or -1 until it is needed */

    /* By name. */
    GHashTable *materials, *textures[2]; /* int; float textures, then spectrum ones */
    GHashTable *transforms, *objects;    /* ltl_transform; ltl_object */
    GHashTable *meshes;                  /* of PLY files; the draft keeps them */

    /* For the limits on Include. */
    GHashTable *files_read;
    int include_depth, include_count;
    bool is_repeating; /* this file has been read before */
    size_t repeated_bytes, repeated_directives;
} pbrt_reader;

/* A directive of the form: Keyword "name" parameters. It ends by calling pbrt_finish. */
typedef bool pbrt_directive(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                            GError **error);

/* One of the form: Keyword numbers. */
typedef bool pbrt_action(pbrt_reader *reader, const double *numbers, GError **error);

/* From state.c. */
pbrt_action pbrt_translate, pbrt_scale, pbrt_rotate, pbrt_look_at, pbrt_identity, pbrt_transform,
    pbrt_concat_transform;
pbrt_action pbrt_reverse_orientation, pbrt_attribute_begin, pbrt_attribute_end,
    pbrt_transform_begin, pbrt_transform_end, pbrt_object_end, pbrt_world_begin;
pbrt_directive pbrt_coordinate_system, pbrt_coord_sys_transform, pbrt_object_begin,
    pbrt_object_instance;
bool pbrt_check_blocks_closed(const pbrt_reader *reader, GError **error);

/* Keeps a copy of a value under a name. */
void pbrt_define(GHashTable *table, const char *name, const void *value, size_t size);

/* Fails, naming the nearest key, if the table lacks `name`. */
void *pbrt_look_up(GHashTable *table, const char *kind, const char *name, GError **error);

/* From view.c, shapes.c, lights.c and materials.c. */
pbrt_directive pbrt_camera, pbrt_film, pbrt_filter, pbrt_sampler, pbrt_integrator, pbrt_color_space;
pbrt_directive pbrt_shape, pbrt_light, pbrt_area_light;
pbrt_directive pbrt_material, pbrt_make_named_material, pbrt_named_material;
void pbrt_settle_view(pbrt_reader *reader);

/* From textures.c. A parameter that a texture may give. */
typedef struct {
    ltl_rgb constant;
    int texture; /* or LTL_NO_TEXTURE */
} pbrt_value;

pbrt_value pbrt_varying(pbrt_reader *reader, pbrt_parameters *list, const char *name,
                        bool is_colour, float initial);

/* The value as a texture of the scene; -1 leaves a problem in the list. */
int pbrt_as_texture(pbrt_parameters *list, pbrt_value value);

/* `words` are the name, the type and the kind. */
bool pbrt_texture(pbrt_reader *reader, char *const words[3], pbrt_parameters *list, GError **error);

/* From materials.c and materials_v3.c. Problems are left in the list. */
void pbrt_bind(pbrt_parameters *list, ltl_look *look, const char *parameter, pbrt_value value);

/* `prefix` is "" or ends with a dot. */
pbrt_value pbrt_roughness(pbrt_reader *reader, pbrt_parameters *list, const char *prefix,
                          float initial);

/* Returns false, having done nothing, if `type` is not one of pbrt-v3's own. */
bool pbrt_v3_material(pbrt_reader *reader, const char *type, pbrt_parameters *list, ltl_look *look);

#endif
