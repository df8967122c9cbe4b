/* Work that is stopped, spoilt or extended gives the numbers of one plain run. */
#include "cli/folders.h"

#include <glib/gstdio.h>
#include <linux/capability.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TWO "converge cornell path whitted" SMALL

static const struct {
    const char *arguments;
    int cells;
} long_jobs[] = {
    {"converge {cornell,furnace} path:sampler=stratified bdpt --size 16x16 --spp 16 --runs 30",
     120},
    {"flicker rooms:n=2 vpl:lights=pilot-cutoff,lights.guide=on,lights.blend=0.5,lights.reuse=on "
     "path "
     "--size 16x12 --spp 4 --frames 12 --runs 5 --reference-spp 32",
     120},
};

/* The moments are spread over the whole job at any speed of the machine: the first few fall in the
 * planning and the reference, and the last in the measuring and the report. */
START_TEST(twenty_kills_change_nothing)
{
    enum { KILLS = 20, EARLY = 3, LATE = 3 };
    g_autofree char *plain = g_strconcat(long_jobs[_i].arguments, " -o plain", NULL),
                    *killed = g_strconcat(long_jobs[_i].arguments, " -o killed", NULL);
    succeed(plain);
    g_setenv("LTLAB_CACHE", "other-cache", TRUE);
    int struck = 0, stored = 0;
    for (int round = 0; round < KILLS; round++) {
        GPid process = start_ltlab(killed, "log");
        bool is_midway = round >= EARLY && round < KILLS - LATE;
        await_cells("killed", long_jobs[_i].cells * CLAMP(round - EARLY + 1, 0, 15) / 15);
        g_usleep((gulong)(random_numbers(round, _i).x * (is_midway ? 2000.0f : 40000.0f)));
        kill(process, SIGKILL);
        struck += WIFSIGNALED(finish(process));
        ck_assert_int_ge(count_cells("killed"), stored);
        stored = count_cells("killed");
    }
    ck_assert_int_ge(struck, KILLS - LATE);
    g_auto(output) last = ltlab(0, killed);
    ASSERT_CONTAINS(last.err, "120 of 120 cells are stored");
    ck_assert_msg(!strstr(last.err, "damaged"), "%s", last.err);
    assert_same_results("plain", "killed");
    shell("test -z \"$(find killed -name '*.unfinished' -o -name .incomplete)\"");
}
END_TEST

START_TEST(a_signal_says_how_to_go_on)
{
    const int signals[] = {SIGINT, SIGTERM};
    GPid process =
        start_ltlab("converge cornell path --runs 100000 --size 64x64 --reference-spp 8", "log");
    await_cells("cornell", 1);
    kill(process, signals[_i]);
    int status = finish(process);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == signals[_i]);
    g_autofree char *said = read_text("log");
    ASSERT_CONTAINS(said, "kept in cornell; to go on, run the same command again");
    g_auto(output) early = ltlab(2, "report cornell");
    ASSERT_CONTAINS(early.err, "no results yet");
    g_auto(output) other = ltlab(2, "converge cornell whitted" SMALL);
    ASSERT_CONTAINS(other.err, "unfinished work of another experiment");
}
END_TEST

static void assert_reuses(const char *arguments, const char *expected)
{
    g_auto(output) result = ltlab(0, arguments);
    if (expected)
        ASSERT_CONTAINS(result.err, expected);
    else
        ck_assert_msg(!strstr(result.err, "stored already"), "%s", result.err);
}

