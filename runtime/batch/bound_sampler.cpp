#include "runtime/batch/bound_sampler.h"

#include "runtime/sample/blender.h"

#include <bit>

namespace texq {

BoundSampler::BoundSampler(const Texture &texture, const texq_sampler &settings, int result_type)
    : sampler_(texture, settings, result_type, Reading::picture), result_type_(result_type),
      changes_(texture.changes()) {
    if (texture.context().gpu) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "a bound sampler needs a CPU back end, not '",
               texture.context().backend.name, "'");
    }
    const Settings &chosen = sampler_.settings();
    const Format &format = sampler_.format();
    const auto [level, gap] = sampler_.in_place(0);
    const bool magnifies =
        !chosen.needs_footprints() || (chosen.rules.bias <= 0 && chosen.rules.least <= 0);
    if (!magnifies || chosen.rules.magnify != TexelFilter::bilinear || !chosen.normalised ||
        result_type >= TEXQ_RESULT_LOD || format.srgb || format.floating() ||
        !has_fast_path(sampler_) || sampler_.pages() != nullptr ||
        std::abs(std::int64_t{level.pitch}) * (level.height + 1) > INT32_MAX) {
        return;
    }
    blend_ = sampler_.kernels().blend_one[index_of(format)];
    rule_ = {0, 0, static_cast<std::int32_t>(level.pitch),
             static_cast<std::int32_t>(format.texel_bytes()), static_cast<std::int32_t>(gap)};
    rows_[0] = {address_in(level.row(0)), address_in(level.row(1))};
    hints_.fill(rows_[0][0]);
    const auto limit = [&, has_apron = level.has_apron](int side, AddressMode mode, int overread) {
        return std::max(0, has_apron && mode != AddressMode::border ? side : side - 1 - overread) *
               subtexels;
    };
    limits_ = {limit(level.width, chosen.mode_x, format.channels == 3 ? 1 : 0),
               limit(level.height, chosen.mode_y, 0)};
    is_all_inside_ = level.has_apron && !chosen.has_mode(AddressMode::border);
}

void BoundSampler::sample(const Packet &packet) const {
    if (changes_ != sampler_.texture().changes()) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "the texture's levels have changed since the sampler was bound");
    }
    if (packet.count < 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "count is ", packet.count);
    }
    if (packet.count == 0 || sample_in_place(packet)) {
        return;
    }
    texq_batch batch{};
    batch.result_type = static_cast<std::int16_t>(result_type_);
    batch.count = packet.count;
    batch.u = packet.u;
    batch.v = packet.v;
    batch.lod = packet.lods;
    batch.derivatives = packet.derivatives;
    batch.results = packet.results;
    sampler_.sample_here(batch);
}

// Lanes past the count repeat the first sample, since a kernel rounds the count up to its vector.
bool BoundSampler::sample_in_place(const Packet &packet) const {
    const int count = packet.count;
    if (blend_ == nullptr || count > block_samples || packet.lods != nullptr ||
        packet.derivatives != nullptr || packet.u == nullptr || packet.v == nullptr ||
        packet.results == nullptr) {
        return false;
    }
    struct alignas(cache_line) Lanes : std::array<std::int32_t, block_samples> {};
    const Kernels &kernels = sampler_.kernels();
    Lanes x;
    Lanes y;
    Lanes offsets;
    const auto first = [](const float *values) { return std::bit_cast<std::int32_t>(values[0]); };
    if (count == 1) {
        kernels.locate_one(Arg(&params_), Arg(&rule_), first(packet.u), first(packet.v), Arg(x),
                           Arg(y), Arg(offsets));
    } else {
        Lanes u;
        Lanes v;
        u.fill(first(packet.u));
        v.fill(first(packet.v));
        std::memcpy(u.data(), packet.u, count * sizeof(float));
        std::memcpy(v.data(), packet.v, count * sizeof(float));
        kernels.locate[TEXQ_COORDINATES_FLOAT](Arg(&params_), Arg(u), Arg(v), Arg(x, block_samples),
                                               Arg(y));
        kernels.tap_offsets(Arg(&rule_), Arg(x), Arg(y), Arg(offsets, block_samples));
    }
    for (int i = 0; !is_all_inside_ && i < count; ++i) {
        if ((x[i] | y[i]) < 0 || x[i] >= limits_[0] || y[i] >= limits_[1]) {
            return false;
        }
    }
    alignas(cache_line) std::array<std::byte, block_samples * largest_texel_bytes> results;
    blend_(Arg(rows_), Arg(offsets), Arg(x), Arg(y), Arg(nullptr), Arg(nullptr), 1, 1, Arg(hints_),
           Arg(results, count));
    const auto [own, slot] = sampler_.bytes;
    if (count == 1) {
        with_texel_bytes(own,
                         [&](auto bytes) { std::memcpy(packet.results, results.data(), bytes); });
    } else {
        copy_items(results.data(), slot, packet.results, own, own, count);
    }
    return true;
}

} // namespace texq
