/* The names that scenes and methods go by in tables, plots and files. */
#ifndef LTL_SUPPORT_LABELS_H
#define LTL_SUPPORT_LABELS_H

#include "core/error.h"

/* A label is one line of text that is not yet in `seen`, a set that it then joins. */
bool label_check(char *label, GHashTable *seen, GError **error);

/* The position in `labels` of the method called `name`: by its label, or its number from 1. */
int label_find(const char *name, const char *const *labels, GError **error);

/* Splits METHOD=LABEL, where either side may hold '='. Returns the method's position, or -1. */
int label_rule_parse(const char *rule, const char *const *labels, const char **label,
                     GError **error);

/* A short file name of letters, digits and hyphens that recalls the text. */
char *label_slug(const char *text);

/* The slug of a scene or experiment, without the folders and ending of its file. */
char *scene_short_name(const char *text);

#endif
