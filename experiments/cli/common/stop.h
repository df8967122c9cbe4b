/* Ctrl-C and SIGTERM. Work is stored as it is finished, so there is nothing to do but stop. */
#ifndef LTL_CLI_COMMON_STOP_H
#define LTL_CLI_COMMON_STOP_H

/* From now on, either signal first says that the work in this folder can be taken up again. */
void explain_any_stop(const char *folder, const char *how);

#endif
