/* Numbers to and from text, the same in every locale. */
#ifndef LTL_CORE_TEXT_H
#define LTL_CORE_TEXT_H

#include <stdint.h>

#include "core/error.h"

/* A finite decimal number from `low` to `high`. */
bool ltl_parse_real(const char *text, double low, double high, double *value, GError **error);

/* A whole one. "010" is ten and "1e6" a million. */
bool ltl_parse_int(const char *text, int low, int high, int *value, GError **error);

bool ltl_parse_seed(const char *text, uint64_t *value, GError **error);

/* Exactly `count` whole numbers with `separator` between them; `form` shows how, as in "WxH". */
bool ltl_parse_ints(const char *text, const char *separator, const char *form, int count, int low,
                    int high, int *values, GError **error);

/* Cuts `text` at its blanks, in place, and makes `words` point at the pieces. */
void ltl_split_words(char *text, GPtrArray *words);

/* Returned by value, so that `ltl_number(x, 3).text` can be an argument of printf. */
typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} ltl_numeral;

/* `digits` significant digits; empty if the value is not finite. */
ltl_numeral ltl_number(double value, int digits);

/* The fewest digits that read back as the same float. */
ltl_numeral ltl_exact_float(float value);

/* The text after a UTF-8 byte order mark, or NULL with an error if it is UTF-16. */
const char *ltl_skip_byte_order_mark(const char *text, size_t length, GError **error);

#endif
