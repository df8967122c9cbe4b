/* How `path-gpu` cuts up its work and sums it, and that its shaders are standard GLSL. */
#include "support/scenes.h"
#include "support/support.h"

#include "config.h"
#include "integrator/path-gpu/path_gpu.h"

typedef struct {
    ltl_stage *stage;
    ltl_frame *frame; /* NULL if it was refused */
    GError *error;
} attempt;

static void attempt_clear(attempt *self)
{
    ltl_frame_free(self->frame);
    ltl_stage_free(self->stage);
    g_clear_error(&self->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(attempt, attempt_clear)

static attempt prepared(ltl_job job, const char *text)
{
    g_auto(ltl_instance) method = instance_of(LTL_INTEGRATOR, text);
    attempt made = {0};
    MUST((job.stage = made.stage = ltl_stage_new(&job, &method, &error)));
    made.frame = ltl_frame_new(&job, &method, &made.error);
    return made;
}

static ltl_path_gpu *device_of(attempt made)
{
    ck_assert_msg(made.frame, "%s", made.error ? made.error->message : "");
    return made.frame->job.integrator.self;
}

/* Two frames take turns, as in the viewer, and so share the context's buffers. */
START_TEST(grouping_widths_and_regions_change_no_bit)
{
    g_autoptr(ltl_scene) scene = bundled_scene("cornell", 37);
    ltl_region region = {5, 9, 21, 13};
    g_autoptr(ltl_image) whole = render((ltl_job){scene, .spp = 19}, "path-gpu");
    g_autoptr(ltl_image) crop = ltl_image_crop(whole, region, NULL);
    g_auto(attempt) all = prepared((ltl_job){.scene = scene}, "path-gpu");
    g_auto(attempt) part = prepared((ltl_job){scene, .region = region}, "path-gpu");
    static const int groups[] = {1, 15, 3};
    for (int i = 0; i < COUNT(groups); i++) {
        device_of(all)->tracer->width = LTL_GROUP_SIZE;
        MUST(ltl_frame_run(all.frame, groups[i], &error));
        MUST(ltl_frame_run(part.frame, groups[COUNT(groups) - 1 - i], &error));
    }
    ck_assert_int_gt(device_of(all)->dispatches, COUNT(groups));
    g_autoptr(ltl_image) stepped = ltl_image_new(37, 37, NULL), piece = ltl_image_new(21, 13, NULL);
    ltl_frame_resolve(all.frame, stepped);
    ltl_frame_resolve(part.frame, piece);
    ck_assert(same_bits(whole, stepped) && same_bits(crop, piece));

    /* Rounding sends about one path in a thousand another way. */
    g_auto(attempt) oracle = prepared((ltl_job){.scene = scene}, "path-simple");
    MUST(ltl_frame_run(oracle.frame, 19, &error));
    ck_assert_double_eq_tol(
        (double)ltl_frame_rays(all.frame) / (double)ltl_frame_rays(oracle.frame), 1, 2e-3);
}
END_TEST

#define UNLIT "path-gpu:nee=off,directions=uniform"

/* Over a million pixels are more than one span. The last rows lie on both sides of its end. */
START_TEST(a_large_picture_is_seamless)
{
    g_autoptr(ltl_scene) scene = scene_from_text(LOOKING_DOWN(1025) SKY FLOOR);
    ltl_region end = {0, 1020, 1025, 5};
    g_autoptr(ltl_image) whole = render((ltl_job){scene, .spp = 1}, UNLIT);
    g_autoptr(ltl_image) part = render((ltl_job){scene, .region = end, .spp = 1}, UNLIT);
    g_autoptr(ltl_image) crop = ltl_image_crop(whole, end, NULL);
    ck_assert(same_bits(crop, part));
    assert_agrees(tally_of(whole, 0), 0.5, "the floor");
}
END_TEST

/* Summed in floats, the mean of a million tenths would be 1% off. */
START_TEST(a_million_samples_keep_their_mean)
{
    enum { SPP = 1 << 20 };
    g_autoptr(ltl_scene) scene =
        scene_from_text(LOOKING_DOWN(1) "LightSource \"infinite\" \"rgb L\" [1 .1 .1] " FLOOR);
    g_autoptr(ltl_image) floor = render((ltl_job){scene, .spp = SPP}, UNLIT);
    ck_assert_double_eq_tol(floor->values[0], 0.5, SIGMAS * sqrt(1.0 / 12 / SPP));
    scene->camera.position.z = -1;
    g_autoptr(ltl_image) sky = render((ltl_job){scene, .spp = SPP}, UNLIT);
    ck_assert_float_eq(sky->values[1], 0.1f);
}
END_TEST

#define INSIDE "Film \"rgb\" \"integer xresolution\" 3 \"integer yresolution\" 3 WorldBegin\n"

/* Each bounce adds exactly 1. That many are far more than one dispatch makes or llvmpipe allows. */
START_TEST(a_long_path_is_carried_from_dispatch_to_dispatch)
{
    g_autoptr(ltl_scene) scene = scene_from_text(
        INSIDE GLOWING "Material \"mirror\" \"rgb Kr\" [1 1 1] ReverseOrientation " CUBE);
    g_auto(attempt) made =
        prepared((ltl_job){.scene = scene}, "path-gpu:bounces=70000,roulette=off");
    ck_assert(device_of(made));
    MUST(ltl_frame_run(made.frame, 1, &error));
    for (int i = 0; i < 27; i++)
        ck_assert_double_eq(made.frame->sums[i], 70001);
    ck_assert_uint_eq(ltl_frame_rays(made.frame), 9 * (uint64_t)70001);
    ck_assert_int_ge(device_of(made)->dispatches, 70000 * LTL_STEP_EFFORT / LTL_MOST_EFFORT);
}
END_TEST

/* So is a vertex with many light samples. */
START_TEST(the_furnace_sums_its_series)
{
    g_autoptr(ltl_scene) scene = bundled_scene("furnace", 12);
    scene->bounces = LTL_UNLIMITED;
    const char *method = "path-gpu:light-samples=500,mis=balance";
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 4}, method);
    assert_agrees(tally_of(image, 0), 2, method);
    ck_assert(!agrees(tally_of(image, 0), 1.875));
}
END_TEST

