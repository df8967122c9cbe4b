/* A denoiser: what is a pixel's colour, given its neighbours and the AOVs?
 *
 *     ltlab check NAME.c
 *     ltlab converge cornell path:denoise={off,a-trous,NAME} --plugin NAME.c
 *
 * render/aov.h lists the AOVs, and render/denoiser.h says how to read the last frame.
 */
#include "render/denoiser.h"

struct self {
    int radius;
};

static float squared_distance(const ltl_aovs *in, ltl_aov aov, int x, int y, int column, int row)
{
    ltl_vec3 step = ltl_sub(ltl_aov_at(in, aov, x, y), ltl_aov_at(in, aov, column, row));
    return ltl_dot(step, step);
}

/* A cross-bilateral filter: the mean of those neighbours whose guides are like the pixel's. */
static ltl_rgb filter(const ltl_aovs *in, int radius, int x, int y)
{
    ltl_rgb sum = ltl_splat(0);
    float total = 0;
    for (int row = MAX(y - radius, 0); row <= MIN(y + radius, in->height - 1); row++)
        for (int column = MAX(x - radius, 0); column <= MIN(x + radius, in->width - 1); column++) {
            float distance = squared_distance(in, LTL_AOV_NORMAL, x, y, column, row) +
                             squared_distance(in, LTL_AOV_ALBEDO, x, y, column, row) +
                             squared_distance(in, LTL_AOV_EMISSION, x, y, column, row);
            float weight = expf(-50 * distance);
            sum = ltl_along(sum, ltl_image_colour(in->colour, column, row), weight);
            total += weight;
        }
    return ltl_scale(sum, 1 / total);
}

static void denoise(void *untyped, const ltl_job *job, const ltl_aovs *in, ltl_image *out)
{
    const struct self *self = untyped;
    for (int y = 0; y < in->height; y++)
        for (int x = 0; x < in->width; x++)
            ltl_image_set(out, x, y, filter(in, self->radius, x, y));
}

static const ltl_parameter parameters[] = {
    {"radius", LTL_INT, offsetof(struct self, radius), "2", 0, 64, .meaning = "In pixels"},
    {0},
};

static const ltl_denoiser descriptor = {
    .module = {.name = "NAME",
               .summary = "A cross-bilateral filter",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(struct self)},
    LTL_DENOISER_FUNCTIONS(denoise),
};

LTL_PLUGIN(descriptor);
