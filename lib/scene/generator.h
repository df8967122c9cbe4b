/* The generator family: scenes that are computed from parameters. */
#ifndef LTL_SCENE_GENERATOR_H
#define LTL_SCENE_GENERATOR_H

#include "core/module.h"

typedef struct {
    ltl_module module;
    /* Appends the scene to `text`, in pbrt's language. */
    bool (*write)(const void *self, GString *text, GError **error);
} ltl_generator;

#define LTL_GENERATOR_FUNCTIONS(write_) .module.family = LTL_GENERATOR, .write = (write_)

#endif
