#include "scene/animation/script.h"

#include <string.h>

#include "core/file.h"
#include "core/text.h"
#include "scene/animation/heading.h"

#define FARTHEST 1e15
#define MARK "#ltlab "

static void clear_move(void *move)
{
    g_free(((ltl_move *)move)->thing);
}

ltl_script *ltl_script_new(void)
{
    ltl_script *script = g_new(ltl_script, 1);
    *script = (ltl_script){g_array_new(FALSE, FALSE, sizeof(ltl_keyframe)),
                           g_array_new(FALSE, FALSE, sizeof(ltl_move))};
    g_array_set_clear_func(script->moves, clear_move);
    return script;
}

void ltl_script_free(ltl_script *script)
{
    if (!script)
        return;
    g_array_unref(script->keys);
    g_array_unref(script->moves);
    g_free(script);
}

/* A line has commas between its numbers, or else blanks or semicolons, so a decimal comma is not
 * misread.
 */
static bool parse_numbers(const char *text, guint fewest, guint most, const char *form,
                          double *numbers, GError **error)
{
    for (const char *c = text, *quote = NULL; *c; c++) {
        quote = *c != '"' ? quote : quote ? NULL : c;
        if (quote && *c == ',')
            return ltl_fail(
                error,
                "a number in '%.80s' has a comma; write decimals with a point, and no thousands",
                text);
    }
    g_autofree char *line = g_strstrip(g_strdelimit(g_strdup(text), "\"", ' '));
    bool has_commas = strchr(line, ',');
    g_auto(GStrv) fields =
        g_regex_split_simple(has_commas ? "," : " *; *|[ \t]+", line, G_REGEX_RAW, 0);
    guint count = g_strv_length(fields);
    for (guint i = 0; has_commas && i < count; i++)
        if (strpbrk(g_strstrip(fields[i]), " \t;"))
            return ltl_fail(error,
                            "'%.80s' has commas and other separators; use one kind, and write "
                            "decimals with a point",
                            line);
    if (count > 0 && !fields[count - 1][0]) /* a spreadsheet's empty last column */
        count--;
    if (count < fewest || count > most)
        return ltl_fail(error, "'%.80s' is not of the form %s", line, form);
    numbers[most - 1] = 0;
    for (guint i = 0; i < count; i++)
        if (!ltl_parse_real(fields[i], -FARTHEST, FARTHEST, &numbers[i], error))
            return false;
    return true;
}

static bool add_key(ltl_script *script, const char *text, ltl_key_columns columns, GError **error)
{
    double given[LTL_KEY_FIELDS], n[LTL_KEY_FIELDS];
    bool may_lack_angle = columns.column[LTL_KEY_FIELDS - 1] == LTL_KEY_FIELDS - 1;
    if (!parse_numbers(text, LTL_KEY_FIELDS - may_lack_angle, LTL_KEY_FIELDS,
                       may_lack_angle ? "FRAME X Y Z X Y Z [DEGREES], for the eye and its target"
                                      : "that the heading gives",
                       given, error))
        return false;
    for (int i = 0; i < LTL_KEY_FIELDS; i++)
        n[i] = given[columns.column[i]];
    ltl_keyframe key = {n[0], {n[1], n[2], n[3]}, {n[4], n[5], n[6]}, n[7]};
    GArray *keys = script->keys;
    const ltl_keyframe *last = keys->len ? &g_array_index(keys, ltl_keyframe, keys->len - 1) : NULL;
    if (key.frame < 0 || key.frame >= LTL_MOST_FRAMES || (last && key.frame <= last->frame))
        return ltl_fail(error, "frame %g is out of order; frames rise from 0 to below %d",
                        key.frame, LTL_MOST_FRAMES);
    if (key.degrees < 0 || key.degrees >= 180)
        return ltl_fail(error, "the angle of view must be between 0 and 180 degrees");
    if (last && (key.degrees > 0) != (last->degrees > 0))
        return ltl_fail(error, "give an angle of view on every line or on none");
    if (ltl_point_length(ltl_point_sub(key.target, key.eye)) == 0)
        return ltl_fail(error, "the eye is at its target");
    g_array_append_val(keys, key);
    return true;
}

