/* A material's own sampler, or a directions module on that material's lobes, seen from one side. */
#ifndef CHECK_SCATTERER_H
#define CHECK_SCATTERER_H

#include "check/bench.h"
#include "render/material.h"

typedef struct {
    const check_subject *subject;
    const ltl_material *material;
    const void *values;
    const ltl_instance *directions; /* prepared; or NULL */
    ltl_surface surface;
} scatterer;

ltl_response scatterer_respond(const scatterer *self, ltl_vec3 incoming);
ltl_scatter scatterer_sample(const scatterer *self, ltl_vec4 u);

/* The same, from that many degrees off the normal. */
scatterer scatterer_seen_from(scatterer self, double degrees);

/* Runs a test, until it fails, from several angles: for a directions module on several materials,
 * or for a material with several values of its parameters. */
typedef void scatterer_test(const scatterer *self, check_outcome *outcome);
void each_scatterer(const check_subject *subject, scatterer_test *test, check_outcome *outcome);

/* Whole tests, for both families. */
void check_scatter_ends(const check_subject *subject, check_outcome *outcome);
void check_scatter_density(const check_subject *subject, check_outcome *outcome);
void check_scatter_support(const check_subject *subject, check_outcome *outcome);

/* clang-format off */
#define CHECK_SCATTERING                                                                           \
    {"ends", "all values are finite, even for random numbers of 0 and nearly 1", check_scatter_ends}, \
    {"density", "the density integrates to at most 1, and samples follow it", check_scatter_density}, \
    {"support", "the density is positive wherever light is scattered", check_scatter_support}
/* clang-format on */

#endif
