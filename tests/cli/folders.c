#include "cli/folders.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/files.h"

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *names_ending(const char *folder, const char *ending)
{
    GPtrArray *names = folder_names(folder);
    for (guint i = names->len; i-- > 0;)
        if (!g_str_has_suffix(names->pdata[i], ending))
            g_ptr_array_remove_index_fast(names, i);
    g_ptr_array_sort(names, by_name);
    return names;
}

static void assert_same_table(const char *a, const char *b)
{
    g_autofree char *text = read_text(a);
    text[strcspn(text, "\r\n")] = '\0';
    g_auto(GStrv) columns = g_strsplit(text, ",", -1);
    for (char **name = columns; *name; name++) {
        g_autofree char *first = column_of(a, *name), *second = column_of(b, *name);
        ck_assert_msg(strstr(*name, "seconds") || strstr(*name, "speedup") ||
                          strcmp(*name, "processor") == 0 || strcmp(first, second) == 0,
                      "%s and %s differ in %s", a, b, *name);
    }
}

static void assert_same_files(const char *a, const char *b, const char *ending)
{
    g_autoptr(GPtrArray) ours = names_ending(a, ending), theirs = names_ending(b, ending);
    ck_assert_msg(ours->len > 1 && ours->len == theirs->len, "%s has %u, %s has %u", a, ours->len,
                  b, theirs->len);
    for (guint i = 0; i < ours->len; i++) {
        g_autofree char *first = g_build_filename(a, ours->pdata[i], NULL),
                        *second = g_build_filename(b, ours->pdata[i], NULL);
        if (strcmp(ending, ".csv") == 0)
            assert_same_table(first, second);
        else
            ck_assert_msg(same_files(first, second), "%s differs", second);
    }
}

void assert_same_results(const char *a, const char *b)
{
    g_autofree char *ours = g_build_filename(a, "images", NULL),
                    *theirs = g_build_filename(b, "images", NULL);
    assert_same_files(a, b, ".csv");
    assert_same_files(ours, theirs, ".exr");
}

char *file_ending(const char *folder, const char *ending)
{
    g_autoptr(GPtrArray) names = names_ending(folder, ending);
    ck_assert_msg(names->len > 0, "%s has no *%s", folder, ending);
    return g_build_filename(folder, names->pdata[0], NULL);
}

int count_cells(const char *folder)
{
    g_autofree char *cells = g_build_filename(folder, "cells", NULL);
    g_autoptr(GPtrArray) names = names_ending(cells, ".cell");
    return (int)names->len;
}

void await_cells(const char *folder, int count)
{
    while (count_cells(folder) < count)
        g_usleep(500);
}

GPid start(const char *line, const char *log)
{
    g_auto(GStrv) words = NULL;
    GPid process = 0;
    int file = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    MUST(g_shell_parse_argv(line, NULL, &words, &error) &&
         g_spawn_async_with_fds(NULL, words, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                    G_SPAWN_STDOUT_TO_DEV_NULL,
                                NULL, NULL, &process, -1, -1, file, &error));
    close(file);
    return process;
}

GPid start_ltlab(const char *arguments, const char *log)
{
    g_autofree char *program = g_shell_quote(g_getenv("LTLAB_PROGRAM")),
                    *line = g_strconcat(program, " ", arguments, NULL);
    return start(line, log);
}

int finish(GPid process)
{
    int status = 0;
    ck_assert(waitpid(process, &status, 0) == process);
    return status;
}

void shell(const char *script)
{
    g_autofree char *quoted = g_shell_quote(script), *line = g_strconcat("sh -ec ", quoted, NULL);
    int status = finish(start(line, "shell.log"));
    g_autofree char *said = read_text("shell.log");
    ck_assert_msg(status == 0, "%s: %.1000s", script, said);
}
