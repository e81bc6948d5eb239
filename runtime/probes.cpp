#include "probes.h"

#include "planes.h"

namespace texq {

namespace {

constexpr int bicubic = static_cast<int>(TexelFilter::bicubic);

// What the probes of each sample share on one of its two levels.
struct Placed {
    Placed(const Sampler &sampler, const Points &points, const Footprints &footprints,
           bool coarser) {
        const Grid grid = sampler.grid();
        sampler.kernels().place(Arg(&grid), Arg(points.u), Arg(points.v), Arg(footprints.lod),
                                Arg(footprints.filter), Arg(footprints.step_u),
                                Arg(footprints.step_v), coarser, Arg(x, footprints.count), Arg(y),
                                Arg(step_x), Arg(step_y), Arg(level), Arg(share), Arg(kept_bits));
    }

    SpanOf<std::int32_t> x;
    SpanOf<std::int32_t> y;
    SpanOf<std::int32_t> step_x;
    SpanOf<std::int32_t> step_y;
    SpanOf<std::int32_t> level;
    SpanOf<std::int32_t> share;
    SpanOf<std::int32_t> kept_bits;
};

class SpanFilter {
  public:
    SpanFilter(const Sampler &sampler, const Points &points, const Footprints &footprints)
        : sampler_(sampler), points_(points), footprints_(footprints), count_(footprints.count),
          sums_(sampler.kernels(), sampler.format(), sampler.result()) {}

    void filter_probes(std::byte *results) {
        const auto [least, most] = footprints_.lod_range;
        if (least != most || most % 256 != 0) {
            add_level(true, (least + 255) >> 8, (most + 255) >> 8);
        }
        add_level(false, least >> 8, most >> 8);
        sums_.finish_probes(footprints_.probes, count_, results);
        sampler_.copy_sole_taps(
            quads_.data(), 2, at_.x.data(), at_.y.data(), count_, results,
            [&](int i) { return footprints_.probes[i] == 1 && footprints_.lod[i] % 256 == 0; });
    }

    void filter_bicubic(std::byte *results) {
        const Placed placed(sampler_, points_, footprints_, false);
        std::array<Plane, PlaneSums::planes> floors;
        const std::ptrdiff_t column_bytes = sampler_.format().slot_bytes() * count_;
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column < 4; ++column) {
                gather_neighbour(placed, column - 1, row - 1, &quads_[column * column_bytes]);
            }
            sums_.add(quads_.data(), 4 * count_,
                      [&](const double *taps, const double *before, double *after, int plane) {
                          sampler_.kernels().add_cubic_row(Arg(taps), Arg(placed.x), Arg(placed.y),
                                                           row, Arg(before), Arg(floors[plane]),
                                                           Arg(after, count_), Arg(floors[plane]));
                      });
        }
        sums_.finish(Ties::up, count_, results);
        if (sampler_.format().floating()) {
            gather_neighbour(placed, 0, 0, quads_.data());
            sampler_.copy_sole_taps(quads_.data(), 1, placed.x.data(), placed.y.data(), count_,
                                    results, [](int) { return true; });
        }
    }

  private:
    // Offsets, and so the quick gather, need every sample to be on the same level.
    void add_level(bool coarser, int least_level, int most_level) {
        const Placed placed(sampler_, points_, footprints_, coarser);
        const bool one_level = least_level == most_level;
        TapSource source = sampler_.source();
        source.level_of = placed.level.data();
        if (most_level != 0) {
            source.interior = interior_in_place({source.levels[most_level], sampler_.format()});
            source.interior.layout = one_level ? source.interior.layout : Layout{};
        }
        Grid grid = sampler_.grid();
        grid.interior = source.interior.layout;

        SpanOf<std::int32_t> shares;
        for (int probe = 0; probe < footprints_.probe_range.most; ++probe) {
            sampler_.kernels().locate_probe(
                Arg(&grid), Arg(placed.x), Arg(placed.y), Arg(placed.step_x), Arg(placed.step_y),
                Arg(placed.level), Arg(placed.share), Arg(placed.kept_bits),
                Arg(footprints_.probes), probe, one_level, Arg(at_.x, count_), Arg(at_.y),
                Arg(at_.offset), Arg(shares));
            gather_quads(source, {at_, at_, 0, count_}, quads_.data());
            sums_.add_probe(quads_.data(), at_.x.data(), at_.y.data(), shares, count_);
        }
    }

    void gather_neighbour(const Placed &placed, int across, int down, std::byte *taps) {
        const Grid grid = sampler_.grid();
        sampler_.kernels().locate_neighbour(Arg(&grid), Arg(placed.x), Arg(placed.y), across, down,
                                            Arg(at_.x, count_), Arg(at_.y), Arg(at_.offset));
        gather_nearest(sampler_.source(), {at_, at_, 0, count_}, taps);
    }

    const Sampler &sampler_;
    const Points &points_;
    const Footprints &footprints_;
    int count_;
    PlaneSums sums_;
    Located at_;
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
    const Grid grid = sampler.grid();
    sampler.kernels().batch_points[coordinate_type](Arg(&grid), Arg(u), Arg(v),
                                                    static_cast<int>(sampler.settings().space),
                                                    Arg(points.u, count), Arg(points.v));
}

void locate_points(const Sampler &sampler, TexelFilter kind, const Points &points, int count,
                   Located &at) {
    const Grid grid = sampler.grid(kind);
    sampler.kernels().locate_points(Arg(&grid), Arg(points.u), Arg(points.v), Arg(at.x, count),
                                    Arg(at.y), Arg(at.offset));
}

void filter_points(const Sampler &sampler, const Points &points, const Footprints &footprints,
                   std::byte *results) {
    if (const std::optional<TexelFilter> kind = footprints.simple_filter()) {
        Located at;
        locate_points(sampler, *kind, points, footprints.count, at);
        sampler.filter({at, at, 0, footprints.count}, *kind, results);
    } else {
        filter_any(sampler, points, footprints, results);
    }
}

} // namespace texq
