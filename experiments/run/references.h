/* References: read from an image, or rendered in parts that are kept in a cache. */
#ifndef RUN_REFERENCES_H
#define RUN_REFERENCES_H

#include <jansson.h>

#include "measure/reference.h"
#include "run/loaded_scene.h"
#include "store/store.h"

/* The image must have the size of the region, or of the whole picture. */
ltl_image *references_read_image(const char *path, const loaded_scene *place, GError **error);

/* All that decides a rendered reference but its length; and the name of one of that length. */
char *references_identity(const loaded_scene *place, const char *scene_digest,
                          const ltl_instance *method);
char *references_key(const char *identity, int part_spp);

/* Whether the cache or the store has that part, by the look of it. */
bool references_have(const store *kept, const char *key, int part);

typedef struct {
    const store *kept;
    const char *key;
    const entry *method;
    int part_spp;
    double part_seconds; /* for the bar */
    json_t **devices;    /* optional: a list that gains the device of each part */
} reference_order;

/* From the cache or the store, or else rendered and kept. Faulty samples add to `faults`. */
ltl_image *references_obtain(reference_order order, int part, loaded_scene *place, console *out,
                             ltl_faults *faults, GError **error);

#endif
