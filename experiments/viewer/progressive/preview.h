/* One sample in a few large pixels, quick enough to follow a moving camera. */
#ifndef LTL_VIEWER_PROGRESSIVE_PREVIEW_H
#define LTL_VIEWER_PROGRESSIVE_PREVIEW_H

#include "run/loaded_scene.h"
#include "viewer/progressive/request.h"

typedef struct {
    const char *method; /* interned */
    int block;          /* pixels along the side of one of the preview's */
    double seconds;     /* that the method took last */
    ltl_image *image;   /* the last, or NULL */
    bool is_clay;       /* while walking, or because the method is too slow at any size */
} preview;

/* Each call's time sets the next one's block. The scene's camera is changed meanwhile. */
bool preview_render(preview *self, loaded_scene *loaded, const render_request *request, int side,
                    GError **error);

/* The camera has stopped. Unless the method was very slow, it gets another try. */
void preview_rest(preview *self);

void preview_clear(preview *self);

#endif
