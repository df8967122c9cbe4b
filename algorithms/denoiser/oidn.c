/* Intel's Open Image Denoise 2, on the CPU: a U-Net trained on path-traced pictures.
 *
 * The library is optional, and is loaded when a frame first needs it.
 */
#include "render/denoiser.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"

enum { DEVICE_CPU = 1, FORMAT_FLOAT3 = 3 };

/* What is used of its C interface. Devices and filters are opaque handles. */
typedef struct {
    void *(*NewDevice)(int type);
    void (*SetDeviceInt)(void *device, const char *name, int value);
    void (*SetDeviceBool)(void *device, const char *name, bool value);
    void (*CommitDevice)(void *device);
    int (*GetDeviceError)(void *device, const char **message);
    void (*ReleaseDevice)(void *device);
    void *(*NewFilter)(void *device, const char *type);
    void (*SetSharedFilterImage)(void *filter, const char *name, void *values, int format,
                                 size_t width, size_t height, size_t offset, size_t pixel_stride,
                                 size_t row_stride);
    void (*SetFilterBool)(void *filter, const char *name, bool value);
    void (*CommitFilter)(void *filter);
    void (*ExecuteFilter)(void *filter);
    void (*ReleaseFilter)(void *filter);
} interface;

#define FUNCTION(name)                                                                             \
    {                                                                                              \
        "oidn" #name, offsetof(interface, name)                                                    \
    }
static const struct {
    const char *name;
    size_t offset;
} functions[] = {FUNCTION(NewDevice),    FUNCTION(SetDeviceInt),         FUNCTION(SetDeviceBool),
                 FUNCTION(CommitDevice), FUNCTION(GetDeviceError),       FUNCTION(ReleaseDevice),
                 FUNCTION(NewFilter),    FUNCTION(SetSharedFilterImage), FUNCTION(SetFilterBool),
                 FUNCTION(CommitFilter), FUNCTION(ExecuteFilter),        FUNCTION(ReleaseFilter)};

enum { OUTPUT, COLOUR, ALBEDO, NORMAL, IMAGES };

struct oidn {
    int uses_guides;

    interface call;
    void *device, *filter;
    ltl_image *images[IMAGES];
};

/* It is never unloaded, since its threads outlive a device. */
static bool load(interface *call, GError **error)
{
    void *library = dlopen(LTL_OIDN_LIBRARY, RTLD_NOW);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *function = library ? dlsym(library, functions[i].name) : NULL;
        if (!function)
            return ltl_fail(
                error,
                "denoise=oidn needs Open Image Denoise 2 (%s). With micromamba, mamba or "
                "conda on PATH, ./bootstrap installs it; or put the folder of its "
                "library in LD_LIBRARY_PATH",
                dlerror());
        memcpy((char *)call + functions[i].offset, &function, sizeof function);
    }
    return true;
}

static bool check(const struct oidn *self, GError **error)
{
    const char *message = NULL;
    return self->call.GetDeviceError(self->device, &message) == 0 ||
           ltl_fail(error, "Open Image Denoise: %s", message ? message : "it gives no reason");
}

static bool prepare(void *untyped, const ltl_job *job, GError **error)
{
    static const char *const names[] = {"output", "color", "albedo", "normal"};
    struct oidn *self = untyped;
    const interface *call = &self->call;
    if (!load(&self->call, error))
        return false;
    self->device = call->NewDevice(DEVICE_CPU);
    if (!check(self, error))
        return false;
    call->SetDeviceInt(self->device, "numThreads", job->threads);
    call->SetDeviceBool(self->device, "setAffinity", false);
    call->CommitDevice(self->device);
    self->filter = call->NewFilter(self->device, "RT");
    for (int i = 0; i < (self->uses_guides ? IMAGES : ALBEDO); i++) {
        ltl_image *image = self->images[i] =
            ltl_image_new(job->region.width, job->region.height, error);
        if (!image)
            return false;
        call->SetSharedFilterImage(self->filter, names[i], image->values, FORMAT_FLOAT3,
                                   (size_t)image->width, (size_t)image->height, 0, 0, 0);
    }
    call->SetFilterBool(self->filter, "hdr", true);
    call->CommitFilter(self->filter);
    return check(self, error);
}

static void denoise(void *untyped, const ltl_job *job, const ltl_aovs *in, ltl_image *out)
{
    struct oidn *self = untyped;
    const ltl_image *sources[IMAGES] = {
        [COLOUR] = in->colour, in->images[LTL_AOV_ALBEDO], in->images[LTL_AOV_NORMAL]};
    size_t length = ltl_image_length(out);
    for (int i = COLOUR; i < IMAGES && self->images[i]; i++)
        memcpy(self->images[i]->values, sources[i]->values, length * sizeof(float));
    self->call.ExecuteFilter(self->filter);
    bool is_done = check(self, NULL);
    for (size_t i = 0; i < length; i++)
        out->values[i] = is_done ? self->images[OUTPUT]->values[i] : NAN;
}

static void release(void *untyped)
{
    struct oidn *self = untyped;
    if (self->filter)
        self->call.ReleaseFilter(self->filter);
    if (self->device)
        self->call.ReleaseDevice(self->device);
    for (int i = 0; i < IMAGES; i++)
        ltl_image_free(self->images[i]);
}

static const ltl_parameter parameters[] = {
    {"guides", LTL_SWITCH, offsetof(struct oidn, uses_guides), "on",
     .meaning = "Show it the albedo and normals too"},
    {0},
};

const ltl_denoiser ltl_denoiser_oidn = {
    .module = {.name = "oidn",
               .summary = "Open Image Denoise, a neural network; an optional part",
               .citation = "Afra 2019, Intel Open Image Denoise",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(struct oidn),
               .prepare = prepare,
               .release = release},
    LTL_DENOISER_FUNCTIONS(denoise),
};
