#include "runtime/sample/probes.h"

#include "runtime/core/copy.h"
#include "runtime/image/general_route.h"
#include "runtime/image/srgb_tables.h"

#include <utility>

namespace texq {

namespace {

constexpr int bicubic = static_cast<int>(TexelFilter::bicubic);

using Shares = SpanOf<std::int32_t>;

// What the probes of each sample share on one of its two levels.
struct ProbeLine {
    SpanOf<std::int32_t> x;
    SpanOf<std::int32_t> y;
    SpanOf<std::int32_t> step_x;
    SpanOf<std::int32_t> step_y;
    SpanOf<std::int32_t> level;
    Shares share;
    SpanOf<std::int32_t> kept_bits;
    ValueRange level_range;
};

void locate_on(const Kernels &kernels, const LevelParams &params, const Points &points, int count,
               TapSpan &at) {
    kernels.locate_points(Arg(&params), Arg(points.u), Arg(points.v), Arg(at.x, count), Arg(at.y),
                          Arg(at.offset));
}

// Describes arrays once, for many calls.
template <typename Body, typename... Args> void with_arguments(const Body &body, Args &&...arrays) {
    body(static_cast<halide_buffer_t *>(arrays)...);
}

class SpanFilter {
  public:
    SpanFilter(const Sampler &sampler, const Points &points, const Footprints &footprints)
        : sampler_(sampler), points_(points), footprints_(footprints), count_(footprints.count),
          sums_(sampler.kernels(), sampler.format(), sampler.result()) {}

    void filter_probes(std::byte *results) {
        const Format &format = sampler_.format();
        if (sampler_.result() == format &&
            index_for_slots(format) == format_index(TexelType::u8, 4, false, false)) {
            filter_words(results);
            return;
        }
        if (sampler_.result() == format && format.type == TexelType::u8 && format.channels >= 3 &&
            format.srgb && filter_srgb(results)) {
            return;
        }
        const auto add = [&](const TapSource &source, const Shares &shares) {
            gather_quads(source, {at_, at_, 0, count_}, quads_.data());
            sums_.add_probe(quads_.data(), at_.x.data(), at_.y.data(), shares, count_);
            return true;
        };
        if (blends_levels()) {
            for_each_probe(true, add);
        }
        for_each_probe(false, add);
        sums_.finish_probes(footprints_.probes, count_, results);
        sampler_.copy_sole_taps(
            quads_.data(), 2, at_.x.data(), at_.y.data(), count_, results,
            [&](int i) { return footprints_.probes[i] == 1 && line_.share[i] == 256; });
    }

    void filter_bicubic(std::byte *results) {
        place(false);
        std::array<ChannelSpan, ChannelSums::sum_count> floors;
        const std::ptrdiff_t column_bytes = sampler_.format().slot_bytes() * count_;
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column < 4; ++column) {
                gather_neighbour(column - 1, row - 1, &quads_[column * column_bytes]);
            }
            sums_.add(quads_.data(), 4 * count_,
                      [&](const double *taps, const double *before, double *after, int which) {
                          sampler_.kernels().add_cubic_row(Arg(taps), Arg(line_.x), Arg(line_.y),
                                                           row, Arg(before), Arg(floors[which]),
                                                           Arg(after, count_), Arg(floors[which]));
                      });
        }
        sums_.finish(Ties::up, count_, results);
        if (sampler_.format().floating()) {
            gather_neighbour(0, 0, quads_.data());
            sampler_.copy_sole_taps(quads_.data(), 1, line_.x.data(), line_.y.data(), count_,
                                    results, [](int) { return true; });
        }
    }

  private:
    [[nodiscard]] bool blends_levels() const {
        const auto [least, most] = footprints_.lod_range;
        return least != most || most % 256 != 0;
    }

    void place(bool coarser) {
        const auto [least, most] = footprints_.lod_range;
        const int last_coarser = footprints_.levels_reached() - 1;
        // Keeps a span that ends on a whole LOD to one pair of levels. Floating texels cannot have
        // that, since their sole taps are copied from the finer one.
        const int last_finer =
            blends_levels() && !sampler_.format().floating() ? last_coarser - 1 : most >> 8;
        const auto level_at = [&](int lod) {
            return std::min(std::min(lod >> 8, last_finer) + (coarser ? 1 : 0), last_coarser);
        };
        line_.level_range = {level_at(least), level_at(most)};
        const LevelParams params = sampler_.params();
        sampler_.kernels().place(
            Arg(&params), Arg(points_.u), Arg(points_.v), Arg(footprints_.lod),
            Arg(footprints_.filter), Arg(footprints_.step_u), Arg(footprints_.step_v), coarser,
            last_finer, last_coarser, Arg(line_.x, count_), Arg(line_.y), Arg(line_.step_x),
            Arg(line_.step_y), Arg(line_.level), Arg(line_.share), Arg(line_.kept_bits));
    }

