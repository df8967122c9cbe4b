/* Materials and direction samplers, one sample at a time. */
#include "support/support.h"

#include <complex.h>

#include "render/directions.h"
#include "render/material.h"

static const char *const rough_materials[] = {
    "diffuse:reflectance=0.2 0.5 1",
    "phong:Kd=0.9,Ks=0.4,exponent=15",
    "phong:Kd=0,Ks=1,exponent=100",
    "conductor:roughness=0.04",
    "conductor:reflectance=1,roughness=0.7,remaproughness=off",
    "dielectric:roughness=0.16",
    "dielectric:eta=2.4,roughness=0.5",
    "coateddiffuse:reflectance=1,thickness=0,maxdepth=1000,roughness=0.04",
    "coateddiffuse:reflectance=1,thickness=0,darkening=off,roughness=0.2",
    "coatedconductor:reflectance=1,thickness=0,interface.roughness=0.05,conductor.roughness=0.1",
    "diffusetransmission:reflectance=0.2 0.4 0.6,transmittance=0.4",
};

static const char *const edge_materials[] = {
    "phong:Kd=0,Ks=0",
    "phong:exponent=0",
    "phong:exponent=100000",
    "conductor",
    "conductor:eta=0,k=0,roughness=1e-6",
    "conductor:reflectance=0,roughness=100",
    "dielectric",
    "dielectric:eta=1,roughness=0.5",
    "dielectric:roughness=1e-6",
    "coateddiffuse:eta=1,reflectance=0",
    "coateddiffuse:eta=10,reflectance=1,thickness=0,roughness=100",
    "coatedconductor:interface.eta=1,reflectance=0",
    "coatedconductor:conductor.roughness=1,thickness=1000",
    "diffusetransmission:scale=0",
    "thindielectric:eta=0.5"};

static const ltl_surface views[] = {{{0, 0, 1}, 1}, {{0.6f, 0, 0.8f}, -1}, {{0, -0.96f, 0.28f}, 1}};

/* A material's own sampler, or a directions module on its lobes. */
typedef struct {
    ltl_instance material;
    const ltl_directions *directions;
    ltl_surface surface;
    float pdf_factor; /* 1, but for a sampler that is meant to be wrong */
} sampler;

static ltl_response respond(const sampler *s, ltl_vec3 incoming)
{
    const ltl_material *material = (const ltl_material *)s->material.module;
    ltl_response response = material->evaluate(s->material.self, s->surface, incoming);
    if (s->directions)
        response.pdf =
            incoming.z > 0
                ? s->directions->pdf(NULL, s->surface,
                                     material->lobes(s->material.self, s->surface), incoming)
                : 0;
    response.pdf *= s->pdf_factor;
    return response;
}

static ltl_scatter scatter(const sampler *s, ltl_vec3 u)
{
    const ltl_material *material = (const ltl_material *)s->material.module;
    if (!s->directions)
        return material->sample(s->material.self, s->surface, u);
    ltl_vec3 incoming =
        s->directions->sample(NULL, s->surface, material->lobes(s->material.self, s->surface), u);
    return ltl_scatter_to(incoming, respond(s, incoming));
}

static ltl_vec3 numbers(int i)
{
    ltl_vec4 u = random_numbers(i, 0);
    return (ltl_vec3){u.x, u.y, u.z};
}

enum { ROWS = 20, COLUMNS = 20, CELLS = ROWS * COLUMNS, FINE = 24, SAMPLES = 60000 };

/* Cells are even in the two angles. The last counts the samples that are delta or failed. */
static double p_value_of(const sampler *s)
{
    double observed[CELLS + 1] = {0}, expected[CELLS + 1] = {[CELLS] = SAMPLES};
    for (int i = 0; i < SAMPLES; i++) {
        ltl_scatter sample = scatter(s, numbers(i));
        ltl_vec3 w = sample.incoming;
        int row = MIN((int)(acosf(CLAMP(w.z, -1, 1)) / G_PI * ROWS), ROWS - 1);
        int column = (int)((atan2f(w.y, w.x) / (2 * G_PI) + 1) * COLUMNS) % COLUMNS;
        observed[sample.pdf > 0 && sample.pdf != LTL_DELTA ? row * COLUMNS + column : CELLS]++;
    }
    for (int y = 0; y < ROWS * FINE; y++)
        for (int x = 0; x < COLUMNS * FINE; x++) {
            double theta = G_PI * (y + 0.5) / (ROWS * FINE);
            ltl_vec3 w = ltl_polar((float)cos(theta), ((float)x + 0.5f) / (COLUMNS * FINE));
            double count = SAMPLES * (double)respond(s, w).pdf * sin(theta) * 2 * G_PI * G_PI /
                           (CELLS * FINE * FINE);
            expected[y / FINE * COLUMNS + x / FINE] += count;
            expected[CELLS] -= count;
        }
    return chi_square(observed, expected, CELLS + 1);
}

