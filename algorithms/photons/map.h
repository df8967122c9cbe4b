/* A photon map: a left-balanced kd-tree in one array, without pointers.
 *
 * Counting from 1, the children of photon i are photons 2 i and 2 i + 1. Every level of the tree is
 * full but the last, which fills from the left, so the array has no gaps.
 */
#ifndef LTL_PHOTONS_MAP_H
#define LTL_PHOTONS_MAP_H

#include "core/array.h"
#include "photons/record.h"

typedef struct {
    ltl_photon *photons; /* owned */
    size_t count;
    int paths; /* how many were emitted: what each photon's flux is divided by */
    ltl_angle_table angles;
} ltl_photon_map;

/* Moves the photons of `loose` into the map, in place of its own, and needs hardly more memory than
 * they fill. The tree does not depend on the number of threads. */
bool ltl_photon_map_build(ltl_photon_map *map, ltl_array *loose, int threads, GError **error);
void ltl_photon_map_clear(ltl_photon_map *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ltl_photon_map, ltl_photon_map_clear)

/* Each shape has its own measure of distance. */
typedef enum {
    LTL_SEARCH_SPHERE,
    LTL_SEARCH_DISC, /* the sphere, cut down to a slab along the surface */
    LTL_SEARCH_CUBE, /* with two faces parallel to the surface; its radius is half a side */
} ltl_search_shape;

extern const char *const ltl_search_names[];

/* Half the disc's thickness, over its radius. */
#define LTL_DISC_FLATNESS 0.1f

/* Which photons are wanted. */
typedef struct {
    ltl_vec3 centre;
    ltl_basis axes;   /* z is the surface's true normal */
    int shape;        /* an ltl_search_shape */
    float radius;     /* only those nearer than this */
    bool both_sides;  /* otherwise only those that came from the normal's side */
    int most_bounces; /* only those that had scattered no more often */
} ltl_photon_query;

/* The area that a shape of this squared radius cuts from the surface. */
static inline float ltl_search_area(int shape, float radius2)
{
    return (shape == LTL_SEARCH_CUBE ? 4 : LTL_PI) * radius2;
}

typedef struct {
    float distance2;
    uint32_t index; /* in the map's array */
} ltl_neighbour;

/* Finds the k nearest, or all if there are fewer, and says how many. The farthest comes first. */
int ltl_photons_nearest(const ltl_photon_map *map, const ltl_photon_query *query, int k,
                        ltl_neighbour *found);

/* Puts what that found in order, from the nearest. */
void ltl_neighbours_sort(ltl_neighbour *found, int count);

/* Calls `visit` for each one, however many. */
typedef void ltl_neighbour_visitor(ltl_neighbour neighbour, void *user);
void ltl_photons_within(const ltl_photon_map *map, const ltl_photon_query *query,
                        ltl_neighbour_visitor *visit, void *user);

#endif
