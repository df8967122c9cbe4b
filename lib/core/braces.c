#include "core/braces.h"

#include <string.h>

#include "core/text.h"

/* The next comma or closing brace that is not inside further braces, or NULL. */
static const char *end_of_choice(const char *text)
{
    for (int depth = 0; *text; text++) {
        if (depth == 0 && (*text == ',' || *text == '}'))
            return text;
        depth += (*text == '{') - (*text == '}');
    }
    return NULL;
}

static bool expand_with(const char *pattern, const char *open, const char *close,
                        const char *choice, GPtrArray *texts, GError **error)
{
    g_autofree char *text =
        g_strdup_printf("%.*s%s%s", (int)(open - pattern), pattern, choice, close + 1);
    return ltl_expand_braces(text, texts, error);
}

static bool expand_range(const char *pattern, const char *open, const char *close,
                         const char *range, GPtrArray *texts, GError **error)
{
    int ends[2];
    if (!ltl_parse_ints(range, "..", "{FIRST..LAST}", 2, -1000000000, 1000000000, ends, error))
        return false;
    int step = ends[0] <= ends[1] ? 1 : -1;
    for (int value = ends[0]; value != ends[1] + step; value += step)
        if (!expand_with(pattern, open, close, ltl_number(value, 10).text, texts, error))
            return false;
    return true;
}

bool ltl_expand_braces(const char *pattern, GPtrArray *texts, GError **error)
{
    if (strlen(pattern) > LTL_LONGEST_PATTERN)
        return ltl_fail(error, "it is longer than %d characters", LTL_LONGEST_PATTERN);
    const char *open = strpbrk(pattern, "{}");
    if (!open) {
        if (texts->len >= LTL_MOST_EXPANSIONS)
            return ltl_fail(error, "a sweep may have at most %d members", LTL_MOST_EXPANSIONS);
        g_ptr_array_add(texts, g_strdup(pattern));
        return true;
    }
    const char *close = *open == '{' ? end_of_choice(open + 1) : NULL;
    while (close && *close == ',')
        close = end_of_choice(close + 1);
    if (!close)
        return ltl_fail(error, "its braces do not match");

    for (const char *start = open + 1; start <= close; start = end_of_choice(start) + 1) {
        g_autofree char *choice =
            g_strstrip(g_strndup(start, (gsize)(end_of_choice(start) - start)));
        bool is_range = g_regex_match_simple("^-?[0-9]+\\.\\.-?[0-9]+$", choice, 0, 0);
        if (!(is_range ? expand_range : expand_with)(pattern, open, close, choice, texts, error))
            return false;
    }
    return true;
}
