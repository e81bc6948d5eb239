/* texq: a GPU's texture unit as a library. Every result has the same bytes on every back end and
 * with any number of threads.
 *
 * Structs start with struct_size. Set it to sizeof the struct and zero the rest: zero always means
 * the default. Calls return TEXQ_OK or an error code; after an error, texq_last_error() says why,
 * and nothing that was passed in has changed, unless the code says otherwise. */
#ifndef TEXQ_TEXQ_H
#define TEXQ_TEXQ_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TEXQ_ABI_VERSION 1
#define TEXQ_MAX_SIDE 262144
#define TEXQ_MAX_TEXELS 2147483647 /* in one image, or one level that is given whole */
#define TEXQ_MAX_THREADS 1024
#define TEXQ_MAX_CUBE_SIDE 16384
#define TEXQ_MAX_TRIANGLES 16777216 /* in one mesh, which may have three times as many vertices */

typedef int32_t texq_status;
enum {
    TEXQ_OK = 0,
    TEXQ_ERROR_ARGUMENT = 1,    /* a null pointer, or a value that makes no sense */
    TEXQ_ERROR_LIMIT = 2,       /* past a stated limit */
    TEXQ_ERROR_MEMORY = 3,      /* an allocation failed */
    TEXQ_ERROR_UNSUPPORTED = 4, /* a back end, field or ABI version that this library lacks */
    TEXQ_ERROR_INTERNAL = 5,
    TEXQ_ERROR_DEVICE = 6, /* a GPU driver failed; the call's output may be partly written */
    TEXQ_ERROR_LOAD = 7    /* a tile or a piece could not be had; the same goes for the output */
};

/* The release, as "major.minor.patch". */
const char *texq_version(void);

/* One line about this thread's latest error, valid until its next one. */
const char *texq_last_error(void);

/* The back ends that this machine can run: the CPU's, fastest first, and then any for GPUs. NULL
 * past the last. Asking past the CPU's loads the GPU drivers. */
const char *texq_backend_name(int32_t index);

/* ---- Contexts: a back end, threads and an allocator. Any thread may use one. ---- */

typedef struct texq_context texq_context;

enum { TEXQ_LOG_ERROR = 0, TEXQ_LOG_INFO = 1 };

typedef void (*texq_task)(void *job, int32_t index);

typedef struct texq_context_options {
    uint32_t struct_size;
    int32_t threads;     /* 0: one for each CPU in the caller's affinity mask */
    const char *backend; /* NULL or "auto": the fastest on the CPU */
    /* For texels and scratch. Set both or neither. `allocate` returns NULL if it fails. */
    void *(*allocate)(void *user, size_t bytes, size_t alignment);
    void (*release)(void *user, void *block);
    void *user; /* the first argument of every callback; any thread may call them */
    /* For "cuda", a CUcontext; by default the thread's current one, or else device 0's primary. */
    void *device_context;
    /* A CUstream, or for "opencl" an in-order cl_command_queue. With one, a call whose results stay
     * on the device returns once its work is queued. Without, every call waits. */
    void *device_queue;
    /* Gets each error of a call on the context or its textures, and the back end that was chosen.
     */
    void (*log)(void *user, int32_t level, const char *message);
    /* The host's thread pool, in place of the library's; `threads` says how large it is. Calls
     * task(job, i) for each i below `count`, in any order, and returns when all have. */
    void (*run_tasks)(void *user, int32_t count, texq_task task, void *job);
} texq_context_options;

/* `options` may be NULL. */
texq_status texq_context_create(const texq_context_options *options, texq_context **context);
/* Destroy its textures and plans first. NULL is ignored. */
void texq_context_destroy(texq_context *context);
/* The name of the back end in use. */
const char *texq_context_backend(const texq_context *context);
/* Frees the scratch that a context keeps between calls, which is as large as the most mips that one
 * call has built. Later calls allocate it again. NULL is ignored. */
void texq_context_release_scratch(texq_context *context);

/* ---- Images: the caller's pixels. ---- */

enum { TEXQ_TYPE_U8 = 0, TEXQ_TYPE_U16 = 1, TEXQ_TYPE_HALF = 2, TEXQ_TYPE_FLOAT = 3 };
/* sRGB is filtered in linear light. It applies to 8- and 16-bit colour, never to alpha. */
enum { TEXQ_COLOR_LINEAR = 0, TEXQ_COLOR_SRGB = 1 };
/* The last of two or four channels is alpha. Only straight alpha weights colour in filters. */
enum { TEXQ_ALPHA_DATA = 0, TEXQ_ALPHA_STRAIGHT = 1, TEXQ_ALPHA_PREMULTIPLIED = 2 };
/* On the device, a pointer is a CUdeviceptr or a cl_mem, and it and its strides are multiples of a
 * channel's size. Only a GPU back end's textures, samples, warps, remaps, reprojections, resizes
 * and texq_reduce() take one. */
enum { TEXQ_MEMORY_HOST = 0, TEXQ_MEMORY_DEVICE = 1 };

typedef struct texq_image {
    uint32_t struct_size;
    int32_t width;
    int32_t height;
    int32_t channels; /* 1 to 4, interleaved and packed */
    int32_t type;     /* TEXQ_TYPE_* */
    int32_t color;    /* TEXQ_COLOR_* */
    int32_t alpha;    /* TEXQ_ALPHA_* */
    int32_t memory;   /* TEXQ_MEMORY_* */
    int64_t pitch;    /* bytes from a row to the one below: 0 if packed, negative if bottom-up */
    void *pixels;     /* the top-left texel, at any alignment; never written in a source */
} texq_image;

/* Changes type, colour space and alpha mode between images of the same size and channel count,
 * which must not overlap. */
texq_status texq_convert(texq_context *context, const texq_image *source,
                         const texq_image *destination);

/* Lays `source` over `destination`, in place and in linear light. Both have one size and any
 * types, and must not overlap. A source without alpha is opaque, and a grey one may go over colour.
 * `mask` may be NULL, or has one channel of raw data that scales the source's opacity. Pixels that
 * get nothing keep their bits. */
texq_status texq_composite(texq_context *context, const texq_image *source, const texq_image *mask,
                           const texq_image *destination);

/* Sets channel `to` of `destination` to offset + scale * channel `from` of `source`. Both are raw
 * data of one size, with integers scaled to 0..1, and are the same image or do not overlap. A NULL
 * `source` is all 0. So a scale of -1 and an offset of 1 flip a normal map's green. */
texq_status texq_copy_channel(texq_context *context, const texq_image *source, int32_t from,
                              double scale, double offset, const texq_image *destination,
                              int32_t to);

/* For each channel, as raw data with integers scaled to 0..1. The range is of the finite values.
 * The error is infinite if the images disagree where either is not finite. */
typedef struct texq_measures {
    uint32_t struct_size;
    int32_t channels;
    double least[4];
    double most[4];
    double mean_squared_error[4];
} texq_measures;

/* Finds the range of `image`, and how far it is from `other`, which may be NULL or has its size and
 * channel count. Set struct_size first. */
texq_status texq_measure(texq_context *context, const texq_image *image, const texq_image *other,
                         texq_measures *measures);

typedef struct texq_nonfinite {
    uint32_t struct_size;
    int32_t x; /* of the first, in reading order */
    int32_t y;
    int32_t channel;
    int64_t count;
} texq_nonfinite;

/* Counts the channel values that are NaN or infinite. Set struct_size first. */
texq_status texq_find_nonfinite(texq_context *context, const texq_image *image,
                                texq_nonfinite *found);
