#include "render/team.h"

#include <glib.h>
#include <string.h>

enum { WORDS_AT_ONCE = 4096 };

void ltl_team_join(const ltl_team *team, void *bytes, size_t size)
{
    uint64_t words[WORDS_AT_ONCE];
    for (size_t done = 0; team && done < size; done += sizeof words) {
        size_t length = MIN(size - done, sizeof words), count = (length + 7) / 8;
        words[count - 1] = 0;
        memcpy(words, (char *)bytes + done, length);
        team->add(team, words, (int)count);
        memcpy((char *)bytes + done, words, length);
    }
}

void ltl_team_share(const ltl_team *team, int picture_width, ltl_region region, void *records,
                    size_t size)
{
    int pixels = region.width * region.height;
    for (int i = 0; team && i < pixels; i++)
        if (!ltl_team_owns(team, picture_width, region.x + i % region.width,
                           region.y + i / region.width))
            memset((char *)records + (size_t)i * size, 0, size);
    ltl_team_join(team, records, (size_t)pixels * size);
}

void ltl_team_follow(const ltl_team *team, void *value, size_t size)
{
    if (!ltl_team_is_led_here(team))
        memset(value, 0, size);
    ltl_team_join(team, value, size);
}

/* A fraction travels as two halves, which leaves room for their carries. */
void ltl_team_add_exact(const ltl_team *team, ltl_exact_sum *sums, size_t count)
{
    uint64_t words[WORDS_AT_ONCE / 3][3];
    for (size_t done = 0; team && done < count; done += G_N_ELEMENTS(words)) {
        ltl_exact_sum *some = sums + done;
        size_t length = MIN(count - done, G_N_ELEMENTS(words));
        for (size_t i = 0; i < length; i++) {
            words[i][0] = some[i].whole;
            words[i][1] = some[i].fraction >> 32;
            words[i][2] = some[i].fraction & UINT32_MAX;
        }
        team->add(team, (uint64_t *)words, 3 * (int)length);
        for (size_t i = 0; i < length; i++) {
            some[i] = (ltl_exact_sum){words[i][0] + (words[i][1] >> 32), words[i][1] << 32};
            ltl_exact_merge(&some[i], (ltl_exact_sum){0, words[i][2]});
        }
    }
}
