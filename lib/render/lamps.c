#include "render/lamps.h"

#include <stdlib.h>

#include "render/transport.h"

static bool is_a_lamp(const ltl_light *light)
{
    return light->shape.kind >= LTL_POINT && light->shape.kind != LTL_SKY;
}

static ltl_vec4 homogeneous(ltl_vec3 a, float w)
{
    return (ltl_vec4){a.x, a.y, a.z, w};
}

/* The light as one lamp, with its strength over the density of that lamp. */
static ltl_lamp lamp_of(const ltl_scene *scene, const ltl_light *light, ltl_vec2 u)
{
    const ltl_shape *shape = &light->shape;
    ltl_lamp lamp = {shape->kind, homogeneous(shape->a, 1), light->emission, .slot = -1};
    if (shape->kind == LTL_TRIANGLE) {
        lamp.position = homogeneous(ltl_shape_sample(shape, u), 1);
        lamp.strength = ltl_scale(light->emission, ltl_shape_area(shape));
        lamp.axis = ltl_shape_normal(shape, shape->a);
        lamp.two_sided = light->two_sided;
        lamp.offset = shape->offset;
    } else if (shape->kind == LTL_SPOT) {
        lamp.axis = shape->b;
        lamp.cone = (ltl_vec2){shape->c.x, shape->c.y};
        lamp.quartic = shape->c.z;
    } else if (shape->kind == LTL_DISTANT) {
        lamp.position = homogeneous(shape->b, 0);
    } else if (shape->kind == LTL_SKY) {
        ltl_skylight sky = scene->environment ? ltl_environment_sample(scene->environment, u)
                                              : (ltl_skylight){ltl_square_to_sphere(u),
                                                               light->emission, LTL_SKY_PDF};
        lamp.kind = LTL_DISTANT;
        lamp.position = homogeneous(sky.direction, 0);
        lamp.strength = ltl_scale(sky.radiance, ltl_ratio(1, sky.pdf));
    }
    return lamp;
}

bool ltl_lamps_init(ltl_lamps *lamps, const ltl_scene *scene, GError **error)
{
    int count = ltl_scene_light_count(scene), candidates = 0;
    *lamps = (ltl_lamps){scene, .powers = ltl_allocate((size_t)count, sizeof(double), error)};
    if (!lamps->powers)
        return false;
    for (int i = 0; i < count; i++)
        candidates += is_a_lamp(ltl_scene_light(scene, i));
    for (int i = 0; i < count; i++) {
        const ltl_light *light = ltl_scene_light(scene, i);
        if (is_a_lamp(light) && candidates <= LTL_MOST_FIXED_LAMPS) {
            ltl_lamp *lamp = &lamps->fixed[lamps->fixed_count];
            *lamp = lamp_of(scene, light, (ltl_vec2){0});
            lamp->slot = lamps->fixed_count++;
        } else {
            lamps->pool_power += ltl_scene_light_power(scene, i);
        }
        lamps->powers[i] = lamps->pool_power;
    }
    return true;
}

void ltl_lamps_clear(ltl_lamps *lamps)
{
    free(lamps->powers);
    *lamps = (ltl_lamps){0};
}

ltl_lamp ltl_lamps_draw(const ltl_lamps *lamps, double choice, ltl_vec2 u)
{
    double wanted = fmin(choice * lamps->pool_power, nextafter(lamps->pool_power, 0));
    int low = 0, high = ltl_scene_light_count(lamps->scene) - 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (lamps->powers[middle] > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    ltl_lamp lamp = lamp_of(lamps->scene, ltl_scene_light(lamps->scene, low), u);
    double share = ltl_scene_light_power(lamps->scene, low) / lamps->pool_power;
    lamp.strength = ltl_scale(lamp.strength, (float)(1 / share));
    return lamp;
}

int ltl_lamp_side(const ltl_lamp *lamp, const ltl_shape *triangle)
{
    ltl_plane plane = ltl_triangle_plane(triangle);
    double height = ltl_plane_at4(plane, lamp->position);
    double tolerance = (double)(lamp->position.w * (lamp->offset + triangle->offset)) +
                       0x1p-21 * ltl_point_length(ltl_lamp_from(lamp, ltl_point_of(triangle->a)));
    return (height > tolerance) - (height < -tolerance);
}