/* Replaces each of them, in place, with the mean of the finite ones among its eight neighbours, or
 * 0. */
texq_status texq_fix_nonfinite(texq_context *context, const texq_image *image);

/* ---- Mip chains. Level k has max(1, n >> k) texels for each side n of level 0. ---- */

enum {
    TEXQ_ADDRESS_DEFAULT = 0,
    TEXQ_ADDRESS_WRAP = 1,
    TEXQ_ADDRESS_CLAMP = 2,
    TEXQ_ADDRESS_MIRROR = 3,
    TEXQ_ADDRESS_MIRROR_ONCE = 4,
    TEXQ_ADDRESS_BORDER = 5,
    TEXQ_ADDRESS_MIRROR_101 = 6 /* mirror, without repeating the texels at the edges */
};

enum {
    TEXQ_KERNEL_BOX = 0,
    TEXQ_KERNEL_TRIANGLE = 1,
    TEXQ_KERNEL_MITCHELL = 2,
    TEXQ_KERNEL_LANCZOS3 = 3,
    TEXQ_KERNEL_KAISER = 4
};
/* The first three channels are a unit vector, which each level renormalises. The format must be
 * linear, and its alpha not straight. */
enum {
    TEXQ_NORMALS_NONE = 0,
    TEXQ_NORMALS_BIASED = 1, /* 0 to full intensity stands for -1 to 1 */
    TEXQ_NORMALS_SIGNED = 2  /* half or float, as they are */
};

typedef struct texq_mip_options {
    uint32_t struct_size;
    int32_t levels;    /* the most levels to have, level 0 included; 0 goes down to 1x1 */
    int32_t kernel;    /* TEXQ_KERNEL_* */
    int32_t address_u; /* TEXQ_ADDRESS_*, for kernels that reach past an edge; by default clamp */
    int32_t address_v;
    float border[4]; /* as in texq_sampler */
    /* An alpha test's cutoff, above 0 and at most 1. Each level's alpha, or its only channel, is
     * scaled so that the share of texels that pass is as near as it can be to level 0's. */
    float coverage;
    int32_t normals; /* TEXQ_NORMALS_* */
} texq_mip_options;

/* Builds a chain in the caller's memory: fills levels[1] to levels[count - 1] from levels[0], whose
 * format they share. `options` may be NULL. */
texq_status texq_reduce(texq_context *context, const texq_image *const *levels, int32_t count,
                        const texq_mip_options *options);

/* ---- Resizing. ---- */

enum {
    TEXQ_RESIZE_SHARP = 0, /* Lanczos 3, without its halos */
    TEXQ_RESIZE_NEAREST = 1,
    TEXQ_RESIZE_BOX = 2,
    TEXQ_RESIZE_TRIANGLE = 3,
    TEXQ_RESIZE_MITCHELL = 4,
    TEXQ_RESIZE_LANCZOS3 = 5,
    TEXQ_RESIZE_KAISER = 6,
    /* Those of OpenCV's resize(). All but its area kernel alias where they shrink. */
    TEXQ_RESIZE_OPENCV_NEAREST = 7,
    TEXQ_RESIZE_OPENCV_LINEAR = 8,
    TEXQ_RESIZE_OPENCV_CUBIC = 9,
    TEXQ_RESIZE_OPENCV_AREA = 10,
    TEXQ_RESIZE_OPENCV_LANCZOS4 = 11
};

typedef struct texq_resize_options {
    uint32_t struct_size;
    int32_t kernel;    /* TEXQ_RESIZE_* */
    int32_t address_u; /* TEXQ_ADDRESS_*; by default clamp */
    int32_t address_v;
    float border[4]; /* as in texq_sampler */
    /* Where the destination's top-left corner lies in the source, in texels across and down. */
    double origin[2];
    /* Texels to a pixel. 0 is the ratio of the two sides. A negative step flips the picture, from
     * an origin at its far edge. A step is at most twice the source's side, or 32 if that is more,
     * and |origin| + |step| times the pixels is at most 4 * TEXQ_MAX_SIDE. */
    double step[2];
    /* As in texq_mip_options, with the source for level 0, but alpha is never scaled down. They
     * need two images of one format in host memory, and coverage takes no origin or step. */
    float coverage;
    int32_t normals;
    /* The pixel that `destination` starts at, which needs a step and no coverage. A region has the
     * bytes of that crop of the whole. */
    int32_t left;
    int32_t top;
} texq_resize_options;

/* Fills `destination`, which must not overlap `source`, and has either its format or linear float32
 * with its channels and alpha mode. `options` may be NULL. */
texq_status texq_resize(texq_context *context, const texq_image *source,
                        const texq_resize_options *options, const texq_image *destination);

typedef struct texq_bleed_options {
    uint32_t struct_size;
    int32_t address_u; /* TEXQ_ADDRESS_*; by default clamp, which also stands in for border */
    int32_t address_v;
} texq_bleed_options;

/* Gives each texel whose straight alpha is 0 the colour of those near it that show, in place. A GPU
 * filters without weighting by alpha, and would otherwise draw dark outlines. Any back end will do.
 * `options` may be NULL. */
texq_status texq_bleed(texq_context *context, const texq_image *image,
                       const texq_bleed_options *options);

/* ---- Compressed blocks of 4x4 texels, in reading order and with no padding. They must not overlap
 * their image. Any back end will do, and the CPU does the work. ---- */

/* Each has texels of one type. Those with a star can only be decompressed. */
enum {
    TEXQ_BLOCK_BC1 = 1,             /* u8 */
    TEXQ_BLOCK_BC2 = 2,             /* u8 * */
    TEXQ_BLOCK_BC3 = 3,             /* u8 */
    TEXQ_BLOCK_BC4 = 4,             /* u8 */
    TEXQ_BLOCK_BC4_SIGNED = 5,      /* float * */
    TEXQ_BLOCK_BC5 = 6,             /* u8 */
    TEXQ_BLOCK_BC5_SIGNED = 7,      /* float * */
    TEXQ_BLOCK_BC6H = 8,            /* half */
    TEXQ_BLOCK_BC6H_SIGNED = 9,     /* half */
    TEXQ_BLOCK_BC7 = 10,            /* u8 */
    TEXQ_BLOCK_ETC2_RGB = 11,       /* u8 * */
    TEXQ_BLOCK_ETC2_RGB_A1 = 12,    /* u8 * */
    TEXQ_BLOCK_ETC2_RGBA = 13,      /* u8 * */
    TEXQ_BLOCK_EAC_R11 = 14,        /* u16 * */
    TEXQ_BLOCK_EAC_R11_SIGNED = 15, /* float * */
    TEXQ_BLOCK_EAC_RG11 = 16,       /* u16 * */
    TEXQ_BLOCK_EAC_RG11_SIGNED = 17 /* float * */
};

enum { TEXQ_EFFORT_DEFAULT = 0, TEXQ_EFFORT_FAST = 1, TEXQ_EFFORT_BEST = 2 };
enum { TEXQ_COMPRESS_NORMAL_MAP = 1 /* x and y count for more than z */ };

#define TEXQ_NEWEST_CODER 1

typedef struct texq_compress_options {
    uint32_t struct_size;
    int32_t effort; /* TEXQ_EFFORT_* */
    /* The version of the search, each of which gives the same blocks in every release. The default
     * stays 1. */
    int32_t coder;
    uint32_t flags; /* TEXQ_COMPRESS_* */
    /* An alpha test's cutoff, as in texq_mip_options. Each texel's alpha, or BC4's only channel,
     * stays on its side of it. Without one, BC1's texels are clear below half. */
    float coverage;
} texq_compress_options;

