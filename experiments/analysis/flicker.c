#include "analysis/flicker.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/errors.h"
#include "measure/score.h"
#include "render/reprojection.h"
#include "results/images.h"

static const char *const change_names[LTL_CHANGES] = {"flicker", "relflicker", "tpsnr", "trmae"};

/* Over the frames so far that have it. */
typedef struct {
    ltl_split split;
    int frames;
} running_mean;

typedef struct {
    running_mean changes[LTL_CHANGES], errors[MOST_METRICS];
    double *map; /* each pixel's relflicker, summed over frames */
} method_flicker;

struct flicker_analysis {
    const scene_analysis *scene;
    method_flicker *methods;
    int frame;
    ltl_gbuffer *gbuffer;
    int *earlier;    /* by pixel, as reprojection gives it */
    ltl_step step;   /* empty in the first frame */
    double followed; /* the sum of its shares */
};

flicker_analysis *flicker_new(const scene_analysis *scene, GError **error)
{
    size_t pixels = ltl_image_length(scene->image) / 3;
    g_autoptr(flicker_analysis) self = g_new(flicker_analysis, 1);
    *self = (flicker_analysis){scene, g_new0(method_flicker, (gsize)analysis_methods(scene)),
                               .earlier = ltl_allocate(pixels, sizeof(int), error)};
    for (int m = 0; self->earlier && m < analysis_methods(scene); m++) {
        self->methods[m].map = ltl_allocate(pixels, sizeof(double), error);
        if (!self->methods[m].map)
            return NULL;
    }
    return self->earlier ? g_steal_pointer(&self) : NULL;
}

void flicker_free(flicker_analysis *self)
{
    for (method_flicker *method = self->methods;
         method < self->methods + analysis_methods(self->scene); method++) {
        for (int kind = 0; kind < LTL_CHANGES; kind++)
            ltl_split_clear(&method->changes[kind].split);
        for (int metric = 0; metric < MOST_METRICS; metric++)
            ltl_split_clear(&method->errors[metric].split);
        free(method->map);
    }
    ltl_step_clear(&self->step);
    free(self->gbuffer);
    free(self->earlier);
    g_free(self->methods);
    g_free(self);
}

bool flicker_begin_frame(flicker_analysis *self, int frame, const loaded_reference *before,
                         const loaded_reference *now, GError **error)
{
    loaded_scene *loaded = self->scene->loaded;
    const experiment *spec = self->scene->plan->spec;
    ltl_job job = loaded->job;
    job.stage = loaded_scene_stage(loaded, NULL, error);
    ltl_gbuffer *gbuffer = job.stage ? ltl_gbuffer_new(&job, loaded->motion, frame, error) : NULL;
    if (gbuffer && frame > 0)
        ltl_reproject(gbuffer, self->gbuffer, loaded->motion, self->earlier);
    free(self->gbuffer);
    self->gbuffer = gbuffer;
    self->frame = frame;
    ltl_step_clear(&self->step);
    bool is_ready =
        gbuffer &&
        (frame == 0 ||
         ltl_step_init(&self->step, &before->reference, &now->reference, self->earlier,
                       LTL_MODULE_OF(ltl_metric, *experiment_metric(spec, METRIC_MSE)),
                       LTL_MODULE_OF(ltl_metric, *experiment_metric(spec, METRIC_RELMSE)), error));
    self->followed += self->step.followed;
    return is_ready;
}

/* tPSNR is the temporal MSE in decibels. */
static void set_change(result_row *row, int kind, const ltl_split *split, ltl_design design)
{
    ltl_estimate change = ltl_estimate_error(split, design, LTL_ERROR_POWER);
    if (kind == LTL_TRMAE)
        change.interval = ltl_not_negative(change.interval);
    if (kind == LTL_TEMPORAL_MSE) {
        for (int k = 0; k < ltl_replicate_count(design); k++)
            change.replicates[k] = -10 * log10(change.replicates[k]);
        change.interval = ltl_temporal_psnr(change.interval);
        change.power = LTL_NOT_SKEWED;
    }
    row_set(row, change_names[kind], change);
}

/* A metric that does not split has no noise taken out. */
static void add_to_mean(running_mean *mean, ltl_split split, int runs)
{
    split.noise = isnan(split.noise) ? 0 : split.noise;
    ltl_split_average(&mean->split, &split, runs, ++mean->frames);
}

bool flicker_add(flicker_analysis *self, int method, const ltl_split *errors, GError **error)
{
    const scene_analysis *scene = self->scene;
    method_flicker *sums = &self->methods[method];
    ltl_design design = scene->result->design;
    for (int metric = 0; metric < (int)scene->data->metrics->len; metric++)
        add_to_mean(&sums->errors[metric], errors[metric], design.runs);
    if (self->frame == 0)
        return true;

    g_autofree char *earlier = analysis_stem(scene, method, self->frame - 1),
                    *later = analysis_stem(scene, method, self->frame);
    stored_runs before = {earlier, ltl_image_length(scene->image), 0},
                now = {later, before.length, 0};
    result_row *row = row_at(method_at(scene->result, method)->frames, self->frame);
    ltl_split changes[LTL_CHANGES] = {0};
    bool measured =
        ltl_step_measure(&self->step, (ltl_run_pair){design.runs, stored_runs_read, &before, &now},
                         changes, sums->map, error);
    row_set(row, "followed", ltl_estimate_exact(design, self->step.followed));
    for (int kind = 0; kind < LTL_CHANGES; kind++) {
        if (measured)
            set_change(row, kind, &changes[kind], design);
        if (measured && (kind > LTL_RELFLICKER || self->step.followed > 0))
            add_to_mean(&sums->changes[kind], changes[kind], design.runs);
        ltl_split_clear(&changes[kind]);
    }
    return measured;
}

static void set_means(const scene_analysis *scene, method_flicker *sums, result_row *row)
{
    ltl_design design = scene->result->design;
    for (int kind = 0; kind < LTL_CHANGES; kind++) {
        ltl_split *mean = &sums->changes[kind].split;
        if (sums->changes[kind].frames)
            ltl_split_conclude(mean, design);
        else
            *mean = ltl_split_undefined(design.runs);
        set_change(row, kind, mean, design);
    }
    for (int metric = 0; metric < (int)scene->data->metrics->len; metric++) {
        ltl_split *mean = &sums->errors[metric].split;
        if (metric < SPLIT_METRICS) {
            ltl_split_conclude(mean, design);
        } else {
            ltl_score_conclude(
                mean, LTL_MODULE_OF(ltl_metric, *experiment_metric(scene->plan->spec, metric)),
                design.runs);
            mean->noise = NAN;
        }
        row_set_split(row, metric_at(scene->data, metric), mean, design);
    }
}

bool flicker_finish(flicker_analysis *self, GError **error)
{
    const scene_analysis *scene = self->scene;
    int steps = scene->data->frames - 1;
    for (int m = 0; m < analysis_methods(scene); m++) {
        const method_result *method = method_at(scene->result, m);
        set_means(scene, &self->methods[m], last_budget(method));
        row_set(last_budget(method), "followed",
                ltl_estimate_exact(scene->result->design, self->followed / steps));
        for (size_t i = 0; i < ltl_image_length(scene->image); i++)
            scene->image->values[i] = (float)(self->methods[m].map[i / 3] / steps);
        g_autofree char *path = image_path(scene->folder, method->stem, "flicker.exr");
        if (!ltl_image_write(scene->image, path, error))
            return false;
    }
    return true;
}
