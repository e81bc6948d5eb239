/* A program written against the header of release 220dc44. It makes every call and sets every field
 * that a CPU back end reads, and prints what it gets. With an argument, it loads that plugin. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <texq/texq.h>

enum { WIDTH = 7, HEIGHT = 6, TEXELS = WIDTH * HEIGHT };

static const texq_api *texq;

static void check(texq_status status) {
    if (status != TEXQ_OK) {
        fprintf(stderr, "%s\n", texq->last_error());
        exit(1);
    }
}

static void print(const char *label, const void *bytes, size_t count) {
    printf("%s ", label);
    for (size_t index = 0; index < count; ++index) {
        printf("%02x", ((const unsigned char *)bytes)[index]);
    }
    printf("\n");
}

/* Copies a struct to just before bytes that are not zero. A library that reads a newer field from
 * there gives another result, or refuses the call. */
static void *fenced(const void *tagged) {
    static double slots[16][64];
    static int next;
    void *slot = memset(slots[next++ % 16], 0xA5, sizeof slots[0]);
    return memcpy(slot, tagged, *(const uint32_t *)tagged);
}

static void print_filled(const char *label, const void *tagged) {
    print(label, tagged, *(const uint32_t *)tagged + 16);
}

static texq_image image_of(void *pixels, int width, int height, int channels, int type) {
    const texq_image image = {sizeof image, width, height, channels, type, .pixels = pixels};
    return image;
}

static texq_image colour_image(void *pixels, int width, int height) {
    texq_image image = image_of(pixels, width, height, 4, TEXQ_TYPE_U8);
    image.color = TEXQ_COLOR_SRGB;
    image.alpha = TEXQ_ALPHA_STRAIGHT;
    return image;
}

static unsigned char texels[TEXELS][4];

static texq_texture *make_texture(texq_context *context, int storage) {
    const texq_image image = colour_image(texels, WIDTH, HEIGHT);
    const texq_texture_options options = {sizeof options, storage};
    texq_texture *texture = NULL;
    check(texq->texture_create(context, fenced(&image), fenced(&options), &texture));
    return texture;
}

static void images(texq_context *context) {
    float floats[TEXELS][4];
    texq_image bottom_up = colour_image(texels[TEXELS - WIDTH], WIDTH, HEIGHT);
    bottom_up.pitch = -4 * (int64_t)WIDTH;
    texq_image linear = image_of(floats, WIDTH, HEIGHT, 4, TEXQ_TYPE_FLOAT);
    linear.alpha = TEXQ_ALPHA_PREMULTIPLIED;
    check(texq->convert(context, fenced(&bottom_up), fenced(&linear)));
    print("convert", floats, WIDTH * sizeof floats[0]);

    memset(&floats[9][2], 0xFF, sizeof(float));
    const texq_nonfinite none = {.struct_size = sizeof none};
    texq_nonfinite *found = fenced(&none);
    check(texq->find_nonfinite(context, fenced(&linear), found));
    print_filled("find_nonfinite", found);
    check(texq->fix_nonfinite(context, fenced(&linear)));
    print("fix_nonfinite", floats[9], sizeof floats[9]);
}

static void mips(texq_context *context) {
    unsigned char half[3 * 3][4];
    const texq_image base = image_of(texels, WIDTH, HEIGHT, 4, TEXQ_TYPE_U8);
    const texq_image next = image_of(half, 3, 3, 4, TEXQ_TYPE_U8);
    const texq_image *levels[] = {fenced(&base), fenced(&next)};
    check(texq->reduce(context, levels, 2, NULL));
    print("reduce", half, sizeof half);
    const texq_mip_options normals = {sizeof normals, .normals = TEXQ_NORMALS_BIASED};
    check(texq->reduce(context, levels, 2, fenced(&normals)));
    print("reduce_normals", half, sizeof half);

    texq_texture *texture = make_texture(context, TEXQ_STORAGE_COPY);
    const texq_mip_options options = {sizeof options,
                                      .levels = 2,
                                      .kernel = TEXQ_KERNEL_LANCZOS3,
                                      .address_u = TEXQ_ADDRESS_WRAP,
                                      .address_v = TEXQ_ADDRESS_BORDER,
                                      .border = {9, 99, 199, 255},
                                      .coverage = 0.75F};
    check(texq->texture_build_mips(texture, fenced(&options)));
    const texq_image level = colour_image(half, 3, 3);
    check(texq->texture_read_level(texture, 1, fenced(&level)));
    print("texture_build_mips", half, sizeof half);

    const texq_image last = colour_image(texels, 1, 1);
    check(texq->texture_set_level(texture, 2, fenced(&last)));
    printf("texture_level_count %d\n", texq->texture_level_count(texture));
    const texq_image blank = {.struct_size = sizeof blank};
    texq_image *described = fenced(&blank);
    check(texq->texture_describe(texture, 2, described));
    print_filled("texture_describe", described);
    texq->texture_destroy(texture);
}

