/* The folder of what can be made again: LTLAB_CACHE, or ltlab under the user's cache folder. */
#ifndef LTL_SUPPORT_CACHE_PATH_H
#define LTL_SUPPORT_CACHE_PATH_H

/* An absolute path. Nothing is created. */
char *cache_path(const char *folder, const char *name);

#endif
