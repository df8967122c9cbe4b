#include "scene/animation/heading.h"

#include <string.h>

enum { FRAME = 0, EYE = 1, TARGET = 4, DEGREES = 7 };

/* Patterns for a name's letters, in lower case. A point's name alone stands for three columns. */
#define EYE_NAME "(e|p|c|eye|pos|position|cam|camera|from|origin|location)"
#define TARGET_NAME "(t|target|at|to|look|lookat|centre|center|focus)"
static const struct {
    const char *pattern;
    int field, count;
} names[] = {{"frames?(no|nr|num|number|index|id)?", FRAME, 1},
             {"degrees|deg|(fov|angle|angleofview|fieldofview)(degrees|deg)?", DEGREES, 1},
             {EYE_NAME "?x|x" EYE_NAME, EYE, 1},
             {EYE_NAME "?y|y" EYE_NAME, EYE + 1, 1},
             {EYE_NAME "?z|z" EYE_NAME, EYE + 2, 1},
             {TARGET_NAME "x|x" TARGET_NAME, TARGET, 1},
             {TARGET_NAME "y|y" TARGET_NAME, TARGET + 1, 1},
             {TARGET_NAME "z|z" TARGET_NAME, TARGET + 2, 1},
             {"(?=..)" EYE_NAME, EYE, 3},
             {"(?=..)" TARGET_NAME, TARGET, 3}};

static char *without(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
}

static bool add_columns(const char *name, ltl_key_columns *found, int *count, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1), *letters = without("[^a-z]", lower);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *pattern = g_strdup_printf("^(%s)$", names[i].pattern);
        if (!g_regex_match_simple(pattern, letters, G_REGEX_RAW, 0))
            continue;
        int field = names[i].field;
        if (strlen(letters) == 1 && found->column[field] >= 0) /* a second x, y or z */
            field += TARGET - EYE;
        for (int end = field + names[i].count; field < end; field++) {
            if (found->column[field] >= 0)
                return ltl_fail(error, "the column '%.40s' repeats an earlier one", name);
            found->column[field] = (*count)++;
        }
        return true;
    }
    return ltl_fail(error, "the column '%.40s' is not known", name);
}

/* A heading may stop short, if its names are in the plain order. */
static bool parse(const char *text, const char *separators, ltl_key_columns *columns,
                  GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, separators, -1);
    ltl_key_columns found = {{-1, -1, -1, -1, -1, -1, -1, -1}}, plain = LTL_PLAIN_COLUMNS;
    int count = 0;
    for (char **word = words; *word; word++)
        if (g_strstrip(*word)[0] && !add_columns(*word, &found, &count, error))
            return false;
    if (count - (found.column[DEGREES] >= 0) < DEGREES)
        return memcmp(&found, &plain, (size_t)count * sizeof(int)) == 0 ||
               ltl_fail(error, "a column is missing");
    if (found.column[DEGREES] < 0)
        found.column[DEGREES] = DEGREES;
    *columns = found;
    return true;
}

/* Names may hold blanks, unless those are what parts them. */
bool ltl_key_columns_parse(const char *heading, ltl_key_columns *columns, GError **error)
{
    g_autofree char *text = without("\\((?![^()]*rad)[^()]*\\)|\"", heading); /* units, quotes */
    return parse(text, "\t", columns, NULL) ||
           parse(text, strpbrk(text, ",;") ? ",;" : " \t", columns, error) ||
           ltl_fail_at(error,
                       "a heading has frame, x, y, z, tx, ty, tz and perhaps degrees, in any "
                       "order, but ");
}
