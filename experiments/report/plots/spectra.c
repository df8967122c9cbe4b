#include "report/plots/spectra.h"

#include <math.h>

void spectrum_add_points(chart *plot, const ltl_spectrum *spectrum)
{
    for (int i = 0; i < spectrum->count; i++)
        chart_add_point(plot, MEASURED_POINTS, spectrum->rings[i].frequency,
                        (ltl_interval){spectrum->rings[i].power, NAN, NAN});
}

void spectra_describe(chart *plot, const char *metric)
{
    g_autofree char *title = g_strconcat("power of the error, as ", metric, NULL);
    plot->x.title = "cycles per pixel";
    plot->y.title = g_intern_string(title);
    plot->by_samples = false;
    plot->intervals = NO_INTERVALS;
    g_ptr_array_add(plot->remarks,
                    g_strconcat("white noise is flat, at the height of its ", metric, NULL));
}