/* A cell that was rendered again would have another time. */
START_TEST(more_runs_methods_and_frames_reuse_what_is_there)
{
    succeed("converge cornell path --size 16x16 --spp 4 --runs 2 -o out");
    g_autofree char *before = column_of("out/runs.csv", "seconds");
    assert_reuses(TWO "-o out", "2 of 6 cells");
    g_autofree char *after = column_of("out/runs.csv", "seconds");
    ck_assert(g_str_has_prefix(after, before));
    succeed(TWO "-o plain");
    assert_same_results("plain", "out");
    assert_reuses(TWO "-o out --metric smape --label 1=A", "6 of 6 cells");
    assert_reuses(TWO "-o out --fresh", NULL);
    g_autofree char *afresh = column_of("out/runs.csv", "seconds");
    ck_assert(!g_str_has_prefix(afresh, before));

    assert_reuses("converge cornell whitted -o out" SMALL, "does not use");
    ck_assert_int_eq(count_cells("out"), 6);
    assert_reuses("converge cornell whitted -o out --force" SMALL, "3 of 3 cells");
    ck_assert_int_eq(count_cells("out"), 3);

    succeed("flicker cornell path --frames 2 --reference-spp 8 -o film" SMALL);
    assert_reuses("flicker cornell path --frames 3 --reference-spp 8 -o film" SMALL,
                  "6 of 9 cells");
    g_auto(output) other =
        ltlab(2, "flicker cornell path --frames 3 --camera-path still -o film" SMALL);
    ASSERT_CONTAINS(other.err, "another experiment");
}
END_TEST

#define CHANGES "run changing.yaml --allow-code" SMALL

static void write_experiment(int bounces)
{
    g_autofree char *text = g_strdup_printf("scenes: [my.pbrt, furnace]\nplugin: [mine.c]\n"
                                            "methods:\n- path:directions=mine\n- path:bounces=%d\n",
                                            bounces);
    write_text("changing.yaml", text);
}

START_TEST(only_the_cells_of_what_changed_are_rendered_again)
{
    shell("\"$LTLAB_PROGRAM\" describe scenes/cornell >my.pbrt");
    write_module("directions", NULL, NULL);
    write_experiment(1);
    succeed(CHANGES "-o out");
    shell("echo '# a comment' >>my.pbrt");
    assert_reuses(CHANGES "-o out", "12 of 12 cells");
    shell("echo 'Shape \"sphere\" \"float radius\" 0.1' >>my.pbrt");
    assert_reuses(CHANGES "-o out", "6 of 12 cells");
    write_experiment(2);
    assert_reuses(CHANGES "-o out", "6 of 12 cells");
    write_module("directions", ".summary = \"", ".summary = \"Changed. ");
    assert_reuses(CHANGES "-o out", "6 of 12 cells");
    succeed(CHANGES "-o plain");
    assert_same_results("plain", "out");
}
END_TEST

START_TEST(a_time_budget_keeps_its_samples_when_runs_are_added)
{
    succeed("converge furnace path --time 0.02 --size 16x16 --runs 1 -o out");
    g_autofree char *before = column_of("out/summary.csv", "spp");
    g_setenv("LTLAB_CACHE", "other-cache", TRUE);
    g_auto(output) more =
        ltlab(0, "converge furnace path --time 0.02 --size 16x16 --runs 3 -o out");
    g_autofree char *after = column_of("out/summary.csv", "spp");
    ck_assert_str_eq(before, after);
    ck_assert_msg(!strstr(more.err, "fitted different"), "%s", more.err);
}
END_TEST

START_TEST(a_damaged_cell_is_rendered_again)
{
    static const char *const harms[] = {
        "truncate -s 1000 out/cells/*.1.cell",
        "for f in out/cells/*.1.cell; do printf spoilt | dd of=$f bs=1 seek=500 conv=notrunc; done",
        "for f in out/cells/*.1.cell; do cp ${f%.1.cell}.0.cell $f; done",
        "for f in cache/references/*.1.cell; do printf spoilt | dd of=$f bs=1 seek=500 "
        "conv=notrunc; done"};
    succeed(TWO "-o plain");
    shell("cp -r plain out");
    for (int i = 0; i < COUNT(harms); i++) {
        shell(harms[i]);
        assert_reuses(TWO "-o out", ".1.cell is damaged");
        assert_same_results("plain", "out");
    }
}
END_TEST

