#include "check/transcript.h"

#include <unistd.h>

/* A write fails only if the replay has ended, and then that has the result already. */
void check_observe(check_transcript transcript, void *value, size_t size)
{
    if (!transcript.file)
        return;
    if (!transcript.is_replay)
        fwrite(value, 1, size, transcript.file);
    else if (fread(value, 1, size, transcript.file) != size)
        _exit(CHECK_TRANSCRIPT_IS_SHORT);
}

int check_observe_int(check_transcript transcript, int value)
{
    check_observe(transcript, &value, sizeof value);
    return value;
}

bool check_observe_bool(check_transcript transcript, bool value)
{
    return check_observe_int(transcript, value) != 0;
}

float check_observe_float(check_transcript transcript, float value)
{
    check_observe(transcript, &value, sizeof value);
    return value;
}
