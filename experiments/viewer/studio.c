#include "viewer/studio.h"

#include <omp.h>

#include "viewer/preview.h"
#include "viewer/trails.h"

enum { REFERENCE_FACTOR = 16, LEAST_REFERENCE_SPP = 256 };

/* A shorter reference has missed too much rare light to know its own noise. */
enum { LEAST_TRUSTED_REFERENCE_SPP = 128 };

#define MOST_WEIGHT_NOISE 0.2 /* at which `converge` warns too */

typedef enum { PICTURES, PROBES, VARIANCES, REFERENCE, JUDGING, TASK_COUNT } task;

/* How the time is shared among the tasks that have work. */
static const double shares[VIEW_COUNT][TASK_COUNT] = {
    [VIEW_IMAGE] = {[PICTURES] = 6, [PROBES] = 3, [REFERENCE] = 2, [JUDGING] = 1.5},
    [VIEW_VARIANCE] =
        {[PICTURES] = 1, [PROBES] = 3, [VARIANCES] = 8, [REFERENCE] = 1, [JUDGING] = 1},
    [VIEW_ERROR] = {[PICTURES] = 1, [PROBES] = 3, [REFERENCE] = 8, [JUDGING] = 2},
};

/* No error can be shown until each part has had a pass. */
#define SHARE_OF_A_FIRST_REFERENCE 8.0

struct studio {
    loaded_scene *place;
    loaded_scene interruptible; /* the same, for all but previews and the reference */
    const ltl_image *given;
    order wish;
    double used[TASK_COUNT]; /* seconds, over the task's share */

    bool needs_previews;
    preview previews[MOST_SIDES];
    GError *preview_failures[MOST_SIDES];

    race pictures, variances;
    judge *errors;
    pixel_map maps[MOST_SIDES]; /* the last that were made under this order */
    int maps_gauged_at[MOST_SIDES];

    ensemble *probes[MOST_SIDES];
    bool needs_trails, trails_are_borrowed;
    GArray *trails;
};

studio *studio_new(loaded_scene *place, const ltl_image *given, const bool *interruption)
{
    studio *self = g_new(studio, 1);
    *self = (studio){place, *place, given, .wish.pose = -1};
    self->interruptible.job.interruption = interruption;
    return self;
}

static void drop_probes(studio *self)
{
    for (int s = 0; s < MOST_SIDES; s++)
        g_clear_pointer(&self->probes[s], ensemble_free);
    g_clear_pointer(&self->trails, g_array_unref);
}

static void drop_pictures(studio *self)
{
    race_clear(&self->pictures);
    race_clear(&self->variances);
    for (int s = 0; s < MOST_SIDES; s++) {
        preview_clear(&self->previews[s]);
        g_clear_error(&self->preview_failures[s]);
    }
}

static void drop_maps(studio *self)
{
    for (int s = 0; s < MOST_SIDES; s++)
        map_clear(&self->maps[s]);
}

void studio_free(studio *self)
{
    if (!self)
        return;
    drop_probes(self);
    drop_pictures(self);
    drop_maps(self);
    judge_free(self->errors);
    g_free(self);
}

/* No other runs get ahead of the pictures, and those stop where they are in a pause. */
static void set_limits(studio *self)
{
    const experiment *source = self->place->source;
    for (int s = 0; s < self->pictures.count; s++) {
        int spp = self->pictures.sides[s]->spp;
        self->pictures.most[s] = source->spp ? source->spp : LTL_MOST_SPP;
        if (self->wish.is_paused)
            self->pictures.most[s] = MAX(spp, 1);
        self->variances.most[s] = spp;
    }
    self->pictures.most_seconds = source->time > 0 ? source->time : (double)INFINITY;
}

static void renew_judge(studio *self)
{
    const order *wish = &self->wish;
    ensemble_plan plan = {self->place, wish->reference, LTL_FOR_REFERENCE,
                          .count = LTL_REFERENCE_PARTS};
    const ltl_image *given = wish->pose == 0 ? self->given : NULL;
    judge_free(self->errors);
    self->errors = judge_new(given ? NULL : ensemble_new(plan), given, wish->metric);
}

static void renew_probes(studio *self)
{
    picked_pixel pixel = self->wish.pixel;
    drop_probes(self);
    for (int s = 0; pixel.is_picked && s < self->pictures.count; s++)
        self->probes[s] = probe_new(&self->interruptible, self->wish.methods[s], pixel.x, pixel.y,
                                    self->place->source->runs);
    self->needs_trails = pixel.is_picked;
}

static bool are_one_pixel(picked_pixel a, picked_pixel b)
{
    return a.is_picked == b.is_picked && a.x == b.x && a.y == b.y && a.side == b.side;
}

