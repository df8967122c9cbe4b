#include "runner/spool.h"

#include <errno.h>
#include <unistd.h>

bool spool_open(spool *self, const char *folder, size_t length, int runs, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "runs-XXXXXX", NULL);
    *self = (spool){g_mkstemp(path), length, runs};
    if (self->descriptor < 0)
        return ltl_fail(error, "cannot write into %s: %s", folder, g_strerror(errno));
    unlink(path);
    return true;
}

void spool_close(spool *self)
{
    if (self->length && self->descriptor >= 0)
        close(self->descriptor);
}

/* Reads into `target`, or writes `source`, whichever is given. */
static bool transfer(shelf place, int run, char *target, const char *source, GError **error)
{
    const spool *file = place.file;
    size_t size = file->length * sizeof(float);
    off_t start = ((off_t)place.number * file->runs + run) * (off_t)size;
    for (size_t done = 0; done < size;) {
        off_t at = start + (off_t)done;
        ssize_t count = target ? pread(file->descriptor, target + done, size - done, at)
                               : pwrite(file->descriptor, source + done, size - done, at);
        if (count <= 0)
            return ltl_fail(error, "cannot keep the runs' images in the result folder: %s",
                            g_strerror(count ? errno : EIO));
        done += (size_t)count;
    }
    return true;
}

bool shelf_write(shelf place, int run, const float *values, GError **error)
{
    return transfer(place, run, NULL, (const char *)values, error);
}

bool shelf_read(const void *place, int run, float *values, GError **error)
{
    return transfer(*(const shelf *)place, run, (char *)values, NULL, error);
}
