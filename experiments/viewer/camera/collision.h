/* When does a moving oriented box first touch a convex solid?
 *
 * Two convex polyhedra are apart if and only if their shadows on some axis are, and the only axes
 * to try are the normals of their faces and the cross products of their edges: 15 for two boxes
 * (Gottschalk, Lin and Manocha 1996). As the box moves, the shadows overlap on each axis for an
 * interval of time, and the solids touch during the intersection of those intervals. No position
 * is skipped, so a wall stops the box however thin it is and however long the move.
 */
#ifndef LTL_VIEWER_CAMERA_COLLISION_H
#define LTL_VIEWER_CAMERA_COLLISION_H

#include "scene/shape.h"
#include "scene/transform.h"

typedef struct {
    ltl_point centre;
    ltl_point half[3]; /* from the centre to three faces; any scale is in these */
} oriented_box;

typedef struct {
    double time;      /* the share of the move that is free; 1 if nothing is touched */
    ltl_point normal; /* of unit length, from what is touched towards the box */
} contact;

/* A box that overlaps the solid from the start may leave or slide, but go no deeper. */
contact sweep_against_box(const oriented_box *box, ltl_point move, const oriented_box *other);

/* A triangle is tested as it is, and a disk as the flat box round it. A sphere can stop the box
 * early, by little on a short move, and from inside too. */
contact sweep_against_shape(const oriented_box *box, ltl_point move, const ltl_shape *shape);

#endif
