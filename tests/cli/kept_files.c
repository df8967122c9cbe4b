/* No command loses a file that is the user's, or reads one that is cut short. */
#include "cli/folders.h"

#define CONVERGE "converge cornell path --size 8x8 --spp 2 "
#define FIGURE "printf 'figures: [{name: mine, table: mse}]\\n' >>out/experiment.yaml"

START_TEST(only_what_was_written_and_is_unchanged_is_removed)
{
    succeed(CONVERGE "--runs 2 -o out");
    shell(
        "cd out; echo mine | tee plots/1-cornell.error-time.thesis.gp shadows.csv cells/mine.cell "
        "images/1-cornell.mine.png; echo '# mine' >>plots/1-cornell.error-time.gp; echo "
        ">>runs.csv");
    g_auto(output) again = ltlab(0, CONVERGE "--runs 5 -o out --force");
    ASSERT_CONTAINS(again.err, "replaced-1");
    shell(
        "cd out; for f in plots/1-cornell.error-time.thesis.gp shadows.csv cells/mine.cell "
        "images/1-cornell.mine.png; do grep -qx mine $f; done\n"
        "grep -qx '# mine' replaced-*/plots/1-cornell.error-time.gp; test -f replaced-1/runs.csv\n"
        "test $(find replaced-* -type f | wc -l) = 2; test $(wc -l <runs.csv) = 11");
    succeed("report out");
    succeed(CONVERGE "--runs 6 -o out");
    shell("test $(find out/replaced-* -type f | wc -l) = 2");
}
END_TEST

START_TEST(a_record_cannot_lead_out_of_its_folder)
{
    succeed(CONVERGE "--runs 2 -o out");
    shell("cp out/runs.csv runs.csv; sed -i 's|\"runs.csv\"|\"../runs.csv\"|' out/files.json");
    succeed(CONVERGE "--runs 3 -o out");
    shell("test -f runs.csv");
}
END_TEST

START_TEST(a_reference_image_in_the_folder_stays)
{
    succeed(CONVERGE "-o out");
    shell("cd out/images; cp 1-cornell.reference.exr 1-cornell.mine.exr; cp 1-cornell.1-path.exr "
          "../../run.exr");
    succeed(CONVERGE "-o out --reference out/images/1-cornell.mine.exr");
    succeed(CONVERGE "-o out --reference out/images/1-cornell.reference.exr");
    succeed(CONVERGE "-o out --reference out/images/1-cornell.reference.exr");
    ck_assert(same_files("out/images/1-cornell.mine.exr", "out/images/1-cornell.reference.exr"));
    g_auto(output) refused =
        ltlab(2, CONVERGE "--seed 1 --force -o out --reference out/images/1-cornell.1-path.exr");
    ASSERT_CONTAINS(refused.err, "is an input");
    ck_assert(same_files("run.exr", "out/images/1-cornell.1-path.exr"));
}
END_TEST

START_TEST(a_figure_added_to_the_folder_outlasts_later_runs)
{
    succeed(CONVERGE "--runs 2 -o out");
    shell(FIGURE);
    for (int runs = 3; runs <= 4; runs++) {
        g_autofree char *arguments = g_strdup_printf(CONVERGE "--runs %d -o out", runs);
        succeed(arguments);
        shell("grep -q mine out/experiment.yaml; test -f out/plots/mine.tex");
    }
    write_text("other.yaml", "scenes: furnace\nmethods: path\nsize: 4x4\nspp: 1\n");
    shell("rm -r out/replaced-*");
    succeed("run other.yaml -o out --force");
    shell("grep -q mine out/replaced-1/experiment.yaml");
}
END_TEST

START_TEST(an_experiment_file_is_not_rewritten)
{
    const char *text =
        "# mine\nscenes: furnace\nmethods: path\nspp: 64\nquick: {spp: 2, size: 4x4}\n";
    write_text("experiment.yaml", text);
    for (int i = 0; i < 2; i++) {
        succeed("run experiment.yaml --quick -o . --force");
        g_autofree char *now = read_text("experiment.yaml");
        ck_assert_str_eq(now, text);
    }
    shell("grep -q 'spp: \"2\"' experiment.as-run.yaml");
}
END_TEST

static const struct {
    const char *arguments, *input;
} overwritings[] = {
    {"render furnace --spp 1 --environment env.pfm -o env.pfm", "env.pfm"},
    {"render furnace --spp 1 --environment env.pfm -o link.pfm", "env.pfm"},
    {"render textured.pbrt --spp 1 -o env.pfm", "env.pfm"},
    {"export outer.pbrt -o textured.pbrt", "textured.pbrt"},
};

