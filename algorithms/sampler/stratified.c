/* Jittered sampling: N samples, one at random in each cell of a grid over each pair of numbers.
 *
 * Variance falls as N^-2 on a smooth function of one pair, and N^-1.5 across an edge. Each pair
 * visits its cells in its own random order, or the pairs would be correlated. The grid is the
 * squarest with exactly N cells, so a prime N stratifies one axis only.
 */
#include "render/sampler.h"

struct stratified {
    int columns, rows;
};

static bool prepare(void *self, const ltl_job *job, GError **error)
{
    struct stratified *grid = self;
    grid->columns = (int)sqrt(job->spp);
    while (job->spp % grid->columns != 0)
        grid->columns--;
    grid->rows = job->spp / grid->columns;
    return true;
}

/* (value + a random amount) modulo count. */
LTL_INLINE int shift(int value, int count, uint32_t bits)
{
    int sum = value + (int)((double)ltl_unit_float(ltl_hash(bits)) * count);
    return sum < count ? sum : sum - count;
}

LTL_INLINE ltl_vec2 jittered(struct stratified grid, int sample, uint32_t key, ltl_vec2 jitter)
{
    int row = (int)((double)sample / grid.columns), column = sample - row * grid.columns;

    /* Shifting each row by its own amount, then each column, permutes the cells. */
    LTL_UNROLL
    for (uint32_t round = 0; round < 3; round++) {
        column = shift(column, grid.columns, ltl_hash(key + 2 * round) + (uint32_t)row);
        row = shift(row, grid.rows, ltl_hash(key + 2 * round + 1) + (uint32_t)column);
    }
    return (ltl_vec2){ltl_min(((float)column + jitter.x) / (float)grid.columns, LTL_ALMOST_ONE),
                      ltl_min(((float)row + jitter.y) / (float)grid.rows, LTL_ALMOST_ONE)};
}

LTL_INLINE ltl_vec4 draw(const struct stratified *grid, ltl_sample_id id)
{
    ltl_bits4 keys = ltl_random_bits(id.stream, id.pixel, UINT32_MAX, id.draw);
    ltl_vec4 u = ltl_unit_floats(ltl_random_bits(id.stream, id.pixel, id.sample, id.draw));
    ltl_vec2 first = jittered(*grid, (int)id.sample, keys.x, (ltl_vec2){u.x, u.y});
    ltl_vec2 second = jittered(*grid, (int)id.sample, keys.y, (ltl_vec2){u.z, u.w});
    return (ltl_vec4){first.x, first.y, second.x, second.y};
}

LTL_VECTORISE_SAMPLER(draw);

const ltl_sampler ltl_sampler_stratified = {
    .module = {.name = "stratified",
               .summary = "One sample in each cell of a grid; needs the sample count in advance",
               .formula = "u = (cell + jitter) / cells, on each pair of numbers",
               .citation = "Mitchell 1996, Consequences of stratified sampling in graphics",
               .bias = LTL_UNBIASED,
               .size = sizeof(struct stratified),
               .prepare = prepare},
    .needs_whole_set = true,
    LTL_SAMPLER_FUNCTIONS,
};
