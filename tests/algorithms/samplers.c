#include "support/support.h"

#include "render/sampler.h"

static ltl_instance prepared(const char *name, int spp)
{
    ltl_instance sampler = instance_of(LTL_SAMPLER, name);
    MUST(ltl_instance_prepare(&sampler, &(ltl_job){.spp = spp}, &error));
    return sampler;
}

static float number(ltl_instance sampler, int run, int pixel, int sample, int dimension)
{
    ltl_sample_id id = {
        {.run = (uint32_t)run}, (uint32_t)pixel, (uint32_t)sample, (uint32_t)dimension / 4};
    ltl_vec4 u = LTL_MODULE_OF(ltl_sampler, sampler)->draw(sampler.self, id);
    return (float[]){u.x, u.y, u.z, u.w}[dimension % 4];
}

/* `check` allows users' samplers to be correlated here, as blue noise is. */
START_TEST(neighbouring_pixels_are_independent)
{
    enum { SIDE = 12 };
    g_autoptr(GPtrArray) names = names_of(LTL_SAMPLER);
    for (guint n = 0; n < names->len; n++) {
        if (strcmp(names->pdata[n], "zsobol") == 0) /* see its spectrum's test */
            continue;
        g_auto(ltl_instance) sampler = prepared(names->pdata[n], 13);
        double observed[SIDE * SIDE] = {0}, expected[SIDE * SIDE];
        for (int pixel = 0; pixel < 80 * SIDE * SIDE; pixel += 2)
            observed[(int)(number(sampler, 0, pixel, 7, 1) * SIDE) * SIDE +
                     (int)(number(sampler, 0, pixel + 1, 7, 1) * SIDE)]++;
        for (int i = 0; i < SIDE * SIDE; i++)
            expected[i] = 40;
        ck_assert_double_gt(ltl_chi_square_test(observed, expected, NULL, SIDE * SIDE),
                            LEAST_P_VALUE);
    }
}
END_TEST

/* Each set of `spp` samples has one point in each cell of the grid. */
static const struct {
    const char *name;
    int spp, dimension, columns, rows;
} grids[] = {{"stratified", 64, 0, 8, 8}, {"stratified", 12, 6, 3, 4}, {"stratified", 7, 2, 1, 7},
             {"sobol", 64, 0, 8, 8},      {"sobol", 64, 6, 64, 1},     {"sobol", 256, 10, 2, 128},
             {"halton", 72, 0, 8, 9},     {"halton", 175, 2, 25, 7},   {"halton", 143, 4, 11, 13}};

START_TEST(every_stratum_gets_one_point)
{
    g_auto(ltl_instance) sampler = prepared(grids[_i].name, grids[_i].spp);
    for (int pixel = 0; pixel < 20; pixel++) {
        int counts[256] = {0}, doubled = 0;
        for (int s = 0; s < grids[_i].spp; s++) {
            int x = (int)((double)number(sampler, 0, pixel, s, grids[_i].dimension) *
                          grids[_i].columns);
            int y = (int)((double)number(sampler, 0, pixel, s, grids[_i].dimension + 1) *
                          grids[_i].rows);
            doubled += counts[y * grids[_i].columns + x]++;
        }
        ck_assert_int_eq(doubled, 0);
    }
}
END_TEST

/* The squared errors of integrating x y, or the area of a quarter disc. */
static tally squared_errors(const char *name, int spp, bool has_edge)
{
    g_auto(ltl_instance) sampler = prepared(name, spp);
    tally errors = {0};
    for (int pixel = 0; pixel < 1000; pixel++) {
        double sum = 0;
        for (int s = 0; s < spp; s++) {
            double x = number(sampler, 0, pixel, s, 0), y = number(sampler, 0, pixel, s, 1);
            sum += has_edge ? x * x + y * y < 1 : x * y;
        }
        tally_add(&errors, pow(sum / spp - (has_edge ? G_PI / 4 : 0.25), 2));
    }
    return errors;
}

/* Scrambled Sobol has variance log(N) / N^3 on a smooth function. */
static const struct {
    const char *name;
    bool has_edge;
    double slope;
} rates[] = {{"independent", false, -1},
             {"stratified", false, -2},
             {"stratified", true, -1.5},
             {"sobol", false, -3 + 0.737 / 4},
             {"sobol", true, -1.5}};

START_TEST(variance_falls_at_the_known_rate)
{
    tally few = squared_errors(rates[_i].name, 64, rates[_i].has_edge);
    tally many = squared_errors(rates[_i].name, 1024, rates[_i].has_edge);
    double slope = log(tally_mean(many) / tally_mean(few)) / log(16);
    double error =
        hypot(tally_error(few) / tally_mean(few), tally_error(many) / tally_mean(many)) / log(16);
    ck_assert_double_eq_tol(slope, rates[_i].slope, SIGMAS * error);
}
END_TEST

void add_samplers(TCase *tests)
{
    tcase_add_test(tests, neighbouring_pixels_are_independent);
    tcase_add_loop_test(tests, every_stratum_gets_one_point, 0, COUNT(grids));
    tcase_add_loop_test(tests, variance_falls_at_the_known_rate, 0, COUNT(rates));
}
