/* The Fourier transform, and the power spectrum of an error. */
#include "support/support.h"

#include "measure/fourier.h"
#include "measure/spectrum.h"

static ltl_spectrum spectrum_of(const char *name, const ltl_image *image, float level)
{
    g_autoptr(ltl_image) reference = ltl_image_copy(image, NULL);
    for (size_t i = 0; i < ltl_image_length(image); i++)
        reference->values[i] = level;
    const ltl_module *metric = ltl_registry_find(&ltl_builtin, LTL_METRIC, name, NULL);
    ltl_spectrum spectrum;
    MUST(ltl_error_spectrum((const ltl_metric *)metric, image, reference, &spectrum, &error));
    return spectrum;
}

/* The last two lengths have a large prime factor, and go Bluestein's way. */
START_TEST(the_transform_follows_its_definition)
{
    const size_t length = (size_t[]){1, 2, 60, 31, 37, 134}[_i];
    double complex before[134], after[134];
    for (size_t j = 0; j < length; j++) {
        ltl_vec4 u = random_numbers((int)j, 0);
        before[j] = after[j] = (double)u.x + (double)u.y * (double complex)I;
    }
    MUST(ltl_fourier_transform(after, length, 1, 1, length, &error));
    for (size_t k = 0; k < length; k++) {
        double complex sum = 0;
        for (size_t j = 0; j < length; j++)
            sum +=
                before[j] * cexp(-2 * G_PI * (double)(j * k) / (double)length * (double complex)I);
        ck_assert_double_lt(cabs(after[k] - sum), 1e-10);
    }
}
END_TEST

static const int sizes[][2] = {{64, 64}, {149, 40}, {1, 997}};

/* Each ring's power is nearly a chi-square, with a degree of freedom for each member and channel.
 */
static bool is_flat(const ltl_spectrum *spectrum, double height)
{
    bool flat = true;
    for (const ltl_ring *ring = spectrum->rings; ring < spectrum->rings + spectrum->count; ring++) {
        double freedom = 3.0 * ring->members, variance = 2 / (9 * freedom);
        flat &= fabs(cbrt(ring->power / height) - (1 - variance)) < SIGMAS * sqrt(variance);
    }
    return flat;
}

START_TEST(white_noise_is_flat_at_its_mean_square)
{
    g_autoptr(ltl_image) image = ltl_image_new(sizes[_i][0], sizes[_i][1], NULL);
    int length = (int)ltl_image_length(image), members = 0;
    double squares = 0, total = 0;
    for (int i = 0; i < length; i++) {
        image->values[i] = 1.5f + random_numbers(i, 0).x;
        squares += pow((double)image->values[i] - 2, 2);
    }
    ltl_spectrum plain = spectrum_of("mse", image, 2), relative = spectrum_of("relmse", image, 2);
    ck_assert(is_flat(&plain, 1.0 / 12) && is_flat(&relative, 1.0 / 12 / 4.01));
    for (int i = 0; i < plain.count; i++) {
        total += plain.rings[i].power * plain.rings[i].members;
        members += plain.rings[i].members;
    }
    ck_assert_int_eq(members, length / 3);
    ck_assert_double_eq_tol(total / members, squares / length, 1e-12); /* Parseval */

    /* The mean of two neighbours has half the mean square, but is not white. */
    for (int i = 0; i + 3 < length; i++)
        image->values[i] = (image->values[i] + image->values[i + 3]) / 2;
    ltl_spectrum blurred = spectrum_of("mse", image, 2);
    ck_assert(!is_flat(&blurred, 1.0 / 24));
}
END_TEST

/* 1 + 2 cos has a mean square of 1 at frequency 0, and of 2 at the wave's. */
START_TEST(a_sinusoid_lies_in_one_ring)
{
    int width = sizes[_i][0], height = sizes[_i][1];
    double across = (width > 1 ? 15.0 : 0) / width, down = 8.0 / height;
    g_autoptr(ltl_image) image = ltl_image_new(width, height, NULL);
    for (int i = 0; i < 3 * width * height; i++) {
        int x = i / 3 % width, y = i / 3 / width;
        image->values[i] = (float)(1 + 2 * cos(2 * G_PI * (across * x + down * y) + i % 3));
    }
    ltl_spectrum spectrum = spectrum_of("mse", image, 0);
    int peaks = 0;
    for (int i = 0; i < spectrum.count; i++) {
        ltl_ring ring = spectrum.rings[i];
        double square = ring.power * ring.members / (width * height);
        bool is_peak = i > 0 && square > 1;
        ck_assert_double_eq_tol(square, i == 0 ? 1 : is_peak ? 2 : 0, 1e-6);
        if (is_peak)
            ck_assert_double_eq_tol(ring.frequency, hypot(across, down), 1.0 / 128);
        peaks += is_peak;
    }
    ck_assert_int_eq(peaks, 1);
}
END_TEST

void add_spectra(TCase *tests)
{
    tcase_add_loop_test(tests, the_transform_follows_its_definition, 0, 6);
    tcase_add_loop_test(tests, white_noise_is_flat_at_its_mean_square, 0, COUNT(sizes));
    tcase_add_loop_test(tests, a_sinusoid_lies_in_one_ring, 0, COUNT(sizes));
}
