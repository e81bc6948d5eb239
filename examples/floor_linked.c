/* Links libtexq and draws a tiled floor:  floor-linked > floor.ppm */
#include "floor.h"

#include <texq/texq.h>

int main(void) {
    const texq_image image = {.struct_size = sizeof image,
                              .width = SIDE,
                              .height = SIDE,
                              .channels = 3,
                              .color = TEXQ_COLOR_SRGB,
                              .pixels = tiles};
    const texq_sampler sampler = {.struct_size = sizeof sampler,
                                  .address_u = TEXQ_ADDRESS_WRAP,
                                  .address_v = TEXQ_ADDRESS_WRAP};
    const texq_batch batch = {.struct_size = sizeof batch,
                              .count = PIXELS,
                              .u = u,
                              .v = v,
                              .lod = lod,
                              .results = picture};
    texq_context *context = NULL;
    texq_texture *texture = NULL;

    lay_floor();
    const int failed = texq_context_create(NULL, &context) ||
                       texq_texture_create(context, &image, NULL, &texture) ||
                       texq_texture_build_mips(texture, NULL) ||
                       texq_sample(texture, &sampler, &batch);
    if (failed) {
        fprintf(stderr, "%s\n", texq_last_error());
    }
    texq_texture_destroy(texture);
    texq_context_destroy(context);
    return failed || !write_ppm(stdout);
}
