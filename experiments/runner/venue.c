#include "runner/venue.h"

venue *venue_open(const experiment *source, const entry *scene, GError **error)
{
    ltl_scene *opened = experiment_open_scene(source, scene, error);
    if (!opened)
        return NULL;
    venue *self = g_new(venue, 1);
    *self = (venue){
        opened, experiment_job(source, opened),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ltl_stage_free)};
    return self;
}

void venue_free(venue *self)
{
    if (!self)
        return;
    g_hash_table_unref(self->stages);
    ltl_scene_free(self->scene);
    g_free(self);
}

static const ltl_stage *stage_for(venue *self, const ltl_instance *method, GError **error)
{
    const ltl_instance *accelerator = ltl_instance_child(method, LTL_ACCELERATOR);
    g_autofree char *key = accelerator ? ltl_instance_text(accelerator) : g_strdup("");
    ltl_stage *stage = g_hash_table_lookup(self->stages, key);
    if (stage)
        return stage;
    stage = ltl_stage_new(&self->job, method, error);
    if (stage)
        g_hash_table_insert(self->stages, g_steal_pointer(&key), stage);
    return stage;
}

ltl_frame *venue_frame(venue *self, const ltl_instance *method, ltl_purpose purpose, int run,
                       int spp, GError **error)
{
    ltl_job job = self->job;
    job.stage = stage_for(self, method, error);
    job.stream.purpose = purpose;
    job.stream.run = (uint32_t)run;
    job.spp = spp;
    return job.stage ? ltl_frame_new(&job, method, error) : NULL;
}

ltl_image *venue_image(const venue *self, GError **error)
{
    return ltl_image_new(self->job.region.width, self->job.region.height, error);
}
