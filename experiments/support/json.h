/* Small additions to Jansson. */
#ifndef LTL_SUPPORT_JSON_H
#define LTL_SUPPORT_JSON_H

#include <jansson.h>

#include "core/error.h"

/* A JSON string of any bytes; what is not UTF-8 is replaced. */
json_t *json_text(const char *text);

json_t *json_texts(const GPtrArray *texts);

/* null if it is not finite. */
json_t *json_number(double value);

/* The string under a key, or "" if there is none. */
const char *text_in(const json_t *object, const char *key);

/* Indented, with a final newline. Releases the value. */
char *json_take_as_text(json_t *value);

/* The number under a key, or NaN if there is none. */
double number_at(const json_t *object, const char *key);

/* For a list of strings under a key. Adding makes the list if need be, and passes over NULL. */
bool json_lists(const json_t *object, const char *key, const char *text);
void json_add_once(json_t *object, const char *key, const char *text);

/* As FOLDER/NAME. Loading gives NULL if the file is missing or damaged. */
bool json_save(json_t *value, const char *folder, const char *name, GError **error);
json_t *json_load_from(const char *folder, const char *name);

#endif
