/* Searches the tree: the side of each split that holds the centre first, then the other side if it
 * is still within the radius. The k nearest so far are kept in a max-heap, whose top sets that
 * radius. */
#include "photons/map.h"

const char *const ltl_search_names[] = {"sphere", "disc", "cube", NULL};

/* A subtree of this many levels is quicker to read whole than to traverse. */
enum { SCANNED_LEVELS = 4 };

typedef struct {
    const ltl_photon_map *map;
    ltl_photon_query query;
    float centre[3];
    float axis_factor[3]; /* a photon's squared distance is at least this times that along each axis
                           */
    float max_distance2;  /* only photons nearer than its root can still be wanted */

    /* Either these, */
    ltl_neighbour *heap;
    int count, k;
    /* or these. */
    ltl_neighbour_visitor *visit;
    void *user;
} search;

static inline float distance2_to(const ltl_photon_query *query, const ltl_photon *photon)
{
    ltl_vec3 offset = ltl_sub(ltl_photon_position(photon), query->centre);
    if (query->shape == LTL_SEARCH_SPHERE)
        return ltl_dot(offset, offset);
    if (query->shape == LTL_SEARCH_CUBE)
        return ltl_square(ltl_largest(ltl_abs(ltl_to_local(query->axes, offset))));
    float height = ltl_dot(offset, query->axes.z);
    return ltl_max(ltl_dot(offset, offset), ltl_square(height * (1 / LTL_DISC_FLATNESS)));
}

static inline bool is_wanted(const search *self, const ltl_photon *photon)
{
    const ltl_photon_query *query = &self->query;
    return (int)photon->bounces <= query->most_bounces &&
           (query->both_sides ||
            ltl_dot(ltl_photon_direction(photon, &self->map->angles), query->axes.z) > 0);
}

/* Puts `item` in the place of heap[hole], or as far below as it belongs. */
static inline void sift_down(ltl_neighbour *heap, int count, int hole, ltl_neighbour item)
{
    for (int child; (child = 2 * hole + 1) < count; hole = child) {
        child += heap[MIN(child + 1, count - 1)].distance2 > heap[child].distance2;
        if (heap[child].distance2 <= item.distance2)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = item;
}

static void make_heap(ltl_neighbour *heap, int count)
{
    for (int i = count / 2 - 1; i >= 0; i--)
        sift_down(heap, count, i, heap[i]);
}

/* Until there are k, nothing has to make way, so they need no order. */
static void keep(search *self, ltl_neighbour neighbour)
{
    if (self->count == self->k) {
        sift_down(self->heap, self->k, 0, neighbour);
    } else {
        self->heap[self->count++] = neighbour;
        if (self->count < self->k)
            return;
        make_heap(self->heap, self->k);
    }
    self->max_distance2 = self->heap[0].distance2;
}

static inline void consider(search *self, size_t node)
{
    const ltl_photon *photon = &self->map->photons[node - 1];
    ltl_neighbour neighbour = {distance2_to(&self->query, photon), (uint32_t)(node - 1)};
    if (!(neighbour.distance2 < self->max_distance2 && is_wanted(self, photon)))
        return;
    if (self->heap)
        keep(self, neighbour);
    else
        self->visit(neighbour, self->user);
}

/* Each level of a subtree is one stretch of the array. */
static void scan(search *self, size_t node)
{
    size_t end = self->map->count + 1;
    for (size_t first = node, width = 1; first < end; first *= 2, width *= 2)
        for (size_t i = first; i < MIN(first + width, end); i++)
            consider(self, i);
}

static void descend(search *self, size_t node)
{
    if (node << SCANNED_LEVELS > self->map->count) {
        scan(self, node);
        return;
    }
    const ltl_photon *photon = &self->map->photons[node - 1];
    float beyond = self->centre[photon->axis] - photon->position[photon->axis];
    size_t near = 2 * node + (beyond > 0), far = near ^ 1;
    descend(self, near);
    if (beyond * beyond * self->axis_factor[photon->axis] < self->max_distance2) {
        consider(self, node);
        descend(self, far);
    }
}

static search start(const ltl_photon_map *map, const ltl_photon_query *query)
{
    search self = {map, *query, .max_distance2 = ltl_square(query->radius)};

    /* A cube's corners reach further along an axis than its radius; rounding may add to that. */
    ltl_basis axes = query->axes;
    ltl_vec3 corner = ltl_add(ltl_add(ltl_abs(axes.x), ltl_abs(axes.y)), ltl_abs(axes.z));
    for (int axis = 0; axis < 3; axis++) {
        float reach = query->shape == LTL_SEARCH_CUBE ? 1.0001f * ltl_component(corner, axis) : 1;
        self.centre[axis] = ltl_component(query->centre, axis);
        self.axis_factor[axis] = 1 / ltl_square(reach);
    }
    return self;
}

int ltl_photons_nearest(const ltl_photon_map *map, const ltl_photon_query *query, int k,
                        ltl_neighbour *found)
{
    search self = start(map, query);
    self.heap = found;
    self.k = k;
    descend(&self, 1);
    if (self.count < k)
        make_heap(found, self.count);
    return self.count;
}

void ltl_neighbours_sort(ltl_neighbour *found, int count)
{
    for (int last = count - 1; last > 0; last--) {
        ltl_neighbour displaced = found[last];
        found[last] = found[0];
        sift_down(found, last, 0, displaced);
    }
}

void ltl_photons_within(const ltl_photon_map *map, const ltl_photon_query *query,
                        ltl_neighbour_visitor *visit, void *user)
{
    search self = start(map, query);
    self.visit = visit;
    self.user = user;
    descend(&self, 1);
}
