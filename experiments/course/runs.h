/* Renders the pictures of a measurement: the runs of one method, and the parts of its reference.
 *
 * Only pictures that need a plug-in go through the transcript. A replay renders the others itself,
 * so no student's code can touch a built-in reference.
 */
#ifndef LTL_COURSE_RUNS_H
#define LTL_COURSE_RUNS_H

#include "check/fixture.h"
#include "course/test.h"
#include "measure/jackknife.h"
#include "measure/reference.h"
#include "render/reprojection.h"
#include "scene/animation/camera_path.h"

typedef struct {
    ltl_instance instance; /* in a replay, a stand-in if it needs a plug-in */
    bool is_builtin;
    ltl_history *histories; /* one for each picture of a frame */
} measured_method;

/* The caller sets the first four fields. */
typedef struct {
    const course_test *test;
    test_context context;
    check_outcome *outcome;
    ltl_design design;

    bool only_records; /* and then keeps no picture */
    check_fixture fixture;
    measured_method method, reference;
    ltl_camera_path camera_path;
    ltl_motion *motion;
} run_renderer;

/* As for a student's material. */
bool test_scene_needs_plugin(const course_test *test, test_context context);

/* The caller clears it in any case. */
bool run_renderer_open(run_renderer *self, const char *method, GError **error);
void run_renderer_clear(run_renderer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run_renderer, run_renderer_clear)

/* Each keeps more than the one before. A sequence has a G-buffer, and its methods their history. */
typedef enum { KEEP_MEANS, KEEP_PICTURES, KEEP_SEQUENCE } kept_results;

typedef struct {
    double *means, *rays; /* by run: of the picture's values, and for each sample */
    GPtrArray *pictures;  /* by run */
    ltl_reference reference;
    ltl_gbuffer *gbuffer;
} frame_runs;

/* A fault of the module fails the outcome, and sets no error. The caller clears `runs` in any case.
 */
bool render_runs(run_renderer *self, int frame, kept_results kept, frame_runs *runs,
                 GError **error);
void frame_runs_clear(frame_runs *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(frame_runs, frame_runs_clear)

/* An ltl_run_source. */
bool frame_runs_fetch(const void *runs, int run, float *values, GError **error);

#endif
