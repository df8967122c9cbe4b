/* The libFuzzer target of every parser. It is run in an empty folder, with --parser=NAME first.
 * It puts that parser's fixture in corpus/; with no arguments, it lists the names. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/file.h"
#include "support/parsers.h"

static const parser *chosen;

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    for (const parser *kind = parsers; kind->name; kind++) {
        g_autofree char *option = g_strconcat("--parser=", kind->name, NULL);
        if (*count == 1)
            puts(kind->name);
        else if (strcmp((*arguments)[1], option) == 0)
            chosen = kind;
    }
    if (!chosen)
        exit(*count > 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) seed = write_fixtures(&error) ? ltl_file_read(chosen->file, &error) : NULL;
    if (!seed || !ltl_folder_create("corpus", &error) ||
        !ltl_file_write("corpus/fixture", g_bytes_get_data(seed, NULL), g_bytes_get_size(seed),
                        &error))
        g_error("%s", error->message);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) contents = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    if (chosen->parse(contents, chosen->file, &error) == (error != NULL))
        g_error("a failure needs a message, and a success must have none");
    return 0;
}
