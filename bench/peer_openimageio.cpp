#include "bench/peer.h"

#include <OpenImageIO/texture.h>

namespace texq::bench {

// With a handle and the thread's own record, which is its quickest way. Its batches only loop.
Action peer_texture_system(const std::string &path, std::uint64_t cache_bytes,
                           const std::shared_ptr<std::vector<Lookup>> &lookups,
                           const Pixels &output) {
    const std::shared_ptr<OIIO::TextureSystem> system(
        OIIO::TextureSystem::create(false),
        [](OIIO::TextureSystem *made) { OIIO::TextureSystem::destroy(made); });
    system->attribute("max_memory_MB", static_cast<float>(cache_bytes) / (1 << 20));
    OIIO::TextureSystem::TextureHandle *const file =
        system->get_texture_handle(OIIO::ustring(path));
    return [=] {
        OIIO::TextureSystem::Perthread *const thread = system->get_perthread_info();
        OIIO::TextureOpt options;
        options.swrap = options.twrap = OIIO::TextureOpt::WrapPeriodic;
        options.interpmode = OIIO::TextureOpt::InterpBilinear;
        options.anisotropic = 16;
        auto *result = reinterpret_cast<float *>(output.data());
        for (const auto &[u, v, slopes] : *lookups) {
            if (!system->texture(file, thread, options, u, v, slopes[0], slopes[1], slopes[2],
                                 slopes[3], 4, result)) {
                throw std::runtime_error(system->geterror());
            }
            result += 4;
        }
    };
}

} // namespace texq::bench