void studio_obey(studio *self, const order *wish)
{
    order old = self->wish;
    self->wish = *wish;
    drop_maps(self);
    bool has_moved = wish->pose != old.pose, restarts = !orders_share_pictures(wish, &old);
    if (has_moved || wish->reference != old.reference)
        renew_judge(self);
    else if (wish->metric != old.metric)
        judge_set_metric(self->errors, wish->metric);
    if (restarts) {
        drop_pictures(self);
        judge_forget(self->errors);
        self->place->scene->camera = wish->camera;
        self->pictures = race_for(&self->interruptible, wish, 1);
        self->variances = race_for(&self->interruptible, wish, self->place->source->runs);
        self->needs_previews = has_moved || wish->is_moving;
        for (task t = 0; t < TASK_COUNT; t++)
            self->used[t] = 0;
    }
    for (int s = 0; s < MOST_SIDES && !wish->is_moving; s++)
        preview_rest(&self->previews[s]);
    if (restarts || !are_one_pixel(wish->pixel, old.pixel))
        renew_probes(self);
    set_limits(self);
}

void studio_abandon(studio *self)
{
    self->wish.methods[0] = NULL; /* so that no order shares its pictures */
}

static int reference_part_spp(const studio *self)
{
    int64_t spp = LEAST_REFERENCE_SPP;
    for (int s = 0; s < self->pictures.count; s++)
        spp = MAX(spp, (int64_t)REFERENCE_FACTOR * self->pictures.sides[s]->spp);
    if (self->place->source->reference_spp)
        spp = self->place->source->reference_spp;
    return (int)MIN((spp + LTL_REFERENCE_PARTS - 1) / LTL_REFERENCE_PARTS, LTL_MOST_SPP);
}

static bool reference_has_work(const studio *self)
{
    return self->errors->parts && !self->errors->failure &&
           ensemble_has_work(self->errors->parts, reference_part_spp(self));
}

/* The side whose probe is behind its picture and has had the least time, or -1. */
static int lagging_probe(const studio *self)
{
    int found = -1;
    for (int s = 0; s < MOST_SIDES && self->probes[s]; s++)
        if (ensemble_has_work(self->probes[s], self->pictures.sides[s]->spp) &&
            (found < 0 || self->probes[s]->seconds < self->probes[found]->seconds))
            found = s;
    return found;
}

static bool lacks_a_picture(const studio *self)
{
    for (int s = 0; s < self->pictures.count; s++)
        if (ensemble_has_work(self->pictures.sides[s], 1) && self->pictures.sides[s]->spp == 0)
            return true;
    return false;
}

static bool task_has_work(const studio *self, task t)
{
    if (self->wish.is_moving || (t != PICTURES && lacks_a_picture(self)))
        return false;
    switch (t) {
    case PICTURES:
        return race_has_work(&self->pictures);
    case PROBES:
        return self->needs_trails || lagging_probe(self) >= 0;
    case VARIANCES:
        return self->wish.view == VIEW_VARIANCE && race_has_work(&self->variances);
    case REFERENCE:
        return reference_has_work(self);
    default:
        return judge_has_work(self->errors, &self->pictures, !reference_has_work(self));
    }
}

/* The one that has had least of its share, or TASK_COUNT. */
static task next_task(const studio *self)
{
    task next = TASK_COUNT;
    for (task t = 0; t < TASK_COUNT; t++)
        if (task_has_work(self, t) && (next == TASK_COUNT || self->used[t] < self->used[next]))
            next = t;
    return next;
}

bool studio_has_work(const studio *self)
{
    return self->needs_previews || next_task(self) != TASK_COUNT;
}

bool studio_needs_previews(const studio *self)
{
    return self->needs_previews;
}

static void step_probes(studio *self)
{
    picked_pixel pixel = self->wish.pixel;
    if (self->needs_trails) {
        const ensemble *side = self->pictures.sides[pixel.side];
        self->needs_trails = false;
        if (!side->failure)
            self->trails = trails_of(self->place, &side->method, pixel.x, pixel.y,
                                     &self->trails_are_borrowed, NULL);
        return;
    }
    int s = lagging_probe(self);
    ensemble_advance(self->probes[s], STEP_SECONDS, self->pictures.sides[s]->spp);
}

