#include "viewer/renderer/render_thread.h"

#include "viewer/renderer/renderer.h"

enum { MICROSECONDS_BETWEEN_SNAPSHOTS = 100000 };

struct render_thread {
    loaded_scene *loaded;
    const ltl_image *given;
    GThread *thread;

    GMutex lock; /* guards the rest */
    GCond changed;
    render_request request;
    bool has_new_request, must_stop;
    bool interruption; /* atomic, since the renderer reads it without the lock */
    render_snapshot *snapshot;
};

typedef enum { CONTINUE, NEW_REQUEST, RESTART, STOP } instruction;

static instruction next_instruction(render_thread *self, bool is_idle, render_request *request)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    while (is_idle && !self->has_new_request && !self->must_stop)
        g_cond_wait(&self->changed, &self->lock);
    if (self->must_stop || !self->has_new_request)
        return self->must_stop ? STOP : CONTINUE;
    *request = self->request;
    self->has_new_request = false;
    return __atomic_exchange_n(&self->interruption, false, __ATOMIC_SEQ_CST) ? RESTART
                                                                             : NEW_REQUEST;
}

static void publish(render_thread *self, render_snapshot *snapshot)
{
    g_mutex_lock(&self->lock);
    render_snapshot *unread = self->snapshot;
    self->snapshot = snapshot;
    g_mutex_unlock(&self->lock);
    snapshot_free(unread);
}

static gpointer thread_main(gpointer data)
{
    render_thread *self = data;
    g_autoptr(live_renderer) renderer =
        renderer_new(self->loaded, self->given, &self->interruption);
    render_request request;
    gint64 due = 0;
    bool is_idle = true;
    for (instruction next; (next = next_instruction(self, is_idle, &request)) != STOP;) {
        if (next == RESTART)
            renderer_discard(renderer);
        if (next != CONTINUE) {
            renderer_apply(renderer, &request);
            due = 0;
        }
        if (next == RESTART && !renderer_needs_previews(renderer)) /* it may be long in preparing */
            publish(self, renderer_snapshot(renderer));
        step_outcome outcome = renderer_has_work(renderer) ? renderer_step(renderer) : PROGRESS;
        is_idle = !renderer_has_work(renderer);
        if (outcome != PREVIEWS && __atomic_load_n(&self->interruption, __ATOMIC_SEQ_CST))
            continue;
        if (outcome != PROGRESS || is_idle || g_get_monotonic_time() >= due) {
            publish(self, renderer_snapshot(renderer));
            due = g_get_monotonic_time() + MICROSECONDS_BETWEEN_SNAPSHOTS;
        }
    }
    return NULL;
}

render_thread *render_thread_start(loaded_scene *loaded, const ltl_image *given, GError **error)
{
    g_autoptr(render_thread) self = g_new(render_thread, 1);
    *self = (render_thread){.loaded = loaded, .given = given};
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    self->thread = g_thread_try_new("renderer", thread_main, self, error);
    return self->thread ? g_steal_pointer(&self) : NULL;
}

void render_thread_stop(render_thread *self)
{
    g_mutex_lock(&self->lock);
    self->must_stop = true;
    __atomic_store_n(&self->interruption, true, __ATOMIC_SEQ_CST);
    g_cond_signal(&self->changed);
    g_mutex_unlock(&self->lock);
    if (self->thread)
        g_thread_join(self->thread);
    snapshot_free(self->snapshot);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->changed);
    g_free(self);
}

void render_thread_submit(render_thread *self, const render_request *request)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (!requests_share_pictures(request, &self->request))
        __atomic_store_n(&self->interruption, true, __ATOMIC_SEQ_CST);
    self->request = *request;
    self->has_new_request = true;
    g_cond_signal(&self->changed);
}

bool render_thread_has_snapshot(render_thread *self)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return self->snapshot != NULL;
}

render_snapshot *render_thread_take(render_thread *self)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return g_steal_pointer(&self->snapshot);
}
