/* Plug-ins, and other renderers as methods. */
#include "cli/spawn.h"

#include <sys/stat.h>
#include <unistd.h>

#include "config.h"

static int count_files(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (listing && g_dir_read_name(listing))
        count++;
    return count;
}

static void assert_error(const char *arguments, const char *cause)
{
    g_auto(output) result = ltlab(2, arguments);
    ASSERT_CONTAINS(result.err, cause);
}

START_TEST(a_plugin_is_compiled_again_only_when_its_code_changes)
{
    write_module("metric", "fabs(value - reference)", "\n#include \"my term.h\"\n");
    write_text("my term.h", "FACTOR * fabs(value - reference)");
    MUST(ltl_image_write(&(ltl_image){1, 1, .values = (float[3]){0}}, "r.pfm", &error));
    MUST(ltl_image_write(&(ltl_image){1, 1, .values = (float[3]){1, 1, 1}}, "x.pfm", &error));
    static const int values[] = {2, 2, 3, 7};
    for (int i = 0; i < COUNT(values); i++) {
        if (i == 3)
            write_text("my term.h", "7");
        json_auto_t *rows = ltlab_json(
            i < 2 ? "compare r.pfm x.pfm --json --plugin mine.c --plugin ./mine.c --plugin-flags "
                    "-DFACTOR=2"
                  : "compare r.pfm x.pfm --json --plugin mine.c --plugin-flags -DFACTOR=3");
        ck_assert_double_eq(json_number_value(json_object_get(json_array_get(rows, 0), "mine")),
                            values[i]);
        ck_assert_int_eq(count_files("cache/plugins"), MAX(i, 1));
    }
}
END_TEST

/* The metric `mine` is a number that is defined elsewhere. */
static double outside_number(const char *flags)
{
    g_autofree char *line =
        g_strdup_printf("compare r.pfm r.pfm --json --plugin mine.c --plugin-flags '%s'", flags);
    json_auto_t *rows = ltlab_json(line);
    return json_number_value(json_object_get(json_array_get(rows, 0), "mine"));
}

static void build_outside_number(int value, const char *archive)
{
    g_autofree char *code = g_strdup_printf("const int number = %d;\n", value);
    write_text("number.c", code);
    g_free(output_of(LTL_PLUGIN_CC " -fPIC -c number.c"));
    if (archive)
        g_free(output_of(archive));
}

static const char *const linked[][2] = {
    {"number.o", NULL},
    {"-L. -lnumber", "ar rc libnumber.a number.o"},
    {"thin.a", "ar rcT thin.a number.o"},
    {"-Wa,-I.", "objcopy -O binary -j .rodata number.o number.bin"},
};

START_TEST(a_plugin_is_built_again_when_a_file_that_it_links_changes)
{
    bool is_included = strstr(linked[_i][0], "-Wa");
    write_module("metric", "return fabs(value - reference)",
                 is_included ? "__asm__(\".section .rodata\\n.ifndef number\\nnumber: .incbin "
                               "\\\"number.bin\\\"\\n.endif\\n.previous\");"
                               "extern const int number; return number"
                             : "extern const int number; return number");
    MUST(ltl_image_write(&(ltl_image){1, 1, .values = (float[3]){0}}, "r.pfm", &error));
    static const int values[] = {2, 2, 5};
    for (int i = 0; i < COUNT(values); i++) {
        build_outside_number(values[i], linked[_i][1]);
        ck_assert_double_eq(outside_number(linked[_i][0]), values[i]);
        ck_assert_int_eq(count_files("cache/plugins"), is_included ? 1 : MAX(i, 1));
    }
}
END_TEST

/* The digest is what names a reference that was rendered with the plug-in. */
START_TEST(a_plugins_digest_changes_with_a_shared_library_that_it_needs)
{
    write_module("metric", "return fabs(value - reference)",
                 "extern const int number; return number");
    build_outside_number(0, LTL_PLUGIN_CC " -shared number.o -o libnumber.so");
    g_auto(output) flags = ltlab(0, "--cflags");
    g_autofree char *line =
        g_strdup_printf("%s %s -shared mine.c ./libnumber.so -o mine.so", LTL_PLUGIN_CC, flags.out);
    g_free(output_of(line));
    json_auto_t *digests = json_array();
    for (int i = 0; i < 3; i++) {
        build_outside_number(MAX(i, 1), LTL_PLUGIN_CC " -shared number.o -o libnumber.so");
        succeed(
            "converge furnace path --plugin mine.so -o out --force --size 4x4 --spp 1 --runs 2");
        json_auto_t *manifest = json_load_file("out/manifest.json", 0, NULL);
        json_t *used = json_array_get(json_object_get(manifest, "plugins"), 0);
        ck_assert_int_eq(json_array_append(digests, json_object_get(used, "digest")), 0);
    }
    ck_assert(json_equal(json_array_get(digests, 0), json_array_get(digests, 1)));
    ck_assert(!json_equal(json_array_get(digests, 1), json_array_get(digests, 2)));
}
END_TEST

