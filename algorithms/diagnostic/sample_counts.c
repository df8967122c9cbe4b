/* Where adaptive sampling put its samples. */
#include "diagnostic/diagnostics.h"

#include "render/allocator.h"

#define OCTAVES 3.f /* from the mean to either end of the map's colours */

static ltl_relevance relevance(const ltl_instance *method, const ltl_scene *scene)
{
    const ltl_instance *allocator = ltl_instance_child(method, LTL_ALLOCATOR);
    return allocator && LTL_MODULE_OF(ltl_allocator, *allocator)->weigh ? LTL_WANTED
                                                                        : LTL_NOT_APPLICABLE;
}

/* The map holds each pixel's count over the mean. */
static bool of_run(ltl_frame *frame, bool is_first, ltl_diagnosis *found, GError **error)
{
    size_t pixels = ltl_film_pixels(&frame->film);
    g_autofree float *map = g_new(float, pixels);
    int fewest = INT_MAX, most = 0;
    for (size_t i = 0; i < pixels; i++) {
        int count = frame->film.counts[i];
        fewest = MIN(fewest, count);
        most = MAX(most, count);
        map[i] = (float)count / (float)frame->passes;
    }
    found->values = json_pack("{s:i, s:i, s:i}", "passes", frame->passes, "fewest_samples", fewest,
                              "most_samples", most);
    if (is_first)
        found->map = g_bytes_new_take(g_steal_pointer(&map), pixels * sizeof(float));
    return true;
}

static double cost(double passes)
{
    return 0;
}

static json_t *describe(const ltl_instance *method)
{
    return json_pack("{s:s}", "adaptive", ltl_instance_child(method, LTL_ALLOCATOR)->module->name);
}

/* Grey at the mean, orange above it and blue below. */
static ltl_rgb colour(float share, ltl_rgb pixel)
{
    const ltl_rgb more = {1, 0.35f, 0}, fewer = {0.02f, 0.35f, 1}, grey = ltl_splat(0.12f);
    return ltl_along(grey, ltl_sub(share > 1 ? more : fewer, grey),
                     ltl_min(fabsf(log2f(share)) / OCTAVES, 1));
}

static const ltl_diagnostic_column columns[] = {
    {"spp", "passes", LTL_PEAK_VALUE, "mean", 1},
    {"fewest_samples", "fewest_samples", LTL_MEAN_VALUE, "fewest", 1},
    {"most_samples", "most_samples", LTL_MEAN_VALUE, "most", 1},
    {"adaptive", "adaptive", LTL_TEXT_VALUE, NULL, 1},
    {0},
};

const ltl_diagnostic ltl_diagnostic_samples = {
    .name = "samples",
    .relevance = relevance,
    .of_run = of_run,
    .cost = cost,
    .title = "samples in a pixel, under adaptive sampling",
    .columns = columns,
    .describe = describe,
    .colour = colour,
};
