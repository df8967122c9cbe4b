#include "support/yaml_tree.h"

#include <string.h>
#include <yaml.h>

#include "core/file.h"

enum { DEEPEST = 16, LONGEST_FILE = 4 << 20, MOST_KEYS = 256 };

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *text;
    size_t length;
    int line;            /* of the event, or of the problem */
    GHashTable *anchors; /* of finished nodes only, so there can be no cycle */
};

static void clear_node(void *data)
{
    node *tree = data;
    g_free(tree->text);
    g_clear_pointer(&tree->items, g_ptr_array_unref);
}

void node_release(node *tree)
{
    g_rc_box_release_full(tree, clear_node);
}

const node *node_get(const node *map, const char *key)
{
    for (guint i = 0; i + 1 < map->items->len; i += 2)
        if (strcmp(node_item(map, i)->text, key) == 0)
            return node_item(map, i + 1);
    return NULL;
}

static bool is_indented_by_tab(const struct reader *reader)
{
    g_autofree char *text = g_strndup(reader->text, reader->length);
    g_auto(GStrv) lines = g_strsplit(text, "\n", reader->line + 1);
    const char *line = (int)g_strv_length(lines) >= reader->line ? lines[reader->line - 1] : "";
    return line[strspn(line, " -")] == '\t';
}

static bool next_event(struct reader *reader, GError **error)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event)) {
        reader->line = (int)reader->event.start_mark.line + 1;
        return true;
    }
    const yaml_parser_t *parser = &reader->parser;
    reader->line = (int)parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < MIN(parser->problem_offset, reader->length); i++)
            reader->line += reader->text[i] == '\n';
        return ltl_fail(error, "%s; save the file as UTF-8", parser->problem);
    }
    if (is_indented_by_tab(reader))
        return ltl_fail(error, "this line is indented with a tab; YAML allows only spaces");
    return ltl_fail(error, "%s %s; text that holds ': ', '#', braces or commas may need quotes",
                    parser->problem ? parser->problem : "out of memory",
                    parser->context ? parser->context : "here");
}

static node *read_node(struct reader *reader, int depth, GError **error);

static bool check_key(const node *map, const node *key, GError **error)
{
    if (key->kind != NODE_TEXT)
        return ltl_fail(error, "a key must be plain text");
    if (map->items->len > 2 * MOST_KEYS)
        return ltl_fail(error, "a mapping may have at most %d keys", MOST_KEYS);
    return !node_get(map, key->text) || ltl_fail(error, "'%s' is given twice", key->text);
}

static bool read_items(struct reader *reader, node *parent, int depth, GError **error)
{
    if (depth == DEEPEST)
        return ltl_fail(error, "lists and mappings are nested over %d deep", DEEPEST);
    parent->items = g_ptr_array_new_with_free_func((GDestroyNotify)node_release);
    while (next_event(reader, error)) {
        yaml_event_type_t type = reader->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)
            return true;
        node *item = read_node(reader, depth + 1, error);
        if (!item)
            return false;
        g_ptr_array_add(parent->items, item);
        if (parent->kind == NODE_MAP && parent->items->len % 2 && !check_key(parent, item, error))
            return false;
    }
    return false;
}

static node *read_node(struct reader *reader, int depth, GError **error)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT) {
        node *shared = g_hash_table_lookup(reader->anchors, event->data.alias.anchor);
        if (!shared)
            ltl_set_error(error, "*%s refers to nothing before it", event->data.alias.anchor);
        return shared ? g_rc_box_acquire(shared) : NULL;
    }
    g_autoptr(node) tree = g_rc_box_new0(node);
    /* The anchor is the first member of all three kinds of event. */
    g_autofree char *anchor = g_strdup((const char *)event->data.scalar.anchor);
    tree->line = reader->line;
    tree->kind = event->type == YAML_SCALAR_EVENT           ? NODE_TEXT
                 : event->type == YAML_SEQUENCE_START_EVENT ? NODE_LIST
                                                            : NODE_MAP;
    if (tree->kind == NODE_TEXT)
        tree->text = g_strdup((const char *)event->data.scalar.value);
    else if (!read_items(reader, tree, depth, error))
        return NULL;
    if (anchor)
        g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), g_rc_box_acquire(tree));
    return g_steal_pointer(&tree);
}

/* Moves on to the next node, or to the end of the file. */
static bool skip_framing(struct reader *reader, GError **error)
{
    while (next_event(reader, error)) {
        yaml_event_type_t type = reader->event.type;
        bool is_blank = type == YAML_SCALAR_EVENT && reader->event.data.scalar.length == 0;
        if (type != YAML_STREAM_START_EVENT && type != YAML_DOCUMENT_START_EVENT &&
            type != YAML_DOCUMENT_END_EVENT && !is_blank)
            return true;
    }
    return false;
}

static bool read_document(struct reader *reader, node **tree, GError **error)
{
    if (reader->length > LONGEST_FILE)
        return ltl_fail(error, "an experiment file may have at most %d bytes", LONGEST_FILE);
    if (!skip_framing(reader, error))
        return false;
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return ltl_fail(error, "the file is empty");
    *tree = read_node(reader, 0, error);
    return *tree && skip_framing(reader, error) &&
           (reader->event.type == YAML_STREAM_END_EVENT ||
            ltl_fail(error, "a second document begins here; a file holds one experiment"));
}

node *yaml_tree_read(const char *text, size_t length, const char *path, GError **error)
{
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)node_release);
    struct reader reader = {
        .text = text ? text : "", .length = length, .line = 1, .anchors = anchors};
    g_autoptr(node) tree = NULL;
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)reader.text, length);
    bool read =
        read_document(&reader, &tree, error) || ltl_fail_at(error, "%s:%d: ", path, reader.line);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return read ? g_steal_pointer(&tree) : NULL;
}

node *yaml_tree_load(const char *path, GError **error)
{
    g_autoptr(GBytes) file = ltl_file_read(path, error);
    return file ? yaml_tree_read(g_bytes_get_data(file, NULL), g_bytes_get_size(file), path, error)
                : NULL;
}