/* The bytes that an image's blocks take, or 0 for a format or a size that there is not. */
uint64_t texq_compressed_bytes(int32_t format, int32_t width, int32_t height);

/* `source` has the format's type, and `blocks` has room for `bytes`. BC4 and BC5 take the first
 * channel or two. For the others, one or two channels are grey, and straight alpha weights colour.
 * Blocks do not depend on one another, so a long job can be done in bands of 4n rows. `options` may
 * be NULL. */
texq_status texq_compress(texq_context *context, const texq_image *source, int32_t format,
                          const texq_compress_options *options, void *blocks, size_t bytes);

/* `destination` has the format's type, and gets as many of red, green, blue and alpha as it has
 * channels, but two channels get red and alpha from a format with colour. Colours that the format
 * lacks are 0, and such an alpha is opaque. Any bytes are valid. */
texq_status texq_decompress(texq_context *context, int32_t format, const void *blocks, size_t bytes,
                            const texq_image *destination);

/* ---- Textures. Any number of threads may make the calls that take a const texture; the other
 * calls need it to themselves. ---- */

typedef struct texq_texture texq_texture;

enum {
    TEXQ_STORAGE_COPY = 0, /* levels are copied into the library's layout */
    TEXQ_STORAGE_VIEW = 1  /* levels that the caller supplies are read in place; on a GPU, only a
                              lone level 0 in device memory is */
};

/* How a picture shows the directions round a point. +Y is up, and its centre looks along +Z, with
 * +X to the right. */
enum {
    TEXQ_PROJECTION_FLAT = 0,     /* it shows none */
    TEXQ_PROJECTION_EQUIRECT = 1, /* longitude across and latitude down: a lat-long map */
    TEXQ_PROJECTION_CUBE = 2,     /* Vulkan's faces +X, -X, +Y, -Y, +Z and -Z, from the top down */
    TEXQ_PROJECTION_EAC = 3,      /* the same, with equal angles between a face's texels */
    TEXQ_PROJECTION_OCTAHEDRAL = 4,
    TEXQ_PROJECTION_FISHEYE = 5, /* equidistant; a circle, unless the frame is wider than high */
    TEXQ_PROJECTION_DUAL_FISHEYE = 6, /* two circles: -Z on the left, and +Z on the right */
    TEXQ_PROJECTION_VIEW = 7          /* rectilinear */
};

/* An OpenEXR environment map has both. */
enum {
    /* The outer texels of an equirect or of a cube's face have their centres on its edges. */
    TEXQ_TEXTURE_CORNER_ALIGNED = 1,
    TEXQ_TEXTURE_MIRRORED = 2 /* +X is to the left of +Z, as in a right-handed world */
};

typedef struct texq_texture_options {
    uint32_t struct_size;
    int32_t storage; /* TEXQ_STORAGE_* */
    /* Of an array; by default 1. Each image of the texture, at any level, has all the layers from
     * the top down, and so all the faces of each layer. Each of those has its own mips. */
    int32_t layers;
    int32_t projection; /* TEXQ_PROJECTION_*, for sampling by direction */
    uint32_t flags;     /* TEXQ_TEXTURE_*, with a projection */
    /* Degrees across a view, below 180 and by default 90; or across a fisheye, up to 360 and by
     * default 180. Each lens of a dual fisheye has at least 180. */
    float fov;
    /* Above 0 it is a 3D texture of so many slices, with no layers or projection. Each image has
     * the slices from the top down, and level k has max(1, depth >> k). Its mips take the box
     * kernel, with no coverage or normals. Of the calls that filter, texq_sample() reads it. */
    int32_t depth;
} texq_texture_options;

/* Makes a texture whose only level is `image`. `options` may be NULL. texq_sample() takes a cube's
 * corners and an equirect's poles as they were when the level was set or the mips were built, so do
 * either again if a view's pixels change. */
texq_status texq_texture_create(texq_context *context, const texq_image *image,
                                const texq_texture_options *options, texq_texture **texture);
/* NULL is ignored. */
void texq_texture_destroy(texq_texture *texture);

/* Replaces a level, or adds the next one, and drops the levels after it; storage is reused.
 * `image` has the texture's format and that level's size. */
texq_status texq_texture_set_level(texq_texture *texture, int32_t level, const texq_image *image);

/* Builds the chain from level 0, in place of any other levels. `options` may be NULL. */
texq_status texq_texture_build_mips(texq_texture *texture, const texq_mip_options *options);

/* 0 for NULL. */
int32_t texq_texture_level_count(const texq_texture *texture);
/* Fills in a level's size and format, with a pitch of 0 and no pixels. Set struct_size first. */
texq_status texq_texture_describe(const texq_texture *texture, int32_t level, texq_image *image);
/* Copies a level out, converting it as texq_convert() does if the formats differ. */
texq_status texq_texture_read_level(const texq_texture *texture, int32_t level,
                                    const texq_image *destination);
/* The same for the rectangle that starts at (left, top). It needs a CPU back end, and one face and
 * layer. */
texq_status texq_texture_read_region(const texq_texture *texture, int32_t level, int32_t left,
                                     int32_t top, const texq_image *destination);
/* As texq_resize(), from level 0 of such a texture. */
texq_status texq_resize_texture(const texq_texture *texture, const texq_resize_options *options,
                                const texq_image *destination);

/* ---- Textures that are larger than memory: tiled ones, partial ones and surveys. They are flat,
 * need a CPU back end, and give the bytes of the same texture in memory. Batches, bound samplers,
 * warps, remaps, plans, resizes and the calls that read levels take them. Their mips are built as
 * they are read, and cannot keep coverage. Since those calls allocate as they go,
 * TEXQ_ERROR_MEMORY too may leave an output partly written. ---- */

#define TEXQ_MAX_TILE_TEXELS 67108864
#define TEXQ_MESSAGE_BYTES 1024

/* Both sides may be TEXQ_MAX_SIDE. The first six fields are as in texq_image. */
typedef struct texq_tiling {
    uint32_t struct_size;
    int32_t width;
    int32_t height;
    int32_t channels;
    int32_t type;
    int32_t color;
    int32_t alpha;
    int32_t levels; /* that the host has; by default 1 */
    /* On every level, from its top-left corner. Tiles end at a level's edges. By default they are
     * 64x64, but a survey's are whole levels. A partial texture has none. */
    int32_t tile_width;
    int32_t tile_height;
} texq_tiling;

/* A rectangle inside a level. */
typedef struct texq_piece {
    uint32_t struct_size;
    int32_t level;
    int32_t left;
    int32_t top;
    int32_t width;
    int32_t height;
} texq_piece;

/* Tiles, for any number of textures and threads. */
typedef struct texq_cache texq_cache;

/* `bytes` is its budget, or 0 for 256 MiB. Any budget gives the right result. It is passed only by
 * tiles that are being loaded or copied from, of which a thread has a few. */
texq_status texq_cache_create(texq_context *context, uint64_t bytes, texq_cache **cache);
/* Destroy its textures first, and its context later. NULL is ignored. */
void texq_cache_destroy(texq_cache *cache);

typedef struct texq_cache_counts {
    uint32_t struct_size;
    uint64_t hits;       /* look-ups that found their tile; one serves many samples */
    uint64_t misses;     /* those that loaded a tile, or built one of a mip */
    uint64_t bytes_read; /* of the texels that loads have given */
    uint64_t bytes_held; /* against the budget */
    uint64_t peak_bytes; /* the most that has been held */
} texq_cache_counts;

