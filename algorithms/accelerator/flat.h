/* The flat accelerator, for `auto` to use on part of a scene. */
#ifndef LTL_ACCELERATOR_FLAT_H
#define LTL_ACCELERATOR_FLAT_H

#include "render/accelerator.h"

typedef struct {
    GArray *faces; /* of ltl_face */
} ltl_flat;

/* `primitives` is in ascending order, or NULL for the first `count`. */
void ltl_flat_build(ltl_flat *self, const ltl_scene *scene, const int *primitives, int count);

extern const ltl_accelerator ltl_accelerator_flat;

#endif
