#include "runner/survey.h"

#include <stdlib.h>
#include <string.h>

#include "core/file.h"
#include "render/departure.h"
#include "render/walk.h"
#include "support/csv.h"

enum { CHOICES = 1 << 16, MOST_WALLS = 100000 };

char *survey_path(const char *folder, const scene_result *scene, const char *name)
{
    return g_strdup_printf("%s/%s.%s.csv", folder, scene->stem, name);
}

static int up_axis(const ltl_scene *scene)
{
    ltl_vec3 up = ltl_abs(ltl_point_rounded(scene->up));
    return up.y == ltl_largest(up) ? 1 : up.z == ltl_largest(up) ? 2 : 0;
}

/* The two of the file's coordinates that are level. */
static ltl_point on_plan(const ltl_scene *scene, ltl_vec3 point)
{
    ltl_point world = ltl_point_along(scene->origin, ltl_point_of(point), 1);
    int up = up_axis(scene);
    return (ltl_point){up == 0 ? world.y : world.x, up == 2 ? world.y : world.z, 0};
}

static void add_place(GString *text, const ltl_scene *scene, ltl_vec3 point)
{
    csv_add_number(text, (float)on_plan(scene, point).x);
    csv_add_number(text, (float)on_plan(scene, point).y);
}

/* Where the level plane through the camera, or through the scene's middle, cuts the triangles.
 * Pieces too short to see are left out. */
static bool write_walls(const ltl_scene *scene, const char *path, GError **error)
{
    int up = up_axis(scene), count = 0;
    float low = ltl_component(scene->bounds.low, up), high = ltl_component(scene->bounds.high, up);
    float level = ltl_component(scene->camera.position, up);
    level = level > low && level < high ? level : (low + high) / 2;
    float shortest = ltl_length(ltl_sub(scene->bounds.high, scene->bounds.low)) / 500;
    g_autoptr(GString) text = g_string_new("x1,y1,x2,y2\n");
    for (int i = 0; i < ltl_scene_primitive_count(scene) && count < MOST_WALLS; i++) {
        const ltl_shape *shape = &ltl_scene_primitive(scene, i)->shape;
        ltl_vec3 corners[] = {shape->a, shape->b, shape->c, shape->a}, ends[3];
        int found = 0;
        for (int k = 0; shape->kind == LTL_TRIANGLE && k < 3; k++) {
            float a = ltl_component(corners[k], up) - level,
                  b = ltl_component(corners[k + 1], up) - level;
            if ((a < 0) != (b < 0))
                ends[found++] =
                    ltl_along(corners[k], ltl_sub(corners[k + 1], corners[k]), a / (a - b));
        }
        if (found != 2 || ltl_length(ltl_sub(ends[1], ends[0])) < shortest)
            continue;
        add_place(text, scene, ends[0]);
        add_place(text, scene, ends[1]);
        csv_end_row(text);
        count++;
    }
    return ltl_file_write(path, text->str, text->len, error);
}

/* For a module that has no one distribution: how often it picks each light where eye rays land. */
static void count_choices(const ltl_job *job, double *importance)
{
    const ltl_lights *lights = LTL_MODULE_OF(ltl_lights, job->lights);
    const ltl_camera *camera = &job->scene->camera;
    int hits = 0;
    for (uint32_t i = 0; i < CHOICES; i++) {
        ltl_vec4 u = ltl_unit_floats(ltl_random_bits(job->stream, i, 0, 0));
        ltl_ray ray =
            ltl_camera_ray(camera, (int)(u.x * (float)camera->width),
                           (int)(u.y * (float)camera->height), (ltl_vec4){0, 0, 0.5f, 0.5f});
        ltl_hit hit = ltl_stage_trace(job->stage, ray, LTL_NEAREST);
        if (hit.primitive < 0)
            continue;
        ltl_vertex seen = ltl_walk_stop(&(ltl_walk){.job = job}, ray, hit).vertex;
        ltl_receiver receiver = {seen.position, seen.normal};
        importance[lights->choose(job->lights.self, receiver, ltl_lights_number(u)).light]++;
        hits++;
    }
    int count = ltl_scene_light_count(job->scene);
    for (int light = 0; light < count; light++) /* one that was missed is rare, not impossible */
        importance[light] = (importance[light] + 1.0 / count) / (hits + 1);
}

