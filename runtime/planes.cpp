#include "planes.h"

#include "srgb_tables.h"

namespace texq {

namespace {

bool is_srgb(const Format &format, int channel) {
    return format.srgb && channel < format.colour_channels();
}

double largest_code(const Format &format) {
    if (format.floating()) {
        return 1;
    }
    return format.type == TexelType::u8 ? 255 : 65535;
}

} // namespace

PlaneCodec::PlaneCodec(const Kernels &kernels, const Format &from, const Format &to)
    : kernels_(kernels), from_(from), to_(to),
      narrow_light_(from.type == TexelType::u8 && to.type == TexelType::u8 && to.srgb) {}

double PlaneCodec::unit(int channel) const {
    if (is_srgb(from_, channel)) {
        return narrow_light_ ? narrow_light_unit : wide_light_unit;
    }
    return largest_code(from_);
}

void PlaneCodec::decode(const std::byte *texels, int channel, int count, double *plane) const {
    kernels_.decode[codec_index(from_.type, is_srgb(from_, channel))](
        Arg(texels + channel * from_.channel_bytes()), slots_for(from_.channels), narrow_light_,
        from_.type == TexelType::u8 ? Arg(wide_light_of_u8) : Arg(wide_light_of_u16),
        Arg(plane, count));
}

void PlaneCodec::encode(const double *plane, double gain, Ties ties, int channel, int count,
                        std::byte *texels) const {
    const bool srgb = is_srgb(to_, channel);
    const bool bytes = to_.type == TexelType::u8;
    const double light_unit = bytes ? narrow_light_unit : knot_light_unit;
    const double scale = (srgb ? light_unit : largest_code(to_)) / (unit(channel) * gain);
    kernels_.encode[codec_index(to_.type, srgb)](
        Arg(plane), scale, ties == Ties::up, bytes ? Arg(u8_of_narrow_light) : Arg(u16_knots),
        Arg(texels + channel * to_.channel_bytes(), count, slots_for(to_.channels)));
}

// NOLINTNEXTLINE(*-member-init): planes are written before they are read, and clearing is slow
PlaneSums::PlaneSums(const Kernels &kernels, const Format &from, const Format &to)
    : kernels_(kernels), format_(from), codec_(kernels, from, to),
      narrow_(to.type == TexelType::f16 && !to.straight()) {}

const Plane &PlaneSums::nothing() {
    static constexpr Plane negative_zeros = [] {
        Plane plane{};
        plane.fill(-0.0);
        return plane;
    }();
    return negative_zeros;
}

void PlaneSums::finish(Ties ties, int count, std::byte *texels) {
    const int last = format_.channels - 1;
    for (int channel = 0; channel <= last; ++channel) {
        Plane &sums = plain_[channel];
        if (format_.straight() && channel != last) {
            kernels_.unpremultiply(Arg(by_alpha_[channel]), Arg(plain_[last]), Arg(sums),
                                   total_weight, Arg(sums, count));
        }
        codec_.encode(sums.data(), total_weight, ties, channel, count, texels);
    }
    empty_ = true;
}

} // namespace texq
