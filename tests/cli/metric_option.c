/* --metric with metrics of whole images, and compare's --spectrum. */
#include "cli/spawn.h"

static const json_t *first_value(const json_t *rows, const char *key)
{
    return json_object_get(json_array_get(rows, 0), key);
}

static void write_even(const char *path, float value)
{
    float values[] = {value, value, value, value, value, value};
    MUST(ltl_image_write(&(ltl_image){2, 1, .values = values}, path, &error));
}

START_TEST(an_experiment_keeps_the_variant_and_agrees_with_compare)
{
    succeed("converge cornell path -o out --size 16x16 --spp 1 --runs 2 --metric flip:ppd=30");
    json_auto_t *rows = ltlab_json("compare out/images/1-cornell.reference.exr "
                                   "out/images/1-cornell.1-path.exr --metric flip:ppd=30 --json");
    g_autofree char *by_run = column_of("out/runs.csv", "flip");
    ck_assert_double_eq_tol(g_ascii_strtod(by_run, NULL),
                            json_number_value(first_value(rows, "flip")), 1e-9);
    const char *files[] = {"out/manifest.json", "out/experiment.yaml", "out/report.html"};
    for (int i = 0; i < COUNT(files); i++) {
        g_autofree char *text = read_text(files[i]);
        ASSERT_CONTAINS(text, "flip:range=hdr,ppd=30");
    }
    ck_assert(g_file_test("out/plots/1-cornell.spectrum.pdf", G_FILE_TEST_EXISTS));
    succeed("report out --metric mse");
    g_auto(output) same = ltlab(0, "report out --metric flip:ppd=30");
    ASSERT_CONTAINS(same.out, "floor");
    g_auto(output) other = ltlab(2, "report out --metric flip:range=ldr");
    ASSERT_CONTAINS(other.err, "was not measured");
}
END_TEST

START_TEST(a_score_has_an_interval_but_no_slope_or_split)
{
    json_auto_t *rows = ltlab_json("converge cornell path --json --metric ssim" SMALL);
    ck_assert(json_is_number(first_value(rows, "error_low")));
    const char *undefined[] = {"slope", "variance", "bias2"};
    for (int i = 0; i < COUNT(undefined); i++)
        ck_assert(json_is_null(first_value(rows, undefined[i])));
}
END_TEST

START_TEST(an_undefined_metric_is_refused_or_left_empty)
{
    g_auto(output) small = ltlab(2, "converge cornell path -o out --size 8x8 --metric ssim");
    ASSERT_CONTAINS(small.err, "11x11");
    ck_assert(!g_file_test("out", G_FILE_TEST_EXISTS));

    write_even("black.exr", 0);
    g_auto(output) black = ltlab(0, "converge cornell path -o out --size 2x1 --spp 1 --runs 2 "
                                    "--reference black.exr --metric flip");
    ASSERT_CONTAINS(black.err, "flip is undefined");
    g_autofree char *cells = column_of("out/runs.csv", "flip");
    ck_assert_str_eq(cells, "||");

    json_auto_t *rows = ltlab_json("compare black.exr black.exr --json");
    ck_assert(json_is_null(first_value(rows, "ssim")) && json_is_null(first_value(rows, "flip")));
    ck_assert(json_is_number(first_value(rows, "trimmed-relmse")));
}
END_TEST

START_TEST(compare_takes_clipped_files_as_ldr_unless_told)
{
    write_even("a.png", 0.5f);
    g_auto(output) usual = ltlab(0, "compare a.png a.png");
    ASSERT_CONTAINS(usual.out, "flip:range=ldr");
    g_auto(output) told = ltlab(0, "compare a.png a.png --metric flip:range=hdr -o map.png");
    ASSERT_CONTAINS(told.out, "flip:range=hdr");
}
END_TEST

/* An even error of 3 over two pixels has the power 2 x 3^2, at frequency 0. */
START_TEST(compare_writes_the_spectrum_and_nothing_else)
{
    write_even("r.exr", 1);
    write_even("x.exr", 4);
    succeed("compare r.exr x.exr --metric mse --spectrum s.csv");
    g_autofree char *powers = column_of("s.csv", "power");
    ck_assert_str_eq(powers, "18|0|");
    succeed("compare r.exr x.exr r.exr --spectrum '|s.svg'");
    g_autofree char *plot = read_text("|s.svg");
    ASSERT_CONTAINS(plot, "cycles per pixel");
    ck_assert(!g_file_test("|s.png", G_FILE_TEST_EXISTS));
    g_auto(output) result = ltlab(2, "compare r.exr x.exr --spectrum s.jpg");
    ASSERT_CONTAINS(result.err, ".svg");
}
END_TEST

void add_metric_option(TCase *tests)
{
    tcase_add_test(tests, an_experiment_keeps_the_variant_and_agrees_with_compare);
    tcase_add_test(tests, a_score_has_an_interval_but_no_slope_or_split);
    tcase_add_test(tests, an_undefined_metric_is_refused_or_left_empty);
    tcase_add_test(tests, compare_takes_clipped_files_as_ldr_unless_told);
    tcase_add_test(tests, compare_writes_the_spectrum_and_nothing_else);
}
