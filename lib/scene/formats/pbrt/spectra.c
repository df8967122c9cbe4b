#include "scene/formats/pbrt/spectra.h"

#include <string.h>

#include "core/file.h"

enum { SHORTEST = 360, LONGEST = 830 }; /* nanometres */

/* A metal's values are fitted so that its colour head on is that of its measured spectra. A glass
 * has its index at the d line. */
static const struct {
    const char *name;
    ltl_rgb value;
} named[] = {
    {"metal-Ag-eta", {0.175f, 0.110f, 0.125f}},   {"metal-Ag-k", {4.828f, 3.122f, 2.147f}},
    {"metal-Al-eta", {2.045f, 0.838f, 0.485f}},   {"metal-Al-k", {9.224f, 6.270f, 4.837f}},
    {"metal-Au-eta", {0.021f, 0.419f, 1.262f}},   {"metal-Au-k", {3.983f, 2.386f, 1.603f}},
    {"metal-Cu-eta", {0.186f, 0.858f, 0.985f}},   {"metal-Cu-k", {3.9129f, 2.4528f, 2.1422f}},
    {"metal-CuZn-eta", {0.349f, 0.559f, 1.149f}}, {"metal-CuZn-k", {3.695f, 2.765f, 1.829f}},
    {"metal-MgO-eta", {1.735f, 1.741f, 1.753f}},  {"metal-MgO-k", {0, 0, 0}},
    {"metal-TiO2-eta", {2.861f, 2.957f, 3.185f}}, {"metal-TiO2-k", {0, 0, 0}},
    {"glass-BK7", {1.5168f, 1.5168f, 1.5168f}},   {"glass-BAF10", {1.6700f, 1.6700f, 1.6700f}},
    {"glass-FK51A", {1.4866f, 1.4866f, 1.4866f}}, {"glass-LASF9", {1.8503f, 1.8503f, 1.8503f}},
    {"glass-F5", {1.6727f, 1.6727f, 1.6727f}},    {"glass-F10", {1.7283f, 1.7283f, 1.7283f}},
    {"glass-F11", {1.7847f, 1.7847f, 1.7847f}},   {"stdillum-D65", {1, 1, 1}},
    {"stdillum-A", {1.8451f, 0.8262f, 0.2333f}},
};

static double bell(double x, double peak, double before, double after)
{
    return exp(-0.5 * pow((x - peak) / (x < peak ? before : after), 2));
}

/* The CIE 1931 observer, as fitted by Wyman, Sloan and Shirley 2013. */
static ltl_point observer(double nm)
{
    return (ltl_point){1.056 * bell(nm, 599.8, 37.9, 31.0) + 0.362 * bell(nm, 442.0, 16.0, 26.7) -
                           0.065 * bell(nm, 501.1, 20.4, 26.2),
                       0.821 * bell(nm, 568.8, 46.9, 40.5) + 0.286 * bell(nm, 530.9, 16.3, 31.1),
                       1.217 * bell(nm, 437.0, 11.8, 36.0) + 0.681 * bell(nm, 459.0, 26.0, 13.8)};
}

static ltl_point srgb_of(ltl_point xyz)
{
    return (ltl_point){ltl_point_dot(xyz, (ltl_point){3.2406, -1.5372, -0.4986}),
                       ltl_point_dot(xyz, (ltl_point){-0.9689, 1.8758, 0.0415}),
                       ltl_point_dot(xyz, (ltl_point){0.0557, -0.2040, 1.0570})};
}

/* `values` has one for each nanometre from SHORTEST. Colours outside sRGB are clipped. */
static ltl_rgb colour_of(const double *values, pbrt_spectrum_use use)
{
    ltl_point xyz = {0, 0, 0}, flat = {0, 0, 0};
    for (int nm = SHORTEST; nm <= LONGEST; nm++) {
        ltl_point response = observer(nm);
        xyz = ltl_point_along(xyz, response, values[nm - SHORTEST]);
        flat = ltl_point_along(flat, response, 1);
    }
    ltl_point rgb = srgb_of(xyz), white = srgb_of(flat);
    if (use == PBRT_SURFACE)
        rgb = (ltl_point){rgb.x / white.x, rgb.y / white.y, rgb.z / white.z};
    else
        rgb = ltl_point_scale(rgb, 1 / (use == PBRT_LIGHT && xyz.y > 0 ? xyz.y : flat.y));
    return ltl_min3(ltl_max3(ltl_point_rounded(rgb), ltl_splat(0)), ltl_splat(1e18f));
}

