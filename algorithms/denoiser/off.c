/* No denoiser: the picture is the mean of its samples. */
#include "render/denoiser.h"

const ltl_denoiser ltl_denoiser_off = {
    .module = {.name = "off", .summary = "The picture as it was rendered", .bias = LTL_UNBIASED},
    LTL_DENOISER_FUNCTIONS(NULL),
};
