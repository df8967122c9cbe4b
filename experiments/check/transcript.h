/* What a module under test returned, in order.
 *
 * Code that shares a process with a test can overwrite the test's result. So the grader runs each
 * test twice. One process loads the student's module and records every value that it returns.
 * Another, which never loads it, replays the test with those values, and decides the result. There
 * a built-in module of the same family stands in, and what that returns is overwritten.
 */
#ifndef LTL_CHECK_TRANSCRIPT_H
#define LTL_CHECK_TRANSCRIPT_H

#include <stdbool.h>
#include <stdio.h>

/* Without a file, as in `ltlab check`, nothing is recorded. */
typedef struct {
    FILE *file;
    bool is_replay;
} check_transcript;

/* The exit status of a replay that needs more values than were recorded. */
enum { CHECK_TRANSCRIPT_IS_SHORT = 3 };

/* Records the value, or replaces it with the recorded one, which may then be any bytes at all. */
void check_observe(check_transcript transcript, void *value, size_t size);

/* The same, returning the value. */
bool check_observe_bool(check_transcript transcript, bool value);
int check_observe_int(check_transcript transcript, int value);
float check_observe_float(check_transcript transcript, float value);

#endif
