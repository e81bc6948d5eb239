/* Draws a lit, textured mesh:  pyramid > pyramid.ppm */
#include <texq/texq.h>

#include <stdio.h>

enum { SIDE = 256 };

static uint8_t tiles[] = {240, 230, 210, 170, 60, 40, 170, 60, 40, 240, 230, 210};
static uint8_t picture[SIDE * SIDE * 3];
static const float positions[] = {-1, 0, 1, 1, 0, 1, 1, 0, -1, -1, 0, -1, 0, 1.5F, 0};
static const float uvs[] = {0, 4, 4, 4, 4, 0, 0, 0, 2, 2};
static const uint32_t indices[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};

static texq_image srgb_square(int side, void *pixels) {
    return (texq_image){.struct_size = sizeof(texq_image),
                        .width = side,
                        .height = side,
                        .channels = 3,
                        .color = TEXQ_COLOR_SRGB,
                        .pixels = pixels};
}

int main(void) {
    const texq_image source = srgb_square(2, tiles);
    const texq_image destination = srgb_square(SIDE, picture);
    const texq_sampler sampler = {.struct_size = sizeof sampler,
                                  .address_u = TEXQ_ADDRESS_WRAP,
                                  .address_v = TEXQ_ADDRESS_WRAP,
                                  .mag_filter = TEXQ_FILTER_NEAREST};
    const texq_mesh mesh = {.struct_size = sizeof mesh,
                            .vertex_count = 5,
                            .triangle_count = 4,
                            .indices = indices,
                            .positions = positions,
                            .uvs = uvs};
    const double eye[] = {2.5, 2, 3.5};
    const double target[] = {0, 0.4, 0};
    const double up[] = {0, 1, 0};
    double camera[16];
    const texq_render_options options = {.struct_size = sizeof options,
                                         .camera = camera,
                                         .background = {150, 200, 245},
                                         .light = {0, 1, 2},
                                         .ambient = 0.15F};
    texq_context *context = NULL;
    texq_texture *texture = NULL;

    const int failed = texq_context_create(NULL, &context) ||
                       texq_texture_create(context, &source, NULL, &texture) ||
                       texq_look_at(eye, target, up, 40, 0.01, SIDE, SIDE, camera) ||
                       texq_render(texture, &sampler, &mesh, &options, &destination);
    if (failed) {
        fprintf(stderr, "%s\n", texq_last_error());
    }
    texq_texture_destroy(texture);
    texq_context_destroy(context);
    return failed || printf("P6\n%d %d\n255\n", SIDE, SIDE) < 0 ||
           fwrite(picture, sizeof picture, 1, stdout) != 1;
}
