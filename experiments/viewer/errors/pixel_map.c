#include "viewer/errors/pixel_map.h"

#include <stdlib.h>

pixel_map map_new(view_kind view, const run_set *runs, const ltl_gauge *gauge)
{
    size_t pixels = ltl_image_length(runs->images[0]) / 3;
    float *values = ltl_allocate(pixels, sizeof *values, NULL);
    if (!values)
        return (pixel_map){0};
    double mean = view == VIEW_VARIANCE
                      ? ltl_variance_map(runs->images, runs->options.count, gauge, values)
                      : ltl_error_map(runs->images[0], gauge, values);
    return (pixel_map){g_bytes_new_with_free_func(values, pixels * sizeof *values, free, values),
                       mean, runs->spp};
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
