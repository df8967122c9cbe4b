/* Which method renders the reference, unless the user names one. */
#ifndef LTL_REFERENCE_METHOD_H
#define LTL_REFERENCE_METHOD_H

#include "core/instance.h"
#include "scene/scene.h"

/* Its text. `methods` are those that will be measured against it. */
char *ltl_reference_method(const ltl_scene *scene, const ltl_instance *methods, int count);

#endif