static void cut_short(const char *path)
{
    struct stat status;
    ck_assert(stat(path, &status) == 0 && truncate(path, status.st_size / 3) == 0);
}

START_TEST(a_cut_file_in_the_cache_is_made_again_and_a_cut_library_is_refused)
{
    write_module("metric", NULL, NULL);
    succeed("describe metric/mine --plugin mine.c");
    g_autofree char *library = g_strchomp(output_of("find cache -name *.so")),
                    *header = g_strchomp(output_of("find cache -name module.h"));
    cut_short(library);
    g_autofree char *line = g_strconcat("list --plugin ", library, NULL);
    assert_error(line, "cut short");
    succeed("describe metric/mine --plugin mine.c");
    cut_short(header);
    succeed("describe metric/mine --plugin mine.c");
}
END_TEST

/* A family, an edit of its template, and the tests that must fail. None is NaN often. */
static const char *const nan_modules[][4] = {
    {"integrator", "LTL_PLUGIN(descriptor);",
     "static bool passes(ltl_frame *frame, int count, GError **error) {\n"
     "    ltl_run_passes(frame, count, error); frame->sums[1] = NAN; return true; }\n"
     "static const ltl_integrator own = {.module = descriptor.module, .run_passes = passes};\n"
     "LTL_PLUGIN(own);",
     "furnace sphere lamp lossless rendering"},
    {"sampler", "return ltl_unit_floats",
     "if (bits.x % 5000 == 0) return (ltl_vec4){NAN, NAN, NAN, NAN}; return ltl_unit_floats",
     "uniformity pairs runs convergence"},
    {"material", "return ltl_scatter_to(",
     "incoming.x = u.z < 5e-4f ? NAN : incoming.x; return ltl_scatter_to(",
     "density weights energy reciprocity"},
};

START_TEST(no_check_passes_on_nan)
{
    write_module(nan_modules[_i][0], nan_modules[_i][1], nan_modules[_i][2]);
    g_auto(output) result = ltlab(1, "check mine.c");
    g_auto(GStrv) names = g_strsplit(nan_modules[_i][3], " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *pattern = g_strdup_printf("FAIL +%s .*nan", *name);
        ck_assert_msg(g_regex_match_simple(pattern, result.out, G_REGEX_CASELESS, 0), "%s: %s",
                      *name, result.out);
    }
    ck_assert_msg(!strstr(result.out, "nan times"), "%s", result.out);
}
END_TEST

static const char *const mistakes[][3] = {
    {"1 - u.x", "1 - v.x", "mine.c:"},
    {"LTL_PLUGIN(descriptor);", "", "end its source with LTL_PLUGIN"},
    {"\"mine\"", "\"cosine\"", "directions/cosine is taken"},
    {"sizeof(struct settings)", "0", "outside .size"},
    {"\"0.5\"", "\"5\"", "its defaults: power: 5 is outside"},
};

START_TEST(a_plugin_that_cannot_be_used_says_why)
{
    write_module("directions", mistakes[_i][0], mistakes[_i][1]);
    assert_error("list --plugin mine.c", mistakes[_i][2]);
}
END_TEST

START_TEST(a_library_loads_only_in_its_own_release)
{
    write_module("sampler", NULL, NULL);
    assert_error("new sampler mine", "mine.c exists");
    g_auto(output) flags = ltlab(0, "--cflags");
    for (int i = 0; i < 2; i++) {
        g_autofree char *line = g_strdup_printf("%s %s %s -shared mine.c -o %d.so", LTL_PLUGIN_CC,
                                                flags.out, i ? "-ULTL_RELEASE" : "", i);
        g_free(output_of(line));
    }
    succeed("describe sampler/mine --plugin 0.so");
    assert_error("list --plugin 1.so", "another release");
}
END_TEST