/* Since the cache was made. Any thread may ask at any time. Set struct_size first. */
texq_status texq_cache_count(const texq_cache *cache, texq_cache_counts *counts);

/* Fills the pixels of `texels`, which are packed, with `tile`, and returns 0. Any other value fails
 * the call that wanted the tile, with the text that it writes to `message`, and the next call asks
 * again. Several threads may be in it at once, but not for one tile. It must give the same texels
 * each time. It may call texq, but not to read its own texture. */
typedef int32_t (*texq_load)(void *user, const texq_piece *tile, const texq_image *texels,
                             char message[TEXQ_MESSAGE_BYTES]);

/* A texture, on the cache's context, whose tiles are loaded when a call first reaches them. */
texq_status texq_texture_create_tiled(texq_cache *cache, const texq_tiling *tiling, texq_load load,
                                      void *user, texq_texture **texture);

/* A texture that has only the pieces that are added to it. A call that reads any other texel fails
 * with TEXQ_ERROR_LOAD. */
texq_status texq_texture_create_partial(texq_context *context, const texq_tiling *tiling,
                                        texq_texture **texture);
/* `image` has the texture's format, and is read in place. Pieces that overlap must agree. */
texq_status texq_texture_add_piece(texq_texture *texture, int32_t level, int32_t left, int32_t top,
                                   const texq_image *image);

/* A texture of zeros that notes what calls read. The same calls, on any CPU, read no more of a
 * partial texture with the same size, format and levels. Their destinations may have NULL pixels,
 * which is much quicker. */
texq_status texq_texture_create_survey(texq_context *context, const texq_tiling *tiling,
                                       texq_texture **texture);
/* Each tile that was read has one need, which is the rectangle round what was read of it. This
 * gives the next, and forgets it. Its width is 0 when none is left. Set struct_size first. */
texq_status texq_texture_take_need(texq_texture *survey, texq_piece *need);

/* ---- Sampling. (0, 0) is the texture's top-left corner and (1, 1) its bottom-right. ---- */

enum {
    TEXQ_FILTER_DEFAULT = 0,
    TEXQ_FILTER_NEAREST = 1,     /* reads level 0 */
    TEXQ_FILTER_BILINEAR = 2,    /* reads level 0 */
    TEXQ_FILTER_TRILINEAR = 3,   /* bilinear, between two levels */
    TEXQ_FILTER_BICUBIC = 4,     /* Catmull-Rom; reads level 0 */
    TEXQ_FILTER_ANISOTROPIC = 5, /* up to 16 trilinear probes; needs derivatives */
    /* These three take no mag_filter or min_filter. The last two read level 0. */
    TEXQ_FILTER_SHARP = 6, /* Lanczos-class under any footprint, without halos */
    TEXQ_FILTER_OPENCV_CUBIC = 7,
    TEXQ_FILTER_OPENCV_LANCZOS4 = 8
};

enum { TEXQ_MIP_DEFAULT = 0, TEXQ_MIP_NONE = 1, TEXQ_MIP_NEAREST = 2, TEXQ_MIP_LINEAR = 3 };

enum {
    TEXQ_SAMPLER_MIN_LOD = 1, /* min_lod is set */
    TEXQ_SAMPLER_MAX_LOD = 2, /* max_lod is set */
    TEXQ_SAMPLER_V_UP = 4,    /* v counts up from the bottom edge */
    /* 0 is the first texel's centre, not its outer edge, and normalised 1 is the last one's. */
    TEXQ_SAMPLER_CORNER_ALIGNED = 8,
    TEXQ_SAMPLER_TEXELS = 16, /* coordinates count level 0's texels, with centres at +0.5 */
    /* A NaN in a batch or a map counts as minus infinity, which is in the border, and not as 0. */
    TEXQ_SAMPLER_NAN_OUTSIDE = 32
};

/* A tap passes if the sample's reference is less than its value, and so on. */
enum {
    TEXQ_COMPARE_NONE = 0,
    TEXQ_COMPARE_LESS = 1,
    TEXQ_COMPARE_EQUAL = 2,
    TEXQ_COMPARE_LESS_EQUAL = 3,
    TEXQ_COMPARE_GREATER = 4,
    TEXQ_COMPARE_NOT_EQUAL = 5,
    TEXQ_COMPARE_GREATER_EQUAL = 6
};

typedef struct texq_sampler {
    uint32_t struct_size;
    int32_t filter;    /* TEXQ_FILTER_*: the defaults of the four fields after `border` */
    int32_t address_u; /* TEXQ_ADDRESS_* */
    int32_t address_v;
    float border[4];    /* a texel, in the texture's own units: 0 to 255 for 8 bits, and so on */
    int32_t mag_filter; /* where the LOD is at most 0: nearest, bilinear or bicubic */
    int32_t min_filter; /* elsewhere: nearest or bilinear */
    int32_t mip_filter; /* TEXQ_MIP_* */
    int32_t max_anisotropy; /* 1 to 16 */
    float lod_bias;         /* added to every LOD, before the limits apply */
    float min_lod;
    float max_lod;
    uint32_t flags;     /* TEXQ_SAMPLER_* */
    int32_t mip_kernel; /* TEXQ_KERNEL_*, for the mips that a warp or remap builds */
    /* Left, top, width and height of the texels that coordinates and matrices count from, where the
     * texture has overscan round them. Address modes still act on the whole texture. */
    int32_t window[4];
    /* TEXQ_COMPARE_*, for batches from one linear channel, as in a shadow map. A result is then one
     * float: the share of the filter's weight that passes. Bicubic and later filters are refused.
     */
    int32_t compare;
    int32_t address_w; /* through the slices of a 3D texture */
} texq_sampler;

enum { TEXQ_COORDINATES_FLOAT = 0, TEXQ_COORDINATES_Q16 = 1 /* int32; 1.0 is 65536 */ };
enum {
    TEXQ_RESULT_TEXEL = 0, /* the texture's own type and colour space */
    TEXQ_RESULT_FLOAT = 1, /* linear float32, with integers scaled to 0..1 */
    TEXQ_RESULT_LOD = 2,   /* one float: after the bias and limits, but not clamped to the chain */
    /* Two int32: the nearest texel's column and row on level 0, counted from the top left. An axis
     * that lies in the border gives -1. Rows count through all the faces, layers or slices. */
    TEXQ_RESULT_INDEX = 3
};

/* Strides are in bytes and may be odd or negative; 0 means packed. */
typedef struct texq_batch {
    uint32_t struct_size;
    int16_t coordinate_type; /* TEXQ_COORDINATES_* */
    int16_t result_type;     /* TEXQ_RESULT_* */
    int64_t count;
    const void *u;
    const void *v;
    const float *lod; /* or derivatives, or neither for a LOD of 0 */
    void *results;    /* one for each sample; must not overlap anything that is read */
    int64_t u_stride;
    int64_t v_stride;
    int64_t lod_stride;
    int64_t result_stride;
    /* Four for each sample: du/dx, dv/dx, du/dy and dv/dy, in the units of float u and v. */
    const float *derivatives;
    int64_t derivative_stride;
    int64_t memory; /* TEXQ_MEMORY_*, of all the arrays */
    /* In place of u and v, for a texture with a projection: x, y and z, of any length. One that is
     * zero or has a NaN counts as +Z. Each sample then has six derivatives: those of x, y and z
     * across, and then down. The sampler's address modes do not count. */
    const float *directions;
    int64_t direction_stride;
    const int32_t *layers; /* clamped to those that the texture has; NULL is layer 0 */
    int64_t layer_stride;
    const float *references; /* for a sampler that compares; integer texels count from 0 to 1 */
    int64_t reference_stride;
    /* For a 3D texture, and of the same type as u and v. Bilinear and trilinear filters then blend
     * along all three axes. Derivatives, comparisons, and filters of more than two taps a side are
     * refused. */
    const void *w;
    int64_t w_stride;
} texq_batch;

