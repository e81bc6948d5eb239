/* Loads the plugin and draws a tiled floor:  floor-plugin build/lib/texq-plugin.so > floor.ppm */
#include "floor.h"

#include <texq/texq.h>

#ifdef _WIN32
#include <windows.h>
#define dlopen(file, flags) LoadLibraryA(file)
#define dlsym(plugin, name) (void *)GetProcAddress(plugin, name)
#define dlclose FreeLibrary
#define dlerror() "the plugin did not load"
#else
#include <dlfcn.h>
#endif

int main(int argc, char **argv) {
    void *plugin = dlopen(argc > 1 ? argv[1] : "texq-plugin.so", RTLD_NOW | RTLD_LOCAL);
    texq_plugin_entry_function entry = NULL;
    const texq_api *texq = NULL;
    if (plugin) {
        *(void **)&entry = dlsym(plugin, "texq_plugin_entry");
    }
    if (!entry || entry(TEXQ_ABI_VERSION, &texq) != TEXQ_OK) {
        fprintf(stderr, "%s\n", entry ? "the plugin is older than this program" : dlerror());
        return 1;
    }
    const texq_image image = {sizeof image,   SIDE, SIDE, .channels = 3, .color = TEXQ_COLOR_SRGB,
                              .pixels = tiles};
    const texq_sampler sampler = {sizeof sampler, .address_u = TEXQ_ADDRESS_WRAP,
                                  .address_v = TEXQ_ADDRESS_WRAP};
    const texq_batch batch = {sizeof batch, .count = PIXELS, .u = u,
                              .v = v,       .lod = lod,      .results = picture};
    texq_context *context = NULL;
    texq_texture *texture = NULL;

    lay_floor();
    const int failed = texq->context_create(NULL, &context) ||
                       texq->texture_create(context, &image, NULL, &texture) ||
                       texq->texture_build_mips(texture, NULL) ||
                       texq->sample(texture, &sampler, &batch);
    if (failed) {
        fprintf(stderr, "%s\n", texq->last_error());
    }
    texq->texture_destroy(texture);
    texq->context_destroy(context);
    dlclose(plugin);
    return failed || !write_ppm(stdout);
}
