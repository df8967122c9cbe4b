#include "cli/spawn.h"

#include <sys/wait.h>

#include "core/file.h"
#include "support/csv.h"

void output_clear(output *self)
{
    g_free(self->out);
    g_free(self->err);
}

output ltlab(int status, const char *arguments)
{
    g_autofree char *program = g_shell_quote(g_getenv("LTLAB_PROGRAM"));
    g_autofree char *line = g_strconcat(program, " ", arguments, NULL);
    output result = {0};
    int ended = 0;
    MUST(g_spawn_command_line_sync(line, &result.out, &result.err, &ended, &error));
    ck_assert_msg(WIFEXITED(ended) && WEXITSTATUS(ended) == status,
                  "ltlab %s: wait status %d: %.1000s", arguments, ended, result.err);
    return result;
}

void succeed(const char *arguments)
{
    output result = ltlab(0, arguments);
    output_clear(&result);
}

char *output_of(const char *line)
{
    char *text = NULL;
    int ended = 0;
    MUST(g_spawn_command_line_sync(line, &text, NULL, &ended, &error));
    ck_assert_msg(ended == 0, "%.1000s: wait status %d", line, ended);
    return text;
}

json_t *ltlab_json(const char *arguments)
{
    g_auto(output) result = ltlab(0, arguments);
    json_t *value = json_loads(result.out, 0, NULL);
    ck_assert_msg(value, "not JSON: %.500s", result.out);
    return value;
}

void write_module(const char *family, const char *old, const char *new)
{
    g_autofree char *arguments = g_strdup_printf("new %s mine --force", family);
    succeed(arguments);
    g_autofree char *template = read_text("mine.c");
    g_autoptr(GString) text = g_string_new(template);
    ck_assert_msg(!old || g_string_replace(text, old, new, 1) == 1, "no '%s'", old);
    write_text("mine.c", text->str);
}

char *column_of(const char *path, const char *name)
{
    g_auto(csv_reader) reader = {0};
    MUST(csv_open(&reader, path, &error));
    GString *cells = g_string_new(NULL);
    while (csv_next_row(&reader)) {
        const char *cell = NULL;
        MUST((cell = csv_label(&reader, name, &error)));
        g_string_append_printf(cells, "%s|", cell);
    }
    return g_string_free(cells, FALSE);
}

bool same_files(const char *a, const char *b)
{
    g_autoptr(GBytes) first = NULL, second = NULL;
    MUST((first = ltl_file_read(a, &error)) && (second = ltl_file_read(b, &error)));
    return g_bytes_equal(first, second);
}

char *manual_page(const char *name)
{
    g_autofree char *path = g_build_filename(g_getenv("LTLAB_SOURCE"), "docs", name, NULL);
    return read_text(path);
}
