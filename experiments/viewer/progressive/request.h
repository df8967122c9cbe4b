/* What the window asks of the renderer. It is copied freely: its strings are interned. */
#ifndef LTL_VIEWER_PROGRESSIVE_REQUEST_H
#define LTL_VIEWER_PROGRESSIVE_REQUEST_H

#include "measure/metric.h"
#include "render/aov.h"
#include "scene/open.h"

enum { MOST_SIDES = 2 };

typedef enum { EQUAL_TIME, EQUAL_SAMPLES } comparison_rule;
typedef enum { VIEW_IMAGE, VIEW_VARIANCE, VIEW_ERROR, VIEW_COUNT } view_kind;

/* Each ends with NULL. */
extern const char *const comparison_rule_names[], *const view_names[];

typedef struct {
    bool is_picked;
    int x, y;
    int side; /* whose paths are drawn */
} picked_pixel;

typedef struct {
    int serial; /* rises with each request */

    int pose; /* names the camera; 0 is the one at the start */
    ltl_camera camera;
    ltl_aim aim;    /* as --camera would give it, if that is needed */
    bool is_moving; /* then a preview is all that is wanted */
    bool is_walking;
    double depth; /* of a typical surface */

    const char *methods[MOST_SIDES]; /* the second may be NULL */
    comparison_rule rule;
    bool is_paused;

    const char *reference;    /* a METHOD. At pose 0, a given image takes its place */
    const ltl_metric *metric; /* one that has a weight */
    view_kind view;
    picked_pixel pixel;

    bool shows_aov; /* in the view of the image, in its place */
    ltl_aov aov;
} render_request;

static inline int request_sides(const render_request *self)
{
    return self->methods[1] ? 2 : 1;
}

/* Of the view, or of the AOV that is shown in it. */
static inline const char *request_view_name(const render_request *self)
{
    return self->shows_aov ? ltl_aov_names[self->aov] : view_names[self->view];
}

/* Whether the pictures of one request can go on under the other. */
bool requests_share_pictures(const render_request *a, const render_request *b);

#endif
