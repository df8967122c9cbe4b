#include "measure/bias.h"

/* Two methods without noise still differ by the rounding of floats. */
#define ROUNDING 1e-5

enum { SMALLEST_TILE = 8 }; /* pixels a side */

void ltl_bias_start(ltl_bias_sums *sums, int width, int height)
{
    int side = MAX(MAX(width, height) / LTL_BIAS_TILES_ACROSS, SMALLEST_TILE);
    int columns = CLAMP(width / side, 1, LTL_BIAS_TILES_ACROSS),
        rows = CLAMP(height / side, 1, LTL_BIAS_TILES_ACROSS);
    *sums = (ltl_bias_sums){columns, rows, .whole.region = {0, 0, width, height}};
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns, x = column * width / columns,
            y = row * height / rows;
        sums->tiles[i].region =
            (ltl_region){x, y, (column + 1) * width / columns - x, (row + 1) * height / rows - y};
    }
}

static void add_to(ltl_bias_tile *tile, int method, const ltl_image *image)
{
    ltl_region r = tile->region;
    for (int c = 0; c < 3; c++) {
        double sum = 0;
        for (int y = r.y; y < r.y + r.height; y++)
            for (int x = r.x; x < r.x + r.width; x++)
                sum += (double)ltl_image_pixel(image, x, y)[c];
        ltl_tally_add(&tile->means[method][c], sum / r.width / r.height);
        tile->lit[method][c] += sum != 0;
    }
}

void ltl_bias_add(ltl_bias_sums *sums, int method, const ltl_image *image)
{
    add_to(&sums->whole, method, image);
    for (int i = 0; i < sums->columns * sums->rows; i++)
        add_to(&sums->tiles[i], method, image);
}

/* Whether a method finds light here only now and then. Never finding any is different, if the
 * other method always does. */
static bool is_sparse(const ltl_bias_tile *tile, int method, int channel)
{
    int lit = tile->lit[method][channel];
    return lit > 0 && lit < 0.9 * tile->means[method][channel].count;
}

ltl_bias_finding ltl_bias_test(const ltl_bias_sums *sums, const ltl_bias_tile *tile, int channel)
{
    ltl_tally first = tile->means[0][channel], second = tile->means[1][channel];
    double unit = fabs(first.mean != 0 ? first.mean : second.mean);
    if (!isnormal(unit) || !isfinite(second.mean) || is_sparse(tile, 0, channel) ||
        is_sparse(tile, 1, channel))
        return (ltl_bias_finding){false, false, NAN, NAN, NAN, NAN};
    double level = LTL_BIAS_LEVEL / 2 / 3 / (tile == &sums->whole ? 1 : sums->columns * sums->rows);
    ltl_t_test test = ltl_welch_test(first, second, ROUNDING * unit);
    return (ltl_bias_finding){true,
                              test.p_value < level,
                              test.difference / unit,
                              test.error / unit,
                              test.p_value,
                              ltl_detectable(test, level, LTL_BIAS_POWER) / unit};
}

int ltl_bias_worst_channel(const ltl_bias_sums *sums, const ltl_bias_tile *tile)
{
    int worst = 0;
    for (int c = 1; c < 3; c++) {
        ltl_bias_finding own = ltl_bias_test(sums, tile, c),
                         best = ltl_bias_test(sums, tile, worst);
        worst = !best.is_tested || own.p_value < best.p_value ? c : worst;
    }
    return worst;
}
