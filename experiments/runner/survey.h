/* Where each method's light comes from: the data of the report's floor plans. */
#ifndef RUNNER_SURVEY_H
#define RUNNER_SURVEY_H

#include "results/results.h"
#include "run/loaded_scene.h"

enum { MOST_SURVEYED_METHODS = 24, MOST_LIGHTS_ON_A_PLAN = 20000 };

/* Does nothing unless the scene has over two lights, and a method picks them other than by power.
 * Then it renders one untimed pass of each method, writes STEM.lights.csv and STEM.walls.csv, and
 * adds "survey" to the scene's details. */
bool survey_lights(loaded_scene *place, const scene_result *scene, json_t *details,
                   const char *folder, GError **error);

/* FOLDER/STEM.NAME.csv */
char *survey_path(const char *folder, const scene_result *scene, const char *name);

#endif
