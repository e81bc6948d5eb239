#include "sampler.h"

#include "copy.h"
#include "planes.h"
#include "srgb_tables.h"

namespace texq {

static_assert(static_cast<int>(AddressMode::wrap) == TEXQ_ADDRESS_WRAP);
static_assert(static_cast<int>(AddressMode::border) == TEXQ_ADDRESS_BORDER);

namespace {

using Quads = SpanOf<std::byte, 4 * largest_texel_bytes>;

constexpr auto whole_shares = [] {
    SpanOf<std::int32_t> shares{};
    shares.fill(256);
    return shares;
}();

template <typename Choice>
Choice choice_or(Choice fallback, std::int32_t value, std::int32_t largest, const char *name) {
    return in_range(value, 0, largest, name) == 0 ? fallback : static_cast<Choice>(value);
}

Grid make_grid(const Texture &texture, const texq_sampler &settings, Filter filter,
               AddressMode default_mode) {
    const Level &level = texture.levels()[0];
    return {
        .width = level.width,
        .height = level.height,
        .mode_x = choice_or(default_mode, settings.address_u, TEXQ_ADDRESS_BORDER, "address_u"),
        .mode_y = choice_or(default_mode, settings.address_v, TEXQ_ADDRESS_BORDER, "address_v"),
        .bilinear = filter == Filter::nearest ? 0 : 1,
        .interior = texture.interior().layout,
    };
}

template <typename Positions>
void add_blend(const Kernels &kernels, PlaneSums &sums, const Quads &quads, const Positions &at,
               const SpanOf<std::int32_t> &shares, int count) {
    sums.add(quads.data(), 4 * count, [&](const double *taps, const double *before, double *after) {
        kernels.add_blend(Arg(taps), Arg(taps + std::ptrdiff_t{2} * count), Arg(at.x), Arg(at.y),
                          Arg(shares), sums.narrow(), Arg(before), Arg(after, count));
    });
}

// Arithmetic keeps every value but a NaN's payload, so a tap with all the weight is copied.
template <typename Positions>
void copy_sole_taps(const Quads &quads, const Positions &at, const SpanOf<std::int32_t> &shares,
                    std::ptrdiff_t slot_bytes, int count, std::byte *results) {
    for (int i = 0; i < count; ++i) {
        if ((at.x[i] | at.y[i]) % subtexels == 0 && shares[i] == 256) {
            std::memcpy(results + i * slot_bytes, &quads[2 * slot_bytes * i], slot_bytes);
        }
    }
}

} // namespace

Sampler::Sampler(const Texture &texture, const texq_sampler &settings, const Format &result,
                 Filter default_filter, AddressMode default_mode)
    : kernels_(texture.context().kernels), format_(texture.format()), result_(result),
      filter_(choice_or(default_filter, settings.filter, TEXQ_FILTER_TRILINEAR, "filter")),
      grid_(make_grid(texture, settings, filter_, default_mode)),
      source_{texture.levels(),
              texture.interior(),
              format_.texel_bytes(),
              grid_.mode_x == AddressMode::wrap,
              grid_.mode_y == AddressMode::wrap,
              {}} {
    if (grid_.mode_x == AddressMode::border || grid_.mode_y == AddressMode::border) {
        set_border(settings);
    }
}

void Sampler::set_border(const texq_sampler &settings) {
    const Format raw{format_.type, 1};
    const PlaneCodec codec(kernels_, raw, raw);
    std::array<double, block_samples> values{};
    for (int channel = 0; channel < format_.channels; ++channel) {
        const double value = values[channel] = settings.border[channel];
        if (!format_.floating() && !(value >= 0 && value <= codec.unit(0))) {
            refuse(TEXQ_ERROR_ARGUMENT, "border value ", value, " is outside 0 to ", codec.unit(0),
                   ", the range of ", format_, " texels");
        }
    }
    std::array<std::byte, block_samples * sizeof(float)> encoded{};
    codec.encode(values.data(), 1, Ties::to_even, 0, block_samples, encoded.data());
    std::memcpy(source_.border.data(), encoded.data(), source_.border.size());
}

void Sampler::filter(const Run &at, std::byte *results) const {
    const int count = at.count;
    const bool own_type = result_ == format_;
    if (filter_ == Filter::nearest && own_type) {
        gather_nearest(source_, at, results);
        return;
    }
    auto *const in_place = kernels_.bilinear_in_place[override_index(
        format_.type, format_.channels, format_.srgb, format_.straight())];
    if (own_type && in_place != nullptr && prepare_in_place(source_, at, format_.channel_bytes())) {
        const Interior &interior = source_.interior;
        in_place(Arg(interior.base), Arg(interior.base + interior.layout.pitch), Arg(at.offset),
                 Arg(at.x), Arg(at.y), Arg(results, count));
        return;
    }
    Quads quads;
    gather_quads(source_, at, quads.data());
    auto *const bilinear = kernels_.bilinear[override_index(
        format_.type, slots_for(format_.channels), format_.srgb, format_.straight())];
    if (own_type && bilinear != nullptr) {
        bilinear(Arg(quads), Arg(&quads[2 * format_.slot_bytes() * count]), Arg(u8_of_narrow_light),
                 Arg(at.x), Arg(at.y), Arg(results, count));
        return;
    }
    PlaneSums sums(kernels_, format_, result_);
    add_blend(kernels_, sums, quads, at, whole_shares, count);
    sums.finish(Ties::up, count, results);
    if (own_type && format_.floating()) {
        copy_sole_taps(quads, at, whole_shares, format_.slot_bytes(), count, results);
    }
}

void Sampler::filter(const LocatedInChain &finer, const LocatedInChain &coarser, int count,
                     std::byte *results) const {
    Quads quads;
    PlaneSums sums(kernels_, format_, result_);
    for (const LocatedInChain *at : {&coarser, &finer}) {
        gather_quads(source_, *at, count, quads.data());
        add_blend(kernels_, sums, quads, *at, at->share, count);
    }
    sums.finish(Ties::up, count, results);
    if (result_ == format_ && format_.floating()) {
        copy_sole_taps(quads, finer, finer.share, format_.slot_bytes(), count, results);
    }
}

void Sampler::store(const std::byte *results, int count, std::byte *to,
                    std::ptrdiff_t stride) const {
    copy_items(results, result_.slot_bytes(), to, stride, result_.texel_bytes(), count);
}

} // namespace texq
