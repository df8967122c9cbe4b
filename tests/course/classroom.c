#include "course/classroom.h"

#include <unistd.h>

#include "course/grading/landlock.h"
#include "support/json.h"

void run_ltlab(int status, const char *format, ...)
{
    va_list rest;
    va_start(rest, format);
    g_autofree char *arguments = g_strdup_vprintf(format, rest);
    va_end(rest);
    output result = ltlab(status, arguments);
    output_clear(&result);
}

bool has_landlock(void)
{
    int ruleset = landlock_new_ruleset();
    return ruleset >= 0 && close(ruleset) == 0;
}

const char *sandbox_option(void)
{
    return has_landlock() ? "" : " --no-sandbox";
}

void assert_course_refuses(const char *arguments, const char *cause)
{
    g_autofree char *line = g_strconcat(
        "course ", arguments, g_str_has_prefix(arguments, "grade") ? sandbox_option() : "", NULL);
    g_auto(output) result = ltlab(2, line);
    ASSERT_CONTAINS(result.err, cause);
}

void write_solution(int number, const char *folder)
{
    g_autofree char *source = g_shell_quote(g_getenv("LTLAB_SOURCE")),
                    *program = g_shell_quote(g_getenv("LTLAB_PROGRAM")),
                    *line = g_strdup_printf("%s/tests/course/solve %s %d %s", source, program,
                                            number, folder);
    g_free(output_of(line));
}

void edit_file(const char *path, const char *old, const char *new)
{
    g_autofree char *before = read_text(path);
    g_autoptr(GString) text = g_string_new(before);
    ck_assert_msg(g_string_replace(text, old, new, 1) == 1, "%s has no '%s'", path, old);
    write_text(path, text->str);
}

json_t *graded(int status, const char *arguments)
{
    g_autofree char *line = g_strconcat("course grade --json ", arguments, sandbox_option(), NULL);
    g_auto(output) result = ltlab(status, line);
    json_t *report = json_loads(result.out, 0, NULL);
    ck_assert_msg(report, "not JSON: %.500s", result.out);
    return report;
}

double number_of(const json_t *object, const char *key)
{
    ck_assert_msg(json_is_number(json_object_get(object, key)), "no number '%s'", key);
    return json_number_value(json_object_get(object, key));
}

const json_t *part_named(const json_t *report, const char *name)
{
    const json_t *parts = json_object_get(report, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (strcmp(text_in(json_array_get(parts, i), "name"), name) == 0)
            return json_array_get(parts, i);
    ck_abort_msg("no part is called '%s'", name);
    return NULL;
}

void assert_passed(const json_t *report, const char *part)
{
    const json_t *row = part_named(report, part);
    ck_assert_msg(strcmp(text_in(row, "status"), "passed") == 0 &&
                      number_of(row, "score") == number_of(row, "points"),
                  "%s: %s", part, text_in(row, "feedback"));
}

void assert_failed(const json_t *report, const char *part, const char *words)
{
    const json_t *row = part_named(report, part);
    ck_assert_msg(strcmp(text_in(row, "status"), "failed") == 0 && number_of(row, "score") == 0,
                  "%s earns points: %s", part, text_in(row, "feedback"));
    ASSERT_CONTAINS(text_in(row, "feedback"), words);
}

static const char kernel[] =
    "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#include \"render/kernel.h\"\n"
    "static float weight(const void *settings, float t) { " STARTER " }\n"
    "static const ltl_kernel descriptor = {\n"
    "    .module = {.name = \"arch\", .summary = \"A parabola\", .bias = LTL_CONSISTENT},\n"
    "    LTL_KERNEL_FUNCTIONS(weight)};\n"
    "LTL_PLUGIN(descriptor);\n";

/* Each of the page's YAML blocks begins with a comment that names its file. */
void write_assignment(void)
{
    g_autofree char *path = g_strconcat(g_getenv("LTLAB_SOURCE"), "/docs/assignments.md", NULL),
                    *page = read_text(path);
    g_auto(GStrv) pieces = g_regex_split_simple("```yaml\n# (\\S+)\n([^`]*)```", page, 0, 0);
    ck_assert_int_eq(g_mkdir_with_parents("arch", 0777), 0);
    for (char **piece = pieces; piece[1]; piece += 3)
        write_text(piece[1], piece[2]);
    write_text("arch/README.md", "Give the parabola the mean 1.\n");
    write_text("arch/arch.c", kernel);
    write_text("salt", "pepper\n");
}

void hand_in(const char *folder, const char *body)
{
    run_ltlab(0, "course start arch '%s'", folder);
    g_autofree char *code = g_build_filename(folder, "arch.c", NULL),
                    *answers_file = g_build_filename(folder, "answers.yaml", NULL);
    edit_file(code, STARTER, body);
    edit_file(answers_file, "height: ", "height: 1.5");
}
