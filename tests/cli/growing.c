/* A folder that is given a larger budget goes on from its runs, to the numbers of one plain run. */
#include "cli/folders.h"

#include <glib/gstdio.h>

#include "config.h"
#include "support/json.h"

/* The caller clears what it printed. */
static output run_with(const char *command, const char *more)
{
    g_autofree char *arguments = g_strjoin(" ", command, more, NULL);
    return ltlab(0, arguments);
}

static void succeed_with(const char *command, const char *more)
{
    g_auto(output) unused = run_with(command, more);
}

/* Of all the work since the last call. A batch rounds up its count to whole vectors. */
static void assert_count(const char *log, long expected)
{
    GStatBuf facts = {0};
    g_stat(log, &facts);
    g_remove(log);
    ck_assert_int_ge(facts.st_size, expected);
    ck_assert_int_le(facts.st_size, expected + expected / 50);
}

/* One run cannot be found slower than the others, so no clock has a part in this. In the furnace
 * each sample draws one direction. */
START_TEST(sixteen_samples_grown_to_64_cost_the_difference)
{
    enum { PIXELS = 64, REFERENCE_LENGTH = 16 };
    const char *command = "converge furnace path:directions=counted --plugin counted.c --bounces 1 "
                          "--reference path:directions=counted --size 8x8 --runs 1 --threads 1";
    shell("cp \"$LTLAB_SOURCE\"/tests/fixtures/counted.c .");
    succeed_with(command, "--spp 16 --reference-spp 256 -o grown");
    assert_count("runs", 16L * PIXELS);
    assert_count("references", 16L * REFERENCE_LENGTH * PIXELS);
    shell("cp -r grown short");
    succeed_with(command, "--spp 64 --reference-spp 1024 -o grown");
    assert_count("runs", 48L * PIXELS);
    assert_count("references", 48L * REFERENCE_LENGTH * PIXELS);
    shell("cp -r grown long");

    succeed_with(command, "--spp 16 --reference-spp 256 -o grown");
    assert_same_results("short", "grown");
    succeed_with(command, "--spp 64 --reference-spp 1024 -o grown");
    assert_same_results("long", "grown");
    assert_count("runs", 0);
    assert_count("references", 0);

    g_setenv("LTLAB_CACHE", "other-cache", TRUE);
    succeed_with(command, "--spp 64 --reference-spp 1024 -o plain");
    assert_same_results("plain", "grown");
}
END_TEST

#define STILL "converge cornell --size 8x8 --runs 2 --reference-spp 8 "
#define FILM "flicker cornell --frames 2 --size 24x8 --runs 2 --reference-spp 8 --threads 1 "

static const struct {
    const char *command, *first, *second, *said;
} growths[] = {
    {STILL "path:sampler=sobol bdpt", "--spp 6", "--spp 20", "4 of 4 cells were begun"},
    {STILL "path:sampler=stratified", "--spp 6", "--spp 9", "cannot save its state, so it starts"},
    {FILM "path:lights=pilot-floor,lights.blend=0.5", "--spp 16", "--spp 17",
     "cannot save its state, so it starts"},
    {STILL "path", "--spp 4 --threads 1", "--spp 8 --threads 2", "number of threads, so it starts"},
    {STILL "path:adaptive=variance path:denoise=a-trous", "--spp 6", "--spp 20", "were begun"},
    {STILL "path", "--rays 24", "--rays 100", "2 of 2 cells were begun"},
    {FILM "path", "--spp 16", "--spp 17", "4 of 4 cells were begun"},
};

START_TEST(a_grown_folder_equals_a_plain_one)
{
    g_autofree char *grown = g_strconcat(growths[_i].command, " -o grown", NULL),
                    *plain = g_strconcat(growths[_i].command, " -o plain", NULL);
    succeed_with(grown, growths[_i].first);
    g_auto(output) second = run_with(grown, growths[_i].second);
    ASSERT_CONTAINS(second.err, growths[_i].said);
    succeed_with(plain, growths[_i].second);
    assert_same_results("plain", "grown");
}
END_TEST

START_TEST(a_damaged_run_is_not_gone_on_from)
{
    succeed(STILL "path --spp 4 -o grown");
    shell("for f in grown/cells/*.1.cell; do printf spoilt | dd of=$f bs=1 seek=3000 conv=notrunc; "
          "done");
    g_auto(output) second = ltlab(0, STILL "path --spp 8 -o grown");
    ASSERT_CONTAINS(second.err, ".1.cell is damaged");
    succeed(STILL "path --spp 8 -o plain");
    assert_same_results("plain", "grown");
}
END_TEST

START_TEST(a_smaller_test_of_bias_keeps_the_larger_runs)
{
    const char *command = "bias furnace path path --size 8x8 --runs 8 -o out";
    succeed_with(command, "--spp 4");
    succeed_with(command, "--spp 2");
    g_auto(output) again = run_with(command, "--spp 4");
    ASSERT_CONTAINS(again.err, "16 of 16 cells are stored");
}
END_TEST

/* The plug-in states its times: a second for each pass, and two on the slow day. A lone method goes
 * on. Beside a newcomer its earlier, faster passes would flatter it. */
START_TEST(times_add_up_unless_that_is_unfair)
{
    const char *command = "converge furnace --plugin clocked.c --size 4x4 --reference-spp 8 "
                          "--runs 2 -o out clocked";
    shell("sed 's/[.]resolve = resolve,/& .resumes = true,/' "
          "\"$LTLAB_SOURCE\"/tests/fixtures/clocked.c >clocked.c");
    succeed_with(command, "--time 100");
    shell("touch slow");
    g_autofree char *second =
        g_strconcat(command, _i ? " clocked:pass=1" : "", " --spp 300 --json", NULL);
    json_auto_t *rows = ltlab_json(second);
    ck_assert_double_eq_tol(number_at(json_array_get(rows, 0), "seconds"), _i ? 600 : 500, 1);
}
END_TEST

START_TEST(ranks_that_share_a_frame_go_on_together)
{
    shell("for spp in 16 17; do " MPIRUN " -n 2 \"$LTLAB_PROGRAM\" " FILM
          "path --spp $spp --mpi -o grown 2>log; done; grep -q 'were begun' log && ! grep 'starts "
          "again' log");
    succeed(FILM "path --spp 17 -o plain");
    assert_same_results("plain", "grown");
}
END_TEST

void add_growing(TCase *tests)
{
    tcase_add_test(tests, sixteen_samples_grown_to_64_cost_the_difference);
    tcase_add_loop_test(tests, a_grown_folder_equals_a_plain_one, 0, COUNT(growths));
    tcase_add_test(tests, a_damaged_run_is_not_gone_on_from);
    tcase_add_test(tests, a_smaller_test_of_bias_keeps_the_larger_runs);
    tcase_add_loop_test(tests, times_add_up_unless_that_is_unfair, 0, 2);
    if (LTL_HAVE_MPI)
        tcase_add_test(tests, ranks_that_share_a_frame_go_on_together);
}
