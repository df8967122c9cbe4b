/* References: read from an image, or rendered in parts that are kept in a cache. */
#ifndef RUNNER_REFERENCES_H
#define RUNNER_REFERENCES_H

#include "measure/reference.h"
#include "runner/console.h"
#include "runner/venue.h"

/* The image must have the size of the region, or of the whole picture. */
ltl_image *references_read_image(const char *path, const venue *place, GError **error);

/* Names all that decides a rendered reference. */
char *references_digest(const venue *place, const char *scene_digest, const ltl_instance *method,
                        int part_spp);

/* How many of its parts the cache lacks. */
int references_missing(const venue *place, const char *scene_digest, const ltl_instance *method,
                       int part_spp);

typedef struct {
    const char *digest;
    const ltl_instance *method;
    int part_spp;
    double part_seconds; /* for the bar */
} reference_order;

/* Fills in the parts, from the cache or by rendering them. Faulty samples add to `faults`. */
bool references_obtain(ltl_reference *reference, venue *place, reference_order order, console *out,
                       ltl_faults *faults, GError **error);

#endif
