/* A renderer on a thread of its own. Requests go in and snapshots come out; of each, only the
 * newest counts, so neither thread ever waits for the other's work. */
#ifndef LTL_VIEWER_RENDERER_RENDER_THREAD_H
#define LTL_VIEWER_RENDERER_RENDER_THREAD_H

#include "viewer/renderer/snapshot.h"

typedef struct render_thread render_thread;

/* The arguments are those of renderer_new. */
render_thread *render_thread_start(loaded_scene *loaded, const ltl_image *given, GError **error);

/* Interrupts the step under way, and waits for its end. */
void render_thread_stop(render_thread *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(render_thread, render_thread_stop)

void render_thread_submit(render_thread *self, const render_request *request);

bool render_thread_has_snapshot(render_thread *self);

/* NULL if there has been none since the last call. */
render_snapshot *render_thread_take(render_thread *self);

#endif
