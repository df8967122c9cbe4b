/* A scene, loaded, with a stage for each accelerator that is asked for. */
#ifndef LTL_RUN_LOADED_SCENE_H
#define LTL_RUN_LOADED_SCENE_H

#include "render/frame.h"
#include "run/external.h"
#include "scene/animation/motion.h"
#include "spec/experiment.h"

typedef struct {
    ltl_scene *scene;
    ltl_job job;
    GHashTable *stages; /* by the accelerator's text */
    const experiment *spec;
    const entry *name;
    exported_scene *exported; /* made when a command first needs it */
    GPtrArray *export_warnings;
    GHashTable *warm; /* the texts of the methods that loaded_scene_warm_up has run */

    /* Of a sequence; see animation.h. */
    ltl_motion *motion;
    ltl_camera_path camera_path;
    int frame;
} loaded_scene;

loaded_scene *loaded_scene_open(const experiment *spec, const entry *scene, GError **error);
void loaded_scene_free(loaded_scene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(loaded_scene, loaded_scene_free)

/* That of the method's accelerator, or of the usual one for NULL. */
ltl_stage *loaded_scene_stage(loaded_scene *self, const ltl_instance *method, GError **error);

/* For commands, unless that has been done. */
bool loaded_scene_export(loaded_scene *self, GError **error);

/* `spp` is 0 if time decides. */
ltl_frame *loaded_scene_frame(loaded_scene *self, const ltl_instance *method, ltl_purpose purpose,
                              int run, int spp, GError **error);

/* Has the driver compile a method's shaders, once, so that no cell's time includes that. */
bool loaded_scene_warm_up(loaded_scene *self, const ltl_instance *method, GError **error);

/* All that decides a method's pixels here, but for the scene and the budget. `text` spells
 * out the method, unless that is a command. */
char *method_identity(const loaded_scene *self, const ltl_instance *method, const char *text);

bool method_uses(const ltl_instance *method, const ltl_module *module);
bool scene_uses(const ltl_scene *scene, const ltl_module *material);

/* A black image of the region's size. */
ltl_image *loaded_scene_image(const loaded_scene *self, GError **error);

#endif