START_TEST(samples_follow_the_density)
{
    g_auto(ltl_instance) material = instance_of(LTL_MATERIAL, rough_materials[_i]);
    for (int v = 0; v < COUNT(views); v++)
        ck_assert_double_gt(p_value_of(&(sampler){material, NULL, views[v], 1}), LEAST_P_VALUE);
    ck_assert_double_lt(p_value_of(&(sampler){material, NULL, views[0], 0.9f}), LEAST_P_VALUE);
    for (const ltl_module *const *module = ltl_builtin.modules; *module; module++)
        if ((*module)->family == LTL_DIRECTIONS && ((const ltl_directions *)*module)->sample) {
            sampler s = {material, (const ltl_directions *)*module, views[2], 1};
            ck_assert_msg(p_value_of(&s) > LEAST_P_VALUE, "%s", (*module)->name);
        }
}
END_TEST

START_TEST(every_material_follows_its_density_by_default)
{
    g_autoptr(GPtrArray) names = names_of(LTL_MATERIAL);
    for (guint i = 0; i < names->len; i++) {
        g_auto(ltl_instance) material = instance_of(LTL_MATERIAL, names->pdata[i]);
        ck_assert_msg(p_value_of(&(sampler){material, NULL, views[1], 1}) > LEAST_P_VALUE, "%s",
                      material.module->name);
    }
}
END_TEST

/* Reciprocity across a refracting surface holds for f / eta^2. */
START_TEST(weights_are_consistent_reciprocal_and_conserve_energy)
{
    g_auto(ltl_instance) material = instance_of(LTL_MATERIAL, rough_materials[_i]);
    for (int v = 0; v < COUNT(views); v++) {
        sampler s = {material, NULL, views[v], 1};
        tally energy = {0}, mismatch = {0};
        for (int i = 0; i < 20000; i++) {
            ltl_scatter sample = scatter(&s, numbers(i));
            tally_add(&energy, ltl_largest(sample.weight) * ltl_square(sample.eta));
            if (sample.weight.z < 1e-3f)
                continue;
            ltl_response response = respond(&s, sample.incoming);
            ltl_vec3 flip = {1, 1, copysignf(1, sample.incoming.z)};
            sampler back = {
                material, NULL, {ltl_mul(sample.incoming, flip), s.surface.side * flip.z}, 1};
            float reverse = respond(&back, ltl_mul(s.surface.outgoing, flip)).f.z;
            double ratios[] = {sample.pdf / response.pdf,
                               sample.weight.z * response.pdf /
                                   (response.f.z * fabsf(sample.incoming.z)),
                               reverse / (response.f.z * ltl_square(sample.eta))};
            for (int k = 0; k < 3; k++)
                tally_add(&mismatch, fabs(ratios[k] - 1));
        }
        /* The mean, since rounding has no bound right at the critical angle. */
        ck_assert_double_lt(tally_mean(mismatch), 1e-5);
        ck_assert_double_le(tally_mean(energy), 1 + SIGMAS * tally_error(energy) + 1e-6);
    }
}
END_TEST

static void assert_finite_at_the_ends(const char *name)
{
    const float ends[] = {0, 0.5f, LTL_ALMOST_ONE};
    const ltl_surface surfaces[] = {views[0], views[1], {{1, 0, 1e-7f}, 1}, {{1, 0, 1e-7f}, -1}};
    g_auto(ltl_instance) material = instance_of(LTL_MATERIAL, name);
    for (const ltl_module *const *module = ltl_builtin.modules; *module; module++)
        for (int i = 0; (*module)->family == LTL_DIRECTIONS && i < 27 * COUNT(surfaces); i++) {
            const ltl_directions *directions = (const ltl_directions *)*module;
            sampler s = {material, directions->sample ? directions : NULL, surfaces[i / 27], 1};
            ltl_scatter sample =
                scatter(&s, (ltl_vec3){ends[i % 3], ends[i / 3 % 3], ends[i / 9 % 3]});
            float weight = ltl_mean(sample.weight);
            ck_assert_msg(weight == 0 || (weight > 0 && isfinite(weight) &&
                                          fabsf(ltl_length(sample.incoming) - 1) < 1e-3f),
                          "%s with %s, case %d: weight %g", name, (*module)->name, i, weight);
        }
}

