/* Prints the calibration of the cases that are named, or of all, and fails if one misses a target.
 */
#include <stdio.h>

#include <glib/gstdio.h>

#include "calibration/calibration.h"
#include "support/files.h"

enum { REPETITIONS = 200 };

static bool meets_targets(const calibration_case *subject, calibration found)
{
    return found.missed_unmarked < 0.0801 &&
           (!subject->is_calm || (found.marked < 0.1001 && found.width <= 1.5));
}

int main(int count, char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("ltlab-calibration-XXXXXX", &error);
    bool works = folder && g_chdir(folder) == 0 && g_setenv("LTLAB_CACHE", folder, TRUE),
         passes = true;
    puts("case              missed  marked  missed unmarked  width  runs");
    for (const calibration_case *subject = calibration_cases; works && subject->name; subject++) {
        calibration found;
        if (count > 1 && !g_strv_contains((const char *const *)arguments + 1, subject->name))
            continue;
        works = calibrate(subject, REPETITIONS, &found, &error);
        if (!works)
            break;
        printf("%-16s  %5.1f%%  %5.1f%%  %14.1f%%  %5.2f  %4.0f%s\n", subject->name,
               100 * found.missed, 100 * found.marked, 100 * found.missed_unmarked, found.width,
               found.runs, meets_targets(subject, found) ? "" : "  FAILS");
        fflush(stdout);
        passes &= meets_targets(subject, found);
    }
    if (folder)
        folder_remove(folder);
    if (error)
        fprintf(stderr, "%s\n", error->message);
    return !works ? 2 : !passes;
}