/* The defaults, also for a NULL `sampler`, are trilinear and clamp. On a CPU, a batch of up to
 * 16384 samples takes no allocation, lock or thread. */
texq_status texq_sample(const texq_texture *texture, const texq_sampler *sampler,
                        const texq_batch *batch);

/* ---- Bound samplers: a texture and a sampler that are checked once, for callers that have one
 * sample at a time, or a few. They need a CPU back end, and any thread may use one. Directions,
 * layers and comparisons need texq_sample(). ---- */

typedef struct texq_bound_sampler texq_bound_sampler;

/* `sampler` is as for texq_sample(), and `result_type` is a TEXQ_RESULT_*. The texture must outlive
 * the bound sampler. If its levels change, samples are refused until it is bound again. */
texq_status texq_bind_sampler(const texq_texture *texture, const texq_sampler *sampler,
                              int32_t result_type, texq_bound_sampler **bound);
/* NULL is ignored. */
void texq_bound_sampler_destroy(texq_bound_sampler *bound);

/* Both give the bytes of texq_sample(), and take no allocation, lock or thread. `lod` and
 * `derivatives` are as in texq_batch, and so may be NULL. All arrays are packed. */
texq_status texq_sample_one(const texq_bound_sampler *bound, float u, float v, const float *lod,
                            const float *derivatives, void *result);
texq_status texq_sample_packet(const texq_bound_sampler *bound, int32_t count, const float *u,
                               const float *v, const float *lod, const float *derivatives,
                               void *results);

/* ---- Warps. A matrix is 3x3 and row-major, in pixels, whose centres are at +0.5. ---- */

enum { TEXQ_SOURCE_TO_DESTINATION = 0, TEXQ_DESTINATION_TO_SOURCE = 1 };

/* Which side of a perspective matrix's horizon is drawn. An affine matrix has none. */
enum {
    TEXQ_HORIZON_CENTRE = 0, /* the side that has the source's centre */
    TEXQ_HORIZON_CENTER = 0,
    TEXQ_HORIZON_POSITIVE = 1, /* where the matrix's last row gives a positive divisor */
    TEXQ_HORIZON_BOTH = 2      /* as OpenCV does */
};

typedef struct texq_warp_options {
    uint32_t struct_size;
    int32_t direction; /* what the matrix maps */
    /* The pixel that `destination` starts at. A region has the bytes of that crop of the whole. */
    int32_t left;
    int32_t top;
    int32_t horizon; /* TEXQ_HORIZON_* */
} texq_warp_options;

/* Fills `destination`, which must not overlap the texture, and has either its format or linear
 * float32 with its channels and alpha mode. Pixels on a side of the horizon that is not drawn get
 * the border colour.
 *
 * The defaults, also for a NULL `sampler`, are anisotropic and border. If the texture has only
 * level 0, the mips that the call needs are built in the context's scratch, as if after
 * texq_fix_nonfinite(). `options` may be NULL.
 */
texq_status texq_warp(const texq_texture *texture, const texq_sampler *sampler,
                      const double matrix[9], const texq_warp_options *options,
                      const texq_image *destination);

/* A remap's pixel depends on the map this far to each side. So a crop of a map with such a margin
 * gives that crop of the whole result. */
#define TEXQ_MAP_REACH 2

/* As texq_warp(), but each pixel's u and v are the first two channels of `map`, an ST-map of the
 * destination's size. It is read as raw data, with integers scaled to 0..1. */
texq_status texq_remap(const texq_texture *texture, const texq_sampler *sampler,
                       const texq_image *map, const texq_image *destination);

/* Fills a float image of two or more channels with the ST-map that changes nothing, and its other
 * channels with 0. `flags` is 0 or TEXQ_SAMPLER_V_UP. */
texq_status texq_identity_map(texq_context *context, uint32_t flags, const texq_image *map);

/* The source-to-destination matrix that puts a source's top-left, top-right, bottom-right and
 * bottom-left corners at four x, y pairs. */
texq_status texq_corner_pin(double width, double height, const double corners[8], double matrix[9]);

/* The source-to-destination matrix that turns anticlockwise about the source point (from_x, from_y)
 * and puts it at (to_x, to_y). Unlike sin() and cos(), it has the same bits on every machine. */
texq_status texq_rotation(double degrees, double from_x, double from_y, double to_x, double to_y,
                          double matrix[9]);

/* ---- Panoramas. ---- */

/* The camera is rolled, then pitched, and then yawed, all in degrees. */
typedef struct texq_reproject_options {
    uint32_t struct_size;
    int32_t projection; /* TEXQ_PROJECTION_*, of the destination; by default a view */
    double fov;         /* as in texq_texture_options */
    double yaw;         /* to the right */
    double pitch;       /* up */
    double roll;        /* clockwise, as seen from behind */
} texq_reproject_options;

/* Draws a texture that has a projection, and one layer, in another projection. `destination` and
 * any mips are as for texq_warp(), and directions that either picture lacks get the border colour.
 * The default filter, also for a NULL `sampler`, is sharp. `options` may be NULL. */
texq_status texq_reproject(const texq_texture *texture, const texq_sampler *sampler,
                           const texq_reproject_options *options, const texq_image *destination);

/* Where a cube's faces lie in one picture. */
enum {
    TEXQ_CUBE_LAYOUT_COLUMN = 0,         /* 1x6, as textures and texq_reproject() have them */
    TEXQ_CUBE_LAYOUT_STRIP = 1,          /* 6x1, in the same order */
    TEXQ_CUBE_LAYOUT_3X2 = 2,            /* in the same order */
    TEXQ_CUBE_LAYOUT_CROSS = 3,          /* 4x3: -X +Z +X -Z, with +Y above +Z and -Y below it */
    TEXQ_CUBE_LAYOUT_VERTICAL_CROSS = 4, /* 3x4: the same, with -Z upside down below -Y */
    TEXQ_CUBE_LAYOUT_EAC = 5, /* 3x2, as in 360 video: -X +Z +X, over -Y -Z +Y on their sides */
    TEXQ_CUBE_LAYOUT_EXR = 6  /* 1x6, as OpenEXR has them; see TEXQ_TEXTURE_MIRRORED */
};

/* Copies the faces between images that have one format and must not overlap. The gaps of a cross
 * are zero. Any back end will do. */
texq_status texq_arrange_cube(texq_context *context, const texq_image *source, int32_t from_layout,
                              const texq_image *destination, int32_t to_layout);

/* ---- Image-based lighting. Any back end will do, and the CPU does the work. A sky is a texture of
 * one layer, whose projection is equirect, cube, EAC or octahedral. Only its level 0 is read, which
 * must be finite. Its colour is as a sampler gives it, with 0 for a negative one. ---- */

#define TEXQ_MAX_PREFILTER_SIDE 2048

enum {
    TEXQ_PREFILTER_GGX = 0, /* the first level is a mirror, and the last has a roughness of 1 */
    TEXQ_PREFILTER_IRRADIANCE =
        1 /* each has a roughness of 1, which gives the irradiance over pi */
};

