#include "support/support.h"

#include <glib/gstdio.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/file.h"
#include "render/render.h"
#include "scene/open.h"

static void enter_own_folder(void)
{
    char name[] = "test-XXXXXX";
    ck_assert(g_mkdtemp(name) && chdir(name) == 0);
    g_autofree char *cache = g_canonicalize_filename("cache", NULL);
    g_setenv("LTLAB_CACHE", cache, TRUE);
}

/* tests/run asks for the cases' names, to queue them. */
static bool only_lists_cases(void)
{
    return g_getenv("LTLAB_LIST_CASES") != NULL;
}

TCase *add_case(Suite *suite, const char *name)
{
    if (only_lists_cases())
        puts(name);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 600);
    tcase_add_checked_fixture(tests, enter_own_folder, NULL);
    suite_add_tcase(suite, tests);
    return tests;
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) listing =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

static bool all_pass(SRunner *runner)
{
    g_autofree char *folder = g_dir_make_tmp("ltlab-tests-XXXXXX", NULL);
    if (!folder || chdir(folder) != 0)
        return false;
    gsl_set_error_handler_off();
    srunner_run_all(runner, CK_ENV);
    remove_tree(folder);
    return srunner_ntests_failed(runner) == 0 && srunner_ntests_run(runner) > 0;
}

int run_suite(Suite *suite)
{
    SRunner *runner = srunner_create(suite);
    bool succeeded = only_lists_cases() || all_pass(runner);
    srunner_free(runner);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

void write_text(const char *path, const char *text)
{
    MUST(ltl_file_write(path, text, strlen(text), &error));
}

char *read_text(const char *path)
{
    char *text = NULL;
    MUST(g_file_get_contents(path, &text, NULL, &error));
    return text;
}

ltl_image *image_from(sized_text file, const char *name, ltl_decoding how)
{
    g_autoptr(GBytes) bytes = g_bytes_new(file.text, file.size);
    ltl_image *image = NULL;
    MUST((image = ltl_image_decode(bytes, name, how, &error)));
    return image;
}

void assert_near(ltl_vec3 a, ltl_vec3 b)
{
    ck_assert_msg(ltl_length(ltl_sub(a, b)) < 1e-5f, "%g %g %g is not %g %g %g", a.x, a.y, a.z, b.x,
                  b.y, b.z);
}

ltl_scene *scene_in(const char *path, const char *text)
{
    ltl_scene *scene = NULL;
    MUST((scene = ltl_scene_read(text, strlen(text), path, &ltl_builtin, (ltl_scene_options){0},
                                 &error)));
    return scene;
}

ltl_scene *scene_from_text(const char *text)
{
    return scene_in("test.pbrt", text);
}

void assert_refused(const char *path, const char *text, const char *cause)
{
    g_autoptr(GError) error = NULL;
    ck_assert(
        !ltl_scene_read(text, strlen(text), path, &ltl_builtin, (ltl_scene_options){0}, &error));
    ASSERT_CONTAINS(error->message, cause);
}

char *notices_of(const ltl_scene *scene)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < scene->notices->len; i++)
        g_string_append_printf(text, "%s\n", (char *)scene->notices->pdata[i]);
    return g_string_free(text, FALSE);
}

double area_of(const ltl_scene *scene)
{
    double area = 0;
    for (int i = 0; i < ltl_scene_primitive_count(scene); i++)
        area += ltl_shape_area(&ltl_scene_primitive(scene, i)->shape);
    return area;
}

ltl_scene *bundled_scene(const char *name, int side)
{
    ltl_scene *scene = NULL;
    MUST((scene = ltl_scene_open(name, &ltl_builtin, (ltl_scene_options){0}, &error)));
    ltl_camera_resize(&scene->camera, side, side);
    return scene;
}

ltl_instance instance_of(ltl_family family, const char *text)
{
    ltl_instance instance;
    MUST(ltl_instance_parse(&instance, &ltl_builtin, family, text, &error));
    return instance;
}

GPtrArray *names_of(ltl_family family)
{
    GPtrArray *names = g_ptr_array_new();
    for (const ltl_module *const *module = ltl_builtin.modules; *module; module++)
        if ((*module)->family == family && (*module)->bias != LTL_PITFALL)
            g_ptr_array_add(names, (char *)(*module)->name);
    ck_assert(names->len > 0);
    return names;
}

ltl_image *render(ltl_job job, const char *method)
{
    g_auto(ltl_instance) instance = instance_of(LTL_INTEGRATOR, method);
    GError *error = NULL;
    ltl_image *image = ltl_render(job, &instance, &error);
    ck_assert_msg(image, "%s: %s", method, error ? error->message : "no message");
    return image;
}

bool same_bits(const ltl_image *a, const ltl_image *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(a->values, b->values, ltl_image_length(a) * sizeof(float)) == 0;
}

void tally_add(tally *total, double value)
{
    *total = (tally){total->count + 1, total->sum + value, total->squares + value * value};
}

double tally_mean(tally total)
{
    return total.sum / total.count;
}

double tally_error(tally total)
{
    return sqrt(fmax(total.squares / total.count - pow(tally_mean(total), 2), 0) /
                (total.count - 1));
}

tally tally_of(const ltl_image *image, int channel)
{
    tally total = {0};
    for (size_t i = (size_t)channel; i < ltl_image_length(image); i += 3)
        tally_add(&total, image->values[i]);
    return total;
}

bool agrees(tally total, double expected)
{
    return fabs(tally_mean(total) - expected) <=
           SIGMAS * tally_error(total) + 2e-5 * fabs(expected);
}

void assert_agrees(tally total, double expected, const char *what)
{
    ck_assert_msg(agrees(total, expected), "%s: %.7g +- %.2g, expected %.7g", what,
                  tally_mean(total), tally_error(total), expected);
}

ltl_vec4 random_numbers(int item, int draw)
{
    return ltl_unit_floats(ltl_random_bits((ltl_stream){0}, (uint32_t)item, 0, (uint32_t)draw));
}
