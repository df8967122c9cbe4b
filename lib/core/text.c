#include "core/text.h"

#include <math.h>
#include <string.h>

bool ltl_parse_real(const char *text, double low, double high, double *value, GError **error)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (end != text && *end == ',')
        return ltl_fail(error, "'%.40s' has a comma; write decimals with a point, as in 0.5", text);
    if (end == text || *end || !isfinite(number) || strpbrk(text, "xX"))
        return ltl_fail(error, "'%.40s' is not a number", text);
    if (number < low || number > high)
        return ltl_fail(error, "%.40s is outside the range %s to %s", text,
                        ltl_number(low, 10).text, ltl_number(high, 10).text);
    *value = number;
    return true;
}

bool ltl_parse_int(const char *text, int low, int high, int *value, GError **error)
{
    double number = 0;
    if (!ltl_parse_real(text, low, high, &number, error))
        return false;
    if (number != floor(number))
        return ltl_fail(error, "'%.40s' is not a whole number", text);
    *value = (int)number;
    return true;
}

bool ltl_parse_seed(const char *text, uint64_t *value, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &number, NULL))
        return ltl_fail(error, "'%.40s' is not a whole number from 0 to 2^64 - 1", text);
    *value = number;
    return true;
}

bool ltl_parse_ints(const char *text, const char *separator, const char *form, int count, int low,
                    int high, int *values, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, separator, count + 1);
    if ((int)g_strv_length(parts) != count)
        return ltl_fail(error, "'%.40s' does not have the form %s", text, form);
    for (int i = 0; i < count; i++)
        if (!ltl_parse_int(g_strstrip(parts[i]), low, high, &values[i], error))
            return false;
    return true;
}

void ltl_split_words(char *text, GPtrArray *words)
{
    g_ptr_array_set_size(words, 0);
    char *rest = NULL;
    for (char *word; (word = strtok_r(text, " \t\r\n", &rest)); text = NULL)
        g_ptr_array_add(words, word);
}

ltl_numeral ltl_number(double value, int digits)
{
    ltl_numeral numeral = {""};
    char format[8];
    g_snprintf(format, sizeof format, "%%.%dg", digits);
    if (isfinite(value))
        g_ascii_formatd(numeral.text, sizeof numeral.text, format, value);
    return numeral;
}

ltl_numeral ltl_exact_float(float value)
{
    for (int digits = 6; digits < 9; digits++) {
        ltl_numeral numeral = ltl_number(value, digits);
        if ((float)g_ascii_strtod(numeral.text, NULL) == value)
            return numeral;
    }
    return ltl_number(value, 9);
}

const char *ltl_skip_byte_order_mark(const char *text, size_t length, GError **error)
{
    if (length >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0)) {
        ltl_set_error(error, "the file is UTF-16; save it as UTF-8");
        return NULL;
    }
    return length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}
