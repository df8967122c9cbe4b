/* OpenGL's errors are seen even where the driver gives no debug output, as it is free to. */
#include "gl/gl.h"
#include "support/support.h"

#include "config.h"

#if LTL_HAVE_OPENGL
#include <epoxy/gl.h>

START_TEST(an_error_is_reported_once)
{
    ltl_gl *gl = NULL;
    MUST((gl = ltl_gl_open(&error)));
    if (_i)
        glDisable(GL_DEBUG_OUTPUT);
    glViewport(0, 0, -1, -1);
    g_autoptr(GError) failure = NULL;
    ck_assert(!ltl_gl_check(gl, &failure));
    ASSERT_CONTAINS(failure->message, _i ? "error 0x0501" : "OpenGL: ");
    MUST(ltl_gl_check(gl, &error));
}
END_TEST
#endif

void add_gl_errors(TCase *tests)
{
#if LTL_HAVE_OPENGL
    tcase_add_loop_test(tests, an_error_is_reported_once, 0, 2);
#endif
}
