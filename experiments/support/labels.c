#include "support/labels.h"

#include <string.h>

#include "core/text.h"

enum { LONGEST_SLUG = 48 };

bool label_check(char *label, GHashTable *seen, GError **error)
{
    for (const char *c = label; *c; c++)
        if (g_ascii_iscntrl(*c))
            return ltl_fail(error, "a label cannot hold line breaks, tabs or control characters");
    if (!label[0])
        return ltl_fail(error, "its label is empty");
    return g_hash_table_add(seen, label) ||
           ltl_fail(error,
                    "'%s' comes twice; give each its own label (in a sweep, {KEY} in a label "
                    "stands for the value of that parameter)",
                    label);
}

int label_find(const char *name, const char *const *labels, GError **error)
{
    int number = 0;
    if (!g_strv_contains(labels, name) &&
        ltl_parse_int(name, 1, (int)g_strv_length((char **)labels), &number, NULL))
        return number - 1;
    return ltl_find_name("method", name, labels, error);
}

int label_rule_parse(const char *rule, const char *const *labels, const char **label,
                     GError **error)
{
    for (size_t length = strlen(rule); length-- > 0;) {
        if (rule[length] != '=')
            continue;
        g_autofree char *name = g_strndup(rule, length);
        int index = label_find(name, labels, NULL);
        *label = rule + length + 1;
        if (index >= 0)
            return index;
    }
    const char *last = strrchr(rule, '=');
    g_autofree char *name = last ? g_strndup(rule, (gsize)(last - rule)) : g_strdup(rule);
    if (last)
        ltl_set_unknown(error, "method", name, labels);
    else
        ltl_set_error(error, "it does not have the form METHOD=LABEL or NUMBER=LABEL");
    g_prefix_error(error, "--label '%s': ", rule);
    return -1;
}

char *label_slug(const char *text)
{
    GString *slug = g_string_new(NULL);
    for (bool gap = false; *text && slug->len < LONGEST_SLUG; text++) {
        if (g_ascii_isalnum(*text))
            g_string_append_printf(slug, "%s%c", gap && slug->len ? "-" : "",
                                   g_ascii_tolower(*text));
        gap = !g_ascii_isalnum(*text);
    }
    return g_string_free(slug->len ? slug : g_string_assign(slug, "unnamed"), FALSE);
}

char *scene_short_name(const char *text)
{
    g_autofree char *name = g_path_get_basename(text), *folder = g_path_get_dirname(text);
    char *ending = strchr(name, ':') ? NULL : strrchr(name, '.');
    if (ending && ending != name)
        *ending = '\0';

    /* Collections call every file "scene", and name its folder. */
    g_autofree char *parent = g_path_get_basename(folder);
    bool is_generic = g_regex_match_simple("^scene(-v[0-9])?$", name, G_REGEX_RAW, 0);
    return label_slug(is_generic && parent[0] != '.' ? parent : name);
}
