/* Traces a mirror ball on a tiled floor, with one texture sample for each hit:
 *   ray-tracer > ball.ppm
 *   ray-tracer 'wood.<UDIM>.tx' > ball.ppm    (the floor's texture may be any file, or a set) */
#include "floor.h"

#include <texq/files.h>
#include <texq/texq.h>

enum { PACKET = 8 };

static const texq_sampler sampler = {.struct_size = sizeof sampler,
                                     .filter = TEXQ_FILTER_ANISOTROPIC,
                                     .address_u = TEXQ_ADDRESS_WRAP,
                                     .address_v = TEXQ_ADDRESS_WRAP,
                                     .flags = TEXQ_SAMPLER_V_UP};

/* Where a pixel's ray meets the floor, if it does. The ball has a radius of 1 and rests on it. */
static int trace(float x, float y, float hit[2]) {
    float from[3] = {0, 1.5F, -5};
    float ray[3] = {(x - WIDTH / 2.0F) / WIDTH, (HEIGHT / 3.0F - y) / WIDTH, 0.5F};
    const float length = sqrtf(ray[0] * ray[0] + ray[1] * ray[1] + ray[2] * ray[2]);
    float normal[3] = {from[0], from[1] - 1, from[2]};
    float along = 0;
    float outside = -1;
    for (int axis = 0; axis < 3; ++axis) {
        ray[axis] /= length;
        along -= normal[axis] * ray[axis];
        outside += normal[axis] * normal[axis];
    }
    if (along * along > outside) {
        const float depth = sqrtf(along * along - outside);
        for (int axis = 0; axis < 3; ++axis) {
            from[axis] += (along - depth) * ray[axis];
            normal[axis] += (along - depth) * ray[axis];
            ray[axis] += 2 * depth * normal[axis];
        }
    }
    const float distance = ray[1] < 0 ? -from[1] / ray[1] : 0;
    hit[0] = (from[0] + distance * ray[0]) / 2;
    hit[1] = (from[2] + distance * ray[2]) / 2;
    return ray[1] < 0;
}

/* The rays through the next pixels give the derivatives, which keep the distance from aliasing. */
static int trace_with_neighbours(int x, int y, float hit[2], float derivatives[4]) {
    const float centre[2] = {(float)x + 0.5F, (float)y + 0.5F};
    const int found = trace(centre[0], centre[1], hit);
    trace(centre[0] + 1, centre[1], &derivatives[0]);
    trace(centre[0], centre[1] + 1, &derivatives[2]);
    for (int index = 0; index < 4; ++index) {
        derivatives[index] -= hit[index % 2];
    }
    return found;
}

static void paint_sky(int pixel) {
    picture[pixel][0] = 150;
    picture[pixel][1] = 200;
    picture[pixel][2] = 245;
}

/* A packet whose rays all hit is sampled in one call, and any other one hit at a time. */
static texq_status shade(const texq_bound_sampler *floor_sampler, int first) {
    float derivatives[PACKET][4];
    int found[PACKET];
    int hits = 0;
    for (int ray = 0, i = first; ray < PACKET; ++ray, ++i) {
        float hit[2];
        found[ray] = trace_with_neighbours(i % WIDTH, i / WIDTH, hit, derivatives[ray]);
        hits += found[ray];
        u[i] = hit[0];
        v[i] = hit[1];
    }
    if (hits == PACKET) {
        return texq_sample_packet(floor_sampler, PACKET, &u[first], &v[first], NULL, derivatives[0],
                                  picture[first]);
    }
    texq_status status = TEXQ_OK;
    for (int ray = 0, i = first; ray < PACKET && status == TEXQ_OK; ++ray, ++i) {
        if (found[ray]) {
            status = texq_sample_one(floor_sampler, u[i], v[i], NULL, derivatives[ray], picture[i]);
        } else {
            paint_sky(i);
        }
    }
    return status;
}

