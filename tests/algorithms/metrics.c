/* The metrics, against other programs and against theory. */
#include "support/support.h"

#include "core/instance.h"
#include "measure/metric.h"

enum { WIDTH = 40, HEIGHT = 28 };
typedef enum { WAVES, NOISY, RECOLOURED } picture;

/* Coloured waves with a lamp in them. */
static double waves(int x, int y, int channel)
{
    bool is_lamp = x >= 24 && x < 32 && y >= 8 && y < 14;
    return pow(0.55 + 0.45 * sin(0.3 * x + 0.2 * y * (channel + 1)), 3) * (is_lamp ? 30 : 1);
}

static double value_in(picture kind, int x, int y, int channel)
{
    double noise = (7 * x * x + 13 * y * y + 5 * x * y + 29 * channel) % 17 / 8.0 - 1;
    if (kind == RECOLOURED)
        return x < 20 ? waves(x, y, 2 - channel) : 0.7 * waves(x, y, channel) + 0.05;
    return waves(x, y, channel) * (kind == NOISY ? 1 + 0.5 * noise : 1);
}

static ltl_image *image_of(picture kind)
{
    ltl_image *image = ltl_image_new(WIDTH, HEIGHT, NULL);
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++)
        image->values[i] = (float)value_in(kind, i / 3 % WIDTH, i / 3 / WIDTH, i % 3);
    return image;
}

static ltl_image *even_image(int width, int height, float value)
{
    ltl_image *image = ltl_image_new(width, height, NULL);
    for (size_t i = 0; i < ltl_image_length(image); i++)
        image->values[i] = value;
    return image;
}

static double measured(const char *text, const ltl_image *image, const ltl_image *reference,
                       float *map)
{
    g_auto(ltl_instance) metric = instance_of(LTL_METRIC, text);
    double value = 0;
    MUST(ltl_metric_measure(&metric, image, reference, map, &value, &error));
    return value;
}

static void assert_undefined(const char *text, const ltl_image *image, const ltl_image *reference,
                             const char *reason)
{
    g_auto(ltl_instance) metric = instance_of(LTL_METRIC, text);
    g_autoptr(GError) error = NULL;
    double value = 0;
    ck_assert(!ltl_metric_measure(&metric, image, reference, NULL, &value, &error) && isnan(value));
    ASSERT_CONTAINS(error->message, reason);
}

/* SSIM is scikit-image 0.19.3's structural_similarity of the clipped and encoded images, with
 * channel_axis=2 and data_range=1; for the Gaussian window also gaussian_weights=True, sigma=1.5
 * and use_sample_covariance=False. FLIP is the mean of the map from FLIP::evaluate, of NVIDIA's
 * FLIP 1.6 for C++. The trimmed means are from a sort in NumPy. */
static const struct {
    const char *metric;
    double noisy, recoloured;
} published[] = {
    {"ssim", 0.9375534, 0.5841661},
    {"ssim:window=box", 0.9571579, 0.5833806},
    {"ssim:encoding=linear", 0.8998480, 0.6156568},
    {"flip", 0.1685605, 0.5842626},
    {"flip:ppd=20", 0.3795021, 0.6954829},
    {"flip:range=ldr", 0.2005290, 0.4939440},
    {"flip:range=ldr,ppd=150", 0.1530112, 0.3189071},
    {"trimmed-relmse", 0.0534670, 3.6756564},
    {"trimmed-relmse:share=0.1", 0.0480093, 1.2852895},
};

START_TEST(other_programs_give_the_same_numbers)
{
    g_autoptr(ltl_image) reference = image_of(WAVES), noisy = image_of(NOISY),
                         recoloured = image_of(RECOLOURED);
    const char *metric = published[_i].metric;
    ck_assert_double_eq_tol(measured(metric, noisy, reference, NULL), published[_i].noisy, 1e-5);
    ck_assert_double_eq_tol(measured(metric, recoloured, reference, NULL), published[_i].recoloured,
                            1e-5);
}
END_TEST

START_TEST(every_metric_prefers_the_reference_itself)
{
    g_autoptr(ltl_image) reference = image_of(WAVES), noisy = image_of(NOISY);
    g_autoptr(GPtrArray) names = names_of(LTL_METRIC);
    for (guint n = 0; n < names->len; n++) {
        g_auto(ltl_instance) instance = instance_of(LTL_METRIC, names->pdata[n]);
        const ltl_metric *metric = (const ltl_metric *)instance.module;
        float map[WIDTH * HEIGHT];
        double worse = measured(names->pdata[n], noisy, reference, map);
        ck_assert(worse == measured(names->pdata[n], noisy, reference, NULL));
        double best = measured(names->pdata[n], reference, reference, map);
        ck_assert(metric->higher_is_better ? best > worse : best < worse);
        ck_assert(best == metric->ceiling || (metric->higher_is_better && isinf(best)));
        for (int i = 0; i < COUNT(map); i++)
            ck_assert(map[i] == 0);
    }
}
END_TEST

