/* Light tracing: a light path's vertex is connected to the camera, and splatted on the pixels that
 * see it. Splats are exact sums, so their order does not matter. */
#ifndef LTL_RENDER_SPLATS_H
#define LTL_RENDER_SPLATS_H

#include "render/film.h"
#include "render/walk.h"

/* For `prepare`. The picture is then the mean, over passes, of samples and splats together. */
bool ltl_splats_prepare(ltl_film *film, GError **error);

/* A point on the lens that sees a vertex. */
typedef struct {
    ltl_vec2 place;      /* in pixels, as in ltl_sighting */
    ltl_light_point eye; /* the direction and distance to it */
    float footprint;     /* the area that a pixel covers at the vertex, across that direction */
    ltl_vec2 u;          /* picks among the pixels of a very wide filter */
} ltl_lens_sample;

/* False if no pixel's filter reaches the position. Takes one draw. */
bool ltl_walk_sample_lens(ltl_walk *walk, ltl_vec3 position, ltl_lens_sample *sample);

/* Adds the colour to those pixels, each by its filter. False if it is NaN, infinite or negative. */
bool ltl_film_splat(const ltl_film *film, const ltl_lens_sample *sample, ltl_rgb colour);

#endif
