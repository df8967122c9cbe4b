#include "scene/build/tessellate.h"

/* A sphere has this many bands from pole to pole. */
static int bands_of(int segments)
{
    return (segments + 1) / 2;
}

double ltl_tessellated_count(const ltl_scene *scene, int segments)
{
    double count = 0;
    for (int i = 0; i < ltl_scene_primitive_count(scene); i++) {
        int kind = ltl_scene_primitive(scene, i)->shape.kind;
        count += kind == LTL_TRIANGLE ? 1
                 : kind == LTL_DISK   ? segments
                                      : 2.0 * segments * (bands_of(segments) - 1);
    }
    return count;
}

struct cutter {
    const ltl_scene *whole;
    ltl_scene *tessellated;
    int segments;
    int primitive; /* of the whole scene: the one that is being cut */
};

static bool add_facet(const struct cutter *self, ltl_shape shape, const int normals[3],
                      GError **error)
{
    if (ltl_shape_area(&shape) == 0)
        return true;
    ltl_scene *tessellated = self->tessellated;
    ltl_primitive facet = *ltl_scene_primitive(self->whole, self->primitive);
    facet.shape = shape;
    for (int i = 0; i < 3; i++)
        facet.vertex[i] = normals[i];
    if (facet.light >= 0) {
        ltl_light light = *ltl_scene_light(self->whole, facet.light);
        light.shape = shape;
        facet.light = ltl_scene_light_count(tessellated);
        tessellated->light_kinds |= 1u << LTL_TRIANGLE;
        if (!ltl_array_add(tessellated->lights, &light, 1, error))
            return false;
    }
    return ltl_array_add(tessellated->primitives, &facet, 1, error) &&
           (!self->whole->marks->len ||
            ltl_array_add(tessellated->marks, ltl_scene_marks(self->whole, self->primitive), 1,
                          error));
}

static bool cut_disk(const struct cutter *self, const ltl_shape *disk, GError **error)
{
    for (int step = 0; step < self->segments; step++) {
        ltl_vec3 rim[2];
        for (int i = 0; i < 2; i++) {
            double phi = 2 * G_PI * ((step + i) % self->segments) / self->segments;
            rim[i] = ltl_shape_at(disk, (ltl_vec2){(float)cos(phi), (float)sin(phi)});
        }
        if (!add_facet(self, ltl_triangle(disk->a, rim[0], rim[1]), (int[3]){0}, error))
            return false;
    }
    return true;
}

/* The normals of the corners, ring by ring. Every corner of a pole's ring is exactly the pole. */
static bool add_sphere_normals(const struct cutter *self, float side, GError **error)
{
    int bands = bands_of(self->segments);
    for (int ring = 0; ring <= bands; ring++)
        for (int step = 0; step < self->segments; step++) {
            double theta = G_PI * ring / bands, phi = 2 * G_PI * step / self->segments;
            double sine = ring == bands ? 0 : sin(theta);
            ltl_point outwards = {sine * cos(phi), sine * sin(phi), cos(theta)};
            ltl_vec3 normal = ltl_scale(ltl_point_rounded(outwards), side);
            if (!ltl_array_add(self->tessellated->normals, &normal, 1, error))
                return false;
        }
    return true;
}

/* The corners are given by their normals, anticlockwise from outside. */
static bool add_sphere_facet(const struct cutter *self, const ltl_shape *sphere, int a, int b,
                             int c, GError **error)
{
    bool faces_in = sphere->b.y < 0;
    int normals[] = {a, faces_in ? c : b, faces_in ? b : c};
    ltl_vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] =
            ltl_along(sphere->a, ltl_array_at(self->tessellated->normals, ltl_vec3, normals[i]),
                      sphere->b.x * sphere->b.y);
    return add_facet(self, ltl_triangle(corners[0], corners[1], corners[2]), normals, error);
}

static bool cut_sphere(const struct cutter *self, const ltl_shape *sphere, GError **error)
{
    int first = (int)self->tessellated->normals->len, around = self->segments,
        bands = bands_of(around);
    if (!add_sphere_normals(self, sphere->b.y, error))
        return false;
    for (int band = 0; band < bands; band++)
        for (int step = 0; step < around; step++) {
            int left = first + band * around + step,
                right = first + band * around + (step + 1) % around;
            if ((band > 0 && !add_sphere_facet(self, sphere, left, right + around, right, error)) ||
                (band < bands - 1 &&
                 !add_sphere_facet(self, sphere, left, left + around, right + around, error)))
                return false;
        }
    return true;
}

static bool cut_all(struct cutter *self, GError **error)
{
    const ltl_scene *whole = self->whole;
    if (!ltl_array_add(self->tessellated->normals, whole->normals->data, whole->normals->len,
                       error))
        return false;
    for (; self->primitive < ltl_scene_primitive_count(whole); self->primitive++) {
        const ltl_primitive *primitive = ltl_scene_primitive(whole, self->primitive);
        const ltl_shape *shape = &primitive->shape;
        if (!(shape->kind == LTL_SPHERE ? cut_sphere(self, shape, error)
              : shape->kind == LTL_DISK ? cut_disk(self, shape, error)
                                        : add_facet(self, *shape, primitive->vertex, error)))
            return false;
    }
    for (int i = 0; i < ltl_scene_light_count(whole); i++) {
        const ltl_light *light = ltl_scene_light(whole, i);
        if (i == whole->sky)
            self->tessellated->sky = ltl_scene_light_count(self->tessellated);
        if (light->shape.kind >= LTL_POINT &&
            !ltl_array_add(self->tessellated->lights, light, 1, error))
            return false;
    }
    return true;
}

ltl_scene *ltl_tessellate(const ltl_scene *scene, int segments, GError **error)
{
    ltl_scene *tessellated = g_memdup2(scene, sizeof *scene);
    tessellated->primitives = ltl_array_new(sizeof(ltl_primitive));
    tessellated->marks = ltl_array_new(sizeof(ltl_marks));
    tessellated->normals = ltl_array_new(sizeof(ltl_vec3));
    tessellated->lights = ltl_array_new(sizeof(ltl_light));
    tessellated->shape_kinds = scene->shape_kinds ? 1u << LTL_TRIANGLE : 0;
    tessellated->light_kinds &= ~(1u << LTL_SPHERE | 1u << LTL_DISK);
    if (cut_all(&(struct cutter){scene, tessellated, segments, 0}, error))
        return tessellated;
    ltl_tessellated_free(tessellated);
    return NULL;
}

void ltl_tessellated_free(ltl_scene *tessellated)
{
    if (!tessellated)
        return;
    ltl_array_free(tessellated->primitives);
    ltl_array_free(tessellated->marks);
    ltl_array_free(tessellated->normals);
    ltl_array_free(tessellated->lights);
    g_free(tessellated);
}
