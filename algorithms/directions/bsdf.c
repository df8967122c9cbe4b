/* Each material's own sampling. A directions module without functions replaces nothing. */
#include "render/directions.h"

const ltl_directions ltl_directions_bsdf = {
    .module = {.family = LTL_DIRECTIONS,
               .name = "bsdf",
               .summary = "As each material samples itself",
               .bias = LTL_UNBIASED},
};