/* A ray must look at each of these copies of the floor, which is too much for llvmpipe. */
START_TEST(loops_that_are_cut_short_never_make_a_picture)
{
    g_autoptr(GString) text = g_string_new(LOOKING_DOWN(1) SKY FLOOR "\"integer indices\" [");
    for (int i = 0; i < 100000; i++)
        g_string_append(text, "0 1 2 ");
    g_string_append(text, "]");
    g_autoptr(ltl_scene) scene = scene_from_text(text->str);
    g_auto(attempt) made = prepared((ltl_job){.scene = scene}, "path-gpu:nee=off");
    ck_assert(device_of(made));
    if (ltl_frame_run(made.frame, 1, &made.error))
        ck_assert_double_eq_tol(made.frame->sums[0], 0.5, 1e-6); /* a driver without that limit */
    else
        ASSERT_CONTAINS(made.error->message, "cut a shader short");
}
END_TEST

START_TEST(faulty_samples_are_counted_and_located)
{
    g_autoptr(ltl_scene) scene = bundled_scene("cornell", 24);
    const float faulty[] = {-1e4f, INFINITY, NAN};
    ltl_job job = {scene, .region = {3, 2, 18, 10}};
    for (int i = 0; i < COUNT(faulty); i++) {
        g_auto(attempt) oracle = prepared(job, "path-simple:bounces=0,lights=uniform");
        ltl_array_at(scene->lights, ltl_light, 1).emission.y = faulty[i];
        g_auto(attempt) made = prepared(job, "path-gpu:bounces=0,lights=uniform");
        ck_assert(device_of(made));
        made.frame->passes = oracle.frame->passes = 7;
        MUST(ltl_frame_run(made.frame, 20, &error) && ltl_frame_run(oracle.frame, 20, &error));
        ltl_faults seen = ltl_frame_faults(made.frame), expected = ltl_frame_faults(oracle.frame);
        ck_assert(expected.count > 0 && seen.count == expected.count);
        ck_assert(seen.x == expected.x && seen.y == expected.y && seen.sample == expected.sample);
        double sum = made.frame->sums[3 * ((seen.y - 2) * 18 + seen.x - 3) + 1];
        ck_assert(!(sum >= 0 && sum < INFINITY));
    }
}
END_TEST

static void *render_cornell(void *scene)
{
    return render((ltl_job){scene, .spp = 2}, "path-gpu");
}

static void *run_a_pass(void *made)
{
    ltl_frame_run(((attempt *)made)->frame, 1, &((attempt *)made)->error);
    return NULL;
}

