/* What the core gives to plug-ins: stages, the last frame, and radiance fed back along a path. */
#include "support/frames.h"

#include "integrator/rules.h"

static ltl_rgb write_column(const void *self, ltl_walk *walk, ltl_pixel pixel, void *record)
{
    *(float *)record = (float)pixel.x;
    return (ltl_rgb){1, 0, 0};
}

/* Green is the record on the right. Blue is 1 more than the column of the pixel before, or 0. */
static ltl_rgb read_others(const void *self, ltl_walk *walk, ltl_pixel pixel, void *record)
{
    ltl_pixel other;
    ltl_rgb found = {1, 0, 0};
    if (ltl_pixel_neighbour(pixel, 1, 0, &other))
        found.y = *(const float *)other.record;
    if (ltl_pixel_previous(pixel, &other))
        found.z = *(const float *)other.record;
    *(float *)record += 1;
    return found;
}

static const ltl_parameter parameters[] = {LTL_RULES_OF_MODULES, {0}};

static const ltl_integrator staged = {
    .module = {.name = "staged", .parameters = parameters, .size = sizeof(ltl_rules)},
    LTL_STAGE_FUNCTIONS(float, write_column, read_others),
    .is_temporal = true,
};

#define WALL                                                                                       \
    "Camera \"orthographic\" Film \"rgb\" \"integer xresolution\" 40 \"integer yresolution\" 40 "  \
    "WorldBegin "                                                                                  \
    "LightSource \"point\" Shape \"disk\" \"float height\" 2 \"float radius\" 9"

static ltl_image *staged_picture(ltl_job job)
{
    g_auto(ltl_instance) method = {0};
    MUST(ltl_instance_init(&method, &staged.module, &ltl_builtin, &error));
    g_auto(test_frame) made = test_frame_of(job, &method);
    MUST(ltl_frame_run(made.frame, job.spp, &error));
    ck_assert(!ltl_frame_save(made.frame)); /* it does not declare `resumes` */
    return picture_of(made.frame, COLOUR);
}

/* Of two passes, only the second has one before it. */
START_TEST(a_stage_reads_what_the_last_stage_and_the_last_pass_left)
{
    g_autoptr(ltl_scene) scene = scene_from_text(WALL);
    g_autoptr(ltl_image) image =
        staged_picture((ltl_job){scene, .region = {3, 1, 35, 20}, .spp = 2, .threads = 3});
    for (int i = 0; i < 35 * 20; i++) {
        float column = (float)(3 + i % 35);
        assert_near(ltl_image_colour(image, i % 35, i / 35),
                    (ltl_rgb){2, column < 37 ? column + 1 : 0, (column + 1) / 2});
    }
}
END_TEST

/* The camera moves three pixels to the right, so a point was three columns further right. */
START_TEST(the_first_pass_finds_the_last_frame_by_its_motion_vectors)
{
    g_autoptr(ltl_scene) scene = scene_from_text(WALL);
    ltl_camera *camera = &scene->camera;
    ltl_history history = {0};
    ltl_job job = {scene, .spp = 1, .history = &history};
    g_autoptr(ltl_image) first = staged_picture(job);
    camera->position = ltl_along(camera->position, camera->axes.x, 3 * camera->pixel_size.x);
    g_autoptr(ltl_image) second = staged_picture(job);
    for (int x = 0; x < 40; x++) {
        ck_assert_float_eq(ltl_image_colour(first, x, 7).z, 0);
        ck_assert_float_eq(ltl_image_colour(second, x, 7).z, x + 3 < 40 ? (float)x + 3 + 1 : 0);
    }
    ltl_history_clear(&history);
}
END_TEST

/* An integrator that learns: it counts its samples, and each shows the count of the passes before.
 */
typedef struct {
    ltl_rules rules;
    ltl_exact_sum *count;
    float learnt;
} counter;

static ltl_rgb radiance(const counter *self, ltl_walk *walk, ltl_ray ray)
{
    ltl_exact_add(self->count, 1);
    return ltl_splat(self->learnt);
}

LTL_TRACE_EACH_SAMPLE(radiance);

static bool add_tally(void *self, const ltl_job *job, GError **error)
{
    ltl_film_channel channel = {"count", LTL_TALLIES, .size = sizeof(ltl_exact_sum), 1};
    return (((counter *)self)->count = ltl_film_add(job->film, channel, error)) != NULL;
}

static bool learn(void *self, ltl_frame *frame, GError **error)
{
    ltl_exact_sum count;
    ltl_film_read(&frame->film, "count", &count);
    ((counter *)self)->learnt = (float)ltl_exact_value(count);
    return true;
}