static bool add_lights(GString *text, const ltl_job *job, int number, int *kept, GError **error)
{
    const ltl_scene *scene = job->scene;
    g_auto(ltl_sources) sources = {0};
    double *importance = ltl_sources_init(&sources, job, error)
                             ? ltl_allocate(scene->lights->len, sizeof(double), error)
                             : NULL;
    if (!importance)
        return false;
    bool has_shares = LTL_MODULE_OF(ltl_lights, job->lights)->share;
    if (!has_shares)
        count_choices(job, importance);
    for (int light = 0; light < sources.count; light++) {
        const ltl_shape *shape = &ltl_scene_light(scene, light)->shape;
        ltl_box box = ltl_shape_bounds(shape); /* of a light at infinity, the middle is NaN */
        *kept += !ltl_light_is_off(job, light);
        if (sources.count > MOST_LIGHTS_ON_A_PLAN)
            continue;
        csv_add_number(text, number);
        csv_add_number(text, light);
        add_place(text, scene, ltl_scale(ltl_add(box.low, box.high), 0.5f));
        csv_add_number(text,
                       has_shares ? ltl_sources_probability(&sources, light) : importance[light]);
        csv_end_row(text);
    }
    free(importance);
    return true;
}

/* Appends its entry, which is null for a method that does not pick lights. */
static bool survey_method(loaded_scene *place, int index, GString *text, json_t *entries,
                          GError **error)
{
    const ltl_instance *method = &entry_at(place->source->methods, index)->instance;
    if (!ltl_instance_child(method, LTL_LIGHTS))
        return json_array_append_new(entries, json_null()) == 0;
    ltl_stage *stage = loaded_scene_stage(place, method, error);
    int primitives = ltl_scene_primitive_count(place->scene), kept = 0, touched = 0;
    if (!stage || !(stage->touched = ltl_allocate((size_t)primitives, 1, error)))
        return false;
    g_autoptr(ltl_frame) frame = loaded_scene_frame(place, method, LTL_FOR_RUN, 0, 1, error);
    bool ran = frame && ltl_frame_run(frame, 1, error);
    for (int i = 0; i < primitives; i++)
        touched += stage->touched[i];
    g_clear_pointer(&stage->touched, free);
    if (!ran || !add_lights(text, &frame->job, index + 1, &kept, error))
        return false;
    json_array_append_new(
        entries, json_pack("{s:i, s:i}", "lights_kept", kept, "primitives_touched", touched));
    return true;
}

static bool is_wanted(const loaded_scene *place)
{
    bool wanted = false;
    for (int m = 0; m < (int)place->source->methods->len; m++) {
        const ltl_instance *lights =
            ltl_instance_child(&entry_at(place->source->methods, m)->instance, LTL_LIGHTS);
        wanted |= lights && strcmp(lights->module->name, "power") != 0;
    }
    return wanted && ltl_scene_light_count(place->scene) > 2 && place->scene->primitives->len;
}

bool survey_lights(loaded_scene *place, const scene_result *scene, json_t *details,
                   const char *folder, GError **error)
{
    if (!is_wanted(place))
        return true;
    json_t *entries = json_array();
    ltl_point eye = on_plan(place->scene, place->scene->camera.position);
    json_object_set_new(details, "survey",
                        json_pack("{s:[ff], s:o}", "camera", eye.x, eye.y, "methods", entries));
    g_autoptr(GString) text = g_string_new("method,light,x,y,importance\n");
    for (int m = 0; m < MIN((int)place->source->methods->len, MOST_SURVEYED_METHODS); m++)
        if (!survey_method(place, m, text, entries, error))
            return false;
    g_autofree char *lights = survey_path(folder, scene, "lights"),
                    *walls = survey_path(folder, scene, "walls");
    return ltl_file_write(lights, text->str, text->len, error) &&
           write_walls(place->scene, walls, error);
}
