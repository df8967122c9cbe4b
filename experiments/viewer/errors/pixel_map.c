#include "viewer/errors/pixel_map.h"

#include <stdlib.h>

typedef double square_at(const run_set *runs, const ltl_gauge *gauge, size_t index);

static double squared_error(const run_set *runs, const ltl_gauge *gauge, size_t index)
{
    double distance = (double)runs->images[0]->values[index] - gauge->reference->mean[index];
    return distance * distance;
}

static double variance(const run_set *runs, const ltl_gauge *gauge, size_t index)
{
    return run_set_moments(runs, 0, index).variance;
}

static pixel_map map_of(square_at *square, const run_set *runs, const ltl_gauge *gauge)
{
    size_t pixels = ltl_image_length(runs->images[0]) / 3;
    float *values = ltl_allocate(pixels, sizeof *values, NULL);
    if (!values)
        return (pixel_map){0};
    double mean = 0;
    for (size_t i = 0; i < 3 * pixels; i++) {
        double share = gauge->weights[i] * square(runs, gauge, i);
        values[i / 3] += (float)(share * (double)pixels);
        mean += share;
    }
    return (pixel_map){g_bytes_new_with_free_func(values, pixels * sizeof *values, free, values),
                       mean, runs->spp};
}

pixel_map map_of_error(const run_set *runs, const ltl_gauge *gauge)
{
    return map_of(squared_error, runs, gauge);
}

pixel_map map_of_variance(const run_set *runs, const ltl_gauge *gauge)
{
    return map_of(variance, runs, gauge);
}

pixel_map map_shared(pixel_map map)
{
    if (map.values)
        g_bytes_ref(map.values);
    return map;
}

void map_clear(pixel_map *map)
{
    g_clear_pointer(&map->values, g_bytes_unref);
    *map = (pixel_map){0};
}
