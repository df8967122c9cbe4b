/* All the rendering behind a window, as short steps on one thread.
 *
 * Each picture is run 0 of its method, just as `render` makes it. The other runs that a variance or
 * an interval needs, and the reference, take turns with the pictures.
 */
#ifndef LTL_VIEWER_RENDERER_RENDERER_H
#define LTL_VIEWER_RENDERER_RENDERER_H

#include "viewer/renderer/snapshot.h"

typedef struct live_renderer live_renderer;

/* From now on it alone may use the loaded scene's stages, and its scene's camera. `given` is the
 * reference for pose 0, or NULL. Both must outlive it. OpenGL ties frames to a
 * thread, so all calls after this one must come from the same. */
live_renderer *renderer_new(loaded_scene *loaded, const ltl_image *given, const bool *interruption);
void renderer_free(live_renderer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(live_renderer, renderer_free)

/* Keeps whatever is still of use. There must be a request before any of the other calls. */
void renderer_apply(live_renderer *self, const render_request *request);

/* Another thread may set `interruption` to cut short a step of the pictures, or of their other
 * runs. That spoils them: call this before anything else, clear it, and give a request. */
void renderer_discard(live_renderer *self);

bool renderer_has_work(const live_renderer *self);
bool renderer_needs_previews(const live_renderer *self);

typedef enum { PREVIEWS, FIRST_PICTURES, PROGRESS } step_outcome;

step_outcome renderer_step(live_renderer *self);

render_snapshot *renderer_snapshot(live_renderer *self);

#endif