START_TEST(any_thread_can_render_its_own_frames)
{
    g_autoptr(ltl_scene) scene = bundled_scene("cornell", 16);
    GThread *other = g_thread_new("render", render_cornell, scene);
    g_autoptr(ltl_image) here = render_cornell(scene), there = g_thread_join(other);
    ck_assert(same_bits(here, there));

    g_auto(attempt) made = prepared((ltl_job){.scene = scene}, "path-gpu");
    g_thread_join(g_thread_new("intrude", run_a_pass, &made));
    ASSERT_CONTAINS(made.error->message, "the thread that prepared it");
}
END_TEST

/* Its passes cover the whole region, so each rank would render all of it and count its faults. */
START_TEST(ranks_do_not_split_its_frames)
{
    g_auto(ltl_instance) method = instance_of(LTL_INTEGRATOR, "path-gpu");
    ck_assert(!ltl_method_splits(&method));
}
END_TEST

START_TEST(a_material_without_a_shader_is_refused_by_name)
{
    g_autoptr(ltl_scene) scene =
        scene_from_text(LOOKING_DOWN(1) SKY "Material \"clamped-phong\" " FLOOR);
    g_auto(attempt) made = prepared((ltl_job){.scene = scene}, "path-gpu");
    ck_assert(!made.frame);
    ASSERT_CONTAINS(made.error->message, "no shader for the material clamped-phong");
}
END_TEST

/* Slow devices and fast ones, each with a millisecond of overhead. */
START_TEST(dispatches_settle_well_below_a_watchdog)
{
    static const double seconds_each[] = {4e-5, 4e-6, 4e-7, 1e-8};
    for (int i = 0; i < COUNT(seconds_each); i++) {
        int width = 8192;
        for (int round = 0; round < 4; round++) {
            width = ltl_next_width(width, 1e-3 + width * seconds_each[i], true);
            ck_assert_double_lt(width * seconds_each[i], 0.06);
        }
        ck_assert(width * seconds_each[i] > 0.04 || width >= 1 << 18);

        /* One that ran out of work says nothing of how wide the next may be. */
        ck_assert_int_eq(ltl_next_width(width, 0, false), width);
    }
}
END_TEST

static bool is_standard(const char *source, char **log)
{
    g_autofree char *text = g_strconcat("#version 450 core\n", source, NULL);
    write_text("kernel.comp", text);
    int status = 0;
    MUST(g_spawn_command_line_sync("glslangValidator kernel.comp", log, NULL, &status, &error));
    return status == 0 && !strstr(*log, "WARNING");
}

/* Mesa accepts things that other drivers refuse, so ask Khronos's reference compiler. Only textures
 * and cut-outs are left out by the preprocessor, so two scenes cover all of the text. */
START_TEST(the_shaders_are_standard_glsl)
{
    g_autoptr(ltl_scene) scene = scene_from_text(
        _i ? LOOKING_DOWN(1) SKY FLOOR "\"float alpha\" 0.5" : LOOKING_DOWN(1) SKY FLOOR);
    g_auto(attempt) made = prepared((ltl_job){.scene = scene}, UNLIT);
    const ltl_path_gpu *device = device_of(made);
    g_autofree char *wrong = g_strconcat(device->accumulator_source, "int sample = 1.5;\n", NULL);
    const char *sources[] = {device->tracer_source, device->accumulator_source, wrong};
    for (int i = 0; i < COUNT(sources); i++) {
        g_autofree char *log = NULL;
        ck_assert_msg(is_standard(sources[i], &log) == (sources[i] != wrong), "%.1500s", log);
    }
}
END_TEST

void add_gpu_dispatches(TCase *tests)
{
    tcase_add_test(tests, dispatches_settle_well_below_a_watchdog);
    tcase_add_test(tests, ranks_do_not_split_its_frames);
    if (!LTL_HAVE_OPENGL)
        return;
    tcase_add_test(tests, grouping_widths_and_regions_change_no_bit);
    tcase_add_test(tests, a_large_picture_is_seamless);
    tcase_add_test(tests, a_million_samples_keep_their_mean);
    tcase_add_test(tests, a_long_path_is_carried_from_dispatch_to_dispatch);
    tcase_add_test(tests, the_furnace_sums_its_series);
    tcase_add_test(tests, loops_that_are_cut_short_never_make_a_picture);
    tcase_add_test(tests, faulty_samples_are_counted_and_located);
    tcase_add_test(tests, any_thread_can_render_its_own_frames);
    tcase_add_test(tests, a_material_without_a_shader_is_refused_by_name);
    tcase_add_loop_test(tests, the_shaders_are_standard_glsl, 0, 2);
}
