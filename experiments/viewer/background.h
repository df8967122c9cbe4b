/* A studio on a thread of its own. Orders go in and bulletins come out; of each, only the newest
 * counts, so neither thread ever waits for the other's work. */
#ifndef VIEWER_BACKGROUND_H
#define VIEWER_BACKGROUND_H

#include "viewer/bulletin.h"

typedef struct background background;

/* The arguments are those of studio_new. */
background *background_start(loaded_scene *place, const ltl_image *given, GError **error);

/* Interrupts the step under way, and waits for its end. */
void background_stop(background *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(background, background_stop)

void background_order(background *self, const order *wish);

bool background_has_news(background *self);

/* NULL if there has been none since the last call. */
bulletin *background_take(background *self);

#endif