/* With t = k / (n - 1), level k of n has this roughness, whose square is GGX's alpha. */
enum {
    TEXQ_SPACING_LINEAR = 0,  /* t */
    TEXQ_SPACING_FILAMENT = 1 /* 1 - sqrt(1 - t) */
};

typedef struct texq_prefilter_options {
    uint32_t struct_size;
    int32_t kind;    /* TEXQ_PREFILTER_* */
    int32_t spacing; /* TEXQ_SPACING_*, for GGX */
} texq_prefilter_options;

/* Fills `count` levels of a cube's chain, in a column and in any one format of 3 or 4 channels. A
 * texel is the sky's mean about its centre's direction, weighted by D(h) max(n.l, 0), with the view
 * along the normal. A fourth channel is 1. `options` may be NULL. */
texq_status texq_prefilter(const texq_texture *sky, const texq_prefilter_options *options,
                           const texq_image *const *levels, int32_t count);

/* The red, green and blue of each of the radiance's nine coefficients, for orthonormal harmonics
 * that are positive multiples of 1, y, z, x, xy, yz, 3zz - 1, xz and xx - yy. */
texq_status texq_harmonics(const texq_texture *sky, double coefficients[27]);

/* Fills an image of 2 to 4 channels, as raw data, with the split sum's scale and bias for F0. n.v
 * runs across and roughness down, both from 0 to 1. A third channel is 0, and a fourth is 1. */
texq_status texq_brdf_table(texq_context *context, const texq_image *table);

/* ---- Plans: a warp, a remap or a reprojection that is worked out once, for sources of one size
 * and any format. Any number of threads may apply one at once. Destroy it before its context. ----
 */

typedef struct texq_plan texq_plan;

/* The other arguments are as for texq_warp() and texq_remap(), and none is read afterwards. The map
 * is in host memory, and has the destination's size. */
texq_status texq_plan_warp(texq_context *context, int32_t source_width, int32_t source_height,
                           const texq_sampler *sampler, const double matrix[9],
                           const texq_warp_options *options, int32_t width, int32_t height,
                           texq_plan **plan);
texq_status texq_plan_remap(texq_context *context, int32_t source_width, int32_t source_height,
                            const texq_sampler *sampler, const texq_image *map, texq_plan **plan);
/* For textures that are made from images of that size with `source`, and as texq_reproject(). */
texq_status texq_plan_reproject(texq_context *context, int32_t source_width, int32_t source_height,
                                const texq_texture_options *source, const texq_sampler *sampler,
                                const texq_reproject_options *options, int32_t width,
                                int32_t height, texq_plan **plan);
/* NULL is ignored. */
void texq_plan_destroy(texq_plan *plan);

/* Gives the bytes of the call that was planned, on the texture's context. That must be on a GPU if
 * the plan's is, and otherwise on a CPU. */
texq_status texq_plan_apply(const texq_plan *plan, const texq_texture *texture,
                            const texq_image *destination);
/* The same with another border colour, which a texture of another type may need. */
texq_status texq_plan_apply_with_border(const texq_plan *plan, const texq_texture *texture,
                                        const float border[4], const texq_image *destination);
/* The memory that a plan keeps for its pixels, or 0 for NULL. A pixel takes none in an affine warp,
 * 8 bytes where it is one probe on level 0, and otherwise 12 or 20, with 4 more from a cube. Tiles
 * of a few hundred pixels are kept whole. */
size_t texq_plan_bytes(const texq_plan *plan);

/* ---- Meshes: one material and one light. They need a CPU back end. ---- */

/* Every number must be finite. Strides are as in texq_batch. */
typedef struct texq_mesh {
    uint32_t struct_size;
    int32_t vertex_count;
    int64_t triangle_count;
    const uint32_t *indices; /* three for each triangle; NULL takes the vertices in order */
    const float *positions;  /* x, y, z */
    const float *uvs;        /* u, v */
    const float *normals;    /* x, y, z; NULL or zero is the anticlockwise side's */
    /* x, y, z along u, and the sign that makes cross(normal, tangent) point up the texture, as in
     * glTF. NULL works them out from the uvs. */
    const float *tangents;
    int64_t position_stride;
    int64_t uv_stride;
    int64_t normal_stride;
    int64_t tangent_stride;
} texq_mesh;

/* How a normal map is stored. By default green points up the picture, as in OpenGL and glTF, and 0
 * to full intensity stands for -1 to 1. */
enum {
    TEXQ_NORMAL_MAP_SIGNED = 2 /* half or float, as they are */,
    TEXQ_NORMAL_MAP_GREEN_DOWN = 4
};

typedef struct texq_render_options {
    uint32_t struct_size;
    uint32_t flags; /* TEXQ_NORMAL_MAP_* */
    /* 4x4 and row-major: it takes (x, y, z, 1) to (X, Y, Z, W), which is drawn at pixel
     * (X / W, Y / W) unless Z is negative. The least Z / W is in front, and the later triangle wins
     * a tie. NULL is the identity, for a mesh warp. */
    const double *camera;
    float background[4]; /* a texel, in the destination's own units */
    float light[3];      /* towards a distant light, in the mesh's space; all 0 is unlit */
    float ambient;       /* the share of light, 0 to 1, that comes from everywhere */
    /* Maps are read as raw data, with the texture's sampler, less its window and with clamp for
     * border. With TEXQ_SAMPLER_TEXELS they must be the texture's size. */
    const texq_texture *normal_map; /* in tangent space; two channels leave z implied */
    const texq_texture *height_map; /* its first channel */
    double parallax; /* how far white stands above the surface, 0 to 1, in widths of the map */
} texq_render_options;

/* Fills `destination`, which has the texture's channels, as for texq_warp(). Both sides of a
 * triangle are drawn, and a pixel on an edge that two share belongs to just one. The nearest
 * triangle gives a pixel all its channels: nothing is blended.
 *
 * The defaults, also for a NULL `sampler`, are anisotropic and clamp. A texture or map that has
 * only level 0 gets its whole chain built for the call. `options` may be NULL. */
texq_status texq_render(const texq_texture *texture, const texq_sampler *sampler,
                        const texq_mesh *mesh, const texq_render_options *options,
                        const texq_image *destination);

/* Fills a float image of two or more channels with the ST-map of the same picture, which must have
 * no parallax. Its other channels are 1 where the mesh is drawn. Elsewhere they are 0, and u and v
 * are -1. */
texq_status texq_render_stmap(texq_context *context, const texq_mesh *mesh,
                              const texq_render_options *options, const texq_image *map);

/* The perspective camera for a right-handed scene, in a frame that is `degrees` high. It draws what
 * is at least `near_distance` ahead, which must be above 0, and has the same bits on every machine.
 */
texq_status texq_look_at(const double eye[3], const double target[3], const double up[3],
                         double degrees, double near_distance, double width, double height,
                         double camera[16]);

enum { TEXQ_DISPLACE_KEEP_NORMALS = 1 /* for when a normal map already shows the slopes */ };

/* With n segments, each triangle becomes n * n, with (n + 1) * (n + 2) / 2 vertices of its own. The
 * arrays are as in texq_mesh, but packed, and must not overlap the mesh's. */
typedef struct texq_displacement {
    uint32_t struct_size;
    uint32_t flags;          /* TEXQ_DISPLACE_* */
    int32_t segments;        /* along each edge; by default 1 */
    float scale;             /* how far white moves a vertex, in the mesh's units */
    int64_t vertex_capacity; /* what the arrays have room for */
    int64_t triangle_capacity;
    float *positions;
    float *uvs;
    float *normals;
    float *tangents; /* may be NULL; without them, a normal map shades each triangle apart */
    uint32_t *indices;
} texq_displacement;

