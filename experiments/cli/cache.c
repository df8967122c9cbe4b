#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "measure/reference.h"
#include "store/cache.h"
#include "support/json.h"

typedef struct {
    double bytes, days; /* the most that may stay */
} limits;

static bool parse_size(const char *text, double *bytes, GError **error)
{
    static const char prefixes[] = "KMGT";
    g_auto(GStrv) pieces = g_regex_split_simple("\\A([0-9.]+) ?([KMGT]?)(i?)B?\\z", text,
                                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
    if (g_strv_length(pieces) < 2 || !ltl_parse_real(pieces[1], 0, 1e18, bytes, NULL))
        return ltl_fail(error, "--trim: '%s' is not a size such as 0, 500MB or 2GB", text);
    if (pieces[2] && pieces[2][0])
        *bytes *= pow(pieces[3] && pieces[3][0] ? 1024 : 1000,
                      (double)(strchr(prefixes, g_ascii_toupper(pieces[2][0])) - prefixes + 1));
    return true;
}

static bool read_limits(const invocation *call, limits *most, GError **error)
{
    *most = (limits){INFINITY, INFINITY};
    const char *size = option_value(call, "trim"), *days = option_value(call, "older-than");
    return (!size || parse_size(size, &most->bytes, error)) &&
           (!days || ltl_parse_real(days, 0, 1e6, &most->days, error) ||
            ltl_fail_at(error, "--older-than: "));
}

/* Leaves in `entries` those that stay. */
static bool trim(GPtrArray *entries, limits most, console *out, GError **error)
{
    double now = 1e-6 * (double)g_get_real_time(), bytes = 0, freed = 0;
    guint staying = 0;
    for (; staying < entries->len; staying++) {
        const cache_entry *item = entries->pdata[staying];
        bytes += item->bytes;
        if (bytes > most.bytes || (now - (double)item->used) / 86400 > most.days)
            break;
    }
    for (guint i = staying; i < entries->len; i++) {
        if (!cache_remove(entries->pdata[i], error))
            return false;
        freed += ((cache_entry *)entries->pdata[i])->bytes;
    }
    g_autofree char *size = g_format_size((guint64)freed);
    if (isfinite(fmin(most.bytes, most.days)))
        console_say(out, "Removed %u of %u, and freed %s.", entries->len - staying, entries->len,
                    size);
    g_ptr_array_set_size(entries, (int)staying);
    return true;
}

static json_t *describe(const cache_entry *item)
{
    g_autoptr(GDateTime) used = g_date_time_new_from_unix_local(item->used);
    g_autofree char *date = used ? g_date_time_format(used, "%F %R") : NULL;
    g_autofree char *path = cache_path("references", item->key);
    json_auto_t *details = cache_details(path);
    return json_pack("{s:s, s:o, s:o, s:b, s:i, s:I, s:o}", "key", item->key, "path",
                     json_text(path), "description", json_text(item->description), "this_build",
                     g_str_equal(text_in(details, "build"), renderer_source_digest), "parts",
                     item->parts, "bytes", (json_int_t)item->bytes, "used", json_text(date));
}

static bool run(const invocation *call, GError **error)
{
    limits most;
    g_autoptr(GPtrArray) entries = cache_entries();
    if (!read_limits(call, &most, error) || !trim(entries, most, call->out, error))
        return false;
    g_autofree char *folder = cache_references();
    json_auto_t *rows = json_array();
    double bytes = 0;
    for (guint i = 0; i < entries->len; i++) {
        const cache_entry *item = entries->pdata[i];
        json_t *row = describe(item);
        json_array_append_new(rows, row);
        bytes += item->bytes;
        g_autofree char *size = g_format_size((guint64)item->bytes);
        if (!has_option(call, "json"))
            printf("%s  %*s%s  %d/%d parts  %s%s  %s\n", text_in(row, "used"),
                   MAX(9 - (int)g_utf8_strlen(size, -1), 0), "", size, item->parts,
                   LTL_REFERENCE_PARTS, text_in(row, "description"),
                   item->parts && json_is_false(json_object_get(row, "this_build"))
                       ? " (another build)"
                       : "",
                   item->key);
    }
    g_autofree char *size = g_format_size((guint64)bytes);
    if (has_option(call, "json"))
        print_json(json_pack("{s:o, s:I, s:O}", "folder", json_text(folder), "bytes",
                             (json_int_t)bytes, "references", rows));
    else
        printf("%s in %s\n", size, folder);
    return true;
}

const command command_cache = {
    .name = "cache",
    .arguments = "",
    .summary = "Show the cached references, the last used first, or trim them",
    .example = "--trim 2GB",
    .options = (const char *const[]){"trim", "older-than", NULL},
    .run = run,
};
