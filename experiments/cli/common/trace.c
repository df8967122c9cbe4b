/* render --trace: one sample, step by step. */
#include "cli/common/trace.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "render/integrator.h"
#include "support/json.h"

static const char *number_text(float value, ltl_numeral *space)
{
    *space = ltl_number(value, 6);
    return isnan(value)   ? "NaN"
           : isinf(value) ? (value > 0 ? "infinite" : "-infinite")
                          : space->text;
}

static json_t *number_json(float value)
{
    ltl_numeral space;
    return isfinite(value) ? json_real(value) : json_string(number_text(value, &space));
}

static json_t *value_json(ltl_note note)
{
    if (note.text)
        return json_text(note.text);
    return note.count == 1 ? number_json(note.value.x)
                           : json_pack("[ooo]", number_json(note.value.x),
                                       number_json(note.value.y), number_json(note.value.z));
}

static void print_note(const char *indent, ltl_note note)
{
    printf("%s%-*s%s%s", indent, 27 - (int)strlen(indent), note.what, note.text ? " " : "",
           note.text ? note.text : "");
    ltl_numeral space;
    for (int i = 0; i < note.count; i++)
        printf(" %s", number_text(ltl_component(note.value, i), &space));
    putchar('\n');
}

static void print_log(const invocation *call, const GArray *log, ltl_rgb radiance, ltl_rgb replayed)
{
    ltl_note result = {"radiance", radiance, 3, NULL};
    json_t *steps = json_array();
    int vertex = 0;
    for (guint i = 0; i < log->len; i++) {
        ltl_note note = g_array_index(log, ltl_note, i);
        bool begins = strcmp(note.what, "ray from") == 0;
        vertex += begins;
        json_array_append_new(steps, json_pack("{s:i, s:o, s:o}", "vertex", vertex, "what",
                                               json_text(note.what), "value", value_json(note)));
        if (begins && !has_option(call, "json"))
            printf("vertex %d\n", vertex);
        if (!has_option(call, "json"))
            print_note("  ", note);
    }
    json_auto_t *all = json_pack("{s:o, s:o}", "steps", steps, "radiance", value_json(result));
    if (has_option(call, "json"))
        print_json(json_incref(all));
    else
        print_note("", result);
    float a = ltl_mean(radiance), b = ltl_mean(replayed);
    if (isfinite(a) != isfinite(b) || fabsf(a - b) > 1e-2f * fabsf(a))
        console_warn(call->out,
                     "the steps are those of the scalar code, which rounding sent another way: its "
                     "mean is %g",
                     (double)b);
}

bool trace_sample(const invocation *call, loaded_scene *loaded, const ltl_instance *method,
                  ltl_stream stream, int spp, GError **error)
{
    const ltl_camera *camera = &loaded->scene->camera;
    int n[3];
    if (!ltl_parse_ints(option_value(call, "trace"), ",", "X,Y,SAMPLE", 3, 0, LTL_MOST_SPP - 1, n,
                        error))
        return false;
    if (n[0] >= camera->width || n[1] >= camera->height)
        return ltl_fail(error, "pixel %d,%d is outside the %dx%d picture", n[0], n[1],
                        camera->width, camera->height);
    if (n[2] >= spp && ltl_method_needs_whole_set(method))
        return ltl_fail(error, "samples count from 0, so --spp must be over %d", n[2]);
    g_autoptr(ltl_frame) frame = loaded_scene_frame(loaded, method, (ltl_purpose)stream.purpose,
                                                    (int)stream.run, MAX(spp, n[2] + 1), error);
    if (!frame)
        return false;
    g_autoptr(GArray) log = g_array_new(FALSE, FALSE, sizeof(ltl_note));
    ltl_replayed_sample sample = {n[0], n[1], n[2], .log = log};
    if (!ltl_frame_replay(frame, &sample, error))
        return false;
    print_log(call, log, sample.radiance, sample.replayed);
    return true;
}
