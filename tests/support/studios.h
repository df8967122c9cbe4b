/* A viewer and its studio, without a window or a thread. */
#ifndef TESTS_STUDIOS_H
#define TESTS_STUDIOS_H

#include "support/support.h"
#include "viewer/studio.h"
#include "viewer/viewer.h"

typedef struct {
    experiment *source;
    loaded_scene *place;
    console out;
    viewer *state;
    studio *renderer;
    bool interruption;
} mock_window;

/* Both texts have blanks between their words. A setting is NAME=VALUE. */
mock_window *mock_window_new(const char *scene, const char *methods, const char *settings_text);
void mock_window_free(mock_window *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mock_window, mock_window_free)

/* Gives the viewer's order, and does all the work. The viewer keeps the bulletin. */
const bulletin *settle(mock_window *self);

#endif
