/* Runs another renderer's command, once for each image, without a shell. */
#ifndef LTL_RUN_EXTERNAL_H
#define LTL_RUN_EXTERNAL_H

#include "render/frame.h"
#include "spec/command.h"

/* A scene as commands get it, in a temporary folder, and how long each of them takes to load it. */
typedef struct exported_scene exported_scene;

/* `source` is the scene's name. Export's warnings are added to `warnings`. */
exported_scene *exported_scene_new(const ltl_scene *scene, const char *source, GPtrArray *warnings,
                                   GError **error);
void exported_scene_free(exported_scene *self);

typedef struct {
    double loading, pass; /* seconds */
} external_speed;

/* Measured on first use, with job->spp samples at most. */
bool external_time(exported_scene *self, const external_command *command, const ltl_job *job,
                   external_speed *speed, GError **error);

ltl_frame *external_frame(exported_scene *self, const ltl_instance *method, const ltl_job *job,
                          GError **error);

#endif
