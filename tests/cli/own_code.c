/* Plug-ins, and other renderers as methods. */
#include "cli/spawn.h"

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
        succeed("converge furnace path --plugin mine.c -o unused" SMALL);
        succeed("converge furnace path --plugin mine.c --material wall=mine -o used" SMALL);
        ck_assert_int_eq(count_files("cache/references"), (2L + i) * 9); /* 8 parts and a note */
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
    tcase_add_loop_test(tests, a_plugin_that_cannot_be_used_says_why, 0, COUNT(mistakes));
    tcase_add_test(tests, a_library_loads_only_in_its_own_release);
    tcase_add_test(tests, a_reference_is_kept_until_a_plugin_that_it_uses_changes);
    tcase_add_loop_test(tests, a_command_is_measured_against_its_own_reference_unless_it_shares, 0,
                        2);
    tcase_add_loop_test(tests, a_command_that_cannot_be_measured_says_why, 0, COUNT(bad_commands));
}
