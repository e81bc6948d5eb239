/* The scene that the examples draw: a chequered floor that runs to the horizon. */
#ifndef FLOOR_H
#define FLOOR_H

#include <math.h>
#include <stdio.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

enum { SIDE = 64, WIDTH = 640, HEIGHT = 240, PIXELS = WIDTH * HEIGHT };

static unsigned char tiles[SIDE][SIDE][3], picture[PIXELS][3];
static float u[PIXELS], v[PIXELS], lod[PIXELS];

static void lay_floor(void) {
    for (int y = 0; y < SIDE; ++y) {
        for (int x = 0; x < SIDE; ++x) {
            const int light = (x < SIDE / 2) == (y < SIDE / 2);
            tiles[y][x][0] = light ? 240 : 150;
            tiles[y][x][1] = light ? 230 : 40;
            tiles[y][x][2] = light ? 210 : 30;
        }
    }
    for (int y = 0, i = 0; y < HEIGHT; ++y) {
        const float nearness = (float)y + 8.5F;
        for (int x = 0; x < WIDTH; ++x, ++i) {
            u[i] = ((float)x - WIDTH / 2.0F) / nearness;
            v[i] = HEIGHT / nearness;
            /* Texels that one pixel steps over, going down the picture. */
            lod[i] = log2f(SIDE * hypotf(u[i], v[i]) / nearness);
        }
    }
}

static int write_ppm(FILE *file) {
#ifdef _WIN32
    _setmode(_fileno(file), _O_BINARY);
#endif
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    return fwrite(picture, sizeof picture, 1, file) == 1 && fflush(file) == 0;
}

#endif
