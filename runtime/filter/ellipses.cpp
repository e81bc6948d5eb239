#include "runtime/filter/ellipses.h"

#include "common/ellipse_taps.h"

#include <limits>

namespace texq {

namespace {

constexpr ValueRange no_values{INT32_MAX, INT32_MIN};

// A span's ellipses, each on its own level.
class Ellipses {
  public:
    // NOLINTNEXTLINE(*-member-init): the positions are filled as far as they are read
    Ellipses(const Sampler &sampler, const Samples &samples)
        : samples_(samples), levels_(sampler.levels()) {
        const LevelParams params = sampler.params();
        sampler.kernels().place_ellipses(Arg(&params), Arg(samples.u), Arg(samples.v),
                                         Arg(samples.details), last(), Arg(x_, samples.count),
                                         Arg(y_));
    }

    [[nodiscard]] bool has(int i) const { return height(i) != 0 && samples_.u[i] != hidden_point; }
    [[nodiscard]] int level(int i) const { return std::min(wanted_level(i), last()); }
    [[nodiscard]] EllipseTaps<int> operator[](int i) const {
        EllipseTaps<int> taps{x_[i], y_[i], static_cast<int>(samples_.step_u[i]), height(i),
                              static_cast<int>(samples_.step_v[i])};
        if (const int missing = wanted_level(i) - last(); missing > 0) {
            taps.width = EllipseTaps<int>::grown(taps.width, missing, levels_.back().width);
            taps.height = EllipseTaps<int>::grown(taps.height, missing, levels_.back().height);
        }
        return taps;
    }

    // Of its taps in some rows, if it has any there.
    [[nodiscard]] Box box(int i, ValueRange rows = {INT32_MIN, INT32_MAX}) const {
        const EllipseTaps<int> taps = (*this)[i];
        const int top = std::max(taps.first_row(ellipse_radius), rows.least);
        const int bottom = std::min(taps.last_row(ellipse_radius), rows.most);
        if (top > bottom) {
            return {no_values, no_values};
        }
        const auto [least, most] = std::minmax(
            {taps.first_column(top, ellipse_radius), taps.first_column(bottom, ellipse_radius)});
        return {{least, most + taps.columns(ellipse_radius) - 1}, {top, bottom}};
    }

  private:
    [[nodiscard]] int last() const { return static_cast<int>(levels_.size()) - 1; }
    [[nodiscard]] int wanted_level(int i) const {
        return (samples_.details[i] & ((1 << detail_lod_bits) - 1)) >> 8;
    }
    [[nodiscard]] int height(int i) const { return samples_.details[i] >> detail_lod_bits; }

    const Samples &samples_;
    std::span<const Level> levels_;
    SpanOf<std::int32_t> x_;
    SpanOf<std::int32_t> y_;
};

struct EllipseSums {
    // Samples share a window if they lie close together on one level.
    // NOLINTNEXTLINE(misc-no-recursion): each call halves the samples
    void add(int first, int end) const {
        constexpr int widest = NumberWindow::most_texels / 8;
        Box whole{no_values, no_values};
        ValueRange levels = no_values;
        std::int64_t apart = 0;
        for (int i = first; i < end; ++i) {
            if (ellipses.has(i)) {
                const Box own = ellipses.box(i);
                whole = {joined(whole.x, own.x), joined(whole.y, own.y)};
                levels = joined(levels, {ellipses.level(i), ellipses.level(i)});
                apart += own.area();
            }
        }
        if (apart == 0) {
            return;
        }
        if (end - first > 1 &&
            (levels.least != levels.most || whole.width() > widest || whole.area() > apart)) {
            add(first, (first + end) / 2);
            add((first + end) / 2, end);
            return;
        }
        // A slanting ellipse is much narrower in a few rows than in all of them.
        const int band = std::max(NumberWindow::most_texels / whole.width(), 1);
        for (int top = whole.y.least; top <= whole.y.most; top += band) {
            Box texels{whole.x, {top, std::min(top + band - 1, whole.y.most)}};
            if (end - first == 1) {
                texels = ellipses.box(first, texels.y);
            }
            add_band(first, end, levels.least, texels);
        }
    }

    void add_band(int first, int end, int level, const Box &texels) const {
        sampler.addressed(level).copy_window(texels, window.texels());
        if (sampler.only_fetches()) {
            return;
        }
        window.decode(static_cast<int>(texels.area()));
        for (int i = first; i < end; ++i) {
            if (!ellipses.has(i)) {
                continue;
            }
            const EllipseTaps<int> taps = ellipses[i];
            if (taps.last_row(ellipse_radius) < texels.y.least ||
                taps.first_row(ellipse_radius) > texels.y.most) {
                continue;
            }
            const auto slots = [i](float *array) { return Arg(array + std::ptrdiff_t{4} * i); };
            sampler.kernels().add_ellipse(
                Arg(window.numbers()), texels.width(), texels.height(),
                taps.x - texels.x.least * subtexels, taps.y - texels.y.least * subtexels,
                taps.width, taps.height, taps.shear, sampler.format().floating(), slots(to.sums),
                slots(to.totals), slots(to.lower), slots(to.upper), slots(to.sums),
                slots(to.totals), slots(to.lower), slots(to.upper));
        }
    }

    const Sampler &sampler;
    const Ellipses &ellipses;
    NumberWindow &window;
    const SharpSums &to;
};

} // namespace

void add_ellipses(const Sampler &sampler, const Samples &samples, NumberWindow &window,
                  const SharpSums &sums) {
    const Ellipses ellipses(sampler, samples);
    for (int i = 0; i < samples.count; ++i) {
        const auto set = [i](float *array, float value) {
            std::fill_n(array + std::ptrdiff_t{4} * i, 4, value);
        };
        set(sums.totals, ellipses.has(i) ? 0 : 1);
        if (ellipses.has(i)) {
            set(sums.sums, 0);
        }
        if (ellipses.has(i) && ellipses.level(i) > 0) {
            set(sums.lower, std::numeric_limits<float>::max());
            set(sums.upper, std::numeric_limits<float>::lowest());
        }
    }
    EllipseSums{sampler, ellipses, window, sums}.add(0, samples.count);
}

bool sees_only_border(const Sampler &sampler, const Samples &samples) {
    if (!sampler.settings().has_mode(AddressMode::border)) {
        return range_of(sampler.kernels(), samples.u, samples.count).most == hidden_point;
    }
    const Ellipses ellipses(sampler, samples);
    for (int i = 0; i < samples.count; ++i) {
        if (samples.u[i] != hidden_point &&
            !(ellipses.has(i) &&
              sampler.addressed(ellipses.level(i)).is_all_border(ellipses.box(i)))) {
            return false;
        }
    }
    return true;
}

} // namespace texq