START_TEST(a_reference_is_kept_until_a_plugin_that_it_uses_changes)
{
    for (int i = 0; i < 2; i++) {
        write_module("material", "/ LTL_PI", i ? "/ 4" : "/ 5");
        succeed("converge furnace path --plugin mine.c --reference-spp 8 -o unused" SMALL);
        succeed("converge furnace path --plugin mine.c --material wall=mine --reference-spp 8 -o "
                "used" SMALL);
        g_autofree char *parts = output_of("sh -c 'ls cache/references/*.cell | wc -l'");
        ck_assert_int_eq(g_ascii_strtoll(parts, NULL, 10), (2L + i) * 8);
    }
    assert_error("run used/experiment.yaml -o again", "add --allow-code");
    succeed("run used/experiment.yaml -o again --allow-code");
    ck_assert(same_files("used/parts.csv", "again/parts.csv"));
}
END_TEST

/* The other renderer is ltlab with a lower limit on bounces, so it converges to 1.5 and not to 2.
 */
static void write_experiment(const char *seed, const char *more)
{
    g_autofree char *text = g_strdup_printf(
        "scenes: furnace\nsize: 8x8\nregion: 1,1,6,5\nspp: 4\nruns: 3\nmethods:\n  - path\n"
        "  - command: ['%s', render, '{scene}', 'path:directions=uniform', --bounces, 1, --spp, "
        "'{samples}', %s, -o, '{output}.pfm']\n%s",
        g_getenv("LTLAB_PROGRAM"), seed, more);
    write_text("a.yaml", text);
}

START_TEST(a_command_is_measured_against_its_own_reference_unless_it_shares)
{
    write_experiment("'--seed={seed}'", _i ? "    reference: shared\n" : "");
    assert_error("run a.yaml", "a.yaml:8: this file names a command");
    json_auto_t *rows = ltlab_json("run a.yaml --allow-code --metric mse --json -o out");
    const json_t *row = json_array_get(rows, 1);
    /* One bounce has a variance well under 0.1, which 360 samples bring to 0.017 in the mean. */
    ck_assert_double_eq_tol(json_number_value(json_object_get(row, "bias2")), _i ? 0.25 : 0,
                            SIGMAS * 0.017);
    ck_assert(json_number_value(json_object_get(row, "variance")) > 0 &&
              json_number_value(json_object_get(row, "seconds")) > 0);
    ck_assert(g_file_test("out/images/1-furnace.2-ltlab.reference.exr", G_FILE_TEST_EXISTS) == !_i);
    succeed("run out/experiment.yaml --allow-code -o again");
    ck_assert(same_files("out/parts.csv", "again/parts.csv"));
}
END_TEST

static const char *const bad_commands[][2] = {
    {"--quiet", "no place for {seed}"},
    {"--seed, '{sed}'", "nearest is '{seed}'"},
    {"--seed, {seed}", "quote any with braces"},
    {"'--plugin-flags={seed}'", "two seeds gave the same image"},
    {"--seed, '{seed};touch ran'", "--seed"},
    {"'--seed={seed}', --size, 9x9", "it is 9x9, but the picture is 8x8"},
};

START_TEST(a_command_that_cannot_be_measured_says_why)
{
    write_experiment(bad_commands[_i][0], "");
    assert_error("run a.yaml --allow-code", bad_commands[_i][1]);
    ck_assert_int_eq(count_files("."), 1);
}
END_TEST

void add_own_code(TCase *tests)
{
    tcase_add_test(tests, a_plugin_is_compiled_again_only_when_its_code_changes);
    tcase_add_loop_test(tests, a_plugin_is_built_again_when_a_file_that_it_links_changes, 0,
                        COUNT(linked));
    tcase_add_test(tests, a_plugins_digest_changes_with_a_shared_library_that_it_needs);
    tcase_add_test(tests, a_cut_file_in_the_cache_is_made_again_and_a_cut_library_is_refused);
    tcase_add_loop_test(tests, no_check_passes_on_nan, 0, COUNT(nan_modules));
    tcase_add_loop_test(tests, a_plugin_that_cannot_be_used_says_why, 0, COUNT(mistakes));
    tcase_add_test(tests, a_library_loads_only_in_its_own_release);
    tcase_add_test(tests, a_reference_is_kept_until_a_plugin_that_it_uses_changes);
    tcase_add_loop_test(tests, a_command_is_measured_against_its_own_reference_unless_it_shares, 0,
                        2);
    tcase_add_loop_test(tests, a_command_that_cannot_be_measured_says_why, 0, COUNT(bad_commands));
}
