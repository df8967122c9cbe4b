/* The cost of each shadow method, against triangles and against pixels.
 *
 * These run in this process, since a command's time would be mostly that of starting the driver and
 * compiling shaders. As in a race, the methods take turns and each keeps its best round.
 */
#include <stdio.h>

#include "bench/race.h"
#include "diagnostic/shadow_errors.h"
#include "gl/gl.h"
#include "registry.h"
#include "scene/build/tessellate.h"
#include "scene/open.h"

enum { ROUNDS = 5, PASSES = 2 };

static const char *const methods[] = {"ray",
                                      "map",
                                      "map,shadows.resolution=2048",
                                      "volume",
                                      "volume,shadows.test=z-pass",
                                      "planar",
                                      "scanline",
                                      "polygon",
                                      "lightmap",
                                      "blob"};

enum { METHODS = G_N_ELEMENTS(methods) };

typedef struct {
    double pass, prepare; /* seconds */
    ltl_shadow_errors measured;
} price;

static void insist(bool is_done, GError **error)
{
    if (is_done)
        return;
    fprintf(stderr, "benchmark: %s\n", *error ? (*error)->message : "it failed");
    exit(EXIT_FAILURE);
}

/* One ball shades another, and the floor. */
static ltl_scene *two_balls(int side)
{
    static const char text[] =
        "LookAt 1 -7 4  0 0 0.5  0 0 1 Camera \"perspective\" \"float fov\" 35 WorldBegin\n"
        "LightSource \"point\" \"point3 from\" [-3 -1 6]\n"
        "Shape \"trianglemesh\" \"point3 P\" [-9 -6 0  9 -6 0  0 12 0]\n"
        "Translate 0 0 1.5 Shape \"sphere\" \"float radius\" 0.8\n"
        "Translate 1.2 0 -1.5 Shape \"sphere\" \"float radius\" 0.8\n";
    GError *error = NULL;
    ltl_scene *scene = ltl_scene_read(text, sizeof text - 1, "balls.pbrt", &ltl_builtin,
                                      (ltl_scene_options){0}, &error);
    insist(scene, &error);
    ltl_camera_resize(&scene->camera, side, side);
    return scene;
}

static void time_once(const ltl_scene *scene, int segments, int index, price *best, bool is_last)
{
    GError *error = NULL;
    g_autofree char *text =
        g_strdup_printf("raster:segments=%d,shadows=%s", segments, methods[index]);
    g_auto(ltl_instance) method = {0};
    insist(ltl_instance_parse(&method, &ltl_builtin, LTL_INTEGRATOR, text, &error), &error);
    ltl_job job = {.scene = scene, .spp = PASSES};
    g_autoptr(ltl_stage) stage = ltl_stage_new(&job, &method, &error);
    job.stage = stage;
    g_autoptr(ltl_frame) frame = stage ? ltl_frame_new(&job, &method, &error) : NULL;
    insist(frame && ltl_frame_run(frame, PASSES, &error), &error);
    best->pass = fmin(best->pass, frame->pass_seconds / PASSES);
    best->prepare = fmin(best->prepare, frame->seconds - frame->pass_seconds);
    if (is_last)
        insist(ltl_measure_shadows(frame, 1, &best->measured, NULL, &error), &error);
}

static void price_all(int segments, int side)
{
    g_autoptr(ltl_scene) scene = two_balls(side);
    price prices[METHODS];
    for (int m = 0; m < METHODS; m++)
        prices[m] = (price){.pass = INFINITY, .prepare = INFINITY};
    for (int round = 0; round < ROUNDS; round++)
        for (int m = 0; m < METHODS; m++)
            time_once(scene, segments, m, &prices[m], round == ROUNDS - 1);
    printf("\nShadows: %.0f triangles, %dx%d pixels, on %s\n  %-28s %8s %11s %11s %10s %9s\n",
           ltl_tessellated_count(scene, segments), side, side, prices[0].measured.renderer, "",
           "speed", "a frame", "to prepare", "memory", "overdraw");
    for (int m = 0; m < METHODS; m++)
        printf("  %-28s %7.2fx %8.1f ms %8.1f ms %7.2f MB %9.1f\n", methods[m],
               prices[0].pass / prices[m].pass, 1e3 * prices[m].pass, 1e3 * prices[m].prepare,
               1e-6 * prices[m].measured.bytes, prices[m].measured.overdraw);
    fflush(stdout);
}

void race_shadows(void)
{
    g_autoptr(GError) error = NULL;
    if (!ltl_gl_open(&error)) {
        printf("\nShadows are left out: %s.\n", error->message);
        return;
    }
    static const int sizes[][2] = {{22, 256}, {72, 256}, {224, 256}, {22, 128}, {22, 1024}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        price_all(sizes[i][0], sizes[i][1]);
}