static void step_task(studio *self, task t)
{
    /* A task that had nothing to do saves up no time. */
    for (task other = 0; other < TASK_COUNT; other++)
        self->used[other] = fmax(self->used[other], self->used[t]);
    double start = omp_get_wtime();
    if (t == PICTURES) {
        race_step(&self->pictures);
        judge_watch(self->errors, &self->pictures);
        set_limits(self);
    } else if (t == PROBES) {
        step_probes(self);
    } else if (t == VARIANCES) {
        race_step(&self->variances);
    } else if (t == REFERENCE) {
        ensemble_advance(self->errors->parts, STEP_SECONDS, reference_part_spp(self));
    } else {
        judge_step(self->errors, &self->pictures, !reference_has_work(self));
    }
    bool is_awaited = t == REFERENCE && !self->errors->gauged_spp;
    self->used[t] += (omp_get_wtime() - start) /
                     (is_awaited ? SHARE_OF_A_FIRST_REFERENCE : shares[self->wish.view][t]);
}

step_outcome studio_step(studio *self)
{
    if (self->needs_previews) {
        for (int s = 0; s < self->pictures.count; s++)
            preview_render(&self->previews[s], self->place, &self->wish, s,
                           &self->preview_failures[s]);
        self->needs_previews = false;
        return PREVIEWS;
    }

    /* Probes are usually quick, and then catch up before their pictures are shown. */
    bool lacked = lacks_a_picture(self);
    step_task(self, next_task(self));
    double end = omp_get_wtime() + STEP_SECONDS;
    while (next_task(self) == PROBES && omp_get_wtime() < end)
        step_task(self, PROBES);
    return lacked && !lacks_a_picture(self) ? FIRST_PICTURES : PROGRESS;
}

static pixel_map map_for(studio *self, int s)
{
    bool is_variance = self->wish.view == VIEW_VARIANCE;
    const ensemble *runs = (is_variance ? &self->variances : &self->pictures)->sides[s];
    const judge *errors = self->errors;
    if (self->wish.view == VIEW_IMAGE || !runs->spp || !errors->gauged_spp)
        return (pixel_map){0};
    if (self->maps[s].spp != runs->spp || self->maps_gauged_at[s] != errors->gauged_spp) {
        map_clear(&self->maps[s]);
        self->maps[s] = (is_variance ? map_of_variance : map_of_error)(runs, &errors->gauge);
        self->maps_gauged_at[s] = errors->gauged_spp;
    }
    return map_shared(self->maps[s]);
}

static side_news news_of(studio *self, int s)
{
    const ensemble *side = self->pictures.sides[s];
    const ltl_image *picture = side->spp ? side->images[0] : self->previews[s].image;
    const GError *failure = side->failure ? side->failure
                            : side->spp   ? NULL
                                          : self->preview_failures[s];
    if (!failure && self->wish.view == VIEW_VARIANCE)
        failure = self->variances.sides[s]->failure;
    g_autoptr(GError) no_room = NULL;
    side_news news = {.picture = picture && !failure ? ltl_image_copy(picture, &no_room) : NULL,
                      .curve = judge_curve(self->errors, s)};
    if (failure || no_room) {
        news.failure = g_strdup((failure ? failure : no_room)->message);
        return news;
    }
    news.is_sketch = picture && !side->spp && self->previews[s].is_sketch;
    news.spp = side->spp;
    news.seconds = side->seconds;
    news.faults = side->faults;
    if (self->probes[s])
        news.pixel = probe_reading(self->probes[s]);
    news.map = map_for(self, s);
    return news;
}

static void add_reference(const studio *self, bulletin *news)
{
    const judge *errors = self->errors;
    const ensemble *parts = errors->parts;
    picked_pixel pixel = self->wish.pixel;
    const GError *failure = parts && parts->failure ? parts->failure : errors->failure;
    if (failure)
        news->reference_failure = g_strdup(failure->message);
    news->reference_is_given = errors->given != NULL;
    news->reference_spp = parts ? (int64_t)errors->gauged_spp * LTL_REFERENCE_PARTS : 0;
    news->reference_noise = errors->gauge.noise;
    news->reference_is_rough =
        errors->gauge.weight_noise >
        (news->reference_spp < LEAST_TRUSTED_REFERENCE_SPP ? 0 : MOST_WEIGHT_NOISE);
    if (pixel.is_picked && parts)
        news->reference_pixel = reference_reading(parts, pixel.x, pixel.y);
    if (pixel.is_picked && errors->given) {
        const float *value = ltl_image_pixel(errors->given, pixel.x, pixel.y);
        news->reference_pixel = (reading){1, {value[0], value[1], value[2]}, {NAN, NAN, NAN}};
    }
}

bulletin *studio_bulletin(studio *self)
{
    bulletin *news = g_new(bulletin, 1);
    *news = (bulletin){self->wish, !studio_has_work(self) && !self->wish.is_moving,
                       .trails = self->trails ? g_array_ref(self->trails) : NULL,
                       .trails_are_borrowed = self->trails_are_borrowed};
    for (int s = 0; s < self->pictures.count; s++)
        news->sides[s] = news_of(self, s);
    add_reference(self, news);
    return news;
}
