#include "report/html/template.h"

#include <string.h>

#include "report/report.h"

static void append_value(GString *page, const char *key, GHashTable *values)
{
    bool is_markup = key[0] == '&';
    const char *value = g_hash_table_lookup(values, key + is_markup);
    g_assert(value);
    g_autofree char *escaped = is_markup ? NULL : g_markup_escape_text(value, -1);
    g_string_append(page, is_markup ? value : escaped);
}

void template_fill(GString *page, const char *name, ...)
{
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    va_list arguments;
    va_start(arguments, name);
    for (char *key; (key = va_arg(arguments, char *));)
        g_hash_table_insert(values, key, va_arg(arguments, char *));
    va_end(arguments);

    g_autofree char *mark = g_strdup_printf("<!-- %s -->\n", name);
    const char *at = strstr(ltl_resource_find(report_assets, "page.html"), mark) + strlen(mark);
    const char *end = strstr(at, "<!-- ");
    for (const char *open; (open = strstr(at, "{{")) && open < end; at = strstr(open, "}}") + 2) {
        g_autofree char *key = g_strndup(open + 2, (gsize)(strstr(open, "}}") - open - 2));
        g_string_append_len(page, at, open - at);
        append_value(page, key, values);
    }
    g_string_append_len(page, at, end - at);
}

char *data_address(const char *type, GBytes *bytes)
{
    if (!bytes)
        return NULL;
    g_autofree char *code = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_bytes_unref(bytes);
    return g_strconcat("data:", type, ";base64,", code, NULL);
}
