#include "viewer/background.h"

#include "viewer/studio.h"

enum { MICROSECONDS_BETWEEN_BULLETINS = 100000 };

struct background {
    loaded_scene *place;
    const ltl_image *given;
    GThread *thread;

    GMutex lock; /* guards the rest */
    GCond changed;
    order wish;
    bool has_new_order, must_stop;
    bool interruption; /* atomic, since the renderer reads it without the lock */
    bulletin *news;
};

typedef enum { CARRY_ON, NEW_ORDER, NEW_START, STOP } instruction;

static instruction next_instruction(background *self, bool is_idle, order *wish)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    while (is_idle && !self->has_new_order && !self->must_stop)
        g_cond_wait(&self->changed, &self->lock);
    if (self->must_stop || !self->has_new_order)
        return self->must_stop ? STOP : CARRY_ON;
    *wish = self->wish;
    self->has_new_order = false;
    return __atomic_exchange_n(&self->interruption, false, __ATOMIC_SEQ_CST) ? NEW_START
                                                                             : NEW_ORDER;
}

static void publish(background *self, bulletin *news)
{
    g_mutex_lock(&self->lock);
    bulletin *unread = self->news;
    self->news = news;
    g_mutex_unlock(&self->lock);
    bulletin_free(unread);
}

static gpointer work(gpointer data)
{
    background *self = data;
    g_autoptr(studio) renderer = studio_new(self->place, self->given, &self->interruption);
    order wish;
    gint64 due = 0;
    bool is_idle = true;
    for (instruction told; (told = next_instruction(self, is_idle, &wish)) != STOP;) {
        if (told == NEW_START)
            studio_abandon(renderer);
        if (told != CARRY_ON) {
            studio_obey(renderer, &wish);
            due = 0;
        }
        if (told == NEW_START && !studio_needs_previews(renderer)) /* it may be long in preparing */
            publish(self, studio_bulletin(renderer));
        step_outcome outcome = studio_has_work(renderer) ? studio_step(renderer) : PROGRESS;
        is_idle = !studio_has_work(renderer);
        if (outcome != PREVIEWS && __atomic_load_n(&self->interruption, __ATOMIC_SEQ_CST))
            continue;
        if (outcome != PROGRESS || is_idle || g_get_monotonic_time() >= due) {
            publish(self, studio_bulletin(renderer));
            due = g_get_monotonic_time() + MICROSECONDS_BETWEEN_BULLETINS;
        }
    }
    return NULL;
}

background *background_start(loaded_scene *place, const ltl_image *given, GError **error)
{
    g_autoptr(background) self = g_new(background, 1);
    *self = (background){.place = place, .given = given};
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    self->thread = g_thread_try_new("studio", work, self, error);
    return self->thread ? g_steal_pointer(&self) : NULL;
}

void background_stop(background *self)
{
    g_mutex_lock(&self->lock);
    self->must_stop = true;
    __atomic_store_n(&self->interruption, true, __ATOMIC_SEQ_CST);
    g_cond_signal(&self->changed);
    g_mutex_unlock(&self->lock);
    if (self->thread)
        g_thread_join(self->thread);
    bulletin_free(self->news);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->changed);
    g_free(self);
}

void background_order(background *self, const order *wish)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (!orders_share_pictures(wish, &self->wish))
        __atomic_store_n(&self->interruption, true, __ATOMIC_SEQ_CST);
    self->wish = *wish;
    self->has_new_order = true;
    g_cond_signal(&self->changed);
}

bool background_has_news(background *self)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return self->news != NULL;
}

bulletin *background_take(background *self)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return g_steal_pointer(&self->news);
}
