/* The bundled experiments run, their claims hold, and a pitfall breaks them. */
#include "cli/spawn.h"

#include "config.h"
#include "spec/experiment_file.h"

static void assert_in_gallery(const char *name)
{
    g_autofree char *page = manual_page("gallery.md");
    g_autofree char *entry = g_strdup_printf("(gallery/%s.jpg)\n\n    ltlab run %s\n", name, name);
    g_autofree char *picture =
        g_strdup_printf("%s/docs/gallery/%s.jpg", g_getenv("LTLAB_SOURCE"), name);
    ASSERT_CONTAINS(page, entry);
    ck_assert_msg(g_file_test(picture, G_FILE_TEST_EXISTS), "no %s", picture);
}

START_TEST(it_runs_quickly_and_its_claims_hold)
{
    const ltl_resource *bundled = &bundled_experiments[_i];
    if (!LTL_HAVE_OPENGL && strstr(bundled->text, "raster:"))
        return;
    g_autofree char *arguments = g_strconcat("run --quick --json -o out ", bundled->name, NULL);
    json_auto_t *rows = ltlab_json(arguments);
    ck_assert_uint_gt(json_array_size(rows), 1);
    if (!strstr(bundled->text, "\nclaims:"))
        return;
    g_autofree char *holds = column_of("out/claims.csv", "holds"),
                    *index = read_text("out/plots/figures.txt");
    ck_assert_msg(g_regex_match_simple("^(yes\\|)+$", holds, 0, 0), "%s", holds);
    g_auto(GStrv) files = g_strsplit(g_strchomp(index), "\n", -1);
    ck_assert_uint_ge(g_strv_length(files), 4);
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_build_filename("out", "plots", *file, NULL);
        ck_assert_msg(g_file_test(path, G_FILE_TEST_EXISTS), "no %s", path);
    }
    ASSERT_CONTAINS(bundled->text, "  Source");
    assert_in_gallery(bundled->name);
}
END_TEST

/* An experiment, the text that a pitfall replaces, that pitfall, and a claim that it refutes. */
static const char *const swaps[][4] = {
    {"phong-albedo", "material=phong,exponent={2,15},angle={0,45,75,88}",
     "material=clamped-phong,exponent=2,angle=0", "NO   Seen head-on, it reflects everything"},
    {"kuri-phong-noise", "directions=phong", "directions=ball-cosine",
     "NO   All give the albedo, 1"},
};

START_TEST(a_pitfall_refutes_a_claim)
{
    const char *const *swap = swaps[_i];
    g_autoptr(GString) text = g_string_new(ltl_resource_find(bundled_experiments, swap[0]));
    ck_assert_uint_eq(g_string_replace(text, swap[1], swap[2], 0), 1);
    g_string_truncate(text, (gsize)(strstr(text->str, "\nfigures:") - text->str));
    write_text("swapped.yaml", text->str);
    g_auto(output) result = ltlab(1, "run swapped.yaml --quick --size 16x16 -o out");
    ASSERT_CONTAINS(result.out, swap[3]);
    g_autofree char *verdicts = column_of("out/claims.csv", "verdict");
    ASSERT_CONTAINS(verdicts, "refuted");
    ASSERT_CONTAINS(verdicts, "holds");
    ck_assert(g_file_test("out/report.html", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(the_manuals_claims_hold)
{
    g_autofree char *page = manual_page("figures.md");
    g_auto(GStrv) pieces = g_regex_split_simple("```(?:yaml)?\n", page, 0, 0);
    ck_assert_uint_ge(g_strv_length(pieces), 3);
    write_text("example.yaml", pieces[1]);
    g_auto(output) result = ltlab(0, "run example.yaml -o out");
    ASSERT_CONTAINS(result.out, "Claims that hold: 4 of 4.");
    ck_assert(g_file_test("out/plots/errors.tex", G_FILE_TEST_EXISTS));
}
END_TEST

void add_bundled(TCase *tests)
{
    int count = 0;
    while (bundled_experiments[count].name)
        count++;
    tcase_add_loop_test(tests, it_runs_quickly_and_its_claims_hold, 0, count);
    tcase_add_loop_test(tests, a_pitfall_refutes_a_claim, 0, COUNT(swaps));
    tcase_add_test(tests, the_manuals_claims_hold);
}
