#include "runtime/resize/axis_taps.h"

#include "runtime/core/context.h"
#include "runtime/image/filter_tables.h"

#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace texq {

namespace {

constexpr std::int64_t half_texel = position_unit / 2;

// With halves to even. Unlike std::llrint(), it is not a call.
std::int32_t nearest_integer(double value) {
    return static_cast<std::int32_t>(std::bit_cast<std::int64_t>(value + 0x1.8p52));
}

// The texels whose centres are less than `distance` from a position.
ValueRange texels_within(std::int64_t position, std::int64_t distance) {
    return {static_cast<std::int32_t>(((position - distance - half_texel) >> position_bits) + 1),
            static_cast<std::int32_t>((position + distance - half_texel - 1) >> position_bits)};
}

Shape shape_of_resize(int kernel) {
    switch (kernel) {
    case TEXQ_RESIZE_TRIANGLE:
    case TEXQ_RESIZE_OPENCV_LINEAR:
        return Shape::triangle;
    case TEXQ_RESIZE_MITCHELL:
        return Shape::mitchell;
    case TEXQ_RESIZE_KAISER:
        return Shape::kaiser;
    case TEXQ_RESIZE_OPENCV_CUBIC:
        return Shape::opencv_cubic;
    case TEXQ_RESIZE_OPENCV_LANCZOS4:
        return Shape::lanczos4;
    default:
        return Shape::lanczos3;
    }
}

Limit limit_of(int kernel, const Format &format) {
    if (kernel == TEXQ_RESIZE_SHARP) {
        return Limit::sharp;
    }
    const bool has_lobes = kernel >= TEXQ_RESIZE_MITCHELL && kernel <= TEXQ_RESIZE_KAISER;
    return has_lobes && format.floating() ? Limit::floor : Limit::none;
}

// A kernel, stretched for one axis.
class Profile {
  public:
    Profile(const Scaling &scaling, int axis, int size, AddressMode mode)
        : scaling_(scaling), axis_(axis), shape_(shape_of_resize(scaling.kernel)),
          is_box_(scaling.kernel == TEXQ_RESIZE_BOX || scaling.kernel == TEXQ_RESIZE_OPENCV_AREA),
          stretch_(scaling.kernel >= TEXQ_RESIZE_OPENCV_NEAREST && !is_box_
                       ? 1
                       : std::max(scaling.axes[axis].length(), 1.0)),
          half_pixel_(std::max(std::llrint(scaling.axes[axis].length() * half_texel), 1LL)),
          pixel_(std::llrint(stretch_ * position_unit)),
          has_two_taps_(scaling.kernel == TEXQ_RESIZE_OPENCV_AREA &&
                        std::min(scaling.axes[0].length(), scaling.axes[1].length()) < 1) {
        if (mode == AddressMode::clamp) {
            distinct_ = {0, size - 1};
            counted_ =
                scaling.kernel == TEXQ_RESIZE_OPENCV_AREA && !has_two_taps_ ? distinct_ : counted_;
        } else if (mode == AddressMode::border) {
            distinct_ = {-1, size};
        }
    }

    // What one pixel reads, before any taps merge.
    struct Pixel {
        std::int64_t centre;
        ValueRange taps;
    };

    [[nodiscard]] Pixel pixel(int index) const {
        const std::int64_t centre =
            scaling_.takes_nearest()
                ? nearest_texel(scaling_, axis_, index) * position_unit + half_texel
                : scaling_.axes[axis_].centre(index);
        const bool is_alone =
            scaling_.takes_nearest() || (stretch_ == 1 && shape_ != Shape::mitchell &&
                                         (centre & (position_unit - 1)) == half_texel);
        const std::int64_t reach = is_box_ ? half_pixel_ + half_texel : radius_of(shape_) * pixel_;
        const ValueRange taps = texels_within(centre, is_alone ? 1 : reach);
        return {centre,
                {std::clamp(counted_.least, taps.least, taps.most),
                 std::clamp(counted_.most, taps.least, taps.most)}};
    }

    // The tap that takes a texel's weight.
    [[nodiscard]] int merged(const Pixel &pixel, int texel) const {
        if (has_two_taps_) {
            // Rounding may leave a pixel a sliver of the texel before its first.
            const std::int64_t edge = pixel.centre - half_pixel_ + (half_pixel_ >> 20) + 2;
            const auto first = static_cast<int>(edge >> position_bits);
            texel = std::clamp(texel, first, first + 1);
        }
        return std::clamp(std::clamp(texel, pixel.taps.least, pixel.taps.most), distinct_.least,
                          distinct_.most);
    }
    [[nodiscard]] ValueRange merged(const Pixel &pixel, ValueRange texels) const {
        return {merged(pixel, texels.least), merged(pixel, texels.most)};
    }

    [[nodiscard]] ValueRange inner(const Pixel &pixel) const {
        return texels_within(pixel.centre, pixel_);
    }
    [[nodiscard]] bool keeps_peaks() const { return stretch_ < 2; }

    [[nodiscard]] std::int64_t height(const Pixel &pixel, int texel) const {
        const std::int64_t distance = std::abs(texel * position_unit + half_texel - pixel.centre);
        if (is_box_) {
            return std::min({half_pixel_ + half_texel - distance, 2 * half_pixel_, position_unit});
        }
        constexpr int rest_bits = position_bits - knot_bits;
        const auto along = static_cast<std::int32_t>(static_cast<double>(distance) / stretch_);
        const std::int32_t *const knot = &shape_knots[static_cast<int>(shape_)][along >> rest_bits];
        return knot[0] + (((knot[1] - knot[0]) * (along & ((1 << rest_bits) - 1))) >> rest_bits);
    }

