/* Path tracing in OpenGL compute shaders: the estimate of path-simple.c, from the same random
 * numbers.
 *
 * path-gpu/walk.glsl is the path, and path-gpu/megakernel.glsl the kernel that keeps every
 * invocation on one. A sample's value depends only on which sample it is, and sums are taken in
 * order, so the picture does not depend on how the work is cut into dispatches.
 */
#include "integrator/path-gpu/path_gpu.h"

static const ltl_parameter parameters[] = {
    LTL_RULES_OF_STRATEGY,
    LTL_RULES_OF_LENGTH,
    LTL_RULE_OF_LIGHT_SAMPLES,
    LTL_RULE_MODULE(sampler, LTL_SAMPLER, "independent",
                    "Where the random numbers come from; only independent has a shader"),
    LTL_RULE_MODULE(lights, LTL_LIGHTS, "power",
                    "Which light a shadow ray goes to; only power and uniform have shaders"),
    LTL_RULE_MODULE(points, LTL_POINTS, "solid-angle", "Where on that light it goes"),
    LTL_RULE_MODULE(accelerator, LTL_ACCELERATOR, "bvh",
                    "What finds the hits; only bvh has a shader"),
    LTL_STREAMS_PARAMETER(ltl_rules, streams),
    {0},
};

const ltl_integrator ltl_integrator_path_gpu = {
    .module = {.family = LTL_INTEGRATOR,
               .name = "path-gpu",
               .summary = "Path tracing in OpenGL compute shaders",
               .formula = "L = sum over vertices of throughput x (w_hit Le + w_light f cos Le / p)",
               .citation = "Kuri 2018, GPU Path Tracing in Unity, part 2; Aila and Laine 2009, "
                           "Understanding the efficiency of ray traversal on GPUs",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .size = sizeof(ltl_path_gpu),
               .validate = ltl_path_gpu_validate,
               .prepare = ltl_path_gpu_prepare,
               .release = ltl_path_gpu_release},
    .run_passes = ltl_path_gpu_run_passes,
    .replay = ltl_rules_replay,
    .uses_opengl = true,
    .resumes = true,
};
