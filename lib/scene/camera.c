#include "scene/camera.h"

/* The integral of the lowered Gaussian from 0 to x. */
static double gaussian_mass(double x, double radius, double sigma)
{
    return sigma * sqrt(M_PI / 2) * erf(x / (sigma * M_SQRT2)) -
           x * exp(-radius * radius / (2 * sigma * sigma));
}

/* The distance from the centre that holds this share of the filter's weight. */
static double quantile(ltl_filter_kind kind, double share, double radius, double sigma)
{
    if (kind == LTL_BOX_FILTER)
        return radius * share;
    if (kind == LTL_TRIANGLE_FILTER)
        return radius * (1 - sqrt(1 - share));
    double wanted = share * gaussian_mass(radius, radius, sigma), low = 0, high = radius;
    for (int step = 0; step < 24; step++) {
        double middle = (low + high) / 2;
        *(gaussian_mass(middle, radius, sigma) < wanted ? &low : &high) = middle;
    }
    return low;
}

static void tabulate(float *quantiles, ltl_filter_kind kind, float radius, float sigma)
{
    const int half = LTL_FILTER_STEPS / 2;
    for (int i = 0; i <= half; i++) {
        float distance = (float)quantile(kind, (double)i / half, radius, sigma);
        quantiles[half - i] = -distance;
        quantiles[half + i] = distance;
    }
}

void ltl_camera_set_filter(ltl_camera *camera, ltl_filter filter)
{
    camera->filter = filter;
    tabulate(camera->filter_x, filter.kind, filter.radius.x, filter.sigma);
    tabulate(camera->filter_y, filter.kind, filter.radius.y, filter.sigma);
}

void ltl_camera_resize(ltl_camera *camera, int width, int height)
{
    float scale =
        ltl_min((float)camera->width, (float)camera->height) / ltl_min((float)width, (float)height);
    camera->pixel_size = (ltl_vec2){camera->pixel_size.x * scale, camera->pixel_size.y * scale};
    camera->width = width;
    camera->height = height;
}
