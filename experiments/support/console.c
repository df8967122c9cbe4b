#include "support/console.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

#define SECONDS_BETWEEN_UPDATES 0.25

void console_erase_bar(console *out)
{
    if (out->bar_is_showing)
        fputs("\r\033[K", stderr);
    out->bar_is_showing = false;
}

G_GNUC_PRINTF(3, 0)
static void print_line(console *out, const char *prefix, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    console_erase_bar(out);
    fprintf(stderr, "%s%s\n", prefix, text);
}

void console_say(console *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!out->quiet)
        print_line(out, "", format, arguments);
    va_end(arguments);
}

void console_warn(console *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!out->is_mute)
        print_line(out, "warning: ", format, arguments);
    va_end(arguments);
}

void console_notices(console *out, const char *name, const ltl_scene *scene)
{
    for (guint i = 0; i < scene->notices->len; i++)
        console_warn(out, "%s: %s", name, (char *)scene->notices->pdata[i]);
    for (guint i = 0; i < scene->substitutions->len; i++)
        console_warn(out, "%s: approximated %s", name, (char *)scene->substitutions->pdata[i]);
}

char *duration_text(double seconds)
{
    if (seconds < 100)
        return g_strdup_printf("%.0f s", ceil(seconds));
    return seconds < 6000 ? g_strdup_printf("%.1f min", seconds / 60)
                          : g_strdup_printf("%.1f h", seconds / 3600);
}

void console_start_bar(console *out, double total)
{
    out->total = out->quiet || !isatty(STDERR_FILENO) ? 0 : total;
    out->done = 0;
    out->started = out->drawn = g_get_monotonic_time();
}

void console_advance(console *out, double work)
{
    out->done += work;
    gint64 now = g_get_monotonic_time();
    if (out->total <= 0 || out->done <= 0 ||
        (double)(now - out->drawn) < 1e6 * SECONDS_BETWEEN_UPDATES / 2)
        return;
    double share = fmin(out->done / out->total, 1);
    g_autofree char *bar = g_strnfill((gsize)(share * BAR_WIDTH), '#');
    g_autofree char *left =
        duration_text(1e-6 * (double)(now - out->started) * (1 - share) / share);
    fprintf(stderr, "\r[%-*s] %3.0f%%, %s left\033[K", BAR_WIDTH, bar, 100 * share, left);
    out->drawn = now;
    out->bar_is_showing = true;
}
