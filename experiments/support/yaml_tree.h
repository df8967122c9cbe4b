/* A YAML document as a tree whose nodes know their lines. */
#ifndef LTL_SUPPORT_YAML_TREE_H
#define LTL_SUPPORT_YAML_TREE_H

#include "core/error.h"

typedef enum { NODE_TEXT, NODE_LIST, NODE_MAP } node_kind;

typedef struct node {
    node_kind kind;
    int line;
    char *text;       /* of NODE_TEXT */
    GPtrArray *items; /* of the others; a map's keys and values alternate, and keys are text */
} node;

/* An alias shares its anchor's node. Errors begin with "PATH:LINE: ". */
node *yaml_tree_read(const char *text, size_t length, const char *path, GError **error);
node *yaml_tree_load(const char *path, GError **error);
void node_release(node *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(node, node_release)

static inline const node *node_item(const node *parent, guint index)
{
    return parent->items->pdata[index];
}

/* The value under `key` in a map, or NULL. */
const node *node_get(const node *map, const char *key);

#endif
