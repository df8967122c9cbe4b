/* One sample in a few large pixels, quick enough to follow a moving camera. */
#ifndef VIEWER_PREVIEW_H
#define VIEWER_PREVIEW_H

#include "run/loaded_scene.h"
#include "viewer/order.h"

typedef struct {
    const char *method; /* interned */
    int block;          /* pixels along the side of one of the preview's */
    double seconds;     /* that the method took last */
    ltl_image *image;   /* the last, or NULL */
    bool is_sketch;     /* for a walker, or because the method is too slow at any size */
} preview;

/* It learns from each call how coarse the next must be. The scene's camera is changed meanwhile. */
bool preview_render(preview *self, loaded_scene *place, const order *wish, int side,
                    GError **error);

/* The camera has stopped. Unless the method was very slow, it gets another try. */
void preview_rest(preview *self);

void preview_clear(preview *self);

#endif
