/* EXR in a build without OpenEXR. */
#include "image/formats.h"

static void *refuse(GError **error)
{
    ltl_set_error(error, "ltlab was built without OpenEXR; on Debian, install libopenexr-dev, then "
                         "configure and build again");
    return NULL;
}

ltl_image *ltl_exr_decode(GBytes *file, bool opacity, GError **error)
{
    return refuse(error);
}

GBytes *ltl_exr_encode(const ltl_image *image, GError **error)
{
    return refuse(error);
}

GBytes *ltl_exr_encode_layers(const ltl_image *image, const ltl_image_layer *layers, int count,
                              GError **error)
{
    return refuse(error);
}