START_TEST(an_input_is_not_overwritten)
{
    succeed("render cornell --size 4x4 --spp 1 -o env.pfm");
    write_text("outer.pbrt", "Include \"textured.pbrt\"\n");
    write_text(
        "textured.pbrt",
        "WorldBegin\nTexture \"t\" \"spectrum\" \"imagemap\" \"string filename\" \"env.pfm\"\n"
        "Material \"diffuse\" \"texture reflectance\" \"t\"\nShape \"sphere\"\n");
    g_autofree char *copy =
        g_strdup_printf("ln -s env.pfm link.pfm; cp %s before", overwritings[_i].input);
    shell(copy);
    g_auto(output) refused = ltlab(2, overwritings[_i].arguments);
    ASSERT_CONTAINS(refused.err, "choose another name");
    ck_assert(same_files("before", overwritings[_i].input));
}
END_TEST

#define BIAS "bias cornell path path --size 8x8 --spp 1 --runs 8 "

START_TEST(bias_keeps_out_of_other_folders_and_resumes_in_its_own)
{
    shell("mkdir mine; echo mine >mine/map.png");
    g_auto(output) refused = ltlab(2, BIAS "-o mine");
    ASSERT_CONTAINS(refused.err, "other files");
    succeed(BIAS "-o mine --force");
    shell("grep -qx mine mine/replaced-1/map.png");

    succeed(BIAS "--shard 1/2 -o a");
    succeed(BIAS "--shard 2/2 -o b");
    succeed("merge a b -o merged");
    ck_assert(same_files("mine/tiles.csv", "merged/tiles.csv"));
    g_auto(output) again = ltlab(0, BIAS "-o merged");
    ASSERT_CONTAINS(again.err, "16 of 16 cells");
}
END_TEST

START_TEST(other_parameters_leave_a_default_folders_results_whole)
{
    succeed(CONVERGE);
    shell("cp cornell/summary.csv before.csv");
    g_auto(output) other = ltlab(0, "converge cornell path:nee=off --size 8x8 --spp 2");
    ASSERT_CONTAINS(other.err, "cornell/replaced-1");
    ck_assert(same_files("before.csv", "cornell/replaced-1/summary.csv"));
    succeed("report cornell/replaced-1");
    succeed("converge cornell path:nee=off path --size 8x8 --spp 2");
    shell("test ! -e cornell/replaced-2");
}
END_TEST

/* 12 bytes x pixels x 100,000 runs x (21 budgets + 2 for the saved frame) x 4 methods. */
START_TEST(a_job_that_the_disk_cannot_hold_is_refused)
{
    g_auto(output) refused = ltlab(
        2,
        "converge patch path:bounces={1..4} --size 1000x1000 --spp 1048576 --runs 100000 -o out");
    ASSERT_CONTAINS(refused.err, "needs 110.4");
    ASSERT_CONTAINS(refused.err, "TB of disk");
    ck_assert(!g_file_test("out", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_table_cut_inside_its_last_number_is_refused)
{
    succeed(CONVERGE "-o out");
    shell("truncate -s -3 out/runs.csv");
    g_auto(output) refused = ltlab(2, "report out");
    ASSERT_CONTAINS(refused.err, "runs.csv");
    ASSERT_CONTAINS(refused.err, "cut short");
}
END_TEST

void add_kept_files(TCase *tests)
{
    tcase_add_test(tests, only_what_was_written_and_is_unchanged_is_removed);
    tcase_add_test(tests, a_record_cannot_lead_out_of_its_folder);
    tcase_add_test(tests, a_reference_image_in_the_folder_stays);
    tcase_add_test(tests, a_figure_added_to_the_folder_outlasts_later_runs);
    tcase_add_test(tests, an_experiment_file_is_not_rewritten);
    tcase_add_loop_test(tests, an_input_is_not_overwritten, 0, COUNT(overwritings));
    tcase_add_test(tests, bias_keeps_out_of_other_folders_and_resumes_in_its_own);
    tcase_add_test(tests, other_parameters_leave_a_default_folders_results_whole);
    tcase_add_test(tests, a_job_that_the_disk_cannot_hold_is_refused);
    tcase_add_test(tests, a_table_cut_inside_its_last_number_is_refused);
}