static const texq_sampler full_sampler = {sizeof full_sampler,
                                          .filter = TEXQ_FILTER_ANISOTROPIC,
                                          .address_u = TEXQ_ADDRESS_MIRROR,
                                          .address_v = TEXQ_ADDRESS_BORDER,
                                          .border = {200, 100, 50, 128},
                                          .mag_filter = TEXQ_FILTER_BICUBIC,
                                          .min_filter = TEXQ_FILTER_BILINEAR,
                                          .mip_filter = TEXQ_MIP_LINEAR,
                                          .max_anisotropy = 4,
                                          .lod_bias = 0.25F,
                                          .min_lod = -1,
                                          .max_lod = 1.5F,
                                          .flags = TEXQ_SAMPLER_MIN_LOD | TEXQ_SAMPLER_MAX_LOD |
                                                   TEXQ_SAMPLER_V_UP,
                                          .mip_kernel = TEXQ_KERNEL_MITCHELL,
                                          .window = {1, 1, 5, 4}};

static void batches(texq_context *context) {
    static const float rows[4][7] = {{0.5F, 0.5F, 0, 0.0625F, 0, 0, 0.0625F},
                                     {1.25F, 0.125F, 0.5F, 0.75F, 0.25F, 0, 0.125F},
                                     {-0.375F, 0.875F, 1.25F, 0.25F, 0, 0, 0.5F},
                                     {0.25F, 1.125F, 9, 4, 0, 0, 4}};
    static const int32_t q16[] = {0, 65536, 200000, 300000, 131072};
    texq_texture *texture = make_texture(context, TEXQ_STORAGE_COPY);
    check(texq->texture_build_mips(texture, NULL));
    float results[4][4] = {{0}};
    texq_batch batch = {sizeof batch,
                        .count = 4,
                        .u = &rows[0][0],
                        .v = &rows[0][1],
                        .lod = &rows[0][2],
                        .results = results,
                        .u_stride = sizeof rows[0],
                        .v_stride = sizeof rows[0],
                        .lod_stride = sizeof rows[0],
                        .result_stride = sizeof results[0],
                        .derivative_stride = sizeof rows[0]};
    check(texq->sample(texture, NULL, fenced(&batch)));
    print("sample", results, sizeof results);
    batch.lod = NULL;
    batch.derivatives = &rows[0][3];
    for (int type = TEXQ_RESULT_TEXEL; type <= TEXQ_RESULT_INDEX; ++type) {
        batch.result_type = (int16_t)type;
        memset(results, 0, sizeof results);
        check(texq->sample(texture, fenced(&full_sampler), fenced(&batch)));
        print("sample_derivatives", results, sizeof results);
    }
    const texq_sampler in_texels = {sizeof in_texels, .address_u = TEXQ_ADDRESS_MIRROR_ONCE,
                                    .flags = TEXQ_SAMPLER_TEXELS | TEXQ_SAMPLER_CORNER_ALIGNED};
    const texq_batch fixed = {sizeof fixed, TEXQ_COORDINATES_Q16, .count = 4,
                              .u = q16,     .v = q16 + 1,         .results = results};
    check(texq->sample(texture, fenced(&in_texels), fenced(&fixed)));
    print("sample_q16", results, sizeof results[0]);
    texq->texture_destroy(texture);
}