bool ltl_script_add_move(ltl_script *script, const char *text, GError **error)
{
    const char *at = strrchr(text, '@'), *equals = at ? strchr(at, '=') : NULL;
    if (!equals)
        return ltl_fail(error,
                        "'%.80s' is not of the form THING@FRAME=X,Y,Z[,DEGREES], as in "
                        "light:0@31=1,0,0",
                        text);
    g_autofree char *when = g_strstrip(g_strndup(at + 1, (gsize)(equals - at - 1)));
    double frame = 0, n[4];
    if (!ltl_parse_real(when, 0, LTL_MOST_FRAMES - 1, &frame, error) ||
        !parse_numbers(equals + 1, 3, 4, "X,Y,Z[,DEGREES]", n, error))
        return false;
    ltl_move move = {
        g_strstrip(g_strndup(text, (gsize)(at - text))), frame, {n[0], n[1], n[2]}, n[3]};
    g_array_append_val(script->moves, move);
    return true;
}

/* Takes the next line, which may end in LF, CR or both. */
static char *take_line(const char **at, const char *end)
{
    const char *start = *at;
    while (*at < end && **at != '\n' && **at != '\r')
        (*at)++;
    char *line = g_strndup(start, (gsize)(*at - start));
    *at += *at + 1 < end && (*at)[0] == '\r' && (*at)[1] == '\n' ? 2 : *at < end;
    return line;
}

/* Before the first key, words are a heading. NumPy writes its heading as a comment, so a comment
 * counts too if it is one. */
static bool read_line(ltl_script *script, char *line, ltl_key_columns *columns, GError **error)
{
    char *start = line + strspn(line, " \t,;\"");
    if (script->keys->len == 0 && start[0] == '#')
        ltl_key_columns_parse(start + 1, columns, NULL);
    if (script->keys->len == 0 && g_ascii_isalpha(start[0])) {
        if (strcspn(line, ",;") < (size_t)(start - line))
            return ltl_fail(error, "the first column has no name; if it is an index, leave it out");
        char *comment = strstr(start, "# ");
        *(comment ? comment : start + strlen(start)) = '\0';
        return ltl_key_columns_parse(start, columns, error);
    }
    line[strcspn(line, "#")] = '\0';
    return !start[0] || add_key(script, line, *columns, error);
}

bool ltl_script_read_keys(ltl_script *script, const char *path, GError **error)
{
    g_autoptr(GBytes) file = ltl_file_read(path, error);
    if (!file)
        return false;
    const char *text = g_bytes_get_data(file, NULL), *end = text + g_bytes_get_size(file);
    const char *at = ltl_skip_byte_order_mark(text, g_bytes_get_size(file), error);
    if (!at)
        return ltl_fail_at(error, "%s: ", path);
    if (memchr(at, '\0', (size_t)(end - at)))
        return ltl_fail(error, "%s is not a text file", path);
    g_array_set_size(script->keys, 0);
    ltl_key_columns columns = LTL_PLAIN_COLUMNS;
    for (int number = 1; at < end; number++) {
        g_autofree char *line = take_line(&at, end);
        if (!read_line(script, line, &columns, error))
            return ltl_fail_at(error, "%s:%d: ", path, number);
    }
    return script->keys->len > 0 || ltl_fail(error, "%s has no keyframes", path);
}

static bool obey(ltl_script *script, char *line, GError **error)
{
    static const char *const words[] = {"walk", "move", NULL};
    size_t length = strcspn(g_strstrip(line), " \t");
    g_autofree char *word = g_strndup(line, length);
    int found = ltl_find_name("#ltlab line", word, words, error);
    return found >= 0 && (found ? ltl_script_add_move(script, line + length, error)
                                : add_key(script, line + length, LTL_PLAIN_COLUMNS, error));
}

bool ltl_script_read_comments(ltl_script *script, const char *text, size_t length, const char *path,
                              GError **error)
{
    const char *end = text + length, *mark = text;
    while ((mark = memchr(mark, '#', (size_t)(end - mark)))) {
        const char *start = mark;
        bool is_ours = (size_t)(end - mark) > strlen(MARK) && memcmp(mark, MARK, strlen(MARK)) == 0;
        g_autofree char *line = take_line(&mark, end);
        if (!is_ours || obey(script, line + strlen(MARK), error))
            continue;
        int number = 0;
        for (const char *at = text; at <= start; number++)
            g_free(take_line(&at, end));
        return ltl_fail_at(error, "%s:%d: ", path, number);
    }
    return true;
}