START_TEST(a_hook_learns_from_each_pass_before_the_next)
{
    static const ltl_integrator learner = {
        .module = {.name = "learner",
                   .parameters = parameters,
                   .size = sizeof(counter),
                   .prepare = add_tally},
        LTL_INTEGRATOR_FUNCTIONS,
        .after_pass = learn,
    };
    g_autoptr(ltl_scene) scene = scene_from_text(WALL);
    g_auto(ltl_instance) method = {0};
    MUST(ltl_instance_init(&method, &learner.module, &ltl_builtin, &error));
    ltl_job job = {scene, .spp = 3, .threads = 3};
    g_auto(test_frame) made = test_frame_of(job, &method), traced = test_frame_of(job, &method);
    MUST(ltl_frame_run(made.frame, 3, &error));
    g_autoptr(ltl_image) image = picture_of(made.frame, COLOUR);
    ck_assert_float_eq(ltl_image_colour(image, 5, 9).x, (0 + 1 + 2) * 40 * 40 / 3.f);
    ltl_replayed_sample third = {5, 9, .sample = 2};
    MUST(ltl_frame_replay(traced.frame, &third, &error));
    ck_assert_float_eq(third.radiance.x, 2 * 40 * 40);
}
END_TEST

/* In a furnace of albedo 1/2, a ray that may scatter n more times brings back 2 - 2^-n. */
START_TEST(radiance_is_fed_back_along_a_path)
{
    enum { BOUNCES = 4, KEPT = 3 };
    g_autoptr(ltl_scene) scene = bundled_scene("furnace", 2);
    g_auto(test_frame) made = test_frame_after((ltl_job){scene, .spp = 1}, "path", 0);
    ltl_walk walk = {.job = &made.frame->job};
    ltl_path_edge edges[KEPT];
    ltl_path path = ltl_path_from_eye(&walk, ltl_walk_start(&walk), BOUNCES, LTL_ROULETTE_OFF);
    path.edges = edges;
    path.most_edges = KEPT;
    do {
        ltl_path_trace(&path);
        ltl_path_add(&path, ltl_mul(path.throughput, ltl_path_emitted(&path).radiance));
    } while (ltl_path_interact(&path) && ltl_path_scatter(&path));
    ck_assert_int_eq(ltl_path_feed_back(&path), KEPT);
    for (int i = 0; i < KEPT; i++)
        assert_near(edges[i].radiance, ltl_splat(2 - exp2f((float)(i + 1 - BOUNCES))));
}
END_TEST

/* With its weight, a light sample gives what next-event estimation does from the same draw. */
START_TEST(a_light_sample_reconnects_to_the_value_of_its_connection)
{
    g_autoptr(ltl_scene) scene = scene_from_text(
        WALL " LightSource \"infinite\" LightSource \"distant\" LightSource \"spot\" "
             "AreaLightSource \"diffuse\" \"rgb L\" [9 9 9] Translate 3 0 0 Shape \"sphere\" "
             "Translate 0 3 0 Shape \"disk\"");
    g_auto(test_frame) made =
        test_frame_after((ltl_job){scene, .spp = 1}, "path:lights=uniform", 0);
    unsigned lit = 0;
    for (uint32_t pixel = 0; pixel < 40 * 40; pixel++) {
        ltl_walk walk = {&made.frame->job, .id.pixel = pixel};
        ltl_ray ray = ltl_walk_start(&walk);
        ltl_stop stop = ltl_walk_stop(&walk, ray, ltl_walk_trace(&walk, ray));
        ltl_walk same = walk;
        float weight = 0;
        ltl_light_sample sample = ltl_walk_sample_light(&walk, &stop, &weight);
        float expected = ltl_walk_connect(&same, &stop).reflected.x;
        ck_assert_float_eq_tol(weight * ltl_walk_reconnect(&walk, &stop, sample).reflected.x,
                               expected, 1e-3f * expected + 1e-9f);
        lit |= (expected > 0 ? 1u : 0) << sample.light;
    }
    ck_assert_uint_eq(lit, (1u << 6) - 1);
}
END_TEST

void add_passes(TCase *tests)
{
    tcase_add_test(tests, a_stage_reads_what_the_last_stage_and_the_last_pass_left);
    tcase_add_test(tests, the_first_pass_finds_the_last_frame_by_its_motion_vectors);
    tcase_add_test(tests, a_hook_learns_from_each_pass_before_the_next);
    tcase_add_test(tests, radiance_is_fed_back_along_a_path);
    tcase_add_test(tests, a_light_sample_reconnects_to_the_value_of_its_connection);
}