/* Without variance, only the factor of the means is left. */
START_TEST(ssim_of_even_images_and_of_small_ones)
{
    g_autoptr(ltl_image) dark = even_image(11, 11, 0.25f), light = even_image(11, 11, 0.5f);
    ck_assert_double_eq_tol(measured("ssim:encoding=linear", dark, light, NULL),
                            (0.25 + 1e-4) / (0.3125 + 1e-4), 1e-4);
    g_autoptr(ltl_image) narrow = even_image(10, 11, 1);
    assert_undefined("ssim", narrow, narrow, "11x11");
    assert_undefined("mse", narrow, dark, "10x11");
    ck_assert(measured("ssim:window=box", narrow, narrow, NULL) == 1);
}
END_TEST

/* Green against blue is the largest difference, by definition. Black against white differs by 100
 * in lightness alone, and NVIDIA's FLIP has 41.276 for the largest distance^0.7. */
START_TEST(flip_of_single_pixels)
{
    ltl_image green = {1, 1, .values = (float[]){0, 1, 0}},
              blue = {1, 1, .values = (float[]){0, 0, 1}};
    ltl_image black = {1, 1, .values = (float[]){0, 0, 0}},
              white = {1, 1, .values = (float[]){1, 1, 1}};
    ck_assert_double_eq_tol(measured("flip:range=ldr,ppd=500", &green, &blue, NULL), 1, 1e-4);
    ck_assert_double_eq_tol(measured("flip:range=ldr,ppd=5", &white, &black, NULL),
                            0.95 + 0.05 * (pow(100, 0.7) / 41.276 - 0.4) / 0.6, 1e-4);
    assert_undefined("flip", &white, &black, "black");
}
END_TEST

/* Exposures follow the reference, so scaling both images changes nothing. */
START_TEST(hdr_flip_copes_with_a_reference_that_is_mostly_black)
{
    g_autoptr(ltl_image) reference = image_of(WAVES), noisy = image_of(NOISY);
    size_t length = ltl_image_length(reference);
    for (size_t i = length / 3; i < length; i++)
        reference->values[i] = noisy->values[i] = 0;
    double before = measured("flip", noisy, reference, NULL);
    ck_assert(before > 0.01 && before < 1);
    for (size_t i = 0; i < length; i++) {
        reference->values[i] *= 0x1p-70f;
        noisy->values[i] *= 0x1p-70f;
    }
    ck_assert_double_eq_tol(measured("flip", noisy, reference, NULL), before, 1e-6);
}
END_TEST

/* On black, relmse is 100 x^2. */
START_TEST(trimming_drops_whole_pixels_but_never_a_faulty_one)
{
    g_autoptr(ltl_image) black = even_image(10, 10, 0), image = even_image(10, 10, 0.5f);
    ltl_image_set(image, 3, 4, (ltl_rgb){2, 2, 2});
    ck_assert_double_eq_tol(measured("trimmed-relmse:share=0.009", image, black, NULL),
                            (99 * 25 + 400) / 100.0, 1e-9);
    ck_assert_double_eq_tol(measured("trimmed-relmse:share=0.01", image, black, NULL), 25, 1e-9);
    ck_assert_double_eq_tol(measured("trimmed-relmse:share=0.5", image, black, NULL), 25, 1e-9);
    ltl_image_set(image, 3, 4, (ltl_rgb){INFINITY, 2, 2});
    assert_undefined("trimmed-relmse:share=0.01", image, black, "pixel 3,4");
}
END_TEST

void add_metrics(TCase *tests)
{
    tcase_add_loop_test(tests, other_programs_give_the_same_numbers, 0, COUNT(published));
    tcase_add_test(tests, every_metric_prefers_the_reference_itself);
    tcase_add_test(tests, ssim_of_even_images_and_of_small_ones);
    tcase_add_test(tests, flip_of_single_pixels);
    tcase_add_test(tests, hdr_flip_copes_with_a_reference_that_is_mostly_black);
    tcase_add_test(tests, trimming_drops_whole_pixels_but_never_a_faulty_one);
}
