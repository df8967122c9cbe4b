/* Another renderer as a method: a command, which is run once for each image, without a shell. */
#ifndef RUN_EXTERNAL_H
#define RUN_EXTERNAL_H

#include "render/frame.h"

typedef struct {
    char **arguments; /* with places such as {samples} */
    char *folder;     /* where it runs; absolute */
    bool has_own_reference;
} external_command;

/* Takes the arguments, and refuses those that lack a place or have an unknown one. */
external_command *external_command_new(char **arguments, const char *folder, GError **error);
void external_command_free(external_command *self);

/* An integrator that stands for the command, which must outlive it. */
ltl_instance external_method(const external_command *command);

/* NULL for any other method. */
const external_command *external_command_of(const ltl_instance *method);

/* Changes with its arguments, and with the size or date of the files that they name. */
char *external_identity(const external_command *command);

/* A scene as commands get it, in a temporary folder, and how long each of them takes to load it. */
typedef struct external_stand external_stand;

/* `source` is the scene's name. Export's warnings are added to `warnings`. */
external_stand *external_stand_new(const ltl_scene *scene, const char *source, GPtrArray *warnings,
                                   GError **error);
void external_stand_free(external_stand *self);

typedef struct {
    double loading, pass; /* seconds */
} external_pace;

/* Measured on first use, with job->spp samples at most. */
bool external_time(external_stand *self, const external_command *command, const ltl_job *job,
                   external_pace *pace, GError **error);

ltl_frame *external_frame(external_stand *self, const ltl_instance *method, const ltl_job *job,
                          GError **error);

#endif
