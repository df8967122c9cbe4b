/* Result folders, budgets and references. */
#include "cli/folders.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static void assert_column(const char *path, const char *name, const char *expected)
{
    g_autofree char *cells = column_of(path, name);
    ck_assert_str_eq(cells, expected);
}

static bool same_column(const char *a, const char *b, const char *name)
{
    g_autofree char *first = column_of(a, name), *second = column_of(b, name);
    return strcmp(first, second) == 0;
}

START_TEST(converge_writes_the_whole_folder)
{
    g_auto(output) result = ltlab(0, "converge cornell path:nee={off,on}" SMALL);
    ASSERT_CONTAINS(result.err, "will take about");
    ASSERT_CONTAINS(result.out, "path:nee=off");
    static const char *const starts[][2] = {
        {"runs.csv", "scene,method,run,spp,seconds,rays,mse,relmse"},
        {"summary.csv",
         "scene,method,spp,seconds,mse,mse_low,mse_high,variance,bias2,bias2_low,bias2_high,"
         "relmse,relmse_low,relmse_high"},
        {"methods.csv",
         "scene,method,metric,slope,slope_low,slope_high,speedup,speedup_low,speedup_high"},
        {"manifest.json", "{\n  \"format\": 1,"},
        {"report.html", "<!DOCTYPE html>"},
        {"images/1-cornell.reference.exr", "\x76\x2f\x31\x01"},
        {"images/1-cornell.2-path-nee-on.png", "\x89PNG"},
        {"plots/1-cornell.error-samples.svg", "<?xml"},
        {"plots/1-cornell.error-time.pdf", "%PDF"},
        {"plots/1-cornell.bias-variance.png", "\x89PNG"},
    };
    for (int i = 0; i < COUNT(starts); i++) {
        g_autofree char *path = g_build_filename("cornell", starts[i][0], NULL),
                        *text = read_text(path);
        ck_assert_msg(g_str_has_prefix(text, starts[i][1]), "%s", path);
    }
    assert_column("cornell/summary.csv", "spp", "1|2|4|1|2|4|");
    assert_column("cornell/methods.csv", "method", "path:nee=off|path:nee=on|");
    g_autofree char *manifest = read_text("cornell/manifest.json");
    ASSERT_CONTAINS(manifest, "\"points\": \"solid-angle\"");
    ASSERT_CONTAINS(manifest, "(r^2 + 0.01)");
}
END_TEST

START_TEST(the_stored_experiment_gives_the_same_numbers_on_any_threads)
{
    g_auto(output) scene = ltlab(0, "describe scenes/cornell-spheres");
    write_text("my scene.pbrt", scene.out);
    succeed(
        "converge 'my scene.pbrt' path:sampler=sobol whitted --seed 7 --bounces 3 --region 2,2,9,9"
        " --material white=phong --threads 1 -o a" SMALL);
    g_setenv("LTLAB_CACHE", "other-cache", TRUE);
    succeed("run a/experiment.yaml --threads 7 -o b");
    ck_assert(same_files("a/parts.csv", "b/parts.csv") &&
              same_files("a/experiment.yaml", "b/experiment.yaml"));
    ck_assert(same_column("a/summary.csv", "b/summary.csv", "bias2_high"));
    ck_assert(same_column("a/runs.csv", "b/runs.csv", "rays"));
}
END_TEST

START_TEST(other_results_are_kept_unless_forced)
{
    succeed("converge cornell path whitted -o out" SMALL);
    succeed("converge cornell path whitted -o out" SMALL);
    write_text("out/images/mine.txt", "mine");
    g_auto(output) refusal = ltlab(2, "converge cornell path whitted --seed 1 -o out" SMALL);
    ASSERT_CONTAINS(refusal.err, "--force");
    g_auto(output) failure =
        ltlab(2, "converge furnace path:roulette=off --bounces unlimited -o out --force");
    assert_column("out/methods.csv", "method", "path|whitted|");

    succeed("converge furnace direct -o out --force" SMALL);
    assert_column("out/methods.csv", "method", "direct|");
    ck_assert(!g_file_test("out/images/1-cornell.1-path.exr", G_FILE_TEST_EXISTS));
    ck_assert(g_file_test("out/images/mine.txt", G_FILE_TEST_EXISTS));
    g_auto(output) foreign = ltlab(2, "converge furnace direct -o out/images" SMALL);
    ASSERT_CONTAINS(foreign.err, "other files");
}
END_TEST

/* A limit on file size stands in for a full disk. */
START_TEST(a_failed_write_leaves_the_old_results)
{
    succeed("converge cornell path -o out" SMALL);
    signal(SIGXFSZ, SIG_IGN);
    ck_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, 50000}) == 0);
    g_auto(output) result =
        ltlab(2, "converge cornell whitted -o out --force --size 48x48 --spp 4");
    ASSERT_CONTAINS(result.err, "File too large");
    assert_column("out/methods.csv", "method", "path|");
}
END_TEST

