/* A scene, loaded, with a stage for each accelerator that is asked for. */
#ifndef RUNNER_VENUE_H
#define RUNNER_VENUE_H

#include "render/frame.h"
#include "runner/experiment.h"
#include "scene/animation/motion.h"

typedef struct {
    ltl_scene *scene;
    ltl_job job;
    GHashTable *stages; /* by the accelerator's text */
    const experiment *source;
    const entry *name;
    external_stand *stand; /* made when a command first needs it */
    GPtrArray *export_warnings;
    GHashTable *warm; /* the texts of the methods that venue_warm_up has run */

    /* Of a sequence; see poses.h. */
    ltl_motion *motion;
    ltl_camera_path camera_path;
    int frame;
} venue;

venue *venue_open(const experiment *source, const entry *scene, GError **error);
void venue_free(venue *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(venue, venue_free)

/* That of the method's accelerator, or of the usual one for NULL. */
ltl_stage *venue_stage(venue *self, const ltl_instance *method, GError **error);

/* `spp` is 0 if time decides. */
ltl_frame *venue_frame(venue *self, const ltl_instance *method, ltl_purpose purpose, int run,
                       int spp, GError **error);

/* Has the driver compile a method's shaders, once, so that no cell's time includes that. */
bool venue_warm_up(venue *self, const ltl_instance *method, GError **error);

/* All that decides a method's pixels here, but for the scene and the budget. `text` spells
 * out the method, unless that is a command. */
char *venue_identity(const venue *self, const ltl_instance *method, const char *text);

bool method_uses(const ltl_instance *method, const ltl_module *module);
bool scene_uses(const ltl_scene *scene, const ltl_module *material);

/* A black image of the region's size. */
ltl_image *venue_image(const venue *self, GError **error);

#endif