    [[nodiscard]] TapSource source_on(int level) const {
        TapSource source = sampler_.source();
        if (level != 0) {
            source.levels = source.levels.subspan(level);
            source.layout = layout_in_place({source.levels[0], sampler_.format()});
            source.layout.take_in_apron(sampler_.settings().mode_x, sampler_.settings().mode_y);
        }
        return source;
    }

    // Calls add(source, shares) with each probe of one level in at_, for as long as it gives true.
    template <typename Add> bool for_each_probe(bool coarser, const Add &add) {
        place(coarser);
        // Offsets, and so the quick gather, need every sample to be on the same level.
        const int level = line_.level_range.most;
        const bool one_level = line_.level_range.least == level;
        TapSource source = source_on(level);
        if (!one_level) {
            source.levels = sampler_.source().levels;
            source.level_of = line_.level.data();
            source.layout.offsets = {};
        }
        LevelParams params = sampler_.params();
        params.offsets = source.layout.offsets;

        at_.known_in_place =
            source.has_no_edges() &&
            range_of(sampler_.kernels(), points_.u.data(), count_).least != hidden_point;

        Shares shares;
        bool goes_on = true;
        with_arguments(
            [&](auto... arrays) {
                Arg x(at_.x, count_);
                Arg y(at_.y);
                Arg offset(at_.offset);
                Arg share(shares);
                for (int probe = 0; goes_on && probe < footprints_.probe_range.most; ++probe) {
                    sampler_.kernels().locate_probe(arrays..., probe, one_level, x, y, offset,
                                                    share);
                    goes_on = add(source, shares);
                }
            },
            Arg(&params), Arg(points_.u), Arg(line_.x), Arg(line_.y), Arg(line_.step_x),
            Arg(line_.step_y), Arg(line_.level), Arg(line_.share), Arg(line_.kept_bits),
            Arg(footprints_.probes));
        return goes_on;
    }

    [[nodiscard]] TapPairs word_pairs(const TapSource &source, const TapSpan &at,
                                      std::byte *spare) const {
        const TapSlice run(at, at, 0, count_);
        return source.texel_bytes == 4 && all_in_place(sampler_.kernels(), run)
                   ? pairs_in_place(source, run)
                   : gathered_pairs(sampler_.kernels(), source, run, spare);
    }

    void filter_trilinear_words(int finer, std::byte *results) {
        std::array<TapSpan, 2> at;
        std::array<TapPairs, 2> pairs{};
        for (int side = 0; side < 2; ++side) {
            const TapSource source = source_on(finer + side);
            LevelParams params =
                sampler_.params(static_cast<TexelFilter>(footprints_.filter_range.most));
            params.width = source.levels[0].width;
            params.height = source.levels[0].height;
            params.offsets = source.layout.offsets;
            locate_on(sampler_.kernels(), params, points_, count_, at[side]);
            pairs[side] = word_pairs(source, at[side], &quads_[side * quads_.size() / 2]);
        }
        sampler_.kernels().trilinear_words(
            Arg(pairs[0].top), Arg(pairs[1].top), Arg(pairs[0].bottom), Arg(pairs[1].bottom),
            Arg(pairs[0].offset), Arg(pairs[1].offset), Arg(at[0].x), Arg(at[1].x), Arg(at[0].y),
            Arg(at[1].y), Arg(footprints_.lod), 256 * finer, Arg(results, count_));
    }

    void filter_words(std::byte *results) {
        const int finer_level = footprints_.lod_range.least >> 8;
        if (footprints_.probe_range.most == 1 && footprints_.levels_reached() == finer_level + 2 &&
            footprints_.filter_range.least == footprints_.filter_range.most) {
            filter_trilinear_words(finer_level, results);
            return;
        }
        using Sums = std::array<SpanOf<std::uint32_t>, 4>;
        static constexpr Sums nothing{};
        const auto sum_level = [&](bool coarser, Sums &sums) {
            const Sums *before = &nothing;
            for_each_probe(coarser, [&](const TapSource &source, const Shares &shares) {
                const TapPairs pairs = word_pairs(source, at_, quads_.data());
                sampler_.kernels().add_word_probe(
                    Arg(pairs.top), Arg(pairs.bottom), Arg(pairs.offset), Arg(at_.x), Arg(at_.y),
                    Arg(shares), Arg(std::exchange(before, &sums)), Arg(sums[0], count_),
                    Arg(sums[1]), Arg(sums[2]), Arg(sums[3]));
                return true;
            });
        };
        Sums finer;
        Sums coarser;
        if (blends_levels()) {
            sum_level(true, coarser);
        }
        sum_level(false, finer);
        sampler_.kernels().finish_word_probes(Arg(finer), Arg(blends_levels() ? coarser : finer),
                                              Arg(line_.share), Arg(footprints_.probes),
                                              Arg(results, count_));
    }

