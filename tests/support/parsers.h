/* Every parser, with a small whole file for it. The tests cut these files at every byte, and the
 * fuzzer starts from them. */
#ifndef SUPPORT_PARSERS_H
#define SUPPORT_PARSERS_H

#include "core/module.h"

typedef struct {
    const char *name; /* NULL ends the table */
    const char *file; /* its fixture */
    bool (*parse)(GBytes *contents, const char *file, GError **error);
    bool knows_its_end; /* then no part of a file can pass for a whole one */
} parser;

extern const parser parsers[];

/* Into the current folder, where they find each other. */
bool write_fixtures(GError **error);

#endif
