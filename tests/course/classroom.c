#include "course/classroom.h"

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

void assert_course_refuses(const char *arguments, const char *cause)
{
    g_autofree char *line = g_strconcat("course ", arguments, NULL);
    g_auto(output) result = ltlab(2, line);
    ASSERT_CONTAINS(result.err, cause);
}

void copy_solution(int number, const char *file, const char *folder)
{
    g_autofree char *solutions =
        g_strdup_printf("%s/tests/course/%d", g_getenv("LTLAB_SOURCE"), number);
    g_autoptr(GDir) listing = NULL;
    MUST((listing = g_dir_open(solutions, 0, &error)));
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0777), 0);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *from = g_build_filename(solutions, name, NULL),
                        *to = g_build_filename(folder, name, NULL), *text = read_text(from);
        if (!file || strcmp(file, name) == 0)
            write_text(to, text);
    }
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
    g_autofree char *line = g_strconcat("course grade --json ", arguments, NULL);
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
