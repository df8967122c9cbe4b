#include "scene/formats/obj/lines.h"

#include <string.h>

#include "core/file.h"
#include "core/text.h"

enum { LONGEST_LINE = 1 << 24, LONGEST_PATH = 64 /* folders */ };

/* Appends the next line, without its comment. A '#' inside a word is part of a name. */
static bool append_line(obj_line *line, GError **error)
{
    const char *start = line->at, *comment = NULL;
    for (; line->at < line->end && *line->at != '\n' && *line->at != '\r'; line->at++)
        if (*line->at == '#' && !comment && (line->at == start || g_ascii_isspace(line->at[-1])))
            comment = line->at;
    gssize length = (comment ? comment : line->at) - start;
    if (line->text->len + (size_t)length > LONGEST_LINE)
        return ltl_fail(error, "a line may have at most %d characters", LONGEST_LINE);
    g_string_append_len(line->text, start, length);
    while (line->text->len && g_ascii_isspace(line->text->str[line->text->len - 1]))
        g_string_truncate(line->text, line->text->len - 1);
    line->at +=
        line->end - line->at > 1 && memcmp(line->at, "\r\n", 2) == 0 ? 2 : line->at < line->end;
    line->lines_read++;
    return true;
}

/* A backslash at the end joins the next line on. */
static bool read_line(obj_line *line, GError **error)
{
    GString *text = g_string_truncate(line->text, 0);
    line->place.line = line->lines_read + 1;
    for (bool goes_on = true; goes_on;) {
        if (!append_line(line, error))
            return false;
        goes_on = text->len && text->str[text->len - 1] == '\\';
        if (goes_on)
            text->str[text->len - 1] = ' ';
    }
    ltl_split_words(g_string_assign(line->pieces, text->str)->str, line->words);
    return true;
}

bool obj_each_line(const char *text, size_t length, const char *path, obj_line_visitor *obey,
                   void *self, GError **error)
{
    g_autoptr(GString) whole = g_string_new(NULL), pieces = g_string_new(NULL);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    obj_line line = {ltl_skip_byte_order_mark(text, length, error),
                     text + length,
                     {path, 0},
                     0,
                     whole,
                     pieces,
                     words};
    bool read =
        line.at && (!memchr(text, '\0', length) || ltl_fail(error, "this is not a text file"));
    while (read && line.at < line.end)
        read = read_line(&line, error) && (words->len == 0 || obey(self, &line, error));
    return read || ltl_fail_in(line.place, error);
}

const char *obj_rest(const obj_line *line, unsigned index)
{
    return index < line->words->len ? line->text->str + (obj_word(line, index) - line->pieces->str)
                                    : "";
}

bool obj_numbers(const obj_line *line, unsigned fewest, unsigned most, double *numbers,
                 GError **error)
{
    unsigned count = line->words->len - 1;
    if (count < fewest || count > most)
        return ltl_fail(error, "'%s' has too %s numbers", obj_word(line, 0),
                        count < fewest ? "few" : "many");
    for (unsigned i = 0; i < count; i++)
        if (!ltl_parse_real(obj_word(line, i + 1), -1e30, 1e30, &numbers[i], error))
            return false;
    return true;
}

static char *folded(const char *name)
{
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    return composed ? g_utf8_casefold(composed, -1) : g_ascii_strdown(name, -1);
}

/* The entry of that name, or else the first in the alphabet that differs only in letter case. */
static char *find_entry(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL), *wanted = folded(name),
                    *best = NULL;
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&exact);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *key = folded(entry);
        if (strcmp(key, wanted) == 0 && (!best || strcmp(entry, best) < 0)) {
            g_free(best);
            best = g_strdup(entry);
        }
    }
    return best ? g_build_filename(folder, best, NULL) : NULL;
}

static char *find_in_any_case(const char *file, const char *name)
{
    g_autofree char *path = ltl_path_beside(file, name);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    g_autofree char *found = name[0] == '/' ? g_strdup("/") : g_path_get_dirname(file);
    g_auto(GStrv) parts = g_strsplit(name, "/", LONGEST_PATH);
    for (char **part = parts; found && *part; part++) {
        g_autofree char *folder = found;
        found = find_entry(folder, *part);
    }
    return found && g_file_test(found, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&found) : NULL;
}

char *obj_find_file(const char *file, const char *name)
{
    size_t length = strlen(name);
    bool is_quoted = length > 2 && strchr("\"'", name[0]) && name[length - 1] == name[0];
    g_autofree char *given = is_quoted ? g_strndup(name + 1, length - 2) : g_strdup(name);
    g_autofree char *last = g_path_get_basename(g_strdelimit(given, "\\", '/'));
    char *path = find_in_any_case(file, given);
    return path ? path : find_in_any_case(file, last);
}
