#include "lights/cluster.h"

/* Of a light whose emission is 1. */
static ltl_cluster bounds_of(const ltl_light *light)
{
    const ltl_shape *shape = &light->shape;
    if (shape->kind >= LTL_DISTANT)
        return (ltl_cluster){.at_infinity = shape->kind == LTL_SKY ? LTL_PI / 2 : 0.5f};
    ltl_box box = ltl_shape_bounds(shape);
    ltl_cluster one = {ltl_scale(ltl_add(box.low, box.high), 0.5f),
                       0.5f * ltl_length(ltl_sub(box.high, box.low)),
                       {0, 0, 1},
                       .cos_spread = -1,
                       .intensity = 1};
    if (shape->kind == LTL_SPOT) {
        one.axis = shape->b;
        one.cos_spread = 1;
        one.cos_reach = shape->c.x;
    } else if (shape->kind == LTL_SPHERE) {
        one.radius = shape->b.x;
        one.intensity = ltl_shape_area(shape) / 4;
    } else if (shape->kind != LTL_POINT) {
        one.axis = ltl_shape_normal(shape, one.centre);
        one.cos_spread = light->two_sided ? -1 : 1;
        one.intensity = ltl_shape_area(shape);
    }
    return one;
}

ltl_cluster *ltl_clusters_of(const ltl_scene *scene, GError **error)
{
    int count = ltl_scene_light_count(scene);
    ltl_cluster *all = ltl_allocate((size_t)count, sizeof *all, error);
    double total = 0;
    for (int i = 0; all && i < count; i++) {
        all[i] = bounds_of(ltl_scene_light(scene, i));
        total += (double)(all[i].intensity + all[i].at_infinity) *
                 (double)ltl_mean(ltl_scene_light(scene, i)->emission);
    }
    for (int i = 0; all && i < count; i++) {
        double strength = (double)ltl_mean(ltl_scene_light(scene, i)->emission) / total;
        float *amount = all[i].at_infinity > 0 ? &all[i].at_infinity : &all[i].intensity;
        *amount = (float)fmax((double)*amount * strength, 1e-30);
    }
    return all;
}

static void join_spheres(ltl_cluster *both, ltl_cluster a, ltl_cluster b)
{
    ltl_vec3 between = ltl_sub(b.centre, a.centre);
    float distance = ltl_length(between);
    float near = fminf(-a.radius, distance - b.radius), far = fmaxf(a.radius, distance + b.radius);
    both->centre = ltl_along(a.centre, ltl_normalise(between), (near + far) / 2);
    both->radius = (far - near) / 2;
}

/* The same, with angles along the great circle through both axes. */
static void join_cones(ltl_cluster *both, ltl_cluster a, ltl_cluster b)
{
    float cosine = ltl_clamp(ltl_dot(a.axis, b.axis), -1, 1), apart = acosf(cosine);
    float own = acosf(a.cos_spread), other = acosf(b.cos_spread);
    float near = fminf(-own, apart - other), far = fmaxf(own, apart + other);
    ltl_vec3 across = ltl_along(b.axis, a.axis, -cosine);
    across = ltl_length(across) > 1e-4f ? ltl_normalise(across) : ltl_basis_around(a.axis).x;
    both->axis = ltl_normalise(
        ltl_along(ltl_scale(a.axis, cosf((near + far) / 2)), across, sinf((near + far) / 2)));
    both->cos_spread = cosf(fminf((far - near) / 2, LTL_PI));
    both->cos_reach = fminf(a.cos_reach, b.cos_reach);
}

ltl_cluster ltl_cluster_union(ltl_cluster a, ltl_cluster b)
{
    ltl_cluster both = a.intensity > 0 ? a : b;
    if (a.intensity > 0 && b.intensity > 0) {
        join_spheres(&both, a, b);
        join_cones(&both, a, b);
    }
    both.intensity = a.intensity + b.intensity;
    both.at_infinity = a.at_infinity + b.at_infinity;
    return both;
}
