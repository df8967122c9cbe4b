/* Primitives in the form that the flat accelerator tests fastest.
 *
 * A ray meets the face's plane, and two linear functions of that point say whether it is inside.
 * Rounding would let rays slip between neighbours, so each face is widened by the most that the
 * point can be wrong: a few units in the last place, over the cosine of the ray with the normal.
 */
#ifndef LTL_ACCELERATOR_FACE_H
#define LTL_ACCELERATOR_FACE_H

#include "scene/scene.h"

#define LTL_FACE_ROUNDING 0x1p-21f

/* dot(gradient, point) + constant */
typedef struct {
    ltl_vec3 gradient;
    float constant;
} ltl_linear;

typedef enum { LTL_FACE_TRIANGLE, LTL_FACE_PARALLELOGRAM, LTL_FACE_ROUND } ltl_face_kind;

typedef struct {
    ltl_face_kind kind;
    int primitive;     /* a parallelogram is this one where u >= 0, and the next elsewhere */
    ltl_linear height; /* above the plane */
    ltl_linear u, v;   /* barycentric on a triangle; a parallelogram is |u| + |v| <= 1 */
    float rate;        /* the most that the test of being inside changes with distance */
    float error;       /* the face's own part of the rounding, as a distance */
    ltl_box bounds;
    ltl_shape shape; /* a sphere or disk */
} ltl_face;

/* The face of one primitive. If `may_pair`, and it forms a parallelogram with the next one in the
 * scene, the face of both. */
ltl_face ltl_face_of(const ltl_scene *scene, int primitive, bool may_pair);

/* These let a whole batch skip a face. They say no only where every ray's own test would, so that
 * no result depends on which rays share a batch. */

/* Could a ray between two points of the box hit the face? */
bool ltl_face_may_block(const ltl_face *face, ltl_box box);

/* Could a ray with its origin in one box and its direction in the other? */
bool ltl_face_may_be_seen(const ltl_face *face, ltl_box origins, ltl_box directions);

#endif