  private:
    const Scaling &scaling_;
    int axis_;
    Shape shape_;
    bool is_box_;
    double stretch_;
    std::int64_t half_pixel_;
    std::int64_t pixel_;
    bool has_two_taps_;
    ValueRange distinct_{INT32_MIN, INT32_MAX};
    ValueRange counted_{INT32_MIN, INT32_MAX}; // OpenCV's area ends at the edges
};

int count_of(ValueRange range) {
    return range.most - range.least + 1;
}

// Rounding the running totals keeps their sum. `totals` has room for one after each merged tap.
void write_weights(const Profile &profile, const Profile::Pixel &pixel, bool narrow,
                   std::int64_t *totals, std::uint32_t *weights) {
    const ValueRange taps = profile.merged(pixel, pixel.taps);
    std::int64_t total = 0;
    for (int texel = pixel.taps.least; texel <= pixel.taps.most; ++texel) {
        total += profile.height(pixel, texel);
        totals[profile.merged(pixel, texel) - taps.least] = total;
    }
    const double scale =
        (1 << (narrow ? narrow_weight_bits : float_weight_bits)) / static_cast<double>(total);
    for (int tap = 0, before = 0; tap < count_of(taps); ++tap) {
        const int edge = nearest_integer(static_cast<double>(totals[tap]) * scale);
        const int weight = edge - std::exchange(before, edge);
        if (narrow) {
            weights[tap / 2] |= std::uint32_t{static_cast<std::uint16_t>(weight)} << tap % 2 * 16;
        } else {
            weights[tap] =
                std::bit_cast<std::uint32_t>(static_cast<float>(weight) / (1 << float_weight_bits));
        }
    }
}

} // namespace

int nearest_texel(const Scaling &scaling, int axis, int pixel) {
    const AxisScale &scale = scaling.axes[axis];
    return scaling.kernel == TEXQ_RESIZE_OPENCV_NEAREST
               ? static_cast<int>(std::floor(scale.origin + scale.step * (scale.first + pixel)))
               : static_cast<int>(scale.centre(pixel) >> position_bits);
}

AxisTaps::AxisTaps(const Allocator &allocator, const Scaling &scaling, int axis,
                   const AddressedImage &source, const Image &destination)
    : reaches(axis == 0 ? destination.width : destination.height, allocator), entries(allocator),
      weights(allocator), narrow_(scaling.is_narrow(source.format, destination.format)) {
    const Profile profile(scaling, axis, axis == 0 ? source.width : source.height,
                          axis == 0 ? source.mode_x : source.mode_y);
    const int pixels = static_cast<int>(reaches.size());
    rules.limit = limit_of(scaling.kernel, source.format);
    rules.keeps_peaks = profile.keeps_peaks() ? 1 : 0;
    for (int index = 0; index < pixels; ++index) {
        const Profile::Pixel pixel = profile.pixel(index);
        reaches[index] = profile.merged(pixel, pixel.taps);
        most_taps = std::max(most_taps, count_of(reaches[index]));
        if (rules.limit == Limit::sharp) {
            rules.inner =
                std::max(rules.inner, count_of(profile.merged(pixel, profile.inner(pixel))));
        }
    }
    whole_reach = reach_of(0, pixels);
    rules = rules_for(most_taps);
    const int after_taps = first_tap_line + rules.runs * rules.run;
    rules.first_inner = rules.limit == Limit::sharp ? after_taps : first_tap_line;
    rules.pitch = after_taps + (rules.limit == Limit::sharp ? rules.inner : 0);

    entries.resize(static_cast<std::size_t>(rules.pitch) * pixels);
    weights.resize(entries.size());
    Table<std::int64_t> totals(most_taps, allocator);
    for (int index = 0; index < pixels; ++index) {
        const Profile::Pixel pixel = profile.pixel(index);
        const std::size_t start = static_cast<std::size_t>(rules.pitch) * index;
        write_weights(profile, pixel, narrow_, totals.data(), &weights[start]);

        // Taps past a pixel's own have no weight, and repeat its centre.
        std::int32_t *const row = &entries[start];
        std::fill_n(row, rules.pitch,
                    profile.merged(pixel, static_cast<int>(pixel.centre >> position_bits)));
        const auto list = [](std::int32_t *to, ValueRange texels) {
            std::iota(to, to + count_of(texels), texels.least);
        };
        list(row + first_tap_line, reaches[index]);
        if (rules.limit == Limit::sharp) {
            const ValueRange inner = profile.inner(pixel);
            row[line_before] = profile.merged(pixel, inner.least - 1);
            row[line_after] = profile.merged(pixel, inner.most + 1);
            list(row + after_taps, profile.merged(pixel, inner));
        }
    }
}

ValueRange AxisTaps::reach_of(int first, int count) const {
    ValueRange found = reaches[first];
    for (const ValueRange &each : std::span(reaches).subspan(first, count)) {
        found = joined(found, each);
    }
    return found;
}

LineRules AxisTaps::rules_of(int first, int count) const {
    int taps = 1;
    for (const ValueRange &each : std::span(reaches).subspan(first, count)) {
        taps = std::max(taps, count_of(each));
    }
    return rules_for(taps);
}

LineRules AxisTaps::rules_for(int taps) const {
    LineRules fitted = rules;
    fitted.run = narrow_ ? taps + taps % 2 : std::min(taps, longest_run);
    fitted.runs = static_cast<int>(pieces(taps, fitted.run));
    fitted.inner = rules.limit == Limit::floor ? taps : std::min(rules.inner, taps);
    return fitted;
}

} // namespace texq
