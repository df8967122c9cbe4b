/* Lamps are lights as a rasteriser takes them: delta lights, that is points and directions, one at
 * a time.
 *
 * Point, spot and distant lights are such lamps already, and are drawn in every pass. Emitting
 * triangles and the sky form a pool, from which each pass draws at random; the mean of those hard
 * shadows is the soft one. Past LTL_MOST_FIXED_LAMPS, all lights go into the pool.
 */
#ifndef LTL_RENDER_LAMPS_H
#define LTL_RENDER_LAMPS_H

#include "render/projection.h"
#include "render/stage.h"

enum { LTL_MOST_FIXED_LAMPS = 16 };

typedef struct {
    int kind;          /* LTL_POINT, LTL_SPOT, LTL_DISTANT, or LTL_TRIANGLE for a point of one */
    ltl_vec4 position; /* w is 1; or 0, with the unit direction towards a distant lamp */
    ltl_rgb strength;  /* intensity, or a distant lamp's irradiance; over its density, if drawn */
    ltl_vec3 axis;     /* of a spot's cone; a triangle's normal */
    ltl_vec2 cone;     /* the cosines of a spot's outer and inner angles */
    int two_sided;     /* of a triangle */
    float offset;      /* how far rounding may have put it off the surface that it lies on */
    int slot;          /* which of the fixed lamps it is, or -1 */
    float quartic;     /* 1 if a spot fades as in pbrt-v3, or 0 */
} ltl_lamp;

typedef struct {
    const ltl_scene *scene;
    int fixed_count;
    ltl_lamp fixed[LTL_MOST_FIXED_LAMPS];
    double *powers; /* by light: that of the pool's lights up to and including it; owned */
    double pool_power;
} ltl_lamps;

/* The scene has only triangles. The caller clears the lamps in any case. */
bool ltl_lamps_init(ltl_lamps *lamps, const ltl_scene *scene, GError **error);
void ltl_lamps_clear(ltl_lamps *lamps);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ltl_lamps, ltl_lamps_clear)

/* One lamp that stands for the whole pool, which must have some power. `choice` picks a light by
 * its power, and `u` a point of it; all are uniform in [0, 1). */
ltl_lamp ltl_lamps_draw(const ltl_lamps *lamps, double choice, ltl_vec2 u);

/* From a point to the lamp; of unit length if that is distant. */
static inline ltl_point ltl_lamp_from(const ltl_lamp *lamp, ltl_point point)
{
    ltl_vec4 at = lamp->position;
    return ltl_point_along((ltl_point){at.x, at.y, at.z}, point, -(double)at.w);
}

/* 1 if the lamp is in front of a triangle, -1 if behind, and 0 if it sees it edge on. */
int ltl_lamp_side(const ltl_lamp *lamp, const ltl_shape *triangle);

/* On a surface at that point which faces the lamp, if nothing is in the way; the channels' mean. */
float ltl_lamp_irradiance(const ltl_lamp *lamp, ltl_vec3 point);

/* The truth: whether a ray gets to the lamp from a point of a triangle, on the lamp's side. */
bool ltl_lamp_reaches(const ltl_lamp *lamp, const ltl_stage *stage, int triangle, ltl_vec3 point);

#endif
