/* Turns an allocator's weights into whole samples.
 *
 * The n passes from n to 2n are allotted at once: n samples for each pixel, on average. These are
 * numbered pixel by pixel, and pass n + k takes those whose number is k modulo n. So every pass has
 * the same total, and a pixel's count depends only on how many passes have run.
 */
#include "render/allocator.h"

#include "render/frame_parts.h"

enum { FIRST_ADAPTIVE_PASS = 2 };

bool ltl_allocation_prepare(ltl_frame *frame, GError **error)
{
    ltl_frame_parts *parts = frame->parts;
    ltl_film *film = &frame->film;
    size_t pixels = ltl_film_pixels(film);
    if (!parts->allocator)
        return true;
    if (!ltl_frame_has_separate_samples(frame))
        return ltl_fail(error,
                        "adaptive=%s needs samples that can be taken one by one on the CPU, and "
                        "those of %s cannot",
                        parts->allocator->module->name, ltl_integrator_of(frame)->module.name);
    if (ltl_method_needs_whole_set(&frame->job.integrator))
        return ltl_fail(error,
                        "adaptive=%s needs a sampler that can stop at any count, and %s cannot",
                        parts->allocator->module->name, frame->job.sampler.module->name);

    /* The number of each pixel's first sample, and then the total. */
    ltl_film_channel allotment = {"allotment", LTL_UNIFORM, .size = sizeof(uint64_t), pixels + 1};
    return (parts->allotment = ltl_film_add(film, allotment, error)) &&
           (film->counts = ltl_film_add(
                film, (ltl_film_channel){"counts", LTL_UNIFORM, .size = sizeof(int)}, error)) &&
           (parts->weights = ltl_allocate(pixels, sizeof(float), error)) &&
           (parts->due = ltl_allocate(pixels, sizeof(int), error));
}

/* After a bad sample, which is reported itself, weights mean nothing, and all become 0. */
static bool find_weights(ltl_frame *frame, double *total, GError **error)
{
    const ltl_instance *allocator = frame->parts->allocator;
    const ltl_aovs *picture =
        ltl_aovs_resolve(frame, 1u << LTL_AOV_VARIANCE | 1u << LTL_AOV_SAMPLES);
    float *weights = frame->parts->weights;
    LTL_MODULE_OF(ltl_allocator, *allocator)->weigh(allocator->self, picture, weights);
    *total = 0;
    for (size_t i = 0; i < ltl_film_pixels(&frame->film); i++) {
        if (weights[i] >= 0 && isfinite(weights[i])) {
            *total += (double)weights[i];
            continue;
        }
        *total = 0;
        return !ltl_image_check_finite(picture->colour, NULL) ||
               !ltl_image_check_finite(picture->images[LTL_AOV_VARIANCE], NULL) ||
               ltl_fail(error, "adaptive=%s gave a pixel the weight %g", allocator->module->name,
                        (double)weights[i]);
    }
    return true;
}

static double shortfall(const ltl_frame *frame, double total_weight, size_t pixel)
{
    double pixels = (double)ltl_film_pixels(&frame->film);
    double share =
        total_weight > 0 ? (double)frame->parts->weights[pixel] / total_weight : 1 / pixels;
    return fmax(share * 2 * frame->passes * pixels - frame->film.counts[pixel], 0);
}

static bool allot(ltl_frame *frame, GError **error)
{
    double total_weight = 0, total = 0, so_far = 0;
    if (!find_weights(frame, &total_weight, error))
        return false;
    size_t pixels = ltl_film_pixels(&frame->film);
    for (size_t i = 0; i < pixels; i++)
        total += shortfall(frame, total_weight, i);
    uint64_t *first = frame->parts->allotment, samples = (uint64_t)frame->passes * pixels;
    for (size_t i = 0; i < pixels; i++) {
        so_far += shortfall(frame, total_weight, i);
        first[i + 1] = (uint64_t)llround(so_far / total * (double)samples);
        if (first[i + 1] - first[i] > (uint64_t)(INT_MAX - frame->film.counts[i]))
            return ltl_fail(error, "adaptive sampling would give one pixel over %d samples",
                            INT_MAX);
    }
    return true;
}

/* How many of the numbers below `end` the first `passes` of n take. */
static uint64_t taken_below(uint64_t end, uint64_t n, uint64_t passes)
{
    return end / n * passes + MIN(end % n, passes);
}

bool ltl_allocation_begin(ltl_frame *frame, int count, GError **error)
{
    ltl_frame_parts *parts = frame->parts;
    if (!parts->allocator)
        return true;
    bool adapts = frame->passes >= FIRST_ADAPTIVE_PASS;
    uint64_t n = (uint64_t)1 << (g_bit_storage((gulong)frame->passes) - 1);
    uint64_t from = (uint64_t)frame->passes - n, to = from + (uint64_t)count;
    if (adapts && from == 0 && !allot(frame, error))
        return false;
    for (size_t i = 0; i < ltl_film_pixels(&frame->film); i++) {
        uint64_t first = parts->allotment[i], end = parts->allotment[i + 1];
        uint64_t before = taken_below(end, n, from) - taken_below(first, n, from);
        uint64_t after = taken_below(end, n, to) - taken_below(first, n, to);
        parts->due[i] = adapts ? (int)(after - before) : count;
    }
    return true;
}

void ltl_allocation_end(ltl_frame *frame)
{
    for (size_t i = 0; frame->film.counts && i < ltl_film_pixels(&frame->film); i++)
        frame->film.counts[i] += frame->parts->due[i];
}
