/* The words of a pbrt file. */
#ifndef LTL_SCENE_FORMATS_PBRT_LEXER_H
#define LTL_SCENE_FORMATS_PBRT_LEXER_H

#include "core/error.h"

typedef enum { PBRT_END, PBRT_WORD, PBRT_STRING, PBRT_OPEN, PBRT_CLOSE } pbrt_token;

typedef struct {
    const char *at, *end;
    int line; /* of the current token */
    pbrt_token token;
    GString *text; /* of the current token, without quotes; owned */
} pbrt_lexer;

/* Reads the first token. The caller clears the lexer in any case. */
bool pbrt_lexer_start(pbrt_lexer *lexer, const char *text, size_t length, GError **error);
bool pbrt_lexer_next(pbrt_lexer *lexer, GError **error);
void pbrt_lexer_clear(pbrt_lexer *lexer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pbrt_lexer, pbrt_lexer_clear)

/* Each takes the current token or tokens and moves on. The numbers may be in brackets. */
bool pbrt_take_numbers(pbrt_lexer *lexer, int count, double *numbers, GError **error);
char *pbrt_take_string(pbrt_lexer *lexer, GError **error);

#endif
