/* Cuts a polygon into triangles: a fan if it is convex, and else by clipping ears. */
#include "scene/build/mesh.h"

#include <string.h>

struct polygon {
    const ltl_mesh *mesh;
    int *corners, count;
    ltl_point normal;
};

static int vertex_at(const struct polygon *polygon, int corner)
{
    return polygon->corners[(corner + polygon->count) % polygon->count];
}

static ltl_point position_at(const struct polygon *polygon, int corner)
{
    return ltl_mesh_position(polygon->mesh, vertex_at(polygon, corner));
}

static ltl_point span(ltl_point a, ltl_point b, ltl_point c)
{
    return ltl_point_cross(ltl_point_sub(b, a), ltl_point_sub(c, a));
}

/* Positive where a, b, c turn the way that the polygon does. */
static double turn(const struct polygon *polygon, ltl_point a, ltl_point b, ltl_point c)
{
    return ltl_point_dot(span(a, b, c), polygon->normal);
}

static bool coincide(ltl_point a, ltl_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* A convex corner whose triangle holds no other. A corner may recur, on the way to a hole. */
static bool is_ear(const struct polygon *polygon, int corner)
{
    ltl_point a = position_at(polygon, corner - 1), b = position_at(polygon, corner),
              c = position_at(polygon, corner + 1);
    double own = turn(polygon, a, b, c);
    for (int i = 0; own > 0 && i < polygon->count; i++) {
        ltl_point p = ltl_mesh_position(polygon->mesh, polygon->corners[i]);
        if (turn(polygon, c, a, p) >= 0 && turn(polygon, a, b, p) >= 0 &&
            turn(polygon, b, c, p) >= 0 && !coincide(p, a) && !coincide(p, b) && !coincide(p, c))
            return false;
    }
    return own >= 0;
}

/* A fan serves if each of its triangles faces the polygon's way. */
static bool is_fan(const struct polygon *polygon)
{
    for (int i = 2; i < polygon->count; i++)
        if (turn(polygon, position_at(polygon, 0), position_at(polygon, i - 1),
                 position_at(polygon, i)) < 0)
            return false;
    return true;
}

/* Stops when a triangle is left, or no ear: then the outline crosses itself. */
static bool clip_ears(struct polygon *polygon, ltl_mesh *mesh, GError **error)
{
    for (int corner = 0, tried = 0; polygon->count > 3 && tried < polygon->count;
         corner = (corner + 1) % polygon->count, tried++) {
        if (!is_ear(polygon, corner))
            continue;
        if (!ltl_mesh_add_triangle(mesh, vertex_at(polygon, corner - 1), vertex_at(polygon, corner),
                                   vertex_at(polygon, corner + 1), error))
            return false;
        int *gap = &polygon->corners[corner];
        memmove(gap, gap + 1, (size_t)(--polygon->count - corner) * sizeof *gap);
        tried = -1;
    }
    return true;
}

bool ltl_mesh_add_polygon(ltl_mesh *mesh, int *corners, int count, GError **error)
{
    struct polygon polygon = {mesh, corners, count, {0, 0, 0}};
    for (int i = 2; count > 3 && i < count; i++)
        polygon.normal = ltl_point_along(
            polygon.normal,
            span(position_at(&polygon, 0), position_at(&polygon, i - 1), position_at(&polygon, i)),
            1);
    if (count > 3 && !is_fan(&polygon)) {
        if (count > LTL_MOST_CONCAVE_CORNERS)
            return ltl_fail(error, "a concave face may have at most %d corners",
                            LTL_MOST_CONCAVE_CORNERS);
        if (!clip_ears(&polygon, mesh, error))
            return false;
    }
    for (int i = 2; i < polygon.count; i++)
        if (!ltl_mesh_add_triangle(mesh, corners[0], corners[i - 1], corners[i], error))
            return false;
    return true;
}
