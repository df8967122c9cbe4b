/* Do 95% intervals hold the truth, without being needlessly wide?
 *
 * In the furnace, with uniform directions and one bounce, a sample is 1 + cos(theta): its mean is
 * 1.5 and its variance 1/12. A reference with one bounce agrees with that. One with two shows 1.75.
 */
#include "support/support.h"

#include <stdio.h>

#include "measure/split.h"
#include "render/sampler.h"

/* With 1000 repeats, a true coverage of 93% shows as under 90% once in ten thousand. */
enum { REPEATS = 1000, SIDE = 8, RUNS = 8, SPP = 8 };

/* Pixels share their random numbers in blocks, as they share the VPLs or photons of a run. */
LTL_INLINE ltl_vec4 draw(const uint32_t *block_bits, ltl_sample_id id)
{
    return ltl_unit_floats(ltl_random_bits(id.stream, id.pixel >> *block_bits, id.sample, id.draw));
}

LTL_VECTORISE_SAMPLER(draw);

static const struct {
    int reference_bounces, reference_length;
    uint32_t block_bits;
} cases[] = {{1, 16, 0}, {1, 4, 0}, {2, 16, 0}, {2, 4, 0}, {1, 16, 3},
             {1, 4, 3},  {2, 4, 3}, {1, 16, 6}, {1, 4, 6}, {2, 4, 6}};

typedef struct {
    ltl_job job;
    ltl_instance method;
} source;

static bool fetch(const void *from, int run, float *values, GError **error)
{
    const source *self = from;
    ltl_job job = self->job;
    job.stream.run = (uint32_t)run;
    g_autoptr(ltl_frame) frame = ltl_frame_new(&job, &self->method, error);
    if (!frame || !ltl_frame_run(frame, job.spp, error))
        return false;
    ltl_frame_resolve(frame, &(ltl_image){SIDE, SIDE, .values = values});
    return true;
}

static ltl_instance method_of(int bounces, uint32_t block_bits)
{
    static const ltl_sampler blocks = {.module = {.name = "blocks", .size = 4},
                                       LTL_SAMPLER_FUNCTIONS};
    g_autofree char *text =
        g_strdup_printf("path:nee=off,roulette=off,directions=uniform,bounces=%d", bounces);
    ltl_instance method = instance_of(LTL_INTEGRATOR, text);
    ltl_instance *sampler = ltl_instance_child(&method, LTL_SAMPLER);
    ltl_instance_clear(sampler);
    *sampler = (ltl_instance){&blocks.module, g_memdup2(&block_bits, sizeof block_bits), NULL};
    return method;
}

static ltl_split measure(const source *runs, const source *parts)
{
    g_auto(ltl_reference) reference = {.count = LTL_REFERENCE_PARTS};
    for (int i = 0; i < LTL_REFERENCE_PARTS; i++) {
        reference.parts[i] = ltl_image_new(SIDE, SIDE, NULL);
        fetch(parts, i, reference.parts[i]->values, NULL);
    }
    ltl_gauge gauge = {0};
    ltl_split split = {0};
    const ltl_module *mse = ltl_registry_find(&ltl_builtin, LTL_METRIC, "mse", NULL);
    MUST(ltl_reference_finish(&reference, &error) &&
         ltl_gauge_init(&gauge, &reference, (const ltl_metric *)mse, &error) &&
         ltl_split_measure(&split, &gauge, 1, RUNS, fetch, runs, &error));
    ltl_gauge_clear(&gauge);
    ltl_split_clear(&split);
    return split;
}

typedef struct {
    tally values, held, widths;
} record;

static void note(record *seen, ltl_interval interval, double truth)
{
    tally_add(&seen->values, interval.value);
    tally_add(&seen->held, interval.low <= truth && truth <= interval.high);
    tally_add(&seen->widths, interval.high - interval.low);
}

static void judge(record seen, double truth, const char *what)
{
    double needed = 2 * 1.96 * tally_error(seen.values) * sqrt(REPEATS);
    if (g_getenv("LTLAB_TEST_VERBOSE"))
        fprintf(stderr, "%s: holds %.3f, %.2f times as wide\n", what, tally_mean(seen.held),
                tally_mean(seen.widths) / needed);
    assert_agrees(seen.values, truth, what);
    ck_assert_msg(tally_mean(seen.held) >= 0.9, "%s: held %g", what, tally_mean(seen.held));
    ck_assert_msg(tally_mean(seen.widths) <= 2 * needed, "%s: %g times as wide as needed", what,
                  tally_mean(seen.widths) / needed);
}

START_TEST(intervals_hold_the_truth)
{
    g_autoptr(ltl_scene) scene = bundled_scene("furnace", SIDE);
    g_auto(ltl_instance) method = method_of(1, cases[_i].block_bits);
    g_auto(ltl_instance) longer = method_of(cases[_i].reference_bounces, cases[_i].block_bits);
    g_autoptr(ltl_stage) stage = ltl_stage_new(&(ltl_job){.scene = scene}, &method, NULL);
    source runs = {{scene, stage, .spp = SPP, .threads = 1}, method}, parts = {runs.job, longer};
    parts.job.spp = SPP * cases[_i].reference_length / LTL_REFERENCE_PARTS;
    parts.job.stream.purpose = LTL_FOR_REFERENCE;
    double bias2 = cases[_i].reference_bounces == 1 ? 0 : 0.0625, mse = bias2 + 1.0 / 12 / SPP;
    record of_mse = {0}, of_bias2 = {0};
    for (uint64_t seed = 0; seed < REPEATS; seed++) {
        runs.job.stream.seed = parts.job.stream.seed = seed;
        ltl_split split = measure(&runs, &parts);
        note(&of_mse, split.error, mse);
        note(&of_bias2, split.bias2, bias2);
    }
    judge(of_mse, mse, "mse");
    judge(of_bias2, bias2, "bias2");
}
END_TEST

void add_coverage(TCase *tests)
{
    tcase_add_loop_test(tests, intervals_hold_the_truth, 0, COUNT(cases));
}
