/* All the rendering behind a window, as short steps on one thread.
 *
 * Each picture is run 0 of its method, just as `render` makes it. The other runs that a variance or
 * an interval needs, and the reference, take turns with the pictures.
 */
#ifndef VIEWER_STUDIO_H
#define VIEWER_STUDIO_H

#include "viewer/bulletin.h"

typedef struct studio studio;

/* From now on it alone may use the loaded_scene's stages, and its scene's camera. `given` is the
 * reference for pose 0, or NULL. Both must outlive it. OpenGL ties frames to a
 * thread, so all calls after this one must come from the same. */
studio *studio_new(loaded_scene *place, const ltl_image *given, const bool *interruption);
void studio_free(studio *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(studio, studio_free)

/* Keeps whatever is still of use. There must be an order before any of the other calls. */
void studio_obey(studio *self, const order *wish);

/* Another thread may set `interruption` to cut short a step of the pictures, or of their other
 * runs. That spoils them: call this before anything else, clear it, and give an order. */
void studio_abandon(studio *self);

bool studio_has_work(const studio *self);
bool studio_needs_previews(const studio *self);

typedef enum { PREVIEWS, FIRST_PICTURES, PROGRESS } step_outcome;

step_outcome studio_step(studio *self);

bulletin *studio_bulletin(studio *self);

#endif
