#include "run/animation.h"

#include <string.h>

/* What the middle of the picture shows or, if that is the sky, a point as far off as the scene. */
static bool find_focus(loaded_scene *loaded, GError **error)
{
    const ltl_scene *scene = loaded->scene;
    const ltl_camera *camera = &scene->camera;
    const ltl_stage *stage = loaded_scene_stage(loaded, NULL, error);
    if (!stage)
        return false;
    ltl_vec4 middle = {camera->width % 2 ? 0 : -0.5f, camera->height % 2 ? 0 : -0.5f, 0.5f, 0.5f};
    ltl_ray ray = ltl_camera_ray(camera, camera->width / 2, camera->height / 2, middle);
    ltl_hit hit = ltl_stage_trace(stage, ray, LTL_NEAREST);
    ltl_vec3 centre = ltl_scale(ltl_add(scene->bounds.low, scene->bounds.high), 0.5f);
    float otherwise = scene->primitives->len ? ltl_length(ltl_sub(centre, ray.origin)) : 1;
    loaded->camera_path.focus =
        ltl_along(ray.origin, ray.direction, hit.primitive < 0 ? otherwise : hit.distance);
    return true;
}

bool animation_start(loaded_scene *loaded, int frames, GError **error)
{
    const experiment *spec = loaded->spec;
    const ltl_script *given = spec->script, *own = loaded->scene->script;
    const GArray *moves = given->moves->len ? given->moves : own->moves;
    if (spec->camera.is_given && given->keys->len)
        return ltl_fail(error, "give a camera or a file of keyframes, not both");
    ltl_camera_path *camera_path = &loaded->camera_path;
    camera_path->rest = loaded->scene->camera;
    camera_path->keys = given->keys->len || spec->camera.is_given ? given->keys : own->keys;
    camera_path->kind = camera_path->keys->len ? LTL_WALK : moves->len ? LTL_STILL : LTL_ORBIT;
    if (spec->camera_path)
        camera_path->kind = experiment_camera_path(spec->camera_path);
    bool needs_focus = camera_path->kind == LTL_ORBIT ||
                       (camera_path->kind == LTL_WALK && !camera_path->keys->len);
    if (needs_focus && !find_focus(loaded, error))
        return false;
    ltl_camera camera;
    for (int frame = 0; frame < frames; frame++)
        if (!ltl_camera_path_at(camera_path, loaded->scene, frame, &camera, error))
            return false;
    loaded->motion = ltl_motion_new(loaded->scene, moves, error);
    loaded->job.motion = loaded->motion;
    return loaded->motion != NULL;
}

bool animation_go_to(loaded_scene *loaded, int frame, GError **error)
{
    loaded->frame = loaded->job.pose = frame;
    if (ltl_motion_pose(loaded->motion, frame))
        g_hash_table_remove_all(loaded->stages);
    return ltl_camera_path_at(&loaded->camera_path, loaded->scene, frame, &loaded->scene->camera,
                              error);
}

char *animation_digest(const loaded_scene *loaded, const char *at_rest, int frame)
{
    g_autoptr(GString) text = g_string_new(at_rest);
    ltl_motion_describe(loaded->motion, frame, text);
    ltl_camera camera;
    ltl_camera_path_at(&loaded->camera_path, loaded->scene, frame, &camera, NULL);
    if (memcmp(&camera, &loaded->camera_path.rest, sizeof camera) != 0)
        g_string_append_len(text, (const char *)&camera, sizeof camera);
    if (text->len == strlen(at_rest))
        return g_strdup(at_rest);
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text->str, text->len);
}

const char *animation_path_name(const loaded_scene *loaded)
{
    return loaded->camera_path.kind == LTL_KEYFRAMES
               ? loaded->spec->camera_path
               : ltl_camera_path_names[loaded->camera_path.kind];
}
