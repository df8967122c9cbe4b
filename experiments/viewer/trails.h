/* The rays of a pixel's first few samples, as lines in the scene. */
#ifndef VIEWER_TRAILS_H
#define VIEWER_TRAILS_H

#include "run/loaded_scene.h"

enum { TRAIL_SAMPLES = 8, MOST_TRAILS_OF_A_SAMPLE = 64 };

typedef enum { RAY_THAT_HITS, RAY_THAT_ESCAPES, RAY_TO_A_LIGHT } trail_kind;

typedef struct {
    ltl_vec3 from, to; /* a ray without an end is cut at the scene's size */
    trail_kind kind;   /* of shadow rays, only those that arrive are kept */
} trail;

/* An array of trail, or NULL. If the method cannot replay a sample, they are those of `path`, and
 * `is_borrowed` is set. */
GArray *trails_of(loaded_scene *place, const ltl_instance *method, int x, int y, bool *is_borrowed,
                  GError **error);

/* The part of a line that is in a camera's view, in pixels from the top left. */
typedef struct {
    bool shows, shows_its_end;
    ltl_vec2 from, to;
} trail_in_picture;

trail_in_picture trail_seen(trail line, const ltl_camera *camera);

#endif
