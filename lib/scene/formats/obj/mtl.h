/* MTL: the materials of an OBJ file. */
#ifndef LTL_SCENE_FORMATS_OBJ_MTL_H
#define LTL_SCENE_FORMATS_OBJ_MTL_H

#include "scene/formats/obj/lines.h"

typedef struct obj_library obj_library;

obj_library *obj_library_new(ltl_draft *draft);
void obj_library_free(obj_library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obj_library, obj_library_free)

/* Obeys an mtllib line. A missing file is only a warning. */
bool obj_library_read(obj_library *library, const obj_line *line, GError **error);

bool obj_library_has(const obj_library *library, const char *name);

/* Gives a placement the look, emission and opacity of a material that the library has. */
bool obj_library_apply(obj_library *library, const char *name, ltl_placement *placement,
                       GError **error);

#endif
