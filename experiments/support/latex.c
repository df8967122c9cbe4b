#include "support/latex.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* An empty group stops ligatures such as --, and keeps [ and * from the \\ that ends a row. */
char *latex_text(const char *text)
{
    static const char *const named[][2] = {{"\\", "textbackslash"},    {"~", "textasciitilde"},
                                           {"^", "textasciicircum"},   {"<", "textless"},
                                           {">", "textgreater"},       {"|", "textbar"},
                                           {"\"", "texttt{\\char34}"}, {"`", "textasciigrave"}};
    GString *safe = g_string_new(NULL);
    for (const char *c = text; *c; c++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(named) && named[i][0][0] != *c)
            i++;
        if (i < G_N_ELEMENTS(named))
            g_string_append_printf(safe, "\\%s{}", named[i][1]);
        else if (strchr("#$%&_{}", *c))
            g_string_append_printf(safe, "\\%c", *c);
        else if (strchr("[*", *c) || (strchr("-',", *c) && c > text && c[-1] == *c))
            g_string_append_printf(safe, "{}%c", *c);
        else
            g_string_append_c(safe, g_ascii_iscntrl(*c) ? ' ' : *c);
    }
    return g_string_free(safe, FALSE);
}

char *latex_number(ltl_interval number)
{
    if (!isfinite(number.value))
        return g_strdup("--");
    double below = number.value - number.low, above = number.high - number.value;
    bool has_interval = isfinite(below + above) && below + above > 0;
    if (!has_interval && number.value == floor(number.value) && fabs(number.value) < 1e9)
        return g_strdup_printf("$%.0f$", number.value);

    double reach = has_interval ? fmax(below, above) : 0;
    int size = (int)floor(log10(fmax(fabs(number.value), reach)));
    int exponent = size < -2 || size > 4 ? size : 0;
    int last = has_interval ? MAX((int)floor(log10(reach)) - 1, size - 5) : size - 2;
    int places = MAX(exponent - last, 0);
    double unit = pow(10, exponent);
    GString *text = g_string_new(exponent && has_interval ? "$(" : "$");
    g_string_append_printf(text, "%.*f", places, number.value / unit);
    if (has_interval && reach <= 1.25 * fmin(below, above))
        g_string_append_printf(text, " \\pm %.*f", places, reach / unit);
    else if (has_interval)
        g_string_append_printf(text, "_{-%.*f}^{+%.*f}", places, below / unit, places,
                               above / unit);
    if (exponent)
        g_string_append_printf(text, "%s \\times 10^{%d}", has_interval ? ")" : "", exponent);
    return g_string_free(g_string_append_c(text, '$'), FALSE);
}
