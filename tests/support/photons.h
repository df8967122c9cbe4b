/* What the tests of photon mapping share. */
#ifndef TESTS_PHOTONS_H
#define TESTS_PHOTONS_H

#include "support/scenes.h"
#include "support/support.h"

/* A caustic with an exact, straight edge. A distant light at 45 degrees gives a white floor the
 * radiance 1, and an upright mirror adds 1 where x is above 0: the left half of the picture, which
 * is 1 wide. */
#define STEP_CAUSTIC                                                                               \
    "LookAt 0 0 1  0 0 0  0 1 0\n"                                                                 \
    "Camera \"orthographic\" \"float screenwindow\" [-.5 .5 -.5 .5]\n"                             \
    "Film \"rgb\" \"integer xresolution\" 16 \"integer yresolution\" 16\n"                         \
    "PixelFilter \"box\" Integrator \"path\" \"integer maxdepth\" 2 WorldBegin\n"                  \
    "LightSource \"distant\" \"point3 from\" [-1 0 1] \"point3 to\" [0 0 0]\n"                     \
    "  \"rgb L\" [4.442883 4.442883 4.442883]\n" WHITE "Shape \"disk\" \"float radius\" 1.5\n"     \
    "Material \"mirror\" \"rgb Kr\" [1 1 1] Shape \"trianglemesh\"\n"                              \
    "  \"point3 P\" [1 -1 0  1 1 0  1 1 1  1 -1 1] \"integer indices\" [0 1 2  0 2 3]\n"

/* A frame with its stage, for tests that look inside it or stop it on the way. */
typedef struct {
    ltl_stage *stage;
    ltl_frame *frame;
} open_frame;

open_frame open_frame_new(ltl_job job, const char *method);
void open_frame_clear(open_frame *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(open_frame, open_frame_clear)

/* Runs on to this many passes in all. */
ltl_image *open_frame_picture(const open_frame *self, int passes);

/* Of each run's mean over the first channel. Pixels share photons, so only runs are independent. */
tally means_of_runs(ltl_job job, const char *method, int runs);

/* Whether two independent means are within SIGMAS standard errors. */
bool tallies_agree(tally a, tally b);

#endif