/* Subdivides `mesh`, and moves each vertex along its normal by the first channel of `heights`, read
 * as texq_render() reads a map. Triangles that met still meet, even across a seam or a hard edge.
 */
texq_status texq_displace(const texq_texture *heights, const texq_sampler *sampler,
                          const texq_mesh *mesh, const texq_displacement *displacement);

typedef struct texq_normal_options {
    uint32_t struct_size;
    uint32_t flags;    /* 0 or TEXQ_NORMAL_MAP_GREEN_DOWN */
    int32_t address_u; /* TEXQ_ADDRESS_*; by default clamp */
    int32_t address_v;
    float border; /* a height, in the image's own units */
} texq_normal_options;

/* Fills `destination`, of the same size and any type, with the normals of the first channel of
 * `heights`, where white stands `scale` widths of the image above black. Two channels get x and y,
 * and a fourth is opaque. Both images are raw data. Any back end will do. `options` may be NULL. */
texq_status texq_normal_map(texq_context *context, const texq_image *heights, double scale,
                            const texq_normal_options *options, const texq_image *destination);

/* ---- Volumes: arrays of measurements, which are resampled as scipy.ndimage does it. Indices are
 * in axis order, with voxel centres at whole numbers. Any back end will do, and the CPU does the
 * work.
 * ---- */

#define TEXQ_MAX_VOXELS 1099511627776
#define TEXQ_MAX_SHRINK 1024        /* along an axis, with TEXQ_RESAMPLE_ANTIALIAS */
#define TEXQ_MAX_LABEL_SHRINK 32768 /* the product over the axes, with TEXQ_RESAMPLE_LABELS too */

enum {
    TEXQ_VOXEL_U8 = 0,
    TEXQ_VOXEL_U16 = 1,
    TEXQ_VOXEL_I16 = 2,
    TEXQ_VOXEL_FLOAT = 3,
    TEXQ_VOXEL_DOUBLE = 4,
    TEXQ_VOXEL_OPAQUE = 5 /* only copied, to its own kind: by the nearest voxel, or as a label */
};

typedef struct texq_volume {
    uint32_t struct_size;
    int16_t type;         /* TEXQ_VOXEL_* */
    int16_t opaque_bytes; /* of an opaque voxel: 1 to 256, and for a label 1, 2, 4 or 8 */
    int64_t shape[3];     /* depth, height and width; a source's are at most TEXQ_MAX_SIDE */
    int64_t strides[3];   /* in bytes, of any sign; all 0 means packed */
    void *voxels;         /* the one at (0, 0, 0), at any alignment; never written in a source */
} texq_volume;

enum {
    TEXQ_INTERPOLATION_LINEAR = 0,
    TEXQ_INTERPOLATION_NEAREST = 1,
    /* The cubic spline through the voxels. The call allocates its coefficients, which are floats,
     * or doubles if either volume is. */
    TEXQ_INTERPOLATION_CUBIC = 2,
    TEXQ_INTERPOLATION_B_SPLINE = 3 /* the same, with the voxels themselves for coefficients */
};

/* SciPy's modes, with what each puts before the voxels a b c d. */
enum {
    TEXQ_BOUNDARY_NEAREST = 0,       /* a a a */
    TEXQ_BOUNDARY_CONSTANT = 1,      /* the fill, anywhere past the outer voxels' centres */
    TEXQ_BOUNDARY_GRID_CONSTANT = 2, /* voxels of the fill, which blend with the others */
    TEXQ_BOUNDARY_MIRROR = 3,        /* d c b */
    TEXQ_BOUNDARY_REFLECT = 4,       /* c b a */
    TEXQ_BOUNDARY_WRAP = 5,          /* a b c, so that a and d share a place */
    TEXQ_BOUNDARY_GRID_WRAP = 6      /* b c d */
};

enum {
    TEXQ_RESAMPLE_ANTIALIAS = 1, /* a voxel is a mean over its footprint, where that is larger */
    /* A voxel gets the label that has the most linear weight. Both volumes have one type. */
    TEXQ_RESAMPLE_LABELS = 2,
    /* Axis 0 counts separate pictures, of which both volumes have the same number. The matrix's
     * first row and column are not read, nor are the first coordinates. */
    TEXQ_RESAMPLE_PLANES = 4
};

typedef struct texq_resample_options {
    uint32_t struct_size;
    int32_t interpolation; /* TEXQ_INTERPOLATION_* */
    int32_t boundary;      /* TEXQ_BOUNDARY_* */
    uint32_t flags;        /* TEXQ_RESAMPLE_* */
    double fill;
    /* Added to a destination's index before the matrix, which it needs. With whole numbers, a
     * region has the bytes of that crop of the whole. */
    double origin[3];
    const void *opaque_fill; /* in place of `fill`, for opaque voxels; NULL is zeros */
} texq_resample_options;

/* Fills `destination`, which must not overlap `source`, and may have another type. `matrix` is 3x4
 * and row-major, and takes a destination's index to a source's. NULL stretches the source over the
 * destination, so that their outer faces meet. `options` may be NULL. */
texq_status texq_resample(texq_context *context, const texq_volume *source, const double matrix[12],
                          const texq_resample_options *options, const texq_volume *destination);

/* The same at the indices in three volumes of the destination's shape, one for each axis. A NaN
 * among them gives the fill. It takes no origin, and cannot antialias. */
texq_status texq_resample_at(texq_context *context, const texq_volume *source,
                             const texq_volume *const coordinates[3],
                             const texq_resample_options *options, const texq_volume *destination);

/* ---- Colour tables. Any back end will do, and the CPU does the work. Any number of threads may
 * apply one at once. Destroy it before its context. ---- */

#define TEXQ_MAX_LUT_SIDE 256
#define TEXQ_MAX_SHAPER_LENGTH 65536

typedef struct texq_lut texq_lut;

/* It has a shaper, a cube, or a shaper and then a cube. An entry is red, green and blue, each of a
 * magnitude up to 1e30. A domain is the least red, green and blue and then the greatest, and one
 * that is all 0 runs from 0 to 1. */
typedef struct texq_lut_tables {
    uint32_t struct_size;
    int32_t side;          /* of the cube: 0, or at least 2 */
    int32_t shaper_length; /* 0, or at least 2 */
    float domain[6];
    float shaper_domain[6];
    const float *cube;   /* red counts fastest, and then green */
    const float *shaper; /* a curve for each channel */
} texq_lut_tables;

/* It keeps a copy of the tables. */
texq_status texq_lut_create(texq_context *context, const texq_lut_tables *tables, texq_lut **lut);
/* From the text of a .cube file, which needs no 0 after it. An error names the line. */
texq_status texq_lut_parse(texq_context *context, const char *text, size_t bytes, texq_lut **lut);
/* NULL is ignored. */
void texq_lut_destroy(texq_lut *lut);
/* Its pointers last as long as `lut`. Set struct_size first. */
texq_status texq_lut_describe(const texq_lut *lut, texq_lut_tables *tables);

enum { TEXQ_LUT_TETRAHEDRAL = 0, TEXQ_LUT_TRILINEAR = 1 };

/* Both images have one size and one type, with 3 or 4 channels, and are the same image or do not
 * overlap. The table acts on the stored codes, with integers scaled to 0..1, whatever their colour
 * space and alpha mode. A fourth channel keeps its bits. */
texq_status texq_lut_apply(const texq_lut *lut, int32_t interpolation, const texq_image *source,
                           const texq_image *destination);

