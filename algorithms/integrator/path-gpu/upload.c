/* What `path-gpu` does once for a frame: the tables that it adds to those of gpu/, and its inputs.
 */
#include "integrator/path-gpu/path_gpu.h"

#include <string.h>

#include "accelerator/bvh.h"
#include "lights/alias.h"

static void write_traits(const void *scene, int index, ltl_vec4 *rows)
{
    const ltl_primitive *primitive = ltl_scene_primitive(scene, index);
    rows[0] = (ltl_vec4){(float)primitive->shape.kind, (float)primitive->light, 0, 0};
}

/* `power` has an alias table. Under `uniform`, each light fills its own bucket. */
static void write_light(const void *source, int index, ltl_vec4 *rows)
{
    const ltl_job *job = source;
    const ltl_light *light = ltl_scene_light(job->scene, index);
    const ltl_alias *table = strcmp(job->lights.module->name, "power") ? NULL : job->lights.self;
    float probability = LTL_MODULE_OF(ltl_lights, job->lights)
                            ->probability(job->lights.self, (ltl_receiver){0}, index);
    rows[0] = ltl_row_of(light->shape.a, (float)light->shape.kind);
    rows[1] = ltl_row_of(light->shape.b, light->shape.offset);
    rows[2] = ltl_row_of(light->shape.c, (float)light->two_sided);
    rows[3] = ltl_row_of(light->emission, probability);
    rows[4] = (ltl_vec4){table ? table->own_share[index] : 1,
                         (float)(table ? table->alias[index] : index), 0, 0};
}

static void write_quantile(const void *source, int index, ltl_vec4 *rows)
{
    const ltl_camera *camera = source;
    rows[0] = (ltl_vec4){camera->filter_x[index], camera->filter_y[index], 0, 0};
}

static void upload_sky(ltl_path_gpu *self, const ltl_environment *map)
{
    size_t width = (size_t)map->image->width, height = (size_t)map->image->height;
    ltl_gl_table(self->gl, &self->sky_rows, LTL_GL_FLOAT, map->rows, height + 1);
    ltl_gl_table(self->gl, &self->sky_columns, LTL_GL_FLOAT, map->columns, height * (width + 1));
    ltl_gl_table(self->gl, &self->sky_solid_angles, LTL_GL_FLOAT, map->solid_angles, height);
}

static bool upload_scene(ltl_path_gpu *self, const ltl_job *job, GError **error)
{
    const ltl_scene *scene = job->scene;
    const ltl_bvh *tree = job->stage->accelerator.self;
    ltl_gl *gl = self->gl;
    self->root = (ltl_vec2){tree->root.first, tree->root.count};
    ltl_gl_table(gl, &self->nodes, LTL_GL_VEC4, tree->nodes, 4 * (size_t)tree->node_count);
    if (scene->environment)
        upload_sky(self, scene->environment);
    return ltl_gpu_tables_init(&self->tables, gl, scene, error) &&
           ltl_gpu_tabulate(gl, &self->traits, scene->primitives->len, 1, write_traits, scene,
                            error) &&
           ltl_gpu_tabulate(gl, &self->lights, scene->lights->len, 5, write_light, job, error) &&
           ltl_gpu_tabulate(gl, &self->quantiles, LTL_FILTER_STEPS + 1, 1, write_quantile,
                            &scene->camera, error);
}

static void note_job(ltl_path_gpu *self, const ltl_job *job)
{
    const ltl_camera *camera = &job->scene->camera;
    ltl_stream stream = job->stream;
    self->stream_key[0] = (uint32_t)stream.seed;
    self->stream_key[1] = (uint32_t)(stream.seed >> 32);
    self->stream_key[2] = stream.purpose;
    self->stream_key[3] = stream.run;
    self->picture_size[0] = (uint32_t)camera->width;
    self->picture_size[1] = (uint32_t)camera->height;
    self->camera_screen =
        (ltl_vec4){camera->centre.x, camera->centre.y, camera->pixel_size.x, camera->pixel_size.y};
    self->camera_depths = (ltl_vec2){camera->near, camera->far};
    self->camera_optics =
        (ltl_vec3){camera->perspective, camera->lens_radius, camera->focal_distance};
    self->light_count = job->scene->lights->len;
    self->sky_light = (float)job->scene->sky;
    self->two = 2;
}

