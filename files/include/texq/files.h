/* libtexq-files: textures by name, for a program that also links libtexq. Its structs and statuses
 * follow the rules of texq.h, but texq_files_last_error() has the messages. A file that cannot be
 * read gives TEXQ_ERROR_LOAD. Any number of threads may make any call but the two that free. */
#ifndef TEXQ_FILES_H
#define TEXQ_FILES_H

#include <texq/texq.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One line about this thread's latest error here, valid until its next one. */
const char *texq_files_last_error(void);

/* What any number of files share: a cache, and a limit on how many are open. */
typedef struct texq_files texq_files;

typedef struct texq_files_options {
    uint32_t struct_size;
    /* The descriptors that are kept for reading tiles; by default 100. An EXR takes two. */
    int32_t open_files;
} texq_files_options;

/* `cache` is from `context`, and both must outlive it. `options` may be NULL. */
texq_status texq_files_create(texq_context *context, texq_cache *cache,
                              const texq_files_options *options, texq_files **files);
/* Close its files first. NULL is ignored. */
void texq_files_destroy(texq_files *files);

/* A texture file, or a UDIM set of them. */
typedef struct texq_file texq_file;

enum {
    TEXQ_FILE_COLOR = 1, /* color is set, in place of what the file says */
    TEXQ_FILE_ALPHA = 2, /* alpha is set */
    /* A single level stays alone, so that a warp builds mips as its sampler says, without NaN. */
    TEXQ_FILE_NO_BUILT_MIPS = 4
};

typedef struct texq_file_options {
    uint32_t struct_size;
    uint32_t flags;       /* TEXQ_FILE_* */
    int32_t color;        /* TEXQ_COLOR_* */
    int32_t alpha;        /* TEXQ_ALPHA_* */
    const char *channels; /* names of channels, layers or parts, with commas between; or NULL */
    /* A set's colour where it has no file: a texel of its lowest tile, as a border colour is. */
    float missing[4];
} texq_file_options;

/* A tiled EXR, TIFF or TX is read a tile at a time, through the cache, and any other file is read
 * whole. One with a single level gets box mips. A name with <UDIM> in it is a set, whose lowest
 * tile is opened now, and the others when they are first wanted. `options` may be NULL. */
texq_status texq_file_open(texq_files *files, const char *name, const texq_file_options *options,
                           texq_file **file);
/* NULL is ignored. */
void texq_file_close(texq_file *file);

/* The file's texture, which lasts until it is closed. For a set, `tile` is a number from 1001, or 0
 * for its lowest, and one that has no file gives NULL. For any other file it is 0. */
texq_status texq_file_texture(const texq_file *file, int32_t tile, const texq_texture **texture);

/* As texq_sample(). In a set, v counts up, and a sample is read from tile 1001 + floor(u) +
 * 10 floor(v) at what is left of u and v. The address modes act on that tile. */
texq_status texq_file_sample(const texq_file *file, const texq_sampler *sampler,
                             const texq_batch *batch);

#ifdef __cplusplus
}
#endif

#endif
