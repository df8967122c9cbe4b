/* A directive's parameters, such as "float radius" [2].
 *
 * The getters cannot fail: they return the default and remember the first problem, which
 * pbrt_finish reports. It also refuses any parameter that nobody asked for, or in pbrt-v3 warns.
 */
#ifndef LTL_SCENE_FORMATS_PBRT_PARAMETERS_H
#define LTL_SCENE_FORMATS_PBRT_PARAMETERS_H

#include "scene/build/draft.h"
#include "scene/formats/pbrt/lexer.h"

typedef struct {
    const char *type; /* static; "point" and the like are stored under their usual names */
    char *name;
    ltl_place place;
    ltl_array *numbers; /* of double; a bool is 0 or 1 */
    char *text;         /* the value, if it is a string */
    char *second_text;  /* only "materials" has two */
    bool used;
    struct pbrt_definition *named[2]; /* a texture of each type, or those materials; or NULL */
} pbrt_parameter;

typedef enum { PBRT_SRGB, PBRT_ACES, PBRT_REC2020, PBRT_DCI_P3 } pbrt_colour_space;

typedef struct pbrt_parameters {
    ltl_draft *draft;
    ltl_place place; /* of the problem, or else of the directive */
    const char *keyword;
    bool is_v3;
    pbrt_colour_space colour_space;
    GArray *items;    /* of pbrt_parameter */
    GPtrArray *asked; /* names, to suggest in place of a misspelt one */
    GError *problem;
    bool is_excused;   /* the problem is no mistake of the file's, such as a feature that we lack */
    bool is_elsewhere; /* the problem is in another directive, and says where */
    const struct pbrt_parameters *overrides; /* if not NULL, its items come first */
} pbrt_parameters;

/* The list starts with the fields before `items`. The caller clears it in any case. */
bool pbrt_parameters_read(pbrt_parameters *list, pbrt_lexer *lexer, GError **error);
void pbrt_parameters_clear(pbrt_parameters *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pbrt_parameters, pbrt_parameters_clear)

/* The parameter of this name, of any type, or NULL. `name` must outlive the list. */
pbrt_parameter *pbrt_find(pbrt_parameters *list, const char *name);
bool pbrt_is(const pbrt_parameter *parameter, const char *type);

/* Its numbers, which must come in groups of `group`; or NULL. */
const ltl_array *pbrt_array(pbrt_parameters *list, const char *type, const char *name, guint group);

/* Exactly `count` numbers. Returns false, and leaves `numbers` alone, if there are none. */
bool pbrt_numbers(pbrt_parameters *list, const char *type, const char *name, guint count,
                  double *numbers);

double pbrt_float(pbrt_parameters *list, const char *name, double initial, double low, double high);
int pbrt_int(pbrt_parameters *list, const char *name, int initial, int low, int high);
bool pbrt_bool(pbrt_parameters *list, const char *name, bool initial);
const char *pbrt_string(pbrt_parameters *list, const char *name, const char *initial);
ltl_point pbrt_point(pbrt_parameters *list, const char *name, ltl_point initial);

/* Negative only in pbrt-v3. */
ltl_rgb pbrt_rgb(pbrt_parameters *list, const char *name, ltl_rgb initial);

/* The position of a string among `names`, or 0, which is also the default. */
int pbrt_choice(pbrt_parameters *list, const char *name, const char *const *names);

/* Accepts parameters that cannot change the picture. The names end with NULL. */
void pbrt_ignore(pbrt_parameters *list, ...) G_GNUC_NULL_TERMINATED;
void pbrt_ignore_all(pbrt_parameters *list);

/* If this parameter is given, it is something that the draft lacks. */
void pbrt_lacks(pbrt_parameters *list, const char *name, const char *what, const char *instead);

/* The same for a whole kind of shape, light or the like, whose parameters are then ignored. */
bool pbrt_lacks_kind(pbrt_parameters *list, const char *family, const char *kind,
                     const char *instead, GError **error);

void pbrt_complain(pbrt_parameters *list, const pbrt_parameter *parameter, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Adds a notice with the directive's place, unless another place has had the same one. */
void pbrt_warn(const pbrt_parameters *list, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Warns of the parameters that nobody asked for, which pbrt_finish then accepts. */
void pbrt_warn_of_others(pbrt_parameters *list);

/* For the error of a call that is made along with the getters. */
static inline GError **pbrt_problem(pbrt_parameters *list)
{
    return list->problem ? NULL : &list->problem;
}

bool pbrt_finish(pbrt_parameters *list, GError **error);

#endif
