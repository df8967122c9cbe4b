/* GSL's mixed-radix transform takes time n p for a prime factor p, so n^2 for a prime length. Such
 * lengths go Bluestein's way: since 2 j k = j^2 + k^2 - (k - j)^2, the transform is a convolution
 * with the chirp exp(i pi j^2 / n), and that can be done at any length of at least 2 n - 1.
 */
#include "measure/fourier.h"

#include <gsl/gsl_fft_complex.h>
#include <math.h>

enum { LARGEST_DIRECT_FACTOR = 31 };

typedef struct {
    size_t length, padded; /* equal, unless there is a chirp */
    gsl_fft_complex_wavetable *table;
    gsl_fft_complex_workspace *space;
    double complex *line, *chirp, *chirp_transform;
} transformer;

static void transformer_clear(transformer *self)
{
    g_clear_pointer(&self->table, gsl_fft_complex_wavetable_free);
    g_clear_pointer(&self->space, gsl_fft_complex_workspace_free);
    g_free(self->line);
    g_free(self->chirp);
    g_free(self->chirp_transform);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(transformer, transformer_clear)

static size_t padded_length(size_t length)
{
    size_t rest = length, padded = 1;
    for (size_t factor = 2; factor <= LARGEST_DIRECT_FACTOR; factor++)
        while (rest % factor == 0)
            rest /= factor;
    while (padded < 2 * length - 1)
        padded *= 2;
    return rest == 1 ? length : padded;
}

/* GSL fails only on a length that is 0, or not the table's. */
static void forward(const transformer *self, double complex *line)
{
    gsl_fft_complex_forward((double *)line, 1, self->padded, self->table, self->space);
}

static void make_chirp(transformer *self)
{
    self->chirp = g_new(double complex, self->length);
    self->chirp_transform = g_new0(double complex, self->padded);
    for (size_t j = 0; j < self->length; j++) {
        double angle = G_PI * (double)(j * j % (2 * self->length)) / (double)self->length;
        self->chirp[j] = cexp(angle * (double complex)I);
        self->chirp_transform[j] = self->chirp[j];
        self->chirp_transform[(self->padded - j) % self->padded] = self->chirp[j];
    }
    forward(self, self->chirp_transform);
}

static void convolve_with_chirp(const transformer *self)
{
    double complex *line = self->line;
    for (size_t j = 0; j < self->padded; j++)
        line[j] = j < self->length ? line[j] * conj(self->chirp[j]) : 0;
    forward(self, line);
    for (size_t k = 0; k < self->padded; k++)
        line[k] *= self->chirp_transform[k];
    gsl_fft_complex_inverse((double *)line, 1, self->padded, self->table, self->space);
    for (size_t k = 0; k < self->length; k++)
        line[k] *= conj(self->chirp[k]);
}

bool ltl_fourier_transform(double complex *values, size_t length, size_t stride, size_t count,
                           size_t spacing, GError **error)
{
    size_t padded = padded_length(length);
    g_auto(transformer) self = {length, padded, gsl_fft_complex_wavetable_alloc(padded),
                                gsl_fft_complex_workspace_alloc(padded),
                                .line = g_new0(double complex, padded)};
    if (!self.table || !self.space)
        return ltl_fail(error, "there is no memory for a Fourier transform of length %zu", length);
    if (padded != length)
        make_chirp(&self);
    for (size_t n = 0; n < count; n++) {
        double complex *sequence = values + n * spacing;
        for (size_t j = 0; j < length; j++)
            self.line[j] = sequence[j * stride];
        if (self.chirp)
            convolve_with_chirp(&self);
        else
            forward(&self, self.line);
        for (size_t k = 0; k < length; k++)
            sequence[k * stride] = self.line[k];
    }
    return true;
}
