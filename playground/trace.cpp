// What the library's own kernels decide for one pixel, as JSON for the page to draw.
#include "common/ellipse_taps.h"
#include "runtime/core/backends.h"
#include "runtime/sphere/directions.h"
#include "runtime/warp/reprojection.h"
#include "runtime/warp/warp.h"

#include <sstream>

namespace texq {
namespace {

template <typename Value> using Lanes = std::array<Value, block_samples>;

struct Pixel {
    Points points;
    Derivatives derivatives;
    Footprints footprints;

    // Its coordinates, once an address mode has limited them or taken whole periods off.
    [[nodiscard]] std::array<double, 2> point() const {
        return {1.0 * points.u[0] / point_unit, 1.0 * points.v[0] / point_unit};
    }
    [[nodiscard]] int lod() const { return footprints.details[0] & ((1 << detail_lod_bits) - 1); }
    // Of probes, or an ellipse's height. It is 0 where the texture is magnified.
    [[nodiscard]] int count() const { return footprints.details[0] >> detail_lod_bits; }
};

void write_ellipse(const Locator &locator, const Pixel &pixel, std::ostream &out) {
    const LevelParams params = locator.params();
    Lanes<std::int32_t> x{};
    Lanes<std::int32_t> y{};
    locator.kernels().place_ellipses(
        Arg(&params), Arg(pixel.points.u), Arg(pixel.points.v), Arg(pixel.footprints.details),
        locator.settings().rules.last_level, Arg(x, block_samples), Arg(y));
    out << R"({"level":)" << pixel.lod() / 256 << R"(,"share":1,"probes":[[)" << x[0] << ',' << y[0]
        << R"(]],"ellipse":[)" << pixel.footprints.step_u[0] << ',' << pixel.count() << ','
        << pixel.footprints.step_v[0] << "]}";
}

void write_probes(const Locator &locator, const Pixel &pixel, int level, int share,
                  std::ostream &out) {
    const LevelParams params = locator.params();
    const LodRules &rules = locator.settings().rules;
    const Rows rows{std::max(pixel.count(), 1), block_samples};
    std::array<Lanes<std::int32_t>, most_anisotropy> x{};
    std::array<Lanes<std::int32_t>, most_anisotropy> y{};
    locator.kernels().place_probes(Arg(&params), Arg(&rules), Arg(pixel.points.u),
                                   Arg(pixel.points.v), Arg(pixel.footprints.details),
                                   Arg(pixel.footprints.step_u), Arg(pixel.footprints.step_v),
                                   level, rules.last_level, std::max(pixel.count(), 1),
                                   Arg(x.data(), rows), Arg(y.data(), rows));
    out << R"({"level":)" << level << R"(,"share":)" << share / 256.0 << R"(,"probes":[)";
    for (int probe = 0; probe < std::max(pixel.count(), 1); ++probe) {
        out << (probe == 0 ? "[" : ",[") << x[probe][0] << ',' << y[probe][0] << ']';
    }
    out << "]}";
}

// `exact` is the one probe of a warp whose positions come straight from its matrix.
const char *report(const Locator &locator, Pixel &pixel, const std::array<double, 2> &uv,
                   const Positions *exact = nullptr, bool is_resize = false) {
    if (pixel.points.u[0] == hidden_point) {
        return "null";
    }
    const Derivatives &slopes = pixel.derivatives;
    pixel.footprints.from_derivatives(locator, slopes, 1, 1, block_samples);
    std::ostringstream out;
    out.precision(9);
    const auto finite = [](float slope) { return std::clamp(slope, -0x1p24F, 0x1p24F); };
    out << R"({"uv":[)" << uv[0] << ',' << uv[1] << R"(],"point":[)" << pixel.point()[0] << ','
        << pixel.point()[1] << R"(],"across":[)" << finite(slopes.ux[0]) << ','
        << finite(slopes.vx[0]) << R"(],"down":[)" << finite(slopes.uy[0]) << ','
        << finite(slopes.vy[0]) << R"(],"lod":)" << pixel.footprints.reported_lod[0]
        << R"(,"reads":[)";
    const int coarser_share = pixel.lod() % 256;
    if (exact != nullptr) {
        out << R"({"level":0,"share":1,"probes":[[)" << *exact->x << ',' << *exact->y << "]]}";
    } else if (is_resize) {
        // It has passes in place of probes.
    } else if (locator.settings().is_sharp() && pixel.count() > 0) {
        write_ellipse(locator, pixel, out);
    } else {
        write_probes(locator, pixel, pixel.lod() / 256, 256 - coarser_share, out);
        if (coarser_share > 0) {
            write_probes(locator, pixel, pixel.lod() / 256 + 1, coarser_share, out << ',');
        }
    }
    static std::string text;
    text = out.str() + "]}";
    return text.c_str();
}

const Kernels &kernels() {
    return *choose_backend(nullptr).kernels;
}

} // namespace

// The page has drawn the picture with these arguments, so neither function refuses them.

extern "C" const char *trace_warp(int width, int height, const texq_sampler *sampler,
                                  const double *matrix, const texq_warp_options *region) {
    const Locator locator(kernels(), {nullptr, 0, width, height}, *sampler, drawing_filter,
                          drawing_mode);
    const Warp warp(locator, matrix, *region);
    const LevelParams params = locator.params();
    const Lanes<double> zeros{};
    Pixel pixel{};
    auto &[ux, vx, uy, vy] = pixel.derivatives;
    kernels().project_with_derivatives(Arg(&params), Arg(warp.terms), Arg(zeros), Arg(zeros),
                                       warp.origin.left, warp.origin.top,
                                       Arg(pixel.points.u, block_samples), Arg(pixel.points.v),
                                       Arg(ux), Arg(vx), Arg(uy), Arg(vy));
    const auto row = [&](int first) {
        const Matrix &m = warp.to_source;
        return m[first] * (region->left + 0.5) + m[first + 1] * (region->top + 0.5) + m[first + 2];
    };
    const std::array uv{row(0) / row(6) / width, row(3) / row(6) / height};
    if (!warp.simple || !warp.is_exact() || warp.scaling) {
        return report(locator, pixel, uv, nullptr, warp.scaling.has_value());
    }
    TileSpan span{};
    const Positions exact =
        warp.drawing(locator, {1, 1}).mapping->positions({}, *warp.simple, span);
    return report(locator, pixel, uv, &exact);
}

extern "C" const char *trace_view(int width, int height, const texq_sampler *sampler,
                                  const texq_reproject_options *turn, int frame_width,
                                  int frame_height, int x, int y) {
    texq_texture_options source{};
    source.projection = TEXQ_PROJECTION_EQUIRECT;
    const Arrangement arrangement(source, width, height);
    const Locator locator(kernels(), {nullptr, 0, width, height}, *sampler, reprojecting_filter,
                          drawing_mode, arrangement.kind);
    const Reprojection view(locator, arrangement, *turn, {frame_width, frame_height});
    Directions directions(kernels(), true);
    directions.of_pixels(view.frame, x, y, block_samples, block_samples);
    Pixel pixel{};
    Lanes<std::int32_t> faces{};
    directions.look_up(view.lookup, block_samples, faces.data(), pixel.points, &pixel.derivatives);
    const auto [u, v] = pixel.point();
    return report(locator, pixel, {u - std::floor(u), v});
}

} // namespace texq
