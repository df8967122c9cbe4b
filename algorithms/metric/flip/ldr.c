/* LDR-FLIP, after Andersson et al. 2020. Each image is seen in two ways:
 *
 * - its colours, blurred as the eye blurs them, in a space where distance matches perception;
 * - the strength of edges and of points in its luminance, which draw the eye.
 *
 * A pixel's error is colour difference ^ (1 - feature difference). Both lie in [0, 1], so a change
 * in features pushes the error towards 1.
 */
#include "metric/flip/ldr.h"

#include <stdlib.h>

/* The planes of one image as it is seen, and those needed on the way. */
enum { LIGHTNESS, GREEN_TO_RED, BLUE_TO_YELLOW, EDGES, POINTS, SEEN_PLANES, SPARE_PLANES = 4 };

/* Contrast sensitivity is a sqrt(pi / b) exp(-pi^2 x^2 / b) at x degrees: a Gaussian in x. */
static double deviation_in_degrees(double b)
{
    return sqrt(b / 2) / G_PI;
}

/* That function's sum over the square of taps. Its peak is 1 before the taps are normalised. */
static double mass_of(const ltl_taps *taps, double a, double b)
{
    double peak = taps->weights[taps->radius];
    return a * sqrt(G_PI / b) / (peak * peak);
}

/* The positive weights then sum to 1, and the negative ones to -1. */
static void balance(ltl_taps *taps)
{
    double positive = 0, negative = 0;
    for (int i = 0; i <= 2 * taps->radius; i++) {
        positive += fmax(taps->weights[i], 0);
        negative -= fmin(taps->weights[i], 0);
    }
    for (int i = 0; i <= 2 * taps->radius; i++)
        taps->weights[i] /= taps->weights[i] > 0 ? positive : negative;
}

bool ltl_ldr_flip_init(ltl_ldr_flip *self, double pixels_per_degree, size_t pixels, GError **error)
{
    double widest = deviation_in_degrees(0.04) * pixels_per_degree;
    int radius = (int)ceil(3 * widest);
    self->achromatic = ltl_gaussian_taps(deviation_in_degrees(0.0047) * pixels_per_degree, radius);
    self->red_green = ltl_gaussian_taps(deviation_in_degrees(0.0053) * pixels_per_degree, radius);
    self->blue_yellow[0] = ltl_gaussian_taps(widest, radius);
    self->blue_yellow[1] =
        ltl_gaussian_taps(deviation_in_degrees(0.025) * pixels_per_degree, radius);
    double wider = mass_of(&self->blue_yellow[0], 34.1, 0.04);
    self->wider_share = (float)(wider / (wider + mass_of(&self->blue_yellow[1], 13.5, 0.025)));

    double deviation = 0.082 / 2 * pixels_per_degree; /* the eye's edge detector is 0.082° wide */
    radius = (int)ceil(3 * deviation);
    self->smooth = self->edge = self->point = ltl_gaussian_taps(deviation, radius);
    for (int offset = -radius; offset <= radius; offset++) {
        self->edge.weights[radius + offset] *= -offset;
        self->point.weights[radius + offset] *= offset * offset / (deviation * deviation) - 1;
    }
    balance(&self->edge);
    balance(&self->point);
    self->planes = ltl_allocate(pixels, sizeof(float) * (2 * SEEN_PLANES + SPARE_PLANES), error);
    return self->planes != NULL;
}

void ltl_ldr_flip_clear(ltl_ldr_flip *self)
{
    g_clear_pointer(&self->planes, free);
}

/* CIE XYZ, each over its value for the white of sRGB, which is D65. */
#define WHITE_X 0.95042854f
#define WHITE_Z 1.08890037f

static ltl_vec3 xyz_of(ltl_rgb colour)
{
    return (ltl_vec3){ltl_dot(colour, (ltl_vec3){0.41238656f, 0.35759149f, 0.18045049f}) / WHITE_X,
                      ltl_dot(colour, (ltl_vec3){0.21263682f, 0.71518298f, 0.07218020f}),
                      ltl_dot(colour, (ltl_vec3){0.01933062f, 0.11919716f, 0.95037259f}) / WHITE_Z};
}

/* The nearest colour that the display can show. */
static ltl_rgb rgb_of(ltl_vec3 relative)
{
    ltl_vec3 xyz = {relative.x * WHITE_X, relative.y, relative.z * WHITE_Z};
    return (ltl_rgb){
        ltl_clamp(ltl_dot(xyz, (ltl_vec3){3.2410033f, -1.5373989f, -0.49861586f}), 0, 1),
        ltl_clamp(ltl_dot(xyz, (ltl_vec3){-0.96922433f, 1.8759301f, 0.04155422f}), 0, 1),
        ltl_clamp(ltl_dot(xyz, (ltl_vec3){0.05563942f, -0.20401120f, 1.0571489f}), 0, 1)};
}

/* CIELAB's cube root, with its straight piece near black. */
static float lab_f(float t)
{
    const float knee = 6.f / 29;
    return t > knee * knee * knee ? powf(t, 1.f / 3) : t / (3 * knee * knee) + 4.f / 29;
}

