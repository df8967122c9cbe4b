#include "cli/common/stop.h"

#include <glib.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "store/store.h"

static char advice[8192], cells[4096];

/* Dying of the signal, and not exiting, tells a shell's loop or make to stop too. */
static void say_and_stop(int number)
{
    bool has_begun = access(cells, F_OK) == 0;
    ssize_t G_GNUC_UNUSED written = write(STDERR_FILENO, advice, has_begun ? strlen(advice) : 0);
    raise(number);
}

void explain_any_stop(const char *folder, const char *how)
{
    g_snprintf(advice, sizeof advice,
               "%sltlab: stopped. All finished cells are kept in %s; to go on, run %s.\n",
               isatty(STDERR_FILENO) ? "\r\033[K" : "", folder, how);
    g_snprintf(cells, sizeof cells, "%s/" STORE_NAME, folder);
    struct sigaction action = {.sa_handler = say_and_stop, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}
