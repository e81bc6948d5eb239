/* Traces a mirror ball on a tiled floor, with one texture sample for each hit:
 *   ray-tracer > ball.ppm */
#include "floor.h"

#include <texq/texq.h>

enum { PACKET = 8 };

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
            picture[i][0] = 150;
            picture[i][1] = 200;
            picture[i][2] = 245;
        }
    }
    return status;
}

int main(void) {
    const texq_image image = {.struct_size = sizeof image,
                              .width = SIDE,
                              .height = SIDE,
                              .channels = 3,
                              .color = TEXQ_COLOR_SRGB,
                              .pixels = tiles};
    const texq_sampler sampler = {.struct_size = sizeof sampler,
                                  .filter = TEXQ_FILTER_ANISOTROPIC,
                                  .address_u = TEXQ_ADDRESS_WRAP,
                                  .address_v = TEXQ_ADDRESS_WRAP};
    texq_context *context = NULL;
    texq_texture *texture = NULL;
    texq_bound_sampler *floor_sampler = NULL;

    lay_floor();
    int failed = texq_context_create(NULL, &context) ||
                 texq_texture_create(context, &image, NULL, &texture) ||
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
    texq_context_destroy(context);
    return failed || !write_ppm(stdout);
}
