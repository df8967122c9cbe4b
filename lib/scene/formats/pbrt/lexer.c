#include "scene/formats/pbrt/lexer.h"

#include <string.h>

#include "core/text.h"

bool pbrt_lexer_start(pbrt_lexer *lexer, const char *text, size_t length, GError **error)
{
    text = length ? text : "";
    *lexer = (pbrt_lexer){.at = ltl_skip_byte_order_mark(text, length, error),
                          .end = text + length,
                          .line = 1,
                          .text = g_string_new(NULL)};
    if (!lexer->at)
        return false;
    if (memchr(text, '\0', length))
        return ltl_fail(error, "this is not a text file");
    return pbrt_lexer_next(lexer, error);
}

void pbrt_lexer_clear(pbrt_lexer *lexer)
{
    if (lexer->text)
        g_string_free(lexer->text, TRUE);
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static void skip_blanks_and_comments(pbrt_lexer *lexer)
{
    for (bool in_comment = false; lexer->at < lexer->end; lexer->at++) {
        char c = *lexer->at;
        in_comment = c == '#' || (in_comment && !is_line_end(c));
        if (!in_comment && !g_ascii_isspace(c))
            return;
        bool newline_follows = lexer->at + 1 < lexer->end && lexer->at[1] == '\n';
        lexer->line += c == '\n' || (c == '\r' && !newline_follows);
    }
}

static bool read_string(pbrt_lexer *lexer, GError **error)
{
    for (lexer->at++; lexer->at < lexer->end && !is_line_end(*lexer->at); lexer->at++) {
        if (*lexer->at == '"') {
            lexer->at++;
            return true;
        }
        if (*lexer->at == '\\' && lexer->at + 1 < lexer->end && strchr("\\\"'", lexer->at[1]))
            lexer->at++;
        g_string_append_c(lexer->text, *lexer->at);
    }
    return ltl_fail(error, "a string has no closing quote");
}

static bool ends_word(char c)
{
    return g_ascii_isspace(c) || c == '"' || c == '[' || c == ']' || c == '#';
}

bool pbrt_lexer_next(pbrt_lexer *lexer, GError **error)
{
    int line_before = lexer->line;
    skip_blanks_and_comments(lexer);
    g_string_truncate(lexer->text, 0);
    if (lexer->at == lexer->end) {
        lexer->token = PBRT_END;
        lexer->line = line_before;
        return true;
    }
    const char *start = lexer->at;
    lexer->token = *start == '"'   ? PBRT_STRING
                   : *start == '[' ? PBRT_OPEN
                   : *start == ']' ? PBRT_CLOSE
                                   : PBRT_WORD;
    if (lexer->token == PBRT_STRING)
        return read_string(lexer, error);
    unsigned char seen = 0;
    do
        seen |= (unsigned char)*lexer->at++;
    while (lexer->token == PBRT_WORD && lexer->at < lexer->end && !ends_word(*lexer->at));
    g_string_append_len(lexer->text, start, lexer->at - start);
    return seen < 128 || ltl_fail(error,
                                  "'%.40s' holds a character that is not ASCII, such as a curly "
                                  "quote, a long dash or a no-break space",
                                  lexer->text->str);
}

bool pbrt_take_numbers(pbrt_lexer *lexer, int count, double *numbers, GError **error)
{
    bool bracketed = lexer->token == PBRT_OPEN;
    if (bracketed && !pbrt_lexer_next(lexer, error))
        return false;
    for (int i = 0; i < count; i++) {
        if (lexer->token != PBRT_WORD || g_ascii_isalpha(lexer->text->str[0]))
            return ltl_fail(error, "expected %d numbers, but found %d", count, i);
        if (!ltl_parse_real(lexer->text->str, -1e30, 1e30, &numbers[i], error) ||
            !pbrt_lexer_next(lexer, error))
            return false;
    }
    if (bracketed && lexer->token != PBRT_CLOSE)
        return ltl_fail(error, "expected ']' after %d numbers", count);
    return !bracketed || pbrt_lexer_next(lexer, error);
}

char *pbrt_take_string(pbrt_lexer *lexer, GError **error)
{
    if (lexer->token != PBRT_STRING) {
        ltl_set_error(error, "expected a name in double quotes");
        return NULL;
    }
    g_autofree char *text = g_strdup(lexer->text->str);
    return pbrt_lexer_next(lexer, error) ? g_steal_pointer(&text) : NULL;
}
