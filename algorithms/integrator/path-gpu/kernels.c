/* Puts together the GLSL of `path-gpu`, for one method on one scene. */
#include "integrator/path-gpu/path_gpu.h"

#include <string.h>

#include "accelerator/bvh.h"

/* The modules that have a counterpart in GLSL. */
static const char *const *const supported[LTL_FAMILY_COUNT] = {
    [LTL_SAMPLER] = (const char *const[]){"independent", NULL},
    [LTL_DIRECTIONS] = (const char *const[]){"bsdf", "uniform", "cosine", "phong", NULL},
    [LTL_LIGHTS] = (const char *const[]){"power", "uniform", NULL},
    [LTL_POINTS] = (const char *const[]){"solid-angle", "area", NULL},
    [LTL_ACCELERATOR] = (const char *const[]){"bvh", NULL},
};

static int position_of(ltl_family family, const char *name)
{
    return ltl_find_name(ltl_family_names[family], name, supported[family], NULL);
}

bool ltl_path_gpu_validate(const void *path_gpu, GError **error)
{
    const ltl_rules *rules = path_gpu;
    const ltl_module *modules[] = {rules->sampler.module, rules->directions.module,
                                   rules->lights.module, rules->points.module,
                                   rules->accelerator.module};
    for (size_t i = 0; i < G_N_ELEMENTS(modules); i++) {
        ltl_family family = modules[i]->family;
        if (position_of(family, modules[i]->name) >= 0)
            continue;
        g_autofree char *names = g_strjoinv("|", (char **)supported[family]);
        return ltl_fail(error, "path-gpu has no shader for %s=%s, only for %s; path takes them all",
                        ltl_family_names[family], modules[i]->name, names);
    }
    return true;
}

static char *tracer_source(const ltl_path_gpu *self, const ltl_job *job)
{
    const ltl_rules *rules = &self->rules;
    const ltl_bvh *tree = job->stage->accelerator.self;
    const ltl_gpu_constant constants[] = {
        LTL_SHARED(SPHERE),
        LTL_SHARED(DISK),
        LTL_SHARED(DISTANT),
        LTL_SHARED(SKY),
        LTL_SHARED(FILTER_STEPS),
        LTL_SHARED(MIS_POWER),
        LTL_SHARED(MIS_OFF),
        LTL_SHARED(BOUNCES_BEFORE_ROULETTE),
        LTL_SHARED(BOUNCES_BEFORE_CAP),
        LTL_SHARED(GROUP_SIZE),
        LTL_SHARED(LAST_START),
        LTL_SHARED(MOST_EFFORT),
        LTL_SHARED(STEP_EFFORT),
        {"BY_BSDF", position_of(LTL_DIRECTIONS, "bsdf")},
        {"BY_COSINE", position_of(LTL_DIRECTIONS, "cosine")},
        {"BY_PHONG", position_of(LTL_DIRECTIONS, "phong")},
        {"DIRECTIONS", position_of(LTL_DIRECTIONS, rules->directions.module->name)},
        {"BY_SOLID_ANGLE", strcmp(rules->points.module->name, "solid-angle") == 0},
        {"NEE", rules->nee},
        {"LIGHT_SAMPLES", rules->light_samples},
        {"SHAPE_KINDS", (int)job->scene->shape_kinds},
        {"LIGHT_KINDS", (int)job->scene->light_kinds},
        {"HAS_NORMALS", job->scene->normals->len > 1},
        {"DEEPEST", tree->depth | 15}, /* rounded up, so that the frames of a sequence share it */
        {0}};
    g_autofree char *start = g_strconcat(self->tables.geometry, self->tables.shading, NULL);
    return ltl_gpu_source(start, constants,
                          (const char *[]){"random", "shapes", "bvh", "scattering", "emitters",
                                           "walk", "batch", "megakernel", NULL});
}

bool ltl_path_gpu_compile(ltl_path_gpu *self, const ltl_job *job, GError **error)
{
    self->tracer_source = tracer_source(self, job);
    self->accumulator_source = ltl_gpu_source("", (ltl_gpu_constant[]){LTL_SHARED(GROUP_SIZE), {0}},
                                              (const char *[]){"batch", "accumulate", NULL});
    self->tracer = ltl_gl_compile(self->gl, self->tracer_source);
    self->accumulator = ltl_gl_compile(self->gl, self->accumulator_source);
    return ltl_gl_check(self->gl, error);
}