/* clang-format off */
#define TABLE(name) {#name, .texture = &self->name}
#define REALS(name, values, count) {name, .numbers = (values), count, false}
#define WHOLES(name, values, count) {name, .numbers = (values), count, true}
/* clang-format on */

static void list_inputs(ltl_path_gpu *self, const ltl_job *job)
{
    const ltl_camera *camera = &job->scene->camera;
    const ltl_gl_input inputs[LTL_COMPUTE_INPUTS - LTL_GPU_INPUTS] = {
        TABLE(nodes),
        TABLE(traits),
        TABLE(lights),
        TABLE(quantiles),
        TABLE(sky_rows),
        TABLE(sky_columns),
        TABLE(sky_solid_angles),
        REALS("root", &self->root, 2),
        REALS("sky_light", &self->sky_light, 1),
        REALS("camera_position", &camera->position, 3),
        REALS("camera_right", &camera->axes.x, 3),
        REALS("camera_up", &camera->axes.y, 3),
        REALS("camera_forwards", &camera->axes.z, 3),
        REALS("camera_screen", &self->camera_screen, 4),
        REALS("camera_optics", &self->camera_optics, 3),
        REALS("camera_depths", &self->camera_depths, 2),
        WHOLES("picture_size", self->picture_size, 2),
        WHOLES("light_count", &self->light_count, 1),
        WHOLES("stream_key", self->stream_key, 4),
        WHOLES("stream_frame", &job->stream.frame, 1),
        WHOLES("most_bounces", &self->rules.bounces, 1),
        WHOLES("mis", &self->rules.mis, 1),
        WHOLES("roulette", &self->rules.roulette, 1),
        WHOLES("region", self->batch.region, 3),
        WHOLES("span", self->batch.span, 2),
        WHOLES("passes", self->batch.passes, 2),
        WHOLES("resuming", &self->batch.resuming, 1),
        WHOLES("two", &self->two, 1),
    };
    ltl_gpu_list_inputs(&self->tables, self->inputs);
    memcpy(self->inputs + LTL_GPU_INPUTS, inputs, sizeof inputs);
}

bool ltl_path_gpu_prepare(void *path_gpu, const ltl_job *job, GError **error)
{
    ltl_path_gpu *self = path_gpu;
    if (!ltl_path_gpu_validate(self, error) || !ltl_rules_prepare(&self->rules, job, error))
        return false;
    if (job->stage->accelerator.module != &ltl_accelerator_bvh.module)
        return ltl_fail(error, "path-gpu needs a stage that was built with accelerator=bvh");
    if (job->scene->lights->len > LTL_MOST_ENTRIES)
        return ltl_fail(error, "path-gpu takes at most %d lights", LTL_MOST_ENTRIES);
    self->gl = ltl_gl_open(error);
    if (!self->gl)
        return false;
    note_job(self, job);
    list_inputs(self, job);
    bool is_uploaded = upload_scene(self, job, error);
    return ltl_gl_check(self->gl, is_uploaded ? error : NULL) && is_uploaded &&
           ltl_path_gpu_compile(self, job, error) && ltl_path_gpu_warm_up(self, error);
}

void ltl_path_gpu_release(void *path_gpu)
{
    ltl_path_gpu *self = path_gpu;
    ltl_gl_texture *tables[] = {&self->nodes,           &self->traits,   &self->lights,
                                &self->quantiles,       &self->sky_rows, &self->sky_columns,
                                &self->sky_solid_angles};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        ltl_gl_release(tables[i]);
    ltl_gpu_tables_clear(&self->tables);
    g_free(self->tracer_source);
    g_free(self->accumulator_source);
}