START_TEST(the_ends_of_the_unit_interval_give_finite_weights)
{
    g_autoptr(GPtrArray) names = names_of(LTL_MATERIAL);
    for (guint i = 0; i < names->len; i++)
        assert_finite_at_the_ends(names->pdata[i]);
    for (int i = 0; i < COUNT(rough_materials); i++)
        assert_finite_at_the_ends(rough_materials[i]);
    for (int i = 0; i < COUNT(edge_materials); i++)
        assert_finite_at_the_ends(edge_materials[i]);
}
END_TEST

/* The albedos were found in closed form and by quadrature, apart from this code. */
START_TEST(phong_has_its_known_albedo)
{
    static const double albedos[2][3] = {{1, 0.707136, 0.278175}, {1, 0.707107, 0.258819}};
    static const double degrees[] = {0, 45, 75};
    g_auto(ltl_instance) material =
        instance_of(LTL_MATERIAL, _i ? "phong:Ks=1,exponent=300" : "phong:Ks=1,exponent=15");
    for (int a = 0; a < 3; a++) {
        sampler s = {material, NULL, {ltl_polar((float)cos(degrees[a] * G_PI / 180), 0), 1}, 1};
        tally albedo = {0};
        for (int i = 0; i < 200000; i++)
            tally_add(&albedo, scatter(&s, numbers(i)).weight.x);
        assert_agrees(albedo, albedos[_i][a], "albedo");
    }
}
END_TEST

static double fresnel(double cosine, double complex eta)
{
    double complex beyond = csqrt(1 - (1 - cosine * cosine) / (eta * eta));
    return (pow(cabs((eta * cosine - beyond) / (eta * cosine + beyond)), 2) +
            pow(cabs((cosine - eta * beyond) / (cosine + eta * beyond)), 2)) /
           2;
}

START_TEST(smooth_surfaces_obey_fresnel_and_snell)
{
    g_auto(ltl_instance) metal = instance_of(LTL_MATERIAL, "conductor:eta=0.3,k=2.5");
    g_auto(ltl_instance) glass = instance_of(LTL_MATERIAL, "dielectric");
    for (int i = 0; i < 200; i++) {
        ltl_surface surface = {ltl_polar(0.01f + 0.99f * numbers(i).x, numbers(i).y),
                               i % 2 ? 1 : -1};
        ltl_scatter mirrored = scatter(&(sampler){metal, NULL, surface, 1}, numbers(i));
        ck_assert_double_eq_tol(mirrored.weight.y, fresnel(surface.outgoing.z, 0.3 + 2.5 * I),
                                1e-5);

        double eta = i % 2 ? 1.5 : 1 / 1.5, reflected = fresnel(surface.outgoing.z, eta);
        sampler s = {glass, NULL, surface, 1};
        ck_assert(scatter(&s, (ltl_vec3){0, 0, (float)reflected - 1e-3f}).incoming.z > 0);
        if (reflected > 0.99)
            continue;
        ltl_scatter bent = scatter(&s, (ltl_vec3){0, 0, (float)reflected + 1e-3f});
        ck_assert(bent.incoming.z < 0 && bent.pdf == LTL_DELTA);
        ck_assert_double_eq_tol(bent.incoming.x * eta, -surface.outgoing.x, 1e-5);
        ck_assert_double_eq_tol(bent.weight.x * eta * eta, 1, 1e-5);
    }
}
END_TEST

void add_scattering(TCase *tests)
{
    tcase_add_loop_test(tests, samples_follow_the_density, 0, COUNT(rough_materials));
    tcase_add_loop_test(tests, weights_are_consistent_reciprocal_and_conserve_energy, 0,
                        COUNT(rough_materials));
    tcase_add_test(tests, every_material_follows_its_density_by_default);
    tcase_add_test(tests, the_ends_of_the_unit_interval_give_finite_weights);
    tcase_add_loop_test(tests, phong_has_its_known_albedo, 0, 2);
    tcase_add_test(tests, smooth_surfaces_obey_fresnel_and_snell);
}
