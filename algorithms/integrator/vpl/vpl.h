/* The parts of instant radiosity: making virtual point lights, gathering from them, and sharing the
 * result between neighbouring pixels. */
#ifndef LTL_INTEGRATOR_VPL_VPL_H
#define LTL_INTEGRATOR_VPL_VPL_H

#include "integrator/wavefront/wavefront.h"
#include "render/departure.h"

typedef enum { LTL_FRESH, LTL_SHARED, LTL_PER_LIGHT } ltl_vpl_streams;

enum { LTL_MOST_VPL_PATHS = 1 << 15, LTL_MOST_VPL_SETS = 25 };

typedef struct {
    /* A point, spot or distant light. Where a path has scattered, its emission is the flux that
     * arrived, and `stop` says how that leaves. */
    ltl_light lamp;
    ltl_vec3 normal; /* of the surface that it lies on, or zero */
    ltl_stop stop;
    int bounces; /* 0 on the light itself, where there is no stop */
    int light;   /* that its path started on */
} ltl_vpl;

/* Which VPLs. The sets of one pass are for different pixels. */
typedef struct {
    const ltl_job *job;
    const ltl_sources *sources;
    int paths; /* in a set */
    int pass, set, set_count;
} ltl_vpl_order;

/* From paths.c. Replaces the contents of an array of ltl_vpl. */
bool ltl_vpls_make(ltl_array *vpls, ltl_vpl_order order, uint64_t *rays, GError **error);

/* The median length of a light path's steps, from fixed random numbers; or -1. */
float ltl_typical_step(const ltl_job *job, GError **error);

/* One pixel's sample. The light that its first rough surface reflects is kept apart. */
typedef struct {
    ltl_rgb rest;
    bool has_surface;
    ltl_vec3 position, normal;
    float depth;        /* along the path from the eye */
    ltl_rgb irradiance; /* there */
    ltl_rgb response;   /* what reaches the eye for each unit of that */
} ltl_vpl_sample;

typedef struct {
    ltl_wavefront wave;
    ltl_materials far_side;     /* a VPL's material, as each lane sees it */
    ltl_vec3s to_source, sent;  /* where its light came from, and what it sends each lane */
    ltl_responses far_response; /* its material's */
    ltl_vec3s received, irradiance, reflected;
    float geometry[LTL_LANES];
    int wants_irradiance[LTL_LANES];
    float depth[LTL_LANES]; /* by slot */
} ltl_gatherer;

/* From gather.c. Follows a batch of eye rays. `clamp` bounds the geometry term of scattered light.
 * Unless `keeps_apart`, all goes into `rest`. */
typedef struct {
    const ltl_array *vpls;
    float clamp;
    bool keeps_apart;
} ltl_gathering;

void ltl_vpls_gather(const ltl_job *job, ltl_worker *worker, ltl_gathering how,
                     const ltl_sample_ids *ids, int count, ltl_vpl_sample *samples);

/* From discontinuity.c. The radiance of the sample at x, y in a picture of them, with its
 * irradiance averaged over like neighbours at most `reach` pixels away. */
ltl_rgb ltl_discontinuity_filter(const ltl_vpl_sample *samples, int width, int height, int x, int y,
                                 int reach);

#endif
