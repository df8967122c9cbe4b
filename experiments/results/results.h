/* What an experiment measured: the content of a result folder, without its images. */
#ifndef RESULTS_RESULTS_H
#define RESULTS_RESULTS_H

#include <jansson.h>

#include "measure/curve.h"
#include "measure/split.h"
#include "spec/experiment.h"

enum { RESULT_FORMAT = 1 };

/* One method on one scene, at one budget. */
typedef struct {
    int spp;
    double mean_seconds;
    double *seconds, *rays;  /* by run */
    double *processors;      /* likewise; see timesheet.h */
    double *counted_seconds; /* NaN for a run on another processor than the timed one */
    ltl_split splits[METRIC_SLOTS];
} budget_result;

/* What is measured of a sequence. Each relative score follows its plain one, as the metrics do. */
enum {
    SCORE_FLICKER,
    SCORE_RELFLICKER,
    SCORE_TPSNR,
    SCORE_TRMAE,
    SCORE_MSE,
    SCORE_RELMSE,
    FRAME_SCORES
};
extern const char *const frame_score_names[];

/* One method on one frame, or its mean over all. */
typedef struct {
    ltl_interval scores[FRAME_SCORES];
    double worst_shares[FRAME_SCORES]; /* of each in a few pixels or one run, whichever is more */
    double variances[METRIC_COUNT];
    double seconds, rays; /* of one run */
    double followed;      /* the share of pixels whose surface was in view a frame before */
} frame_result;

/* What the manifest says of METRIC_OTHER. It owns the strings. */
typedef struct {
    const char *name;    /* NULL if there is none */
    const char *variant; /* the name with every parameter */
    const char *map;     /* what its maps hold */
    bool higher_is_better;
    double ceiling; /* as in ltl_metric */
} other_metric;

typedef struct {
    char *label;
    char *stem;            /* of its images' names */
    GArray *budgets;       /* of budget_result, rising */
    json_t *own_reference; /* its details, if it has one; owned */
    json_t *devices;       /* of its cells, while it is measured; owned, and NULL if none */
    bool is_pitfall;       /* set when a folder is read */
    frame_result *frames;  /* of a sequence: each frame, then the whole; release with free() */
    struct shadow_ledger *shadows; /* while a shadow method is measured; owned */
} method_result;

typedef struct {
    char *label, *stem;
    ltl_design design;
    GArray *methods;     /* of method_result */
    GPtrArray *warnings; /* of strings */
    json_t *details;     /* its object in the manifest; not owned */
    other_metric other;
    json_t *reference_devices; /* as a method's devices */
} scene_result;

typedef struct {
    json_t *manifest;
    GArray *scenes; /* of scene_result */
    other_metric other;
    int frames; /* 0 unless it is a sequence */
} results;

/* Takes the manifest. */
results *results_new(json_t *manifest);
void results_free(results *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(results, results_free)

/* The measured metric that NAME[:KEY=VALUE,...] stands for, or -1 with an error. */
int results_find_metric(const results *self, const char *text, GError **error);

static inline const char *results_metric_name(const results *self, int metric)
{
    return metric == METRIC_OTHER ? self->other.name : metric_names[metric];
}

/* Each returns the new element, which moves when the next is added. */
scene_result *results_add_scene(results *self, const char *label, const char *stem,
                                ltl_design design);
method_result *scene_add_method(scene_result *scene, const char *label, const char *stem);
budget_result *method_add_budget(method_result *method, int spp, int runs);

/* The same for an experiment's own, with stems made from their labels. */
scene_result *results_begin_scene(results *self, const experiment *source, int index);
void scene_add_methods(scene_result *scene, const experiment *source);

/* The stem before ".reference" of the image that a method was measured against. */
static inline const char *reference_stem(const scene_result *scene, const method_result *method)
{
    return method->own_reference ? method->stem : scene->stem;
}

static inline scene_result *scene_at(const results *self, int index)
{
    return &g_array_index(self->scenes, scene_result, index);
}

static inline method_result *method_at(const scene_result *scene, int index)
{
    return &g_array_index(scene->methods, method_result, index);
}

static inline budget_result *budget_at(const method_result *method, int index)
{
    return &g_array_index(method->budgets, budget_result, index);
}

static inline budget_result *last_budget(const method_result *method)
{
    return budget_at(method, (int)method->budgets->len - 1);
}

typedef struct {
    ltl_interval slope, speedup;
    ltl_bound bound; /* of the speed-up */
} method_rates;

/* Indexed by ltl_bound. */
extern const char *const bound_names[];

/* A metric of which higher is better has no slope. */
method_rates rates_of(const scene_result *scene, int method, int baseline, int metric);

/* Why a split's intervals cannot be trusted, in two words; or "". */
const char *caution_of(const ltl_split *split);

#endif
