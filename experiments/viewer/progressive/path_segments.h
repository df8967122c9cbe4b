/* The rays of a pixel's first few samples, as line segments in the scene. */
#ifndef LTL_VIEWER_PROGRESSIVE_PATH_SEGMENTS_H
#define LTL_VIEWER_PROGRESSIVE_PATH_SEGMENTS_H

#include "run/loaded_scene.h"

enum { SHOWN_PATHS = 8, MOST_SEGMENTS_OF_A_PATH = 64 };

typedef enum { RAY_THAT_HITS, RAY_THAT_ESCAPES, RAY_TO_A_LIGHT } segment_kind;

typedef struct {
    ltl_vec3 from, to; /* a ray without an end is cut at the scene's size */
    segment_kind kind; /* of shadow rays, only those that arrive are kept */
} path_segment;

/* An array of path_segment, or NULL. If the method cannot replay a sample, they are those of
 * `path`, and `is_fallback` is set. */
GArray *trace_path_segments(loaded_scene *loaded, const ltl_instance *method, int x, int y,
                            bool *is_fallback, GError **error);

/* The part of a line that is in a camera's view, in pixels from the top left. */
typedef struct {
    bool shows, shows_its_end;
    ltl_vec2 from, to;
} projected_segment;

projected_segment project_segment(path_segment line, const ltl_camera *camera);

#endif
