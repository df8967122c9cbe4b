/* Where things that can be made again are kept. */
#ifndef RUNNER_CACHE_H
#define RUNNER_CACHE_H

/* The absolute path of SHELF/NAME in the cache. */
char *cache_path(const char *shelf, const char *name);

#endif
