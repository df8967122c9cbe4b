/* Another renderer as a method: a command, with placeholders for what each image needs. */
#ifndef LTL_SPEC_COMMAND_H
#define LTL_SPEC_COMMAND_H

#include "core/instance.h"

enum {
    SAMPLES_PLACEHOLDER,
    SEED_PLACEHOLDER,
    OUTPUT_PLACEHOLDER,
    SCENE_PLACEHOLDER,
    SOURCE_PLACEHOLDER,
    WIDTH_PLACEHOLDER,
    HEIGHT_PLACEHOLDER,
    THREADS_PLACEHOLDER,
    PLACEHOLDER_COUNT
};
extern const char *const command_placeholders[];
#define PLACE_PATTERN "(\\{[a-z]+\\})"

typedef struct {
    char **arguments; /* with placeholders such as {samples} */
    char *folder;     /* where it runs; absolute */
    bool has_own_reference;
    char *denoiser; /* name[:key=value,...], for its pictures; or NULL */
} external_command;

/* Takes the arguments, and refuses those that lack a placeholder or have an unknown one. */
external_command *external_command_new(char **arguments, const char *folder, GError **error);
void external_command_free(external_command *self);

/* An integrator that stands for the command, which must outlive it. run/external.h runs it. */
ltl_instance external_method(const external_command *command);

/* NULL for any other method. */
const external_command *external_command_of(const ltl_instance *method);

/* Changes with its arguments, and with the size or date of the files that they name. */
char *external_identity(const external_command *command);

#endif