    // Gives up if any sample's taps differ in alpha, or if probes leave the border for the texture.
    bool filter_srgb(std::byte *results) {
        using Sums = std::array<SpanOf<std::int32_t>, srgb_sums>;
        static constexpr Sums nothing{};
        const Kernels &kernels = sampler_.kernels();
        const Sums *before = &nothing;
        Sums sums;
        bool in_border = false;
        const auto add = [&](const TapSource &source, const Shares &shares) {
            if (before == &nothing && all_in_border(kernels, source, {at_, at_, 0, count_})) {
                return in_border = true;
            }
            if (in_border) {
                return false;
            }
            const TapPairs pairs = word_pairs(source, at_, quads_.data());
            kernels.add_srgb_probe(Arg(pairs.top), Arg(pairs.bottom), Arg(pairs.offset), Arg(at_.x),
                                   Arg(at_.y), Arg(shares), Arg(std::exchange(before, &sums)),
                                   Arg(sums[0], count_), Arg(sums[1]), Arg(sums[2]), Arg(sums[3]),
                                   Arg(sums[4]), Arg(sums[5]), Arg(sums[6]));
            return source.texel_bytes == 3 ||
                   range_of(kernels, sums.back().data(), count_).most < uneven_alpha;
        };
        if ((blends_levels() && !for_each_probe(true, add)) || !for_each_probe(false, add)) {
            return false;
        }
        if (in_border) {
            copy_items(sampler_.source().border.data(), 0, results, 4, 4, count_);
            return true;
        }
        kernels.finish_srgb_probes(Arg(sums), Arg(footprints_.probes), Arg(u8_of_linear16),
                                   Arg(results, count_));
        return true;
    }

    void gather_neighbour(int across, int down, std::byte *taps) {
        const LevelParams params = sampler_.params();
        sampler_.kernels().locate_neighbour(Arg(&params), Arg(points_.u), Arg(line_.x),
                                            Arg(line_.y), across, down, Arg(at_.x, count_),
                                            Arg(at_.y), Arg(at_.offset));
        gather_nearest(sampler_.source(), {at_, at_, 0, count_}, taps);
    }

    const Sampler &sampler_;
    const Points &points_;
    const Footprints &footprints_;
    int count_;
    ChannelSums sums_;
    ProbeLine line_;
    TapSpan at_;
    Quads quads_;
};

// Out of line, so that its large frame and the simple filter's are never on the stack together.
[[gnu::noinline]] void filter_any(const Sampler &sampler, const Points &points,
                                  const Footprints &footprints, std::byte *results) {
    SpanFilter span(sampler, points, footprints);
    if (footprints.filter_range.least == bicubic) {
        span.filter_bicubic(results);
        return;
    }
    span.filter_probes(results);
    if (footprints.filter_range.most == bicubic) {
        Results cubic;
        span.filter_bicubic(cubic.data());
        const std::ptrdiff_t bytes = sampler.result().slot_bytes();
        for (int i = 0; i < footprints.count; ++i) {
            if (footprints.filter[i] == bicubic) {
                std::memcpy(results + i * bytes, &cubic[i * bytes], bytes);
            }
        }
    }
}

} // namespace

void points_from_coordinates(const Sampler &sampler, int coordinate_type, const void *u,
                             const void *v, int count, Points &points) {
    const LevelParams params = sampler.params();
    sampler.kernels().batch_points[coordinate_type](
        Arg(&params), Arg(u), Arg(v), sampler.settings().normalised,
        Arg(sampler.settings().to_texels), Arg(points.u, count), Arg(points.v));
}

void locate_points(const Sampler &sampler, TexelFilter kind, const Points &points, int count,
                   TapSpan &at) {
    locate_on(sampler.kernels(), sampler.params(kind), points, count, at);
}

void filter_points(const Sampler &sampler, const Points &points, const Footprints &footprints,
                   std::byte *results) {
    if (const std::optional<TexelFilter> kind = footprints.simple_filter()) {
        TapSpan at;
        locate_points(sampler, *kind, points, footprints.count, at);
        sampler.filter({at, at, 0, footprints.count}, *kind, results);
    } else {
        filter_any(sampler, points, footprints, results);
    }
}

} // namespace texq
