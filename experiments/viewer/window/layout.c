#include "viewer/window/layout.h"

#include <glib.h>

/* A whole zoom keeps the grain of the noise even, and is worth this much of the room. */
#define WORTH_OF_A_WHOLE_ZOOM 0.85

static double zoom_to_fit(const ltl_camera *camera, double width, double height)
{
    return fmin(width / camera->width, height / camera->height);
}

layout layout_of(const ltl_camera *camera, int width, int height)
{
    rectangle viewport = {0, 0, MAX(width - PANEL_WIDTH, 1), MAX(height - BAR_HEIGHT, 1)};
    double zoom = zoom_to_fit(camera, viewport.width, viewport.height);
    if (floor(zoom) >= WORTH_OF_A_WHOLE_ZOOM * zoom)
        zoom = floor(zoom);
    double wide = zoom * camera->width, high = zoom * camera->height;
    return (layout){
        viewport,
        {floor((viewport.width - wide) / 2), floor((viewport.height - high) / 2), wide, high},
        zoom,
        {0, viewport.height, width, BAR_HEIGHT},
        {viewport.width, 0, PANEL_WIDTH, viewport.height}};
}

rectangle default_window(const ltl_camera *camera)
{
    enum { DEFAULT_WIDTH = 800, DEFAULT_HEIGHT = 640 };
    double zoom = fmax(floor(zoom_to_fit(camera, DEFAULT_WIDTH, DEFAULT_HEIGHT)), 1);
    return (rectangle){0, 0, fmax(zoom * camera->width + PANEL_WIDTH, SMALLEST_WIDTH),
                       fmax(zoom * camera->height + BAR_HEIGHT, SMALLEST_HEIGHT)};
}

bool rectangle_holds(rectangle area, double x, double y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