/* L*a*b*, with a* and b* scaled by L* / 100: dark colours look less colourful (Hunt's effect). */
static ltl_vec3 hunt_lab_of(ltl_rgb colour)
{
    ltl_vec3 xyz = xyz_of(colour);
    float x = lab_f(xyz.x), y = lab_f(xyz.y), z = lab_f(xyz.z);
    float lightness = 116 * y - 16;
    return (ltl_vec3){lightness, lightness * 5 * (x - y), lightness * 2 * (y - z)};
}

/* The HyAB distance, which suits large differences, to the power 0.7. */
static float hyab_distance(ltl_vec3 first, ltl_vec3 second)
{
    ltl_vec3 step = ltl_sub(first, second);
    return powf(fabsf(step.x) + sqrtf(step.y * step.y + step.z * step.z), 0.7f);
}

/* The length of a detector's response along x and along y. */
static void detect(const ltl_ldr_flip *self, const ltl_taps *detector, const float *luminance,
                   int width, int height, float *spare, float *strength)
{
    ltl_filter_plane(luminance, width, height, detector, &self->smooth, strength);
    ltl_filter_plane(luminance, width, height, &self->smooth, detector, spare);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        strength[i] = sqrtf(strength[i] * strength[i] + spare[i] * spare[i]);
}

/* Fills SEEN_PLANES planes. The opponent channels are those of YyCxCz without their constant
 * factors, which a linear filter would only carry along. */
static void perceive(const ltl_ldr_flip *self, const ltl_image *image, float *seen)
{
    int width = image->width, height = image->height;
    size_t count = ltl_image_length(image) / 3;
    float *luminance = self->planes + count * 2 * SEEN_PLANES, *red_green = luminance + count;
    float *blue_yellow = red_green + count, *spare = blue_yellow + count;
    for (size_t i = 0; i < count; i++) {
        const float *pixel = &image->values[3 * i];
        ltl_vec3 xyz = xyz_of((ltl_rgb){pixel[0], pixel[1], pixel[2]});
        luminance[i] = xyz.y;
        red_green[i] = xyz.x - xyz.y;
        blue_yellow[i] = xyz.y - xyz.z;
    }
    detect(self, &self->edge, luminance, width, height, spare, seen + EDGES * count);
    detect(self, &self->point, luminance, width, height, spare, seen + POINTS * count);

    float *l = seen + LIGHTNESS * count, *a = seen + GREEN_TO_RED * count;
    float *b = seen + BLUE_TO_YELLOW * count;
    const ltl_taps *wider = &self->blue_yellow[0], *narrower = &self->blue_yellow[1];
    ltl_filter_plane(luminance, width, height, &self->achromatic, &self->achromatic, l);
    ltl_filter_plane(red_green, width, height, &self->red_green, &self->red_green, a);
    ltl_filter_plane(blue_yellow, width, height, wider, wider, b);
    ltl_filter_plane(blue_yellow, width, height, narrower, narrower, spare);
    for (size_t i = 0; i < count; i++) {
        float blend = self->wider_share * b[i] + (1 - self->wider_share) * spare[i];
        ltl_vec3 lab = hunt_lab_of(rgb_of((ltl_vec3){l[i] + a[i], l[i], l[i] - blend}));
        l[i] = lab.x;
        a[i] = lab.y;
        b[i] = lab.z;
    }
}

static ltl_vec3 colour_in(const float *seen, size_t count, size_t i)
{
    return (ltl_vec3){seen[LIGHTNESS * count + i], seen[GREEN_TO_RED * count + i],
                      seen[BLUE_TO_YELLOW * count + i]};
}

void ltl_ldr_flip_compare(const ltl_ldr_flip *self, const ltl_image *image,
                          const ltl_image *reference, float *map)
{
    size_t count = ltl_image_length(image) / 3;
    float *ours = self->planes, *theirs = ours + SEEN_PLANES * count;
    perceive(self, image, ours);
    perceive(self, reference, theirs);
    float farthest =
        hyab_distance(hunt_lab_of((ltl_rgb){0, 1, 0}), hunt_lab_of((ltl_rgb){0, 0, 1}));
    for (size_t i = 0; i < count; i++) {
        /* Large differences all look alike, so the first 40% of the way takes 95% of the scale. */
        float way =
            hyab_distance(colour_in(ours, count, i), colour_in(theirs, count, i)) / farthest;
        float colour = way < 0.4f ? way / 0.4f * 0.95f : 0.95f + (way - 0.4f) / 0.6f * 0.05f;
        float edges = fabsf(ours[EDGES * count + i] - theirs[EDGES * count + i]);
        float points = fabsf(ours[POINTS * count + i] - theirs[POINTS * count + i]);
        float feature = sqrtf(ltl_max(edges, points) / (float)G_SQRT2);
        map[i] = ltl_max(map[i], powf(colour, 1 - feature));
    }
}
