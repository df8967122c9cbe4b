/* The compare command. */
#include "cli/spawn.h"

static void write_even(const char *path, float value)
{
    float values[] = {value, value, value, value, value, value};
    MUST(ltl_image_write(&(ltl_image){2, 1, .values = values}, path, &error));
}

static double number_in(const json_t *object, const char *key)
{
    ck_assert_msg(json_is_number(json_object_get(object, key)), "%s", key);
    return json_number_value(json_object_get(object, key));
}

START_TEST(each_metric_follows_its_formula_even_on_black)
{
    static const char *const names[] = {"mse", "relmse", "mape", "smape", "psnr"};
    const double expected[2][5] = {{0.01, 0.5, 0.1 / 0.11, 0.1 / 0.31, 20},
                                   {0.04, 4, 20, 0.2 / 0.21, 10 * log10(25)}};
    write_even("r.exr", _i ? 0 : 0.1f);
    write_even("x.pfm", 0.2f);
    json_auto_t *rows = ltlab_json("compare r.exr x.pfm -o map.exr --json");
    for (int m = 0; m < COUNT(names); m++)
        ck_assert_double_eq_tol(number_in(json_array_get(rows, 0), names[m]) / expected[_i][m], 1,
                                1e-6);
    g_autoptr(ltl_image) map = ltl_image_read("map.exr", NULL);
    ck_assert_double_eq_tol(map->values[4], expected[_i][1], 1e-6);
}
END_TEST

/* Errors of 1, 2 and 3 have a mean square of 14/3 and a variance of 1. */
START_TEST(several_images_split_into_bias_and_variance)
{
    static const char *const names[] = {"r.pfm", "a.pfm", "b.hdr", "c.exr"};
    for (int i = 0; i < COUNT(names); i++)
        write_even(names[i], (float)i + 1);
    json_auto_t *rows = ltlab_json("compare r.pfm a.pfm b.hdr c.exr --json");
    const json_t *split = json_object_get(json_object_get(json_array_get(rows, 2), "split"), "mse");
    ck_assert_double_eq_tol(number_in(split, "variance"), 1, 1e-9);
    ck_assert_double_eq_tol(number_in(split, "bias2"), 11.0 / 3, 1e-9);
}
END_TEST

START_TEST(unfit_images_are_refused_by_name)
{
    static const char *const mistakes[][2] = {
        {"compare r.pfm nan.pfm", "nan.pfm: pixel 0,0 is NaN"},
        {"compare r.pfm small.pfm", "small.pfm is 1x1"},
        {"compare r.pfm r.pfm -o ./r.pfm", "one of the images"}};
    write_even("r.pfm", 1);
    write_even("nan.pfm", NAN);
    MUST(ltl_image_write(&(ltl_image){1, 1, .values = (float[3]){0}}, "small.pfm", &error));
    for (int i = 0; i < COUNT(mistakes); i++) {
        g_auto(output) result = ltlab(2, mistakes[i][0]);
        ASSERT_CONTAINS(result.err, mistakes[i][1]);
    }
}
END_TEST

START_TEST(a_crop_knows_where_it_lies)
{
    succeed("render cornell --size 16x16 --spp 1 -o whole.exr");
    succeed("render cornell --size 16x16 --spp 1 --region 0,0,4,4 -o a.exr");
    succeed("render cornell --size 16x16 --spp 1 --region 8,4,4,4 -o b.exr");
    succeed("render cornell --size 16x16 --spp 1 --region 8,4,4,4 -o b.pfm");
    static const char *const mistakes[][2] = {
        {"compare a.exr b.exr", "8,4,4,4 of a 16x16 picture, not the window 0,0,4,4"},
        {"compare b.pfm b.exr a.exr", "a.exr does not lie where b.exr does"},
        {"compare whole.exr b.exr", "use --region 8,4,4,4"},
        {"converge cornell path" SMALL "--region 0,0,4,4 --reference b.exr -o out", "8,4,4,4"}};
    for (int i = 0; i < COUNT(mistakes); i++) {
        g_auto(output) result = ltlab(2, mistakes[i][0]);
        ASSERT_CONTAINS(result.err, mistakes[i][1]);
    }
    succeed("converge cornell path" SMALL "--region 0,0,4,4 -o crops");
    g_auto(output) moved = ltlab(2, "compare crops/images/1-cornell.reference.exr b.exr");
    ASSERT_CONTAINS(moved.err, "does not lie where");
    g_auto(output) unplaced = ltlab(0, "compare b.pfm b.exr");
    ASSERT_CONTAINS(unplaced.err, "b.pfm does not say that it is a crop");
    json_auto_t *rows = ltlab_json("compare whole.exr b.exr --region 8,4,4,4 --json");
    ck_assert_double_eq(number_in(json_array_get(rows, 0), "mse"), 0);
}
END_TEST

void add_comparing(TCase *tests)
{
    tcase_add_test(tests, a_crop_knows_where_it_lies);
    tcase_add_loop_test(tests, each_metric_follows_its_formula_even_on_black, 0, 2);
    tcase_add_test(tests, several_images_split_into_bias_and_variance);
    tcase_add_test(tests, unfit_images_are_refused_by_name);
}
