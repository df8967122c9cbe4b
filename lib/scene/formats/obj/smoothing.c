/* A vertex's normal is the sum of its faces' normals, each weighted by the face's angle there, so
 * it does not depend on how polygons were cut into triangles (Thürmer and Wüthrich 1998). */
#include "scene/formats/obj/smoothing.h"

#include <stdlib.h>

struct member {
    int position, group, vertex;
    unsigned order; /* keeps the sums the same, whatever the sorting algorithm */
    ltl_mesh *mesh;
};

struct obj_smoothing {
    ltl_array *members;
};

obj_smoothing *obj_smoothing_new(void)
{
    obj_smoothing *smoothing = g_new(obj_smoothing, 1);
    smoothing->members = ltl_array_new(sizeof(struct member));
    return smoothing;
}

void obj_smoothing_free(obj_smoothing *smoothing)
{
    ltl_array_free(smoothing->members);
    g_free(smoothing);
}

bool obj_smoothing_add(obj_smoothing *smoothing, ltl_mesh *mesh, int vertex, int position,
                       int group, GError **error)
{
    struct member member = {position, group, vertex, smoothing->members->len, mesh};
    return ltl_array_add(smoothing->members, &member, 1, error);
}

/* For each vertex, over the mesh's own triangles. NULL with an error. */
static ltl_point *sum_normals(const ltl_mesh *mesh, GError **error)
{
    ltl_point *sums = ltl_allocate(mesh->positions->len, sizeof *sums, error);
    for (unsigned i = 0; sums && i < mesh->indices->len; i++) {
        const int *triangle = &ltl_array_at(mesh->indices, int, i - i % 3);
        ltl_point corner = ltl_mesh_position(mesh, triangle[i % 3]);
        ltl_point a = ltl_point_sub(ltl_mesh_position(mesh, triangle[(i + 1) % 3]), corner);
        ltl_point b = ltl_point_sub(ltl_mesh_position(mesh, triangle[(i + 2) % 3]), corner);
        ltl_point span = ltl_point_cross(a, b), *sum = &sums[triangle[i % 3]];
        double length = ltl_point_length(span);
        if (length > 0)
            *sum = ltl_point_along(*sum, span, atan2(length, ltl_point_dot(a, b)) / length);
    }
    return sums;
}

static ltl_point *normal_of(const struct member *member)
{
    return &ltl_array_at(member->mesh->normals, ltl_point, member->vertex);
}

static bool set_own_normals(const ltl_array *members, GError **error)
{
    g_autoptr(GHashTable) sums_by_mesh = g_hash_table_new_full(NULL, NULL, NULL, free);
    for (unsigned i = 0; i < members->len; i++) {
        const struct member *member = &ltl_array_at(members, struct member, i);
        ltl_mesh *mesh = member->mesh;
        ltl_point *sums = g_hash_table_lookup(sums_by_mesh, mesh);
        if (!sums) {
            sums = sum_normals(mesh, error);
            g_hash_table_insert(sums_by_mesh, mesh, sums);
            if (!sums || !ltl_array_add(mesh->normals, NULL,
                                        mesh->positions->len - mesh->normals->len, error))
                return false;
        }
        *normal_of(member) = sums[member->vertex];
    }
    return true;
}

static int compare_members(const void *first, const void *second)
{
    const struct member *a = first, *b = second;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

bool obj_smoothing_finish(obj_smoothing *smoothing, GError **error)
{
    struct member *members = smoothing->members->data;
    unsigned count = smoothing->members->len;
    if (count == 0 || !set_own_normals(smoothing->members, error))
        return count == 0;
    qsort(members, count, sizeof *members, compare_members);
    for (unsigned first = 0, end = 0; first < count; first = end) {
        ltl_point sum = {0, 0, 0};
        for (; end < count && members[end].position == members[first].position &&
               members[end].group == members[first].group;
             end++)
            sum = ltl_point_along(sum, *normal_of(&members[end]), 1);
        for (unsigned i = first; i < end; i++)
            *normal_of(&members[i]) = sum;
    }
    return true;
}
