/* Pieces of scenes with known answers. */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

/* Looks straight down on the origin from just above it, through a field too small to matter. */
#define LOOKING_DOWN(side) LOOKING_DOWN_ON_FILM("rgb", side)
#define LOOKING_DOWN_V3(side) LOOKING_DOWN_ON_FILM("image", side)
#define LOOKING_DOWN_ON_FILM(film, side)                                                           \
    "LookAt 0 0 0.01  0 0 0  0 1 0\n"                                                              \
    "Camera \"orthographic\" \"float screenwindow\" [-1e-4 1e-4 -1e-4 1e-4]\n"                     \
    "Film \"" film "\" \"integer xresolution\" " #side " \"integer yresolution\" " #side "\n"      \
    "PixelFilter \"box\" WorldBegin\n"

#define FLOOR "Shape \"trianglemesh\" \"point3 P\" [-3 -2 0  3 -2 0  0 4 0]\n"
#define WHITE "Material \"diffuse\" \"rgb reflectance\" [1 1 1]\n"
#define BLACK "Material \"diffuse\" \"rgb reflectance\" [0 0 0]\n"
#define SKY "LightSource \"infinite\"\n"
#define GLOWING "AreaLightSource \"diffuse\"\n"

/* From -1 to 1, facing out. */
#define CUBE                                                                                       \
    "Shape \"trianglemesh\" \"point3 P\" [-1 -1 -1  1 -1 -1  1 1 -1  -1 1 -1\n"                    \
    "  -1 -1 1  1 -1 1  1 1 1  -1 1 1] \"integer indices\" [0 2 1 0 3 2  4 5 6 4 6 7\n"            \
    "  0 1 5 0 5 4  1 2 6 1 6 5  2 3 7 2 7 6  3 0 4 3 4 7]\n"

#endif