static void warps(texq_context *context) {
    static const double corners[8] = {1.5, 0.5, 3.5, 0.25, 5, 4, 0, 4};
    texq_texture *texture = make_texture(context, TEXQ_STORAGE_VIEW);
    unsigned char picture[5 * 4][4];
    const texq_image destination = colour_image(picture, 5, 4);
    double matrix[9];
    check(texq->corner_pin(WIDTH, HEIGHT, corners, matrix));
    print("corner_pin", matrix, sizeof matrix);
    check(texq->warp(texture, NULL, matrix, NULL, fenced(&destination)));
    print("warp", picture, sizeof picture);

    const texq_warp_options options = {sizeof options, TEXQ_DESTINATION_TO_SOURCE, 1, -1};
    check(texq->rotation(30, 3.5, 3, 2.5, 2, matrix));
    print("rotation", matrix, sizeof matrix);
    check(
        texq->warp(texture, fenced(&full_sampler), matrix, fenced(&options), fenced(&destination)));
    print("warp_options", picture, sizeof picture);

    float coordinates[5 * 4][2];
    const texq_image map = image_of(coordinates, 5, 4, 2, TEXQ_TYPE_FLOAT);
    check(texq->identity_map(context, TEXQ_SAMPLER_V_UP, fenced(&map)));
    print("identity_map", coordinates, sizeof coordinates);
    check(texq->remap(texture, NULL, fenced(&map), fenced(&destination)));
    print("remap", picture, sizeof picture);
    texq->texture_destroy(texture);
}

/* A position, a uv, a normal and a tangent each. */
static const float vertices[4][12] = {{-1, -1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1},
                                      {1, -1, 0, 1, 1, 0.25F, 0, 1, 1, 0, 0, 1},
                                      {1, 1, 0, 1, 0, 0, 0.25F, 1, 1, 0.5F, 0, 1},
                                      {-1, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1}};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
static const texq_mesh mesh = {sizeof mesh,
                               .vertex_count = 4,
                               .triangle_count = 2,
                               .indices = indices,
                               .positions = &vertices[0][0],
                               .uvs = &vertices[0][3],
                               .normals = &vertices[0][5],
                               .tangents = &vertices[0][8],
                               .position_stride = sizeof vertices[0],
                               .uv_stride = sizeof vertices[0],
                               .normal_stride = sizeof vertices[0],
                               .tangent_stride = sizeof vertices[0]};

static void displacement(const texq_texture *heights) {
    struct {
        float positions[12][3], uvs[12][2], normals[12][3], tangents[12][4];
        uint32_t indices[8][3];
    } made;
    const texq_displacement how = {sizeof how,
                                   .flags = TEXQ_DISPLACE_KEEP_NORMALS,
                                   .segments = 2,
                                   .scale = 0.5F,
                                   .vertex_capacity = 12,
                                   .triangle_capacity = 8,
                                   .positions = made.positions[0],
                                   .uvs = made.uvs[0],
                                   .normals = made.normals[0],
                                   .tangents = made.tangents[0],
                                   .indices = made.indices[0]};
    check(texq->displace(heights, NULL, fenced(&mesh), fenced(&how)));
    print("displace", &made, sizeof made);
}

static void meshes(texq_context *context) {
    uint16_t bumps[TEXELS][2];
    const texq_image heights = image_of(texels, WIDTH, HEIGHT, 4, TEXQ_TYPE_U8);
    const texq_image normals = image_of(bumps, WIDTH, HEIGHT, 2, TEXQ_TYPE_U16);
    const texq_normal_options edges = {sizeof edges, TEXQ_NORMAL_MAP_GREEN_DOWN, TEXQ_ADDRESS_WRAP,
                                       TEXQ_ADDRESS_BORDER, 77};
    check(texq->normal_map(context, fenced(&heights), 0.125, fenced(&edges), fenced(&normals)));
    print("normal_map", bumps, sizeof bumps);

    static const double eye[] = {1, 0.5, 3};
    static const double target[] = {0, 0, 0};
    static const double up[] = {0, 1, 0};
    double camera[16];
    check(texq->look_at(eye, target, up, 40, 0.125, 6, 5, camera));
    print("look_at", camera, sizeof camera);

    texq_texture *texture = make_texture(context, TEXQ_STORAGE_VIEW);
    texq_texture *normal_map = NULL;
    check(texq->texture_create(context, fenced(&normals), NULL, &normal_map));
    const texq_render_options lit = {sizeof lit,
                                     .flags = TEXQ_NORMAL_MAP_GREEN_DOWN,
                                     .camera = camera,
                                     .background = {1, 2, 3, 4},
                                     .light = {-1, 1, 2},
                                     .ambient = 0.25F,
                                     .normal_map = normal_map,
                                     .height_map = texture,
                                     .parallax = 0.0625};
    unsigned char picture[6 * 5][4];
    const texq_image destination = colour_image(picture, 6, 5);
    check(texq->render(texture, NULL, fenced(&mesh), fenced(&lit), fenced(&destination)));
    print("render", picture, sizeof picture);

    float coordinates[6 * 5][3];
    const texq_image map = image_of(coordinates, 6, 5, 3, TEXQ_TYPE_FLOAT);
    const texq_render_options unlit = {sizeof unlit, .camera = camera};
    check(texq->render_stmap(context, fenced(&mesh), fenced(&unlit), fenced(&map)));
    print("render_stmap", coordinates, sizeof coordinates);
    displacement(texture);
    texq->texture_destroy(normal_map);
    texq->texture_destroy(texture);
}

