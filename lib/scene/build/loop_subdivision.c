/* Loop subdivision (Loop 1987), with the weights that pbrt uses: Warren's inside the surface, and a
 * cubic spline along its border. Each step puts a vertex on every edge, moves the old ones towards
 * their neighbours, and cuts each triangle in four. */
#include "scene/build/curved.h"

#include <stdlib.h>

/* Side i of a mesh runs from index i to the next corner of that triangle. */
struct side {
    int low, high; /* its two vertices */
    int number;
};

/* A vertex's neighbours: all of them, and those along the border. */
struct ring {
    ltl_point sum, border_sum;
    int count, border_count;
};

static int corner_after(const ltl_mesh *mesh, int side, int steps)
{
    return ltl_array_at(mesh->indices, int, side - side % 3 + (side + steps) % 3);
}

static int by_ends(const void *first, const void *second)
{
    const struct side *a = first, *b = second;
    return a->low != b->low     ? a->low - b->low
           : a->high != b->high ? a->high - b->high
                                : a->number - b->number;
}

/* The sides of one edge end up together. */
static struct side *sorted_sides(const ltl_mesh *mesh, GError **error)
{
    struct side *sides = ltl_allocate(mesh->indices->len, sizeof *sides, error);
    for (int i = 0; sides && i < (int)mesh->indices->len; i++) {
        int from = corner_after(mesh, i, 0), to = corner_after(mesh, i, 1);
        sides[i] = (struct side){MIN(from, to), MAX(from, to), i};
    }
    if (sides)
        qsort(sides, mesh->indices->len, sizeof *sides, by_ends);
    return sides;
}

static int sides_of_edge(const struct side *sides, int first, int end)
{
    int last = first;
    while (last < end && sides[last].low == sides[first].low &&
           sides[last].high == sides[first].high)
        last++;
    return last - first;
}

static void add_neighbour(struct ring *ring, ltl_point position, bool along_border)
{
    ring->sum = ltl_point_along(ring->sum, position, 1);
    ring->border_sum = ltl_point_along(ring->border_sum, position, along_border);
    ring->count++;
    ring->border_count += along_border;
}

/* The vertex after one step, or after infinitely many. Where borders meet, it stays. */
static ltl_point moved(ltl_point position, struct ring ring, bool to_limit)
{
    if (ring.count == 0 || (ring.border_count != 0 && ring.border_count != 2))
        return position;
    int count = ring.border_count ? 2 : ring.count;
    double weight = count == 3 ? 3.0 / 16 : 3.0 / (8 * count);
    if (ring.border_count)
        weight = to_limit ? 1.0 / 5 : 1.0 / 8;
    else if (to_limit)
        weight = 1 / (count + 3 / (8 * weight));
    return ltl_point_along(ltl_point_scale(position, 1 - count * weight),
                           ring.border_count ? ring.border_sum : ring.sum, weight);
}

static bool move_vertices(const ltl_mesh *mesh, const struct side *sides, bool to_limit,
                          ltl_mesh *next, GError **error)
{
    struct ring *rings = ltl_allocate(mesh->positions->len, sizeof *rings, error);
    bool done = rings != NULL;
    for (int i = 0, count = 0, end = (int)mesh->indices->len; done && i < end; i += count) {
        count = sides_of_edge(sides, i, end);
        add_neighbour(&rings[sides[i].low], ltl_mesh_position(mesh, sides[i].high), count != 2);
        add_neighbour(&rings[sides[i].high], ltl_mesh_position(mesh, sides[i].low), count != 2);
    }
    for (int v = 0; done && v < (int)mesh->positions->len; v++)
        done = ltl_mesh_add_vertex(next, moved(ltl_mesh_position(mesh, v), rings[v], to_limit),
                                   NULL, NULL, NULL, error);
    free(rings);
    return done;
}

static ltl_point on_edge(const ltl_mesh *mesh, const struct side *sides, int count)
{
    ltl_point ends = ltl_point_along(ltl_mesh_position(mesh, sides->low),
                                     ltl_mesh_position(mesh, sides->high), 1);
    ltl_point point = ltl_point_scale(ends, count == 2 ? 3.0 / 8 : 1.0 / 2);
    for (int i = 0; count == 2 && i < 2; i++)
        point = ltl_point_along(
            point, ltl_mesh_position(mesh, corner_after(mesh, sides[i].number, 2)), 1.0 / 8);
    return point;
}

static bool split(const ltl_mesh *mesh, const struct side *sides, ltl_mesh *next, GError **error)
{
    int end = (int)mesh->indices->len, *middles = ltl_allocate((size_t)end, sizeof(int), error);
    bool done = middles != NULL;
    for (int i = 0, count = 0; done && i < end; i += count) {
        count = sides_of_edge(sides, i, end);
        for (int k = i; k < i + count; k++)
            middles[sides[k].number] = (int)next->positions->len;
        done = ltl_mesh_add_vertex(next, on_edge(mesh, &sides[i], count), NULL, NULL, NULL, error);
    }
    for (int i = 0; done && i < end; i += 3) {
        const int *m = &middles[i];
        done = ltl_mesh_add_triangle(next, m[0], m[1], m[2], error);
        for (int k = 0; done && k < 3; k++)
            done =
                ltl_mesh_add_triangle(next, corner_after(mesh, i, k), m[k], m[(k + 2) % 3], error);
    }
    free(middles);
    return done;
}

/* Each normal is the mean of its faces', by area. As in pbrt, they point against the winding. */
static bool add_normals(ltl_mesh *mesh, GError **error)
{
    if (!ltl_array_add(mesh->normals, NULL, mesh->positions->len, error))
        return false;
    for (int i = 0; i < (int)mesh->indices->len; i++) {
        ltl_point *normal = &ltl_array_at(mesh->normals, ltl_point, corner_after(mesh, i, 0));
        ltl_point here = ltl_mesh_position(mesh, corner_after(mesh, i, 0));
        ltl_point out = ltl_point_sub(ltl_mesh_position(mesh, corner_after(mesh, i, 1)), here);
        ltl_point back = ltl_point_sub(ltl_mesh_position(mesh, corner_after(mesh, i, 2)), here);
        *normal = ltl_point_along(*normal, ltl_point_cross(back, out), 1);
    }
    return true;
}

static ltl_mesh *step(const ltl_mesh *mesh, bool to_limit, GError **error)
{
    g_autoptr(ltl_mesh) next = ltl_mesh_new();
    struct side *sides = sorted_sides(mesh, error);
    bool done = sides && move_vertices(mesh, sides, to_limit, next, error);
    if (to_limit)
        done = done &&
               ltl_array_add(next->indices, mesh->indices->data, mesh->indices->len, error) &&
               add_normals(next, error);
    else
        done = done && split(mesh, sides, next, error);
    free(sides);
    return done ? g_steal_pointer(&next) : NULL;
}

ltl_mesh *ltl_loop_mesh(const ltl_mesh *control, int levels, GError **error)
{
    ltl_mesh *mesh = step(control, levels == 0, error);
    for (int level = 1; mesh && level <= levels; level++) {
        g_autoptr(ltl_mesh) coarse = mesh;
        mesh = step(coarse, level == levels, error);
    }
    return mesh;
}