/* ---- The plugin. texq-plugin.so exports only texq_plugin_entry(); libtexq does not have it. ----
 */

/* Each member is the function of the same name. Later releases add members at the end, so compare
 * struct_size with a member's offset before using one that is newer than the oldest plugin you
 * accept. */
typedef struct texq_api {
    uint32_t struct_size;
    uint32_t abi_version;
    const char *(*version)(void);
    const char *(*last_error)(void);
    const char *(*backend_name)(int32_t);
    texq_status (*context_create)(const texq_context_options *, texq_context **);
    void (*context_destroy)(texq_context *);
    const char *(*context_backend)(const texq_context *);
    texq_status (*convert)(texq_context *, const texq_image *, const texq_image *);
    texq_status (*texture_create)(texq_context *, const texq_image *, const texq_texture_options *,
                                  texq_texture **);
    void (*texture_destroy)(texq_texture *);
    texq_status (*texture_set_level)(texq_texture *, int32_t, const texq_image *);
    texq_status (*texture_build_mips)(texq_texture *, const texq_mip_options *);
    int32_t (*texture_level_count)(const texq_texture *);
    texq_status (*texture_describe)(const texq_texture *, int32_t, texq_image *);
    texq_status (*texture_read_level)(const texq_texture *, int32_t, const texq_image *);
    texq_status (*sample)(const texq_texture *, const texq_sampler *, const texq_batch *);
    texq_status (*warp)(const texq_texture *, const texq_sampler *, const double *,
                        const texq_warp_options *, const texq_image *);
    texq_status (*rotation)(double, double, double, double, double, double *);
    texq_status (*corner_pin)(double, double, const double *, double *);
    texq_status (*remap)(const texq_texture *, const texq_sampler *, const texq_image *,
                         const texq_image *);
    texq_status (*identity_map)(texq_context *, uint32_t, const texq_image *);
    texq_status (*reduce)(texq_context *, const texq_image *const *, int32_t,
                          const texq_mip_options *);
    texq_status (*find_nonfinite)(texq_context *, const texq_image *, texq_nonfinite *);
    texq_status (*fix_nonfinite)(texq_context *, const texq_image *);
    texq_status (*render)(const texq_texture *, const texq_sampler *, const texq_mesh *,
                          const texq_render_options *, const texq_image *);
    texq_status (*render_stmap)(texq_context *, const texq_mesh *, const texq_render_options *,
                                const texq_image *);
    texq_status (*look_at)(const double *, const double *, const double *, double, double, double,
                           double, double *);
    texq_status (*displace)(const texq_texture *, const texq_sampler *, const texq_mesh *,
                            const texq_displacement *);
    texq_status (*normal_map)(texq_context *, const texq_image *, double,
                              const texq_normal_options *, const texq_image *);
    void (*context_release_scratch)(texq_context *);
    texq_status (*bind_sampler)(const texq_texture *, const texq_sampler *, int32_t,
                                texq_bound_sampler **);
    void (*bound_sampler_destroy)(texq_bound_sampler *);
    texq_status (*sample_one)(const texq_bound_sampler *, float, float, const float *,
                              const float *, void *);
    texq_status (*sample_packet)(const texq_bound_sampler *, int32_t, const float *, const float *,
                                 const float *, const float *, void *);
    texq_status (*plan_warp)(texq_context *, int32_t, int32_t, const texq_sampler *, const double *,
                             const texq_warp_options *, int32_t, int32_t, texq_plan **);
    texq_status (*plan_remap)(texq_context *, int32_t, int32_t, const texq_sampler *,
                              const texq_image *, texq_plan **);
    void (*plan_destroy)(texq_plan *);
    texq_status (*plan_apply)(const texq_plan *, const texq_texture *, const texq_image *);
    size_t (*plan_bytes)(const texq_plan *);
    texq_status (*resize)(texq_context *, const texq_image *, const texq_resize_options *,
                          const texq_image *);
    texq_status (*composite)(texq_context *, const texq_image *, const texq_image *,
                             const texq_image *);
    texq_status (*plan_apply_with_border)(const texq_plan *, const texq_texture *, const float *,
                                          const texq_image *);
    texq_status (*reproject)(const texq_texture *, const texq_sampler *,
                             const texq_reproject_options *, const texq_image *);
    texq_status (*plan_reproject)(texq_context *, int32_t, int32_t, const texq_texture_options *,
                                  const texq_sampler *, const texq_reproject_options *, int32_t,
                                  int32_t, texq_plan **);
    texq_status (*arrange_cube)(texq_context *, const texq_image *, int32_t, const texq_image *,
                                int32_t);
    texq_status (*prefilter)(const texq_texture *, const texq_prefilter_options *,
                             const texq_image *const *, int32_t);
    texq_status (*harmonics)(const texq_texture *, double *);
    texq_status (*brdf_table)(texq_context *, const texq_image *);
    texq_status (*copy_channel)(texq_context *, const texq_image *, int32_t, double, double,
                                const texq_image *, int32_t);
    texq_status (*measure)(texq_context *, const texq_image *, const texq_image *, texq_measures *);
    texq_status (*bleed)(texq_context *, const texq_image *, const texq_bleed_options *);
    uint64_t (*compressed_bytes)(int32_t, int32_t, int32_t);
    texq_status (*compress)(texq_context *, const texq_image *, int32_t,
                            const texq_compress_options *, void *, size_t);
    texq_status (*decompress)(texq_context *, int32_t, const void *, size_t, const texq_image *);
    texq_status (*texture_read_region)(const texq_texture *, int32_t, int32_t, int32_t,
                                       const texq_image *);
    texq_status (*resize_texture)(const texq_texture *, const texq_resize_options *,
                                  const texq_image *);
    texq_status (*cache_create)(texq_context *, uint64_t, texq_cache **);
    void (*cache_destroy)(texq_cache *);
    texq_status (*cache_count)(const texq_cache *, texq_cache_counts *);
    texq_status (*texture_create_tiled)(texq_cache *, const texq_tiling *, texq_load, void *,
                                        texq_texture **);
    texq_status (*texture_create_partial)(texq_context *, const texq_tiling *, texq_texture **);
    texq_status (*texture_add_piece)(texq_texture *, int32_t, int32_t, int32_t, const texq_image *);
    texq_status (*texture_create_survey)(texq_context *, const texq_tiling *, texq_texture **);
    texq_status (*texture_take_need)(texq_texture *, texq_piece *);
    texq_status (*resample)(texq_context *, const texq_volume *, const double *,
                            const texq_resample_options *, const texq_volume *);
    texq_status (*resample_at)(texq_context *, const texq_volume *, const texq_volume *const *,
                               const texq_resample_options *, const texq_volume *);
    texq_status (*lut_create)(texq_context *, const texq_lut_tables *, texq_lut **);
    texq_status (*lut_parse)(texq_context *, const char *, size_t, texq_lut **);
    void (*lut_destroy)(texq_lut *);
    texq_status (*lut_describe)(const texq_lut *, texq_lut_tables *);
    texq_status (*lut_apply)(const texq_lut *, int32_t, const texq_image *, const texq_image *);
} texq_api;

/* Pass TEXQ_ABI_VERSION. A version that the plugin does not speak gets TEXQ_ERROR_UNSUPPORTED. */
texq_status texq_plugin_entry(uint32_t host_abi_version, const texq_api **api);
typedef texq_status (*texq_plugin_entry_function)(uint32_t, const texq_api **);

#ifdef __cplusplus
}
#endif

#endif