/* A limit on file size stands in for a full disk. It lets the first scene's cells through. */
START_TEST(a_full_disk_loses_nothing)
{
    write_text("small.pbrt", "Film \"rgb\" \"integer xresolution\" 8 \"integer yresolution\" 8\n"
                             "WorldBegin LightSource \"infinite\"");
    const char *arguments =
        "converge {small.pbrt,cornell} path --longest-side 48 --spp 4 --runs 3 -o out";
    struct rlimit usual;
    ck_assert(getrlimit(RLIMIT_FSIZE, &usual) == 0);
    signal(SIGXFSZ, SIG_IGN);
    ck_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, usual.rlim_max}) == 0);
    g_auto(output) full = ltlab(2, arguments);
    ASSERT_CONTAINS(full.err, "File too large\nThe finished cells are kept");
    shell("test -z \"$(find out -name '*.unfinished')\"");
    ck_assert(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    assert_reuses(arguments, "3 of 6 cells");
}
END_TEST

START_TEST(a_read_only_folder_or_cache_loses_nothing)
{
    /* Root would write anyway. */
    ck_assert(geteuid() != 0 || prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0) == 0);
    shell("mkdir cache; chmod a-w cache");
    assert_reuses(TWO "-o out", "the reference is not cached");
    shell("cp -r out plain; chmod -R a-w out");
    g_auto(output) refusal = ltlab(2, "converge cornell path whitted direct -o out" SMALL);
    ASSERT_CONTAINS(refusal.err, "cannot write into out/cells: Permission denied");
    shell("chmod -R u+w out");
    assert_same_results("plain", "out");
    assert_reuses(TWO "-o out", "(cached)\n6 of 6 cells");
}
END_TEST

START_TEST(without_gnuplot_the_numbers_are_kept)
{
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", "/nowhere", TRUE);
    g_auto(output) result = ltlab(2, TWO "-o out");
    ASSERT_CONTAINS(result.err, "install gnuplot");
    ASSERT_CONTAINS(result.out, "whitted");
    g_setenv("PATH", path, TRUE);
    succeed("report out");
    assert_reuses(TWO "-o out", "6 of 6 cells");
}
END_TEST

#define BUSY "converge cornell path whitted --size 32x32 --spp 8 --runs 20 "

START_TEST(processes_can_share_a_folder_and_a_cache)
{
    GPid all[] = {start_ltlab(BUSY "-o one", "log-1"), start_ltlab(BUSY "-o one", "log-2"),
                  start_ltlab(BUSY "-o two", "log-3")};
    for (int i = 0; i < COUNT(all); i++)
        ck_assert_int_eq(finish(all[i]), 0);
    shell("! grep damaged log-?");
    g_setenv("LTLAB_CACHE", "other-cache", TRUE);
    succeed(BUSY "-o plain");
    assert_same_results("plain", "one");
    assert_same_results("plain", "two");
}
END_TEST

START_TEST(times_of_unlike_processors_are_not_pooled)
{
    succeed("converge cornell path whitted --size 16x16 --spp 1 --runs 1 --threads 1 -o out");
    assert_reuses("converge cornell path whitted --size 16x16 --spp 1 --runs 4 --threads 3 -o out",
                  "3 threads. Errors count all runs; times and speed-ups only those of (2)");
    g_autofree char *processors = column_of("out/runs.csv", "processor"),
                    *each = column_of("out/runs.csv", "seconds"),
                    *mean = column_of("out/summary.csv", "seconds");
    ck_assert_str_eq(processors, "1|2|2|2|1|2|2|2|");
    g_auto(GStrv) times = g_strsplit(each, "|", -1);
    double sum = 0;
    for (int run = 1; run < 4; run++)
        sum += g_ascii_strtod(times[run], NULL);
    ck_assert_double_eq_tol(g_ascii_strtod(mean, NULL) / (sum / 3), 1, 1e-6);

    assert_reuses(
        "converge cornell path whitted direct --size 16x16 --spp 1 --runs 4 --threads 2 -o out",
        "leaves 1 method without a time");
    g_autofree char *speedups = column_of("out/methods.csv", "speedup");
    ck_assert_msg(g_regex_match_simple("\\A1\\|[^|]+\\|\\|\\z", speedups, 0, 0), "%s", speedups);
}
END_TEST

