#include "runtime/sample/blender.h"

#include "runtime/image/nonfinite.h"
#include "runtime/image/srgb_tables.h"
#include "runtime/sample/gather.h"

#include <utility>

namespace texq {

namespace {

// Gathered taps are a window of two rows, in which each probe has two columns.
constexpr auto gathered_columns = [] {
    std::array<std::int32_t, ChannelSums::most_taps / 4> columns{};
    for (std::int32_t next = 0; std::int32_t &column : columns) {
        column = 2 * subtexels * next++;
    }
    return columns;
}();

int lod_in(std::int32_t detail) {
    return detail & ((1 << detail_lod_bits) - 1);
}

// sRGB is filtered as the 16-bit texels that it decodes to.
Format decoded(const Format &format) {
    return format.srgb ? Format{TexelType::u16, format.channels, false, format.alpha} : format;
}

// Whether its probes leave most of their box untouched, as a long slanting row does.
bool is_thin(const Reach &reach) {
    return reach.texels.area() > std::int64_t{16} * reach.at.count;
}

// Whether probes that follow each other lie far apart, in a level that overflows the near caches.
bool is_scattered(const Reach &reach, std::ptrdiff_t texel_bytes) {
    constexpr std::ptrdiff_t near_caches = 1 << 20;
    constexpr int far = 4 * subtexels;
    const Positions &at = reach.at;
    const auto jumps = [&](int i) {
        return std::abs(at.x[i + 1] - at.x[i]) + std::abs(at.y[i + 1] - at.y[i]) > far;
    };
    return reach.texels.area() * texel_bytes > near_caches && jumps(0) && jumps(at.count / 2);
}

} // namespace

bool has_fast_path(const Sampler &sampler) {
    const Format &format = sampler.format();
    const bool fits = format.srgb ? format.type == TexelType::u8 : !format.straight();
    return fits && sampler.result() == format && sampler.settings().compare == Compare::none &&
           sampler.kernels().blend_one[index_of(decoded(format))] != nullptr;
}

// NOLINTNEXTLINE(*-member-init): the arrays are written before they are read, and clearing is slow
Blender::Blender(const Sampler &sampler)
    : sampler_(sampler), kernels_(sampler.kernels()), format_(sampler.format()),
      is_fast_(has_fast_path(sampler)) {}

bool Blender::blend(const Turns &turns, std::byte *results) {
    const auto is_all_border = [&](const Reach &side) { return side.is_all_border(sampler_); };
    if (!turns.apart && std::all_of(turns.sides.begin(), turns.sides.end(), is_all_border) &&
        sampler_.result() == format_) {
        hints.take(0);
        fill_items(sampler_.border().data(), format_.slot_bytes(), results, turns.count);
        return true;
    }
    Starts starts{};
    if (sampler_.only_fetches()) {
        hints.take(0);
        return fetch(turns, false, starts);
    }
    if (is_fast_) {
        if (!fetch(turns, !format_.srgb, starts)) {
            return false;
        }
        if (format_.srgb) {
            blend_srgb(turns, starts, results);
            return true;
        }
        blend_fast(turns, starts, results);
        if (!format_.floating() || all_finite(kernels_, format_.type, results,
                                              turns.count * slots_for(format_.channels))) {
            return true;
        }
    }
    if (turns.count > span_samples || !fetch(turns, false, starts)) {
        return false;
    }
    blend_generally(turns, starts, results);
    return true;
}

void Blender::copy(Reach &reach, std::byte *results) {
    reach.survey(sampler_, {true, 0});
    hints.take(0);
    if (reach.route != Route::in_place) {
        Gather{sampler_, reach.at, reach.level}.nearest(results);
        return;
    }
    const TapRows rows = find_offsets({{&reach, 1}, reach.at.count}, {}, nullptr, 0);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    copy_taps(reinterpret_cast<const std::byte *>(rows[0][0]), offsets_.data(), reach.at.count,
              format_.texel_bytes(), results);
}

void Blender::look_ahead(const Reach &reach) {
    constexpr std::int64_t near_caches = 1 << 18;
    const std::ptrdiff_t bytes = format_.texel_bytes();
    const auto [level, gap] = reach.route == Route::in_place
                                  ? sampler_.in_place(reach.level)
                                  : Ribbons{sampler_.levels()[reach.level]};
    const Box &box = reach.texels;
    if (std::int64_t{level.width} * level.height * bytes < near_caches || is_thin(reach)) {
        return;
    }
    const auto [last_left, last_top] =
        std::exchange(last_corners_[reach.level % 2], {box.x.least, box.y.least});
    const int left = 2 * box.x.least - last_left - reach.shift[0];
    const int top = 2 * box.y.least - last_top - reach.shift[1];
    if (left <= -box.width() || left >= level.width || top <= -box.height() ||
        top >= level.height) {
        return;
    }
    const std::byte *const first_row = level.row(std::max(top, 0));
    if (gap == 0) {
        hints.add_rows(first_row + left * bytes, level.pitch, box.height(), box.width() * bytes);
        return;
    }
    const std::ptrdiff_t line = level.pitch < 0 ? -cache_line : cache_line;
    const auto lines = static_cast<int>(box.height() * level.pitch / line) + 1;
    for (int ribbon = std::max(left, 0) >> ribbon_bits;
         ribbon <= (left + box.width() - 1) >> ribbon_bits; ++ribbon) {
        hints.add_rows(first_row + ribbon * ((bytes << ribbon_bits) + gap), line, lines, 1);
    }
}

bool Blender::fetch(const Turns &turns, bool may_stay, Starts &starts) {
    for (std::size_t index = 0; index < turns.sides.size(); ++index) {
        Reach &side = turns.sides[index];
        const bool is_last = index + 1 == turns.sides.size();
        const int room = is_last ? most_texels - starts[index] : most_texels / 2;
        if (!side.must_gather) {
            side.survey(sampler_, {may_stay, room});
        }
        if (side.route != Route::gather && sampler_.pages() == nullptr) {
            look_ahead(side);
        }
        std::byte *const to = &copies_[starts[index] * format_.texel_bytes()];
        int copied = 0;
        if (side.route == Route::window) {
            copied = static_cast<int>(side.texels.area());
            const auto [left, top] = side.shift;
            const auto [x, y] = side.texels;
            sampler_.for_quads(side.level)
                .copy_window({{x.least - left, x.most - left}, {y.least - top, y.most - top}}, to);
        } else if (side.route == Route::gather) {
            copied = 4 * side.at.count;
            if (copied > room) {
                return false;
            }
            gather(turns, side, to);
        }
        starts[2] = starts[index + 1] = starts[index] + copied;
    }
    if (starts[2] != 0) {
        // Kernels read a little past a pair of taps, and decode whole blocks.
        std::memset(&copies_[starts[2] * format_.texel_bytes()], 0,
                    block_samples * format_.texel_bytes());
    }
    return true;
}

void Blender::gather(const Turns &turns, const Reach &side, std::byte *taps) {
    if (!turns.apart) {
        Gather{sampler_, side.at, side.level}.quads(taps);
        return;
    }
    std::array<std::int32_t, most_texels / 4> level_of;
    const int last = turns.levels.last >> 8;
    for (int i = 0; i < turns.count; ++i) {
        level_of[i] = std::min((lod_in(turns.details[i]) >> 8) + side.level, last);
    }
    for (int first = turns.count; first < side.at.count; first += turns.count) {
        std::copy_n(level_of.begin(), turns.count, level_of.begin() + first);
    }
    // The offsets are not found yet.
    for (int first = 0; turns.slices != nullptr && first < side.at.count; first += turns.count) {
        std::copy_n(turns.slices + (&side - turns.sides.data()) * turns.slice_pitch, turns.count,
                    offsets_.begin() + first);
    }
    Gather{sampler_, side.at, 0, level_of.data(),
           turns.slices == nullptr ? nullptr : offsets_.data()}
        .quads(taps);
}

TapRows Blender::find_offsets(const Turns &turns, const Starts &starts, const std::byte *copies,
                              std::ptrdiff_t texel_bytes) {
    TapRows rows{};
    for (std::size_t index = 0; index < turns.sides.size(); ++index) {
        const Reach &side = turns.sides[index];
        const std::int32_t *x = side.at.x;
        const std::int32_t *y = side.at.y;
        const std::byte *upper = copies + starts[index] * texel_bytes;
        std::ptrdiff_t pitch = side.texels.width() * texel_bytes;
        OffsetRule rule{side.texels.x.least, side.texels.y.least, static_cast<std::int32_t>(pitch),
                        static_cast<std::int32_t>(texel_bytes), 0};
        if (side.route == Route::in_place) {
            const auto [level, gap] = sampler_.in_place(side.level);
            const int ribbon = (rule.left - side.shift[0]) >> ribbon_bits;
            const int left = ribbon << ribbon_bits;
            pitch = level.pitch;
            upper =
                level.row(rule.top - side.shift[1]) + left * format_.texel_bytes() + ribbon * gap;
            rule = {left + side.shift[0], rule.top, static_cast<std::int32_t>(pitch),
                    static_cast<std::int32_t>(format_.texel_bytes()),
                    static_cast<std::int32_t>(gap)};
        } else if (side.route == Route::gather) {
            x = y = gathered_columns.data();
            pitch = 2 * texel_bytes * side.at.count;
            rule = {0, 0, 0, rule.texel_bytes, 0};
        }
        kernels_.tap_offsets(Arg(&rule), Arg(x), Arg(y),
                             Arg(&offsets_[index * side.at.count], side.at.count));
        rows[index] = {address_in(upper), address_in(upper + pitch)};
    }
    return rows;
}

Kernels::Blend *Blender::kernel_for(const Turns &turns, const Format &format) const {
    const bool single = turns.sides.size() == 1 && turns.probes == 1;
    return (single ? kernels_.blend_one : kernels_.blend_many)[index_of(format)];
}

void Blender::run(Kernels::Blend *kernel, const Turns &turns, const TapRows &rows,
                  const Format &format, void *results) {
    const Positions &at = turns.sides[0].at;
    const int sides = static_cast<int>(turns.sides.size());
    const int per_block =
        hints_per_block(static_cast<int>(format.slot_bytes()), sides * turns.probes == 1);
    kernel(Arg(rows), Arg(offsets_), Arg(at.x), Arg(at.y), Arg(turns.details), Arg(&turns.levels),
           sides, turns.probes, Arg(hints.take(turns.count / block_samples * per_block)),
           Arg(results, turns.count));
}

bool Blender::permute(const Reach &reach) {
    const std::ptrdiff_t bytes = format_.texel_bytes();
    const Positions &at = reach.at;
    const int middle = at.count / block_samples / 2 * block_samples;
    if (kernels_.blend_permuted[index_of(format_)] == nullptr ||
        kernels_.permutes[bytes] == nullptr || kernels_.traversal.permutes == 0 ||
        reach.route == Route::gather || !suits_permutes(at.x, at.y, bytes) ||
        !suits_permutes(at.x + middle, at.y + middle, bytes)) {
        return false;
    }
    const Box &box = reach.texels;
    TapWindow window{copies_.data(), box.width() * bytes, box.x.least,
                     box.y.least,    box.width(),         box.height()};
    if (reach.route == Route::in_place) {
        const Level &level = sampler_.levels()[reach.level];
        if (sampler_.in_place(reach.level).gap != 0) {
            return false;
        }
        window.first =
            level.row(window.top - reach.shift[1]) + (window.left - reach.shift[0]) * bytes;
        window.pitch = level.pitch;
    }
    static_assert(4 * simple_span_samples <= most_positions);
    kernels_.permutes[bytes](window, at.x, at.y, at.count,
                             reinterpret_cast<std::uint32_t *>(offsets_.data()));
    return true;
}

void Blender::blend_fast(const Turns &turns, const Starts &starts, std::byte *results) {
    const Reach &first = turns.sides[0];
    if (turns.sides.size() * turns.probes == 1 && permute(first)) {
        run(kernels_.blend_permuted[index_of(format_)], turns, {}, format_, results);
        return;
    }
    const TapRows rows = find_offsets(turns, starts, copies_.data(), format_.texel_bytes());
    if (turns.sides.size() * turns.probes == 1 && first.route == Route::in_place &&
        is_thin(first)) {
        if (is_scattered(first, format_.texel_bytes())) {
            blend_scattered(first, rows, results);
            return;
        }
        hints.add_offsets(rows[0][1], offsets_.data(), turns.count);
    }
    run(kernel_for(turns, format_), turns, rows, format_, results);
}

// Each probe needs lines of its own, which are more than a kernel takes hints for.
void Blender::blend_scattered(const Reach &reach, const TapRows &rows, std::byte *results) {
    constexpr int lead = 2 * block_samples;
    const Positions &at = reach.at;
    const auto [upper, lower] = rows[0];
    const std::ptrdiff_t last_byte = 2 * format_.texel_bytes() - 1;
    const std::uint64_t *const no_hints = hints.take(block_samples);
    for (int first = -lead; first < at.count; first += block_samples) {
        for (int i = first + lead; i < std::min(first + lead + block_samples, at.count); ++i) {
            // NOLINTBEGIN(performance-no-int-to-ptr)
            prefetch(reinterpret_cast<const void *>(upper + offsets_[i]));
            prefetch(reinterpret_cast<const void *>(lower + offsets_[i] + last_byte));
            // NOLINTEND(performance-no-int-to-ptr)
        }
        if (first >= 0) {
            kernels_.blend_one[index_of(format_)](
                Arg(rows), Arg(&offsets_[first]), Arg(at.x + first), Arg(at.y + first),
                Arg(nullptr), Arg(nullptr), 1, 1, Arg(no_hints),
                Arg(results + first * format_.slot_bytes(), block_samples));
        }
    }
}

// Decodes each copied texel once. Where they all have one alpha, weighting by it changes nothing.
void Blender::blend_srgb(const Turns &turns, const Starts &starts, std::byte *results) {
    constexpr std::ptrdiff_t part = (most_texels + block_samples) * std::ptrdiff_t{4};
    const int texels = starts[2];
    std::byte *codes = copies_.data();
    std::byte *const linear = &copies_[2 * part];
    Format working = decoded(format_);
    std::uint16_t alpha = 0;
    Kernels::Blend *kernel = nullptr;
    if (format_.channels == 4) {
        fill_items(codes, 4, codes + std::ptrdiff_t{4} * texels, block_samples);
        const auto [least, most] =
            range_of(kernels_, reinterpret_cast<std::int32_t *>(codes), whole_blocks(texels));
        if (least >> 24 == most >> 24) {
            alpha = (most >> 24) & 0xFF;
            working = {TexelType::u16, 3};
            kernels_.drop_fourth_channel[0](Arg(codes), 0,
                                            Arg(codes + part, Rows{1, 3 * whole_blocks(texels)}));
            codes += part;
        } else if (least >> 24 == -1 && most == 0 && format_.straight() &&
                   turns.sides.size() * turns.probes > 1) {
            // As an opaque picture has where it meets a clear border.
            kernel = kernels_.blend_cut_out;
        }
    }
    const auto fours = static_cast<int>(pieces(std::int64_t{texels} * working.channels, 4));
    kernels_.to_linear[working.channels == 4 ? 1 : 0](Arg(codes), Arg(linear, whole_blocks(fours)));
    run(kernel == nullptr ? kernel_for(turns, working) : kernel, turns,
        find_offsets(turns, starts, linear, working.texel_bytes()), working, copies_.data());
    kernels_.from_linear[format_.channels == 1 ? 0 : 1](Arg(copies_), Arg(srgb_steps), alpha,
                                                        Arg(results, turns.count));
}

void Blender::sum_generally(const Turns &turns, ChannelSums &sums) {
    Starts starts{};
    fetch(turns, false, starts);
    sum_fetched(turns, starts, sums);
}

void Blender::sum_fetched(const Turns &turns, const Starts &starts, ChannelSums &sums) {
    hints.take(0);
    const TapRows from_zero = find_offsets(turns, starts, copies_.data(), sizeof(double));
    sums.add(copies_.data(), format_.channels, whole_blocks(starts[2]),
             [&](double *taps, const double * /*before*/, double *means, int /*which*/) {
                 if (turns.references != nullptr) {
                     kernels_.compare_taps(
                         Arg(taps), unit_of(format_, format_, 0), Arg(turns.references),
                         static_cast<int>(sampler_.settings().compare),
                         Arg(taps, Rows{starts[2] / (2 * turns.count), 2 * turns.count}));
                 }
                 TapRows rows = from_zero;
                 for (auto &side : rows) {
                     for (std::uint64_t &row : side) {
                         row += address_in(taps) - address_in(copies_.data());
                     }
                 }
                 run(kernels_.blend_channel[sums.in_binary32() ? 1 : 0], turns, rows, format_,
                     means);
             });
}

// Out of line, so that its large frame is not on the stack when it is not needed.
[[gnu::noinline]] void Blender::blend_generally(const Turns &turns, const Starts &starts,
                                                std::byte *results) {
    ChannelSums sums(kernels_, format_, sampler_.result());
    sum_fetched(turns, starts, sums);
    sums.finish(Ties::up, turns.count, results);
    if (format_.floating() && sampler_.result() == format_ && turns.references == nullptr) {
        copy_sole_taps(turns, starts, results);
    }
}

// Arithmetic keeps every value but a NaN's payload, so a tap with all the weight is copied.
void Blender::copy_sole_taps(const Turns &turns, const Starts &starts, std::byte *results) const {
    const auto [last, finer, mask] = turns.levels;
    const Positions &at = turns.sides[0].at;
    const std::ptrdiff_t bytes = format_.texel_bytes();
    for (int i = 0; i < turns.count; ++i) {
        const int coarser_share = (std::min(lod_in(turns.details[i]), last) - finer) & mask;
        const int side = coarser_share == 0 ? static_cast<int>(turns.sides.size()) - 1 : 0;
        const int entry = side * at.count + i;
        if (coarser_share % 256 == 0 && turns.details[i] >> detail_lod_bits <= 1 &&
            (at.x[entry] | at.y[entry]) % subtexels == 0) {
            const std::ptrdiff_t texel =
                starts[side] + offsets_[entry] / std::ptrdiff_t{sizeof(double)};
            std::memcpy(results + i * format_.slot_bytes(), &copies_[texel * bytes], bytes);
        }
    }
}

} // namespace texq
