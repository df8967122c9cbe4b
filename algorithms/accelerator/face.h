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
    int primitive;     /* a parallelogram is this one where u + v < 0, and the next elsewhere */
    ltl_linear height; /* above the plane */
    ltl_linear u, v;   /* barycentric on a triangle; from -1 to 1 on a parallelogram */
    ltl_vec3 rates;    /* how fast u, v and 1 - u - v change with distance */
    float error;       /* the face's own part of the rounding, as a distance */
    ltl_shape shape;   /* a sphere or disk */
} ltl_face;

/* The face of one primitive. If `may_pair`, and it forms a parallelogram with the next one in the
 * scene, the face of both. */
ltl_face ltl_face_of(const ltl_scene *scene, int primitive, bool may_pair);

#endif