static int render_tiles(texq_context *context) {
    const texq_image image = {.struct_size = sizeof image,
                              .width = SIDE,
                              .height = SIDE,
                              .channels = 3,
                              .color = TEXQ_COLOR_SRGB,
                              .pixels = tiles};
    texq_texture *texture = NULL;
    texq_bound_sampler *floor_sampler = NULL;

    lay_floor();
    int failed = texq_texture_create(context, &image, NULL, &texture) ||
                 texq_texture_build_mips(texture, NULL) ||
                 texq_bind_sampler(texture, &sampler, TEXQ_RESULT_TEXEL, &floor_sampler);
    for (int first = 0; first < PIXELS && !failed; first += PACKET) {
        failed = shade(floor_sampler, first);
    }
    if (failed) {
        fprintf(stderr, "%s\n", texq_last_error());
    }
    texq_bound_sampler_destroy(floor_sampler);
    texq_texture_destroy(texture);
    return failed;
}

/* A row's hits are one batch. Its results are linear floats, whatever the file holds. */
static int shade_row(texq_context *context, const texq_file *file, texq_image colours, int y) {
    static float hits[WIDTH][2];
    static float derivatives[WIDTH][4];
    static float results[WIDTH][4];
    static unsigned char codes[WIDTH][4];
    int columns[WIDTH];
    int count = 0;
    for (int x = 0; x < WIDTH; ++x) {
        paint_sky(y * WIDTH + x);
        columns[count] = x;
        const int found = trace_with_neighbours(x, y, hits[count], derivatives[count]);
        /* So that a set starts in front of the ball. */
        hits[count][0] += 1;
        hits[count][1] += 1.5F;
        count += found;
    }
    const texq_batch batch = {.struct_size = sizeof batch,
                              .result_type = TEXQ_RESULT_FLOAT,
                              .count = count,
                              .u = &hits[0][0],
                              .v = &hits[0][1],
                              .u_stride = sizeof hits[0],
                              .v_stride = sizeof hits[0],
                              .derivatives = derivatives[0],
                              .results = results};
    if (texq_file_sample(file, &sampler, &batch) != TEXQ_OK) {
        return 1;
    }
    texq_image shown = colours;
    shown.type = TEXQ_TYPE_U8;
    shown.color = TEXQ_COLOR_SRGB;
    shown.pixels = codes;
    colours.pixels = results;
    texq_convert(context, &colours, &shown);
    for (int hit = 0; hit < count; ++hit) {
        const unsigned char *texel = (const unsigned char *)codes + (size_t)hit * shown.channels;
        for (int channel = 0; channel < 3; ++channel) {
            picture[y * WIDTH + columns[hit]][channel] = texel[shown.channels < 3 ? 0 : channel];
        }
    }
    return 0;
}

/* Only the tiles that rays reach are read, and no more than 64 MiB of them are kept. */
static int render_file(texq_context *context, const char *name) {
    texq_cache *cache = NULL;
    texq_files *files = NULL;
    texq_file *file = NULL;
    const texq_texture *first = NULL;
    texq_image colours = {.struct_size = sizeof colours};
    int failed = texq_cache_create(context, 64 << 20, &cache) ||
                 texq_files_create(context, cache, NULL, &files) ||
                 texq_file_open(files, name, NULL, &file) || texq_file_texture(file, 0, &first) ||
                 texq_texture_describe(first, 0, &colours);
    colours.width = WIDTH;
    colours.height = 1;
    colours.type = TEXQ_TYPE_FLOAT;
    colours.color = TEXQ_COLOR_LINEAR;
    for (int y = 0; y < HEIGHT && !failed; ++y) {
        failed = shade_row(context, file, colours, y);
    }
    texq_cache_counts counts = {.struct_size = sizeof counts};
    if (failed) {
        fprintf(stderr, "%s\n", texq_files_last_error());
    } else if (texq_cache_count(cache, &counts) == TEXQ_OK) {
        fprintf(stderr, "read %.1f MB of tiles\n", (double)counts.bytes_read / 1e6);
    }
    texq_file_close(file);
    texq_files_destroy(files);
    texq_cache_destroy(cache);
    return failed;
}

int main(int argc, char **argv) {
    texq_context *context = NULL;
    if (texq_context_create(NULL, &context) != TEXQ_OK) {
        fprintf(stderr, "%s\n", texq_last_error());
        return 1;
    }
    const int failed = argc > 1 ? render_file(context, argv[1]) : render_tiles(context);
    texq_context_destroy(context);
    return failed || !write_ppm(stdout);
}
