/* Users' own modules, and the registry that holds them after the built-in ones. */
#ifndef LTL_PLUGIN_PLUGINS_H
#define LTL_PLUGIN_PLUGINS_H

#include "core/module.h"

typedef struct {
    char *path;    /* absolute */
    char *library; /* the same, or what it was compiled into */
    char *digest;  /* of that, and of the shared libraries that it needs */
    const ltl_module *module;
} plugin;

typedef struct {
    ltl_registry registry;
    GPtrArray *modules;    /* what the registry points at */
    GPtrArray *loaded;     /* of plugin */
    char *flags;           /* for the compiler, or NULL; owned */
    GString *dependencies; /* the digests of the shared libraries that plug-ins have brought */
} plugins;

plugins *plugins_new(const ltl_registry *builtin);
void plugins_free(plugins *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plugins, plugins_free)

bool names_a_plugin(const char *path);

/* A .c or .so file. Each is loaded once, and stays until the program ends. */
const plugin *plugins_load(plugins *self, const char *path, GError **error);

static inline int plugin_count(const plugins *self)
{
    return self ? (int)self->loaded->len : 0;
}

static inline const plugin *plugin_at(const plugins *self, int index)
{
    return self->loaded->pdata[index];
}

#endif