START_TEST(a_dry_run_lists_cells_and_writes_nothing)
{
    json_auto_t *before = ltlab_json(TWO "-o out --dry-run --json");
    ck_assert(!g_file_test("out", G_FILE_TEST_EXISTS) && !g_file_test("cache", G_FILE_TEST_EXISTS));
    ck_assert_uint_eq(json_array_size(json_object_get(before, "cells")), 8 + 6);
    ck_assert_double_gt(json_number_value(json_object_get(before, "seconds")), 0);
    succeed(TWO "-o out");
    g_autofree char *cell = file_ending("out/cells", ".cell");
    GStatBuf facts;
    ck_assert(g_stat(cell, &facts) == 0);
    ck_assert_double_eq_tol(
        json_number_value(json_object_get(before, "bytes")) / 6 / (double)facts.st_size, 1, 0.02);
    g_auto(output) after = ltlab(0, "converge cornell path whitted direct -o out --dry-run" SMALL);
    ASSERT_CONTAINS(after.out, "whitted  run 2  stored");
    ASSERT_CONTAINS(after.out, "3 of 9 cells, and 0 of 8 parts");
}
END_TEST

START_TEST(the_cache_is_trimmed_from_the_longest_unused)
{
    succeed("converge cornell path --only references" SMALL);
    succeed("converge furnace path --only references" SMALL);
    succeed("converge phong-balls path --only references" SMALL);
    shell("touch -d '9 days ago' cache/references/*; echo mine >cache/references/notes.txt");
    succeed("converge cornell path" SMALL);
    shell("touch -d '2 days ago' $(grep -l furnace cache/references/*.txt)");
    g_auto(output) all = ltlab(0, "cache"), young = ltlab(0, "cache --older-than 5");
    ASSERT_CONTAINS(all.out, "8/8 parts  phong-balls, 16x16, path:sampler=sobol at 64 spp");
    ck_assert(!strstr(young.out, "phong-balls") && strstr(young.out, "furnace"));
    g_auto(output) small = ltlab(0, "cache --trim 90kB"), wrong = ltlab(2, "cache --trim lots");
    ck_assert(!strstr(small.out, "furnace") && strstr(small.out, "cornell"));
    ASSERT_CONTAINS(wrong.err, "'lots' is not a size");
    succeed("cache --trim 0");
    shell("test \"$(ls cache/references)\" = notes.txt");
}
END_TEST

void add_resuming(TCase *tests)
{
    tcase_add_loop_test(tests, twenty_kills_change_nothing, 0, COUNT(long_jobs));
    tcase_add_loop_test(tests, a_signal_says_how_to_go_on, 0, 2);
    tcase_add_test(tests, more_runs_methods_and_frames_reuse_what_is_there);
    tcase_add_test(tests, only_the_cells_of_what_changed_are_rendered_again);
    tcase_add_test(tests, a_time_budget_keeps_its_samples_when_runs_are_added);
    tcase_add_test(tests, a_damaged_cell_is_rendered_again);
    tcase_add_test(tests, a_full_disk_loses_nothing);
    tcase_add_test(tests, a_read_only_folder_or_cache_loses_nothing);
    tcase_add_test(tests, without_gnuplot_the_numbers_are_kept);
    tcase_add_test(tests, processes_can_share_a_folder_and_a_cache);
    tcase_add_test(tests, times_of_unlike_processors_are_not_pooled);
    tcase_add_test(tests, a_dry_run_lists_cells_and_writes_nothing);
    tcase_add_test(tests, the_cache_is_trimmed_from_the_longest_unused);
}
