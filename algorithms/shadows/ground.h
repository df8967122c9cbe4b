/* The large flat surfaces of a scene, for methods that can only put shadows on a plane. */
#ifndef LTL_SHADOWS_GROUND_H
#define LTL_SHADOWS_GROUND_H

#include "render/shadows.h"

enum { LTL_MOST_PLANES = 64 };

typedef struct {
    ltl_plane plane; /* the camera is in front; the normal has unit length */
    double area;     /* of the triangles in it */
    float thickness; /* how far off it rounding may have put them */
    int triangle;    /* one of them */
} ltl_receiver_plane;

typedef struct {
    int count;
    ltl_receiver_plane planes[LTL_MOST_PLANES];
    ltl_gl_texture table; /* of floats, by triangle: which of them it lies in, or -1 */
} ltl_ground;

/* Finds up to `wanted` planes, the largest first. Area counts three times for a plane that faces
 * up in the picture, and twice for an upright one, so a room's floor comes before its walls. The
 * caller releases the table in any case. */
bool ltl_ground_find(ltl_ground *ground, const ltl_scene *scene, int wanted, GError **error);

#endif
