/* The lines of an OBJ or MTL file, as words. */
#ifndef LTL_SCENE_FORMATS_OBJ_LINES_H
#define LTL_SCENE_FORMATS_OBJ_LINES_H

#include "scene/build/draft.h"

typedef struct {
    const char *at, *end;
    ltl_place place; /* of the current line */
    int lines_read;
    GString *text, *pieces;
    GPtrArray *words; /* never empty; they point into `pieces` */
} obj_line;

/* Calls `obey` for every line that is not blank or a comment, and puts the place before its error.
 */
typedef bool obj_line_visitor(void *self, const obj_line *line, GError **error);
bool obj_each_line(const char *text, size_t length, const char *path, obj_line_visitor *obey,
                   void *self, GError **error);

static inline char *obj_word(const obj_line *line, unsigned index)
{
    return line->words->pdata[index];
}

/* The text from that word on, since names may hold spaces; "" past the last. */
const char *obj_rest(const obj_line *line, unsigned index);

/* Reads all the words after the first, of which there must be from `fewest` to `most`. */
bool obj_numbers(const obj_line *line, unsigned fewest, unsigned most, double *numbers,
                 GError **error);

/* The file that `file` calls `name`, quoted or not, or NULL. Models often keep the paths of the
 * machine that they were made on, so it is also looked for in any letter case, and beside `file`.
 */
char *obj_find_file(const char *file, const char *name);

#endif