static bool finds_it_cached(const char *options)
{
    g_autofree char *arguments =
        g_strconcat("converge cornell -o out --force" SMALL, options, NULL);
    g_auto(output) result = ltlab(0, arguments);
    return strstr(result.err, "(cached)");
}

START_TEST(a_reference_is_reused_only_for_the_same_picture)
{
    ck_assert(!finds_it_cached("path"));
    g_autofree char *errors = read_text("out/parts.csv");
    g_autofree char *part = file_ending("cache/references", ".3.cell");
    write_text(part, "damaged");
    ck_assert(finds_it_cached("path"));
    g_autofree char *again = read_text("out/parts.csv");
    ck_assert_str_eq(errors, again);
    ck_assert(finds_it_cached("direct --reference path:nee=on,sampler=sobol"));
    static const char *const changes[] = {"path --seed 1",
                                          "path --bounces 2",
                                          "path --material red=phong",
                                          "path --region 0,0,8,8",
                                          "path --reference path:nee=off",
                                          "path --reference-spp 128"};
    for (int i = 0; i < COUNT(changes); i++)
        ck_assert_msg(!finds_it_cached(changes[i]), "%s", changes[i]);
}
END_TEST

START_TEST(doubtful_references_and_intervals_are_called_so)
{
    g_auto(output) fine = ltlab(0, "converge furnace path -o fine --size 32x32 --spp 8 --quiet");
    ck_assert_str_eq(fine.err, "");
    ck_assert(!strchr(fine.out, '*'));
    g_auto(output) noisy = ltlab(
        0,
        "converge cornell path --reference path:nee=off --reference-spp 64 -o noisy --quiet" SMALL);

    ASSERT_CONTAINS(noisy.err, "denominator");
    g_auto(output) brief = ltlab(0, "converge furnace path --spp 32 --reference-spp 8 -o brief");
    ASSERT_CONTAINS(brief.err, "too noisy");
    g_auto(output) fireflies =
        ltlab(0, "converge mis-plates path:nee=off --metric mse --size 48x32 --spp 16");
    ASSERT_CONTAINS(fireflies.out, "heavy tail");

    /* Against a given image of 1.75, a picture of exactly 1.5 has an error of 1/16. */
    succeed("render furnace path:nee=off,roulette=off --bounces 2 --size 16x16 -o two.exr");
    g_auto(output) given =
        ltlab(0, "converge furnace direct:nee=off --reference two.exr -o given" SMALL);
    ASSERT_CONTAINS(given.err, "as a floor");
    assert_column("given/summary.csv", "mse", "0.0625|0.0625|0.0625|");
    g_auto(output) wrong_size = ltlab(2, "converge furnace path --reference two.exr");
    ASSERT_CONTAINS(wrong_size.err, "--size 16x16");
}
END_TEST

START_TEST(one_run_and_a_black_scene_leave_cells_empty)
{
    write_text("dark.pbrt", "WorldBegin Shape \"sphere\"");
    g_auto(output) result = ltlab(0, "converge dark.pbrt path direct --size 4x4 --spp 2 --runs 1");
    ASSERT_CONTAINS(result.err, "no light");
    assert_column("dark/summary.csv", "relmse", "0|0|0|0|");
    assert_column("dark/summary.csv", "variance", "||||");
    assert_column("dark/methods.csv", "slope", "||");
}
END_TEST

/* This is about accounting, not speed: the costly method traces some 200 times the rays. */
START_TEST(equal_time_reports_the_true_time_and_samples)
{
    gint64 start = g_get_monotonic_time();
    json_auto_t *rows =
        ltlab_json("converge furnace path:nee=off,bounces=1 path-simple:light-samples=64"
                   " --time 0.5 --runs 1 --size 16x16 --reference-spp 8 --json");
    double elapsed = 1e-6 * (double)(g_get_monotonic_time() - start), seconds[2] = {0};
    int spp[2] = {0};
    ck_assert(!json_unpack(rows, "[{s:i, s:F}, {s:i, s:F}]", "spp", &spp[0], "seconds", &seconds[0],
                           "spp", &spp[1], "seconds", &seconds[1]));
    ck_assert(seconds[0] + seconds[1] < elapsed && spp[0] > spp[1]);
    g_autofree char *rays = column_of("furnace/runs.csv", "rays");
    g_autofree char *expected =
        g_strdup_printf("|%" G_GINT64_FORMAT "|", (gint64)spp[0] * 2 * 16 * 16);
    ASSERT_CONTAINS(rays, expected);
}
END_TEST

void add_results(TCase *tests)
{
    tcase_add_test(tests, converge_writes_the_whole_folder);
    tcase_add_test(tests, the_stored_experiment_gives_the_same_numbers_on_any_threads);
    tcase_add_test(tests, other_results_are_kept_unless_forced);
    tcase_add_test(tests, a_failed_write_leaves_the_old_results);
    tcase_add_test(tests, a_reference_is_reused_only_for_the_same_picture);
    tcase_add_test(tests, doubtful_references_and_intervals_are_called_so);
    tcase_add_test(tests, one_run_and_a_black_scene_leave_cells_empty);
    tcase_add_test(tests, equal_time_reports_the_true_time_and_samples);
}
