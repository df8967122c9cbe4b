/* Path tracing in batches: the estimate of path-simple.c, one step at a time for hundreds of
 * paths, so that each step is a vector loop. The steps are in wavefront/. */
#include "integrator/wavefront/wavefront.h"

const ltl_integrator ltl_integrator_path = {
    .module = {.name = "path",
               .summary = "Path tracing, in vectorised batches",
               .formula = "L = sum over vertices of throughput x (w_hit Le + w_light f cos Le / p)",
               .citation = "Kajiya 1986, The rendering equation; Veach and Guibas 1995, Optimally "
                           "combining sampling techniques for Monte Carlo rendering",
               .bias = LTL_UNBIASED,
               .parameters = ltl_path_parameters,
               .size = sizeof(ltl_rules),
               .prepare = ltl_rules_prepare},
    LTL_WAVEFRONT_FUNCTIONS,
};
