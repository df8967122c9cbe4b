/* Where things are in the window, in its pixels. */
#ifndef LTL_VIEWER_WINDOW_LAYOUT_H
#define LTL_VIEWER_WINDOW_LAYOUT_H

#include "scene/camera.h"

enum { PANEL_WIDTH = 320, BAR_HEIGHT = 28, SMALLEST_WIDTH = 832, SMALLEST_HEIGHT = 560 };

typedef struct {
    double x, y, width, height;
} rectangle;

typedef struct {
    rectangle viewport; /* the room that the picture has */
    rectangle picture;  /* in the middle of that */
    double zoom;        /* of the picture's pixels */
    rectangle bar, panel;
} layout;

layout layout_of(const ltl_camera *camera, int width, int height);

/* One that enlarges a small picture by a whole number. */
rectangle default_window(const ltl_camera *camera);

bool rectangle_holds(rectangle area, double x, double y);

#endif
