#include "runtime/filter/wide_filter.h"

#include "runtime/filter/ellipses.h"
#include "runtime/image/filter_tables.h"
#include "runtime/image/nonfinite.h"

#include <cstring>

namespace texq {

bool has_fast_bicubic(const Sampler &sampler) {
    const Format &format = sampler.format();
    const bool bytes = format.type == TexelType::u8;
    return sampler.result() == format && (bytes || !format.srgb) &&
           (!format.straight() || (bytes && format.channels == 4));
}

bool keeps_border(const Sampler &sampler) {
    return sampler.result() == sampler.format() &&
           (!sampler.format().floating() || sampler.border() == Texel{});
}

// NOLINTNEXTLINE(*-member-init): the arrays are written before they are read
WideFilter::WideFilter(const Sampler &sampler, TexelFilter kind, const Room &room)
    : sampler_(sampler), kernels_(sampler.kernels()), kind_(kind), side_(square_side(kind)),
      window_(sampler,
              kind == TexelFilter::bicubic ? NumberCodec::Kind::unweighted
                                           : NumberCodec::Kind::floats,
              room.texels),
      sums_(room.sums), lower_(room.lower), upper_(room.upper) {}

Box WideFilter::taps_of(const Box &positions) const {
    const auto along = [&](ValueRange range) {
        return ValueRange{(range.least >> subtexel_bits) + 1 - side_ / 2,
                          (range.most >> subtexel_bits) + side_ / 2};
    };
    return {along(positions.x), along(positions.y)};
}

bool WideFilter::filter(const Positions &at, std::byte *results) {
    const bool is_border =
        at.box.x.most == hidden_position ||
        (at.box.x.least != hidden_position && sampler_.addressed(0).is_all_border(taps_of(at.box)));
    if (is_border && keeps_border(sampler_)) {
        fill_items(sampler_.border().data(), sampler_.format().slot_bytes(), results, at.count);
        return true;
    }
    if (!add_squares(at, 0, true)) {
        return false;
    }
    settle(nullptr, at.count, results);
    return true;
}

void WideFilter::filter(const Samples &samples, const Positions &at, std::byte *results) {
    const bool has_squares =
        at.box.x.least == hidden_position ||
        range_of(kernels_, samples.details, samples.count).least >> detail_lod_bits == 0;
    // Only ellipses on level 0 take their bounds from squares.
    if (has_squares || sampler_.levels().size() == 1 ||
        Needs(sampler_, samples.details, samples.count).lod.least >> 8 == 0) {
        add_squares(at, 0, has_squares);
    }
    // Such a span leaves half of the sums free.
    static_assert(simple_span_samples >= 2 * span_samples);
    float *const totals = &sums_[std::size_t{4} * span_samples];
    add_ellipses(sampler_, samples, window_, {sums_.data(), totals, lower_.data(), upper_.data()});
    settle(totals, samples.count, results);
}

void WideFilter::settle(const float *totals, int count, std::byte *results) {
    if (sampler_.only_fetches()) {
        return;
    }
    if (kind_ == TexelFilter::sharp ||
        (kind_ != TexelFilter::bicubic && sampler_.format().floating())) {
        kernels_.settle_sums(Arg(sums_), Arg(totals == nullptr ? sums_.data() : totals),
                             Arg(lower_), Arg(upper_), totals != nullptr,
                             kind_ == TexelFilter::sharp, Arg(sums_, 4 * count));
    }
    window_.encode(sums_.data(), count, results);
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the span
bool WideFilter::add_squares(const Positions &at, int first, bool wants_sums) {
    const Box texels = taps_of(at.box);
    const int most = std::min(NumberWindow::most_texels, side_ * side_ * at.count);
    if (at.box.x.least != hidden_position && texels.area() <= most) {
        sampler_.addressed(0).copy_window(texels, window_.texels());
        const OffsetRule rule{at.box.x.least >> subtexel_bits, at.box.y.least >> subtexel_bits,
                              static_cast<std::int32_t>(texels.width() * number_slot_bytes),
                              number_slot_bytes, 0};
        kernels_.tap_offsets(Arg(&rule), Arg(at.x), Arg(at.y), Arg(offsets_, at.count));
        return add_from_window(at, first, static_cast<int>(texels.area()), texels.width(),
                               wants_sums);
    }
    if (at.count == block_samples) {
        return add_gathered(at, first, wants_sums);
    }
    const int half = whole_blocks(at.count / 2);
    return add_squares(measured(kernels_, at.x, at.y, half), first, wants_sums) &&
           add_squares(measured(kernels_, at.x + half, at.y + half, at.count - half), first + half,
                       wants_sums);
}

// Each sample's square goes below the one before.
bool WideFilter::add_gathered(const Positions &at, int first, bool wants_sums) {
    const AddressedImage level = sampler_.addressed(0);
    const std::ptrdiff_t bytes = level.format.texel_bytes();
    const int area = side_ * side_;
    for (int i = 0; i < at.count; ++i) {
        std::byte *const to = window_.texels() + i * bytes * area;
        if (at.x[i] == hidden_position) {
            fill_items(level.border, bytes, to, area);
        } else {
            level.copy_window(taps_of({{at.x[i], at.x[i]}, {at.y[i], at.y[i]}}), to);
        }
        offsets_[i] = static_cast<std::int32_t>(i * number_slot_bytes * area);
    }
    return add_from_window(at, first, area * at.count, side_, wants_sums);
}

// Where all the texels have one alpha, weighting by it changes nothing.
bool WideFilter::suits_bicubic(int texels) const {
    const Format &format = sampler_.format();
    if (!format.floating() && !format.straight()) {
        return true;
    }
    std::byte *const stored = window_.texels();
    const std::ptrdiff_t bytes = format.texel_bytes();
    fill_items(stored, bytes, stored + texels * bytes, block_samples);
    if (format.straight()) {
        const auto [least, most] =
            range_of(kernels_, reinterpret_cast<std::int32_t *>(stored), whole_blocks(texels));
        return least >> 24 == most >> 24;
    }
    constexpr int negative_zero = INT32_MIN;
    return all_finite(kernels_, format.type, stored, whole_blocks(texels) * format.channels) &&
           range_of(kernels_, reinterpret_cast<const std::int32_t *>(window_.numbers()),
                    whole_blocks(4 * texels))
                   .least != negative_zero;
}

bool WideFilter::add_from_window(const Positions &at, int first, int texels, int pitch,
                                 bool wants_sums) {
    if (sampler_.only_fetches()) {
        return true;
    }
    window_.decode(texels);
    const bool floating = sampler_.format().floating();
    const std::size_t slot = std::size_t{4} * first;
    if (kind_ == TexelFilter::bicubic) {
        if (!suits_bicubic(texels)) {
            return false;
        }
        const bool has_codes = sampler_.format().type == TexelType::u8 && !sampler_.format().srgb;
        kernels_.sum_bicubic[has_codes ? 2 : static_cast<int>(floating)](
            Arg(window_.numbers()), pitch, Arg(offsets_), Arg(at.x), Arg(at.y),
            Arg(&sums_[slot], at.count));
    } else if (wants_sums) {
        kernels_.sum_squares[side_ / 2 - 2](
            Arg(window_.numbers()), pitch, Arg(offsets_), Arg(at.x), Arg(at.y),
            Arg(&square_phases[first_phase_weight(kind_)]), Arg(&sums_[slot], at.count));
    }
    if (kind_ == TexelFilter::sharp) {
        kernels_.bound_squares(Arg(window_.numbers()), pitch, Arg(offsets_), floating,
                               Arg(&lower_[slot], at.count), Arg(&upper_[slot], at.count));
    }
    return true;
}

} // namespace texq
