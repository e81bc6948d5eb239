#include "check/gpu_rows.h"

#include "check/resident_pixels.h"
#include "check/texture_unit.h"
#include "corpus/inputs.h"
#include "corpus/scenes.h"
#include "runtime/gpu/gpu.h"

#include <chrono>
#include <functional>
#include <iomanip>
#include <numeric>

namespace texq {

namespace {

using Action = std::function<void()>;

struct Row {
    const char *name;
    const char *peer;
    double ours_ms;
    double peer_ms;
    bool right;
};

// Each side's best of nine, by turns. A turn queues several calls, which hides a launch's delay.
std::array<double, 2> time_by_turns(Device &device, const std::array<Action, 2> &sides) {
    using Clock = std::chrono::steady_clock;
    std::array<double, 2> best{};
    int calls = 1;
    for (int round = -2; round < 9; ++round) {
        for (int side = 0; side < 2; ++side) {
            const Clock::time_point start = Clock::now();
            for (int call = 0; call < calls; ++call) {
                sides[side]();
            }
            device.finish();
            const double ms =
                std::chrono::duration<double, std::milli>(Clock::now() - start).count() / calls;
            best[side] = round <= 0 ? ms : std::min(best[side], ms);
        }
        // The first round compiles, and the second shows how many calls fill 10 ms.
        calls = round == -1 ? std::clamp(static_cast<int>(10 / best[0]), 1, 100) : calls;
    }
    return best;
}

Row mip_row(texq_context *gpu, texq_context *cpu) {
    const Pixels source = corpus::Random(1).image(4096, 4096, {}, false);
    const TextureHandle texture = make_texture(gpu, source.image(), TEXQ_STORAGE_COPY);
    const ResidentPixels from(gpu, source);
    const ResidentPixels to(gpu, source);
    Device &device = *Gpu::of(*gpu).device;
    const auto [ours, peer] =
        time_by_turns(device, {[&] { check(texq_texture_build_mips(texture.get(), nullptr)); },
                               [&] { device.copy(from.handle(), to.handle(), source.size()); }});
    const TextureHandle expected = make_texture(cpu, source.image(), TEXQ_STORAGE_VIEW);
    check(texq_texture_build_mips(expected.get(), nullptr));
    bool right = true;
    for (int level = 1; level < texq_texture_level_count(expected.get()); ++level) {
        right = right && read_level(texture.get(), level) == read_level(expected.get(), level);
    }
    return {"gpu-mip", "a copy of level 0", ours, peer, right};
}

// On noise, half a texel of shift gives about 25.
double mean_difference(const Pixels &left, const Pixels &right) {
    return std::transform_reduce(left.data(), left.data() + left.size(), right.data(), 0.0,
                                 std::plus(),
                                 [](std::byte a, std::byte b) {
                                     return std::abs(static_cast<int>(a) - static_cast<int>(b));
                                 }) /
           static_cast<double>(left.size());
}

Row rot_row(texq_context *gpu, texq_context *cpu) {
    constexpr int side = 2048;
    const Pixels source = corpus::Random(2).image(side, side, {}, false);
    const Pixels expected = corpus::make_image(3840, 2160, {}, {{}});
    const ResidentPixels output(gpu, expected);
    const ResidentPixels peer_output(gpu, expected);
    const scenes::Matrix m = scenes::rot(expected.width, expected.height, side / 2.0);
    const auto warp = [&](const TextureHandle &texture, const texq_image &destination) {
        const texq_sampler sampler =
            corpus::make_sampler(TEXQ_FILTER_BILINEAR, TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_WRAP);
        const texq_warp_options options = corpus::warp_options(TEXQ_DESTINATION_TO_SOURCE);
        check(texq_warp(texture.get(), &sampler, m.data(), &options, &destination));
    };
    warp(make_texture(cpu, source.image(), TEXQ_STORAGE_VIEW), expected.image());

    Device &device = *Gpu::of(*gpu).device;
    const DeviceHandle target = peer_output.handle();
    const TextureUnit unit =
        (device.has_pointers() ? cuda_texture_unit : opencl_texture_unit)(target, source);
    std::vector<Launch::Argument> arguments{{unit.texture.get(), sizeof target},
                                            {&target, sizeof target},
                                            {&expected.width, sizeof(int)}};
    std::array<float, 6> normalised{};
    for (int entry = 0; entry < 6; ++entry) {
        const double to_centre = entry % 3 == 2 ? (m[entry - 2] + m[entry - 1]) / 2 : 0;
        normalised[entry] = static_cast<float>((m[entry] + to_centre) / side);
        arguments.push_back({&normalised[entry], sizeof(float)});
    }
    const Launch launch{unit.source, "rot", {expected.width / 16, expected.height / 8, 1},
                        {16, 8, 1},  0,     arguments};

    const TextureHandle texture = make_texture(gpu, source.image(), TEXQ_STORAGE_COPY);
    const auto [ours, peer] = time_by_turns(
        device, {[&] { warp(texture, output.image()); }, [&] { device.launch(launch); }});
    if (mean_difference(peer_output.download(), expected) > 2) {
        throw std::runtime_error("the texture unit drew another picture");
    }
    return {"gpu-rot", "the texture unit", ours, peer, output.download() == expected};
}

} // namespace

bool time_gpu_rows(const char *backend, std::ostream &out) {
    const ContextHandle gpu = make_context(backend, 0);
    const ContextHandle cpu = make_context(nullptr, 0);
    Gpu::of(*gpu).calls_wait = false;
    out << '\n'
        << backend << " on " << Gpu::of(*gpu).device->name()
        << "\nrow        texq, ms  peer, ms   ratio  peer\n";
    bool all_right = true;
    for (const auto measure : {mip_row, rot_row}) {
        const Row row = measure(gpu.get(), cpu.get());
        out << std::left << std::setw(9) << row.name << std::right << std::fixed
            << std::setprecision(3) << std::setw(10) << row.ours_ms << std::setw(10) << row.peer_ms
            << std::setprecision(2) << std::setw(8) << row.peer_ms / row.ours_ms << "  " << row.peer
            << (row.right ? "\n" : "; the bytes DIFFER from the CPU's\n");
        all_right = all_right && row.right;
    }
    return all_right;
}

} // namespace texq
