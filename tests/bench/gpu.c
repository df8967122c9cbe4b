/* `path-gpu` against `path` on every core.
 *
 * These run in this process, so that starting the driver and compiling shaders are timed apart. As
 * in a race, the two take turns and each keeps its best round.
 */
#include <stdio.h>

#include "bench/race.h"
#include "integrator/path-gpu/path_gpu.h"
#include "registry.h"
#include "scene/open.h"

enum { ROUNDS = 5, SIDE = 512, BOUNCES = 5 };

#define ROUND_SECONDS 0.5

typedef struct {
    ltl_stage *stage;
    ltl_frame *frame;
    double paths, rays; /* a second, in the best round */
} runner;

static bool prepare(runner *self, const ltl_scene *scene, const char *text, GError **error)
{
    g_auto(ltl_instance) method = {0};
    ltl_job job = {.scene = scene};
    return ltl_instance_parse(&method, &ltl_builtin, LTL_INTEGRATOR, text, error) &&
           (job.stage = self->stage = ltl_stage_new(&job, &method, error)) &&
           (self->frame = ltl_frame_new(&job, &method, error));
}

/* In calls as long as those that the commands make. */
static bool run_round(runner *self, GError **error)
{
    ltl_frame *frame = self->frame;
    double passes = frame->passes, rays = (double)ltl_frame_rays(frame), start = frame->seconds;
    while (frame->seconds - start < ROUND_SECONDS)
        if (!ltl_frame_run(frame, ltl_frame_passes_within(frame, 0.25, 1 << 20), error))
            return false;
    double seconds = frame->seconds - start;
    self->paths = fmax(self->paths, (frame->passes - passes) * SIDE * SIDE / seconds);
    self->rays = fmax(self->rays, ((double)ltl_frame_rays(frame) - rays) / seconds);
    return true;
}

static void print_rows(const char *name, const runner *runners)
{
    const ltl_path_gpu *device = runners[1].frame->job.integrator.self;
    printf("\n%s, %dx%d at %d bounces: %d threads, and %s\n", name, SIDE, SIDE, BOUNCES,
           runners[0].frame->job.threads, ltl_gl_renderer(device->gl));
    for (int i = 0; i < 2; i++) {
        const ltl_frame *frame = runners[i].frame;
        printf("  %-10s %8.2fx %9.2f million paths and %9.2f million rays a second, %6.0f ms to "
               "prepare\n",
               frame->job.integrator.module->name, runners[i].paths / runners[0].paths,
               1e-6 * runners[i].paths, 1e-6 * runners[i].rays,
               1e3 * (frame->seconds - frame->pass_seconds));
    }
    printf("  %d dispatches for %d passes; the longest took %.0f ms\n", device->dispatches,
           runners[1].frame->passes, 1e3 * device->longest_dispatch);
    fflush(stdout);
}

static bool race_on(const char *name, GError **error)
{
    g_autoptr(ltl_scene) scene = ltl_scene_open(name, &ltl_builtin, (ltl_scene_options){0}, error);
    if (!scene)
        return false;
    ltl_camera_resize(&scene->camera, SIDE, SIDE);
    scene->bounces = BOUNCES;
    runner runners[2] = {0};
    bool is_well = prepare(&runners[0], scene, "path", error) &&
                   prepare(&runners[1], scene, "path-gpu", error);
    for (int turn = 0; is_well && turn < 2 * ROUNDS; turn++)
        is_well = run_round(&runners[turn % 2], error);
    if (is_well)
        print_rows(name, runners);
    for (int i = 0; i < 2; i++) {
        ltl_frame_free(runners[i].frame);
        ltl_stage_free(runners[i].stage);
    }
    return is_well;
}

void race_gpu(void)
{
    static const char *const scenes[] = {"cornell", "phong-balls", "spheres", "large.pbrt"};
    g_autoptr(GError) error = NULL;
    if (!ltl_gl_open(&error)) {
        printf("\npath-gpu is left out: %s.\n", error->message);
        return;
    }
    write_room_with_mesh("large", 200000);
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        if (!race_on(scenes[i], &error)) {
            fprintf(stderr, "benchmark: %s\n", error->message);
            exit(EXIT_FAILURE);
        }
}
