/* A clear afternoon, drawn by eye: a test of sampling, not a model of the atmosphere.
 *
 * The sun fills 0.02% of the sphere and gives two thirds of the light on level ground, so a method
 * that does not sample the map is seen to suffer. White ground comes out just under 1. */
#include "scene/environment.h"

enum { SIDE = 512 };
#define SUN_RADIUS 0.03f /* radians */

static ltl_rgb radiance(ltl_vec3 direction)
{
    const ltl_vec3 sun = {0.48f, 0.64f, 0.6f}; /* behind the camera's left shoulder */
    const ltl_rgb zenith = {0.10f, 0.20f, 0.46f}, horizon = {0.52f, 0.58f, 0.66f};
    const ltl_rgb ground = {0.16f, 0.15f, 0.14f}, sunlight = {1, 0.90f, 0.74f};
    float haze = ltl_exp2(-(direction.z > 0 ? 5.f : 10.f) * fabsf(direction.z));
    ltl_rgb clear = direction.z > 0 ? zenith : ground;
    float angle = ltl_length(ltl_sub(direction, sun));
    float disc = ltl_clamp((SUN_RADIUS - angle) / 0.01f + 0.5f, 0, 1), glow = ltl_exp2(-8 * angle);
    return ltl_along(ltl_along(clear, ltl_sub(horizon, clear), haze), sunlight, 1150 * disc + glow);
}

ltl_image *ltl_sun_and_sky(GError **error)
{
    ltl_image *image = ltl_image_new(SIDE, SIDE, error);
    for (int y = 0; image && y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            ltl_vec2 middle = {((float)x + 0.5f) / SIDE, ((float)y + 0.5f) / SIDE};
            ltl_image_set(image, x, y, radiance(ltl_equal_area_direction(middle)));
        }
    return image;
}