static double planck(double nm, double kelvin)
{
    return pow(nm, -5) / expm1(1.438777e7 / (nm * kelvin));
}

/* Its peak is 1, or in pbrt-v3 a second number. */
static ltl_rgb blackbody(pbrt_parameters *list, const pbrt_parameter *parameter,
                         pbrt_spectrum_use use)
{
    const double *numbers = parameter->numbers->data;
    unsigned count = parameter->numbers->len;
    if (count < 1 || count > 2 || numbers[0] < 100 || numbers[0] > 1e6 || numbers[count - 1] < 0) {
        pbrt_complain(list, parameter, "it needs a temperature from 100 to 1e6 kelvin");
        return ltl_splat(0);
    }
    double values[LONGEST - SHORTEST + 1], peak = planck(2.897772e6 / numbers[0], numbers[0]);
    for (int nm = SHORTEST; nm <= LONGEST; nm++)
        values[nm - SHORTEST] = planck(nm, numbers[0]) / peak * (count == 2 ? numbers[1] : 1);
    return colour_of(values, count == 2 && use == PBRT_LIGHT ? PBRT_OLDER_LIGHT : use);
}

/* Straight lines between pairs of wavelength and value. Beyond them it is 0 in pbrt-v4, which
 * would make a metal measured from 400 to 700 nm slightly wrong; the end values are kept instead.
 */
static ltl_rgb sampled(pbrt_parameters *list, const pbrt_parameter *parameter,
                       const ltl_array *numbers, pbrt_spectrum_use use)
{
    const double *pair = numbers->data;
    bool is_valid = numbers->len >= 2 && numbers->len % 2 == 0;
    for (unsigned i = 0; is_valid && i < numbers->len; i += 2)
        is_valid = pair[i + 1] >= 0 && (i == 0 || pair[i] > pair[i - 2]);
    if (!is_valid) {
        pbrt_complain(list, parameter,
                      "it needs pairs of a rising wavelength and a value that is not negative; for "
                      "three channels, use \"rgb\"");
        return ltl_splat(0);
    }
    const double *last = pair + numbers->len - 2;
    double values[LONGEST - SHORTEST + 1];
    for (int nm = SHORTEST; nm <= LONGEST; nm++) {
        while (pair < last && pair[2] <= nm)
            pair += 2;
        if (nm < pair[0] || pair == last)
            values[nm - SHORTEST] = use == PBRT_LIGHT && nm != pair[0] ? 0 : pair[1];
        else
            values[nm - SHORTEST] =
                pair[1] + (pair[3] - pair[1]) * (nm - pair[0]) / (pair[2] - pair[0]);
    }
    return colour_of(values, use);
}

static bool read_numbers(const char *path, ltl_array *numbers, GError **error)
{
    g_autoptr(GBytes) file = ltl_file_read_unpacked(path, error);
    g_auto(pbrt_lexer) lexer = {0};
    if (!file)
        return false;
    bool read =
        pbrt_lexer_start(&lexer, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
    for (double number = 0; read && lexer.token != PBRT_END;)
        read = pbrt_take_numbers(&lexer, 1, &number, error) &&
               ltl_array_add(numbers, &number, 1, error);
    return read || ltl_fail_in((ltl_place){path, lexer.line}, error);
}

static ltl_rgb by_name(pbrt_parameters *list, const pbrt_parameter *parameter,
                       pbrt_spectrum_use use)
{
    const char *names[G_N_ELEMENTS(named) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        names[i] = named[i].name;
    g_autoptr(GError) problem = NULL;
    if (strpbrk(parameter->text, "./")) {
        g_autofree char *path = ltl_path_beside(list->draft->path, parameter->text);
        g_autoptr(ltl_array) numbers = ltl_array_new(sizeof(double));
        if (read_numbers(path, numbers, &problem))
            return sampled(list, parameter, numbers, use);
    } else {
        int found = ltl_find_name("spectrum", parameter->text, names, &problem);
        if (found >= 0)
            return named[found].value;
    }
    pbrt_complain(list, parameter, "%s", problem->message);
    return ltl_splat(0);
}

ltl_rgb pbrt_colour(pbrt_parameters *list, const char *name, ltl_rgb initial, pbrt_spectrum_use use)
{
    const pbrt_parameter *parameter = pbrt_find(list, name);
    if (pbrt_is(parameter, "blackbody"))
        return blackbody(list, parameter, use);
    if (!pbrt_is(parameter, "spectrum"))
        return pbrt_rgb(list, name, initial);
    return parameter->text ? by_name(list, parameter, use)
                           : sampled(list, parameter, parameter->numbers, use);
}
