#include "course/runs.h"

#include <stdlib.h>
#include <string.h>

#include "registry.h"
#include "scene/open.h"

static ltl_scene *open_scene(const course_test *test, const char *folder,
                             const ltl_registry *registry, GError **error)
{
    g_autofree char *path = g_build_filename(folder, test->scene, NULL);
    return ltl_scene_open(ltl_scene_is_file(test->scene, registry) ? path : test->scene, registry,
                          (ltl_scene_options){0}, error);
}

/* Some materials of pbrt that ltlab lacks are replaced with a notice, unless a plug-in has them. */
bool test_scene_needs_plugin(const course_test *test, test_context context)
{
    g_autoptr(ltl_scene) scene = open_scene(test, context.folder, &ltl_builtin, NULL);
    for (guint i = 0; scene && i < scene->notices->len; i++)
        if (strstr(scene->notices->pdata[i], "material"))
            return true;
    return !scene;
}

static bool open_method(const run_renderer *self, measured_method *method, const char *text,
                        int pictures, GError **error)
{
    method->histories = g_new0(ltl_history, (gsize)pictures);
    method->is_builtin =
        ltl_instance_parse(&method->instance, &ltl_builtin, LTL_INTEGRATOR, text, NULL);
    if (method->is_builtin)
        return true;
    ltl_instance_clear(&method->instance);
    return ltl_instance_parse(
        &method->instance, self->context.registry, LTL_INTEGRATOR,
        self->context.transcript.is_replay ? check_stand_in(LTL_INTEGRATOR) : text, error);
}

static void clear_method(measured_method *method, int pictures)
{
    ltl_instance_clear(&method->instance);
    for (int i = 0; method->histories && i < pictures; i++)
        ltl_history_clear(&method->histories[i]);
    g_free(method->histories);
}

bool run_renderer_open(run_renderer *self, const char *method, GError **error)
{
    const course_test *test = self->test;
    self->only_records = self->context.transcript.file && !self->context.transcript.is_replay;
    ltl_scene *scene = self->fixture.scene =
        open_scene(test, self->context.folder, self->context.registry, error);
    if (!scene || !open_method(self, &self->method, method, self->design.runs, error) ||
        (test->reference &&
         !open_method(self, &self->reference, test->reference, self->design.parts, error)))
        return false;
    if (test->size)
        ltl_camera_resize(&scene->camera, test->size, test->size);
    if (test->bounces != LTL_SCENE_LIMIT)
        scene->bounces = test->bounces;
    const ltl_script *script = scene->script;
    self->camera_path = (ltl_camera_path){.kind = script->keys->len ? LTL_WALK : LTL_STILL,
                                          .keys = script->keys,
                                          .rest = scene->camera};
    self->motion = ltl_motion_new(scene, script->moves, error);
    return self->motion != NULL;
}

/* The fixture only borrows its method. */
void run_renderer_clear(run_renderer *self)
{
    self->fixture.method = (ltl_instance){0};
    ltl_motion_free(self->motion);
    fixture_clear(&self->fixture);
    clear_method(&self->method, self->design.runs);
    clear_method(&self->reference, self->design.parts);
}

/* A scene's own camera path and moves are followed; without them it is still. */
static bool pose_scene(run_renderer *self, int frame, GError **error)
{
    check_fixture *fixture = &self->fixture;
    g_clear_pointer(&fixture->frame, ltl_frame_free);
    if (ltl_motion_pose(self->motion, frame) || !fixture->stage) {
        ltl_stage_free(fixture->stage);
        fixture->stage = ltl_stage_new(&(ltl_job){.scene = fixture->scene, .threads = 1},
                                       &self->method.instance, error);
    }
    return fixture->stage && ltl_camera_path_at(&self->camera_path, fixture->scene, frame,
                                                &fixture->scene->camera, error);
}

/* Into the fixture. */
static bool render_picture(run_renderer *self, const measured_method *method, ltl_job job,
                           kept_results kept)
{
    if (self->only_records && method->is_builtin)
        return true;
    self->fixture.method = method->instance;
    self->fixture.transcript =
        method->is_builtin ? (check_transcript){0} : self->context.transcript;
    job.threads = 1;
    job.history = kept == KEEP_SEQUENCE ? &method->histories[job.stream.run] : NULL;
    return fixture_render(&self->fixture, job, self->outcome) != NULL;
}

/* Its parts together have at least twice the samples of the test's runs. */
static bool render_reference(run_renderer *self, int frame, kept_results kept,
                             ltl_reference *reference, GError **error)
{
    int64_t share = (2 * self->test->runs + LTL_REFERENCE_PARTS - 1) / LTL_REFERENCE_PARTS;
    for (int part = 0; part < self->design.parts; part++) {
        ltl_job job = {
            .stream = {self->context.seed, LTL_FOR_REFERENCE, (uint32_t)part, (uint32_t)frame},
            .spp = (int)MIN(share * self->test->spp, LTL_MOST_SPP)};
        if (!render_picture(self, &self->reference, job, kept))
            return false;
        if (!self->only_records)
            reference->parts[reference->count++] = g_steal_pointer(&self->fixture.picture);
    }
    return reference->count == 0 || ltl_reference_finish(reference, error);
}

bool render_runs(run_renderer *self, int frame, kept_results kept, frame_runs *runs, GError **error)
{
    check_fixture *fixture = &self->fixture;
    *runs = (frame_runs){
        g_new(double, (gsize)self->design.runs), g_new(double, (gsize)self->design.runs),
        .pictures = g_ptr_array_new_with_free_func((GDestroyNotify)ltl_image_free)};
    if (!pose_scene(self, frame, error) ||
        !render_reference(self, frame, kept, &runs->reference, error))
        return false;
    for (int run = 0; run < self->design.runs; run++) {
        ltl_job job = {.stream = {self->context.seed, LTL_FOR_RUN, (uint32_t)run, (uint32_t)frame},
                       .spp = self->test->spp};
        if (!render_picture(self, &self->method, job, kept))
            return false;
        if (self->only_records)
            continue;
        runs->means[run] = fixture_mean(fixture);
        runs->rays[run] = fixture->rays;
        if (kept != KEEP_MEANS)
            g_ptr_array_add(runs->pictures, g_steal_pointer(&fixture->picture));
    }
    if (kept != KEEP_SEQUENCE || self->only_records)
        return true;
    ltl_job job = ltl_job_completed((ltl_job){fixture->scene, fixture->stage, .threads = 1});
    runs->gbuffer = ltl_gbuffer_new(&job, self->motion, frame, error);
    return runs->gbuffer != NULL;
}

void frame_runs_clear(frame_runs *self)
{
    g_free(self->means);
    g_free(self->rays);
    g_clear_pointer(&self->pictures, g_ptr_array_unref);
    ltl_reference_clear(&self->reference);
    free(self->gbuffer);
}

bool frame_runs_fetch(const void *runs, int run, float *values, GError **error)
{
    const ltl_image *picture = ((const frame_runs *)runs)->pictures->pdata[run];
    memcpy(values, picture->values, ltl_image_length(picture) * sizeof *values);
    return true;
}
