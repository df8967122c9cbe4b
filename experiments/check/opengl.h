/* Whether a module that draws can be tested here at all. */
#ifndef LTL_CHECK_OPENGL_H
#define LTL_CHECK_OPENGL_H

#include "check/check.h"

/* Fails if the module needs OpenGL and there is none, which is no fault of the module. */
bool check_has_opengl(const ltl_module *module, GError **error);

#endif
