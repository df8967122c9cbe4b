/* Another renderer as a method: a command, with places for what each image needs. */
#ifndef LTL_SPEC_COMMAND_H
#define LTL_SPEC_COMMAND_H

#include "core/instance.h"

enum {
    SAMPLES_PLACE,
    SEED_PLACE,
    OUTPUT_PLACE,
    SCENE_PLACE,
    SOURCE_PLACE,
    WIDTH_PLACE,
    HEIGHT_PLACE,
    THREADS_PLACE,
    PLACE_COUNT
};
extern const char *const command_places[];
#define PLACE_PATTERN "(\\{[a-z]+\\})"

typedef struct {
    char **arguments; /* with places such as {samples} */
    char *folder;     /* where it runs; absolute */
    bool has_own_reference;
} external_command;

/* Takes the arguments, and refuses those that lack a place or have an unknown one. */
external_command *external_command_new(char **arguments, const char *folder, GError **error);
void external_command_free(external_command *self);

/* An integrator that stands for the command, which must outlive it. run/external.h runs it. */
ltl_instance external_method(const external_command *command);

/* NULL for any other method. */
const external_command *external_command_of(const ltl_instance *method);

/* Changes with its arguments, and with the size or date of the files that they name. */
char *external_identity(const external_command *command);

#endif
