/* The state that the parts of the pbrt reader share. */
#ifndef LTL_SCENE_PBRT_READER_H
#define LTL_SCENE_PBRT_READER_H

#include "scene/build.h"
#include "scene/pbrt/parameters.h"

/* What is said before WorldBegin, in any order, and becomes the camera there. */
typedef struct {
    ltl_transform to_world;
    bool orthographic, has_window;
    double fov, aspect, window[4]; /* an aspect of 0 is the film's */
    double shutter, iso;
    ltl_filter_kind filter;
    ltl_vec2 filter_radius;
    float filter_sigma;
} pbrt_view;

typedef struct {
    ltl_scene *scene;
    const ltl_registry *registry;
    const char *path; /* of the main file, which other files are found beside */
    pbrt_view view;
    float exposure; /* scales every light */
    bool in_world;
    ltl_placement state;    /* a material of -1 is the default one, not yet made */
    GArray *saved_states;   /* one for each open AttributeBegin */
    GHashTable *materials;  /* name -> index + 1 */
    GHashTable *transforms; /* name -> ltl_transform */
    int include_depth, include_count;
} pbrt_reader;

/* A directive of the form: Keyword "name" parameters. It ends by calling pbrt_finish. */
typedef bool pbrt_directive(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                            GError **error);

pbrt_directive pbrt_camera, pbrt_film, pbrt_filter, pbrt_sampler, pbrt_integrator;
pbrt_directive pbrt_shape, pbrt_light, pbrt_area_light;
pbrt_directive pbrt_material, pbrt_make_named_material, pbrt_named_material;

void pbrt_view_defaults(pbrt_reader *reader);
bool pbrt_view_finish(pbrt_reader *reader, GError **error);
bool pbrt_default_material(pbrt_reader *reader, GError **error);

/* The position of `name` among `supported`, or -1. The error says whether pbrt has it (it is among
 * `unsupported`) or it is misspelt. */
int pbrt_choose(const char *kind, const char *name, const char *const *supported,
                const char *const *unsupported, GError **error);

/* Fails, naming the nearest key, if the table lacks `name`. */
void *pbrt_look_up(GHashTable *table, const char *kind, const char *name, GError **error);

#endif
