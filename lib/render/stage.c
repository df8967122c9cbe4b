#include "render/stage.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

ltl_job ltl_job_completed(ltl_job job)
{
    if (job.region.width == 0)
        job.region = (ltl_region){0, 0, job.scene->camera.width, job.scene->camera.height};
    if (job.threads == 0)
        job.threads = omp_get_max_threads();
    if (job.unit == LTL_VECTOR_BEST)
        job.unit = ltl_vector_unit_best();
    return job;
}

static int group_of(ltl_stage *stage, const ltl_module *module)
{
    int group = 0;
    while (group < stage->group_count && &stage->groups[group]->module != module)
        group++;
    if (group == stage->group_count && group < LTL_MOST_MATERIAL_MODULES)
        stage->groups[stage->group_count++] = (const ltl_material *)module;
    return group;
}

static bool tabulate_materials(ltl_stage *stage, const ltl_scene *scene, GError **error)
{
    stage->material_words =
        ltl_allocate(scene->materials->len, sizeof *stage->material_words, error);
    if (!stage->material_words)
        return false;
    for (int i = 0; i < (int)scene->materials->len; i++) {
        const ltl_instance *material = &ltl_scene_material_at(scene, i)->instance;
        memcpy(stage->material_words[i], material->self, material->module->size);
    }
    stage->traits = ltl_allocate(scene->primitives->len + 1, 1, error);
    if (!stage->traits)
        return false;
    stage->traits[0] = LTL_GROUP_BITS | (scene->sky >= 0 ? LTL_EMITS : 0);
    for (int i = 0; i < ltl_scene_primitive_count(scene); i++) {
        int material = ltl_scene_primitive(scene, i)->material;
        int group = group_of(stage, ltl_scene_material_at(scene, material)->instance.module);
        if (group == LTL_MOST_MATERIAL_MODULES)
            return ltl_fail(error, "a scene may use at most %d kinds of material", group);
        stage->traits[i + 1] =
            (uint8_t)(group | (ltl_scene_primitive(scene, i)->light >= 0 ? LTL_EMITS : 0));
    }
    return true;
}

ltl_stage *ltl_stage_new(const ltl_job *job, const ltl_instance *method, GError **error)
{
    const ltl_instance *accelerator = ltl_instance_child(method, LTL_ACCELERATOR);
    if (!accelerator) {
        ltl_set_error(error, "%s has no accelerator parameter", method->module->name);
        return NULL;
    }
    ltl_job completed = ltl_job_completed(*job);
    g_autoptr(ltl_stage) stage = g_new0(ltl_stage, 1);
    stage->accelerator = ltl_instance_copy(accelerator);
    bool built = ltl_instance_prepare(&stage->accelerator, &completed, error) &&
                 tabulate_materials(stage, job->scene, error);
    return built ? g_steal_pointer(&stage) : NULL;
}

void ltl_stage_free(ltl_stage *stage)
{
    if (!stage)
        return;
    ltl_instance_clear(&stage->accelerator);
    free(stage->traits);
    free(stage->material_words);
    g_free(stage);
}

ltl_hit ltl_stage_trace(const ltl_stage *stage, ltl_ray ray, ltl_query query)
{
    if (!(ray.length > 0))
        return (ltl_hit){0, -1};
    return LTL_MODULE_OF(ltl_accelerator, stage->accelerator)
        ->trace(stage->accelerator.self, ray, query);
}

void ltl_stage_trace_lanes(const ltl_stage *stage, ltl_lanes lanes, const ltl_rays *rays,
                           ltl_query query, ltl_hits *hits)
{
    const ltl_accelerator *accelerator = LTL_MODULE_OF(ltl_accelerator, stage->accelerator);
    if (accelerator->trace_lanes) {
        accelerator->trace_lanes(lanes, stage->accelerator.self, rays, query, hits);
        return;
    }
    for (int i = lanes.first; i < lanes.end; i++) {
        ltl_hit hit = ltl_stage_trace(stage, ltl_get_ray(rays, i), query);
        hits->distance[i] = hit.distance;
        hits->primitive[i] = hit.primitive;
    }
}
