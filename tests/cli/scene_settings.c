/* A scene's own budget, reference and crops, and other renderers under each kind of experiment. */
#include "cli/folders.h"

#include "support/json.h"

#define SHARED "methods: [path, direct]\nsize: 16x16\nspp: 4\nruns: 2\nreference-spp: 8\n"
#define TWO_SCENES                                                                                 \
    "scenes:\n- furnace\n- scene: cornell\n  spp: 2\n  reference: path:sampler=halton\n"           \
    "  reference-spp: 16\n  crop: ['1,2,3,4', '50%,50%,25%,25%']\n" SHARED

static void assert_reference(const char *folder, size_t scene, const char *method, int spp)
{
    json_auto_t *manifest = json_load_from(folder, "manifest.json");
    const json_t *reference =
        json_object_get(json_array_get(json_object_get(manifest, "scenes"), scene), "reference");
    ck_assert_str_eq(text_in(reference, "method"), method);
    ck_assert_double_eq(number_at(reference, "spp"), spp);
}

static void assert_budgets(const char *path, const char *expected)
{
    g_autofree char *found = column_of(path, "spp");
    ck_assert_str_eq(found, expected);
}

START_TEST(a_scene_has_its_own_budget_reference_and_crops)
{
    write_text("a.yaml", TWO_SCENES "reference: path\n");
    succeed("run a.yaml -o out");
    assert_budgets("out/summary.csv", "1|2|4|1|2|4|1|2|1|2|");
    assert_reference("out", 0, "path", 8);
    assert_reference("out", 1, "path:sampler=halton", 16);
    succeed("report out");
    shell(
        "grep -q 'Crop 1: 1,2,3,4' out/report.html && grep -q 'Crop 2: 8,8,4,4' out/report.html && "
        "test -f out/plots/paper.png");

    succeed("run a.yaml --shard 1/1 -o shard");
    succeed("merge shard -o merged");
    assert_same_results("out", "merged");
}
END_TEST

START_TEST(options_replace_what_a_scene_has)
{
    write_text("a.yaml", TWO_SCENES);
    succeed("run a.yaml --spp 1 --reference direct --reference-spp 24 -o out");
    assert_budgets("out/summary.csv", "1|1|1|1|");
    assert_reference("out", 1, "direct", 24);
}
END_TEST

static const char *const mistakes[][2] = {
    {"spp: 2, time: 1", "a.yaml:1: give spp or time, not both"},
    {"spp: 0", "a.yaml:1: "},
    {"seed: 1", "seed"},
    {"reference: nonsense", "nonsense"},
    {"crop: '1,2,3'", "X,Y,W,H"},
    {"crop: '10,10,8,8'", "a.yaml:1: crop: "},
};

START_TEST(a_mistake_in_a_scene_is_found_before_any_work)
{
    g_autofree char *text =
        g_strdup_printf("scenes: [{scene: cornell, %s}]\n" SHARED, mistakes[_i][0]);
    write_text("a.yaml", text);
    g_auto(output) refusal = ltlab(2, "run a.yaml -o out");
    ASSERT_CONTAINS(refusal.err, mistakes[_i][1]);
    ck_assert(!g_file_test("out", G_FILE_TEST_EXISTS));
}
END_TEST

/* The other renderer is ltlab. In the furnace one bounce gives 1.5, where the scene's own give 2.
 */
static void write_command(const char *method)
{
    g_autofree char *text = g_strdup_printf(
        "scenes: furnace\nsize: 8x8\nruns: 8\nspp: 4\nthreads: 1\nmethods:\n  - path\n"
        "  - reference: shared\n    command: ['%s', render, '{scene}', '%s', --threads, 1, "
        "--spp, '{samples}', '--seed={seed}', -o, '{output}.pfm']\n",
        g_getenv("LTLAB_PROGRAM"), method);
    write_text("a.yaml", text);
}

START_TEST(a_command_takes_the_test_of_bias)
{
    write_command(_i ? "path:directions=uniform,bounces=1" : "path:directions=uniform");
    g_auto(output) refusal = ltlab(2, "bias a.yaml"),
                   verdict = ltlab(_i, "bias a.yaml --allow-code");
    ASSERT_CONTAINS(refusal.err, "--allow-code");
}
END_TEST

/* How many samples fit depends on the machine, but all runs must take that many. */
START_TEST(a_command_takes_a_budget_of_time_but_not_of_rays)
{
    write_command("path:directions=uniform");
    g_auto(output) refusal = ltlab(2, "run a.yaml --allow-code --rays 9");
    ASSERT_CONTAINS(refusal.err, "does not count its rays");
    succeed("run a.yaml --allow-code --time 0.002 --runs 2 --reference-spp 8 --shard 1/1 -o out");
    g_auto(output) merged = ltlab(0, "merge out --allow-code -o out");
    ck_assert_msg(!strstr(merged.err, "fitted different"), "%s", merged.err);
    shell(
        "for spp in $(cat out/cells/*.pace); do grep -q \",$spp,\" out/summary.csv || exit; done");
}
END_TEST

void add_scene_settings(TCase *tests)
{
    tcase_add_test(tests, a_scene_has_its_own_budget_reference_and_crops);
    tcase_add_test(tests, options_replace_what_a_scene_has);
    tcase_add_loop_test(tests, a_mistake_in_a_scene_is_found_before_any_work, 0, COUNT(mistakes));
    tcase_add_loop_test(tests, a_command_takes_the_test_of_bias, 0, 2);
    tcase_add_test(tests, a_command_takes_a_budget_of_time_but_not_of_rays);
}