struct Host {
    int allocations;
    int releases;
    int errors;
    int tasks;
};

static void *allocate(void *host, size_t bytes, size_t alignment) {
    void *block = NULL;
    ++((struct Host *)host)->allocations;
    return posix_memalign(&block, alignment, bytes) == 0 ? block : NULL;
}

static void release(void *host, void *block) {
    ++((struct Host *)host)->releases;
    free(block);
}

static void log_line(void *host, int32_t level, const char *message) {
    ((struct Host *)host)->errors += level == TEXQ_LOG_ERROR && message[0] != 0;
}

static void run_tasks(void *host, int32_t count, texq_task task, void *job) {
    for (int32_t index = 0; index < count; ++index) {
        ++((struct Host *)host)->tasks;
        task(job, index);
    }
}

static void every_call(void) {
    for (int index = 0; index < 4 * TEXELS; ++index) {
        texels[index / 4][index % 4] = (unsigned char)((index * index * 7 + index * 41) % 251);
    }
    struct Host host = {0};
    const texq_context_options options = {
        sizeof options,     .threads = 2,  .backend = "auto", .allocate = allocate,
        .release = release, .user = &host, .log = log_line,   .run_tasks = run_tasks};
    texq_context *context = NULL;
    check(texq->context_create(fenced(&options), &context));
    printf("version %d\n", strchr(texq->version(), '.') != NULL);
    printf("context_backend %d\n", strcmp(texq->context_backend(context), texq->backend_name(0)));
    images(context);
    mips(context);
    batches(context);
    warps(context);
    meshes(context);

    static float coordinates[512 * 512][2];
    const texq_image large = image_of(coordinates, 512, 512, 2, TEXQ_TYPE_FLOAT);
    check(texq->identity_map(context, 0, fenced(&large)));
    const texq_image empty = image_of(coordinates, 0, 1, 1, TEXQ_TYPE_U8);
    printf("refusals %d", texq->convert(context, NULL, fenced(&large)));
    printf(" %d\n", texq->fix_nonfinite(context, fenced(&empty)));
    texq->context_destroy(context);
    printf("host %d %d %d\n", host.allocations > 0 && host.allocations == host.releases,
           host.errors, host.tasks > 0);
}

static const texq_api linked = {sizeof linked,
                                TEXQ_ABI_VERSION,
                                texq_version,
                                texq_last_error,
                                texq_backend_name,
                                texq_context_create,
                                texq_context_destroy,
                                texq_context_backend,
                                texq_convert,
                                texq_texture_create,
                                texq_texture_destroy,
                                texq_texture_set_level,
                                texq_texture_build_mips,
                                texq_texture_level_count,
                                texq_texture_describe,
                                texq_texture_read_level,
                                texq_sample,
                                texq_warp,
                                texq_rotation,
                                texq_corner_pin,
                                texq_remap,
                                texq_identity_map,
                                texq_reduce,
                                texq_find_nonfinite,
                                texq_fix_nonfinite,
                                texq_render,
                                texq_render_stmap,
                                texq_look_at,
                                texq_displace,
                                texq_normal_map};

int main(int argc, char **argv) {
    texq = &linked;
    if (argc > 1) {
        void *plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
        texq_plugin_entry_function entry = NULL;
        *(void **)&entry = plugin ? dlsym(plugin, "texq_plugin_entry") : NULL;
        if (!entry || entry(TEXQ_ABI_VERSION, &texq) != TEXQ_OK) {
            fprintf(stderr, "cannot use %s\n", argv[1]);
            return 1;
        }
    }
    every_call();
    return 0;
}
