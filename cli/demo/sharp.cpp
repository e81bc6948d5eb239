#include "cli/demo/demos.h"
#include "cli/demo/studio.h"

namespace texq::cli {

namespace {

constexpr Size chart_size{400, 320};
constexpr Size small_size{120, 96};

// Rings that get finer outwards, above bright lettering and a lamp on grey.
Pixels chart() {
    constexpr int ringed_rows = 200;
    Pixels made = painted(chart_size.width, chart_size.height, srgb8, [](int x, int y) -> Texel {
        if (y >= ringed_rows) {
            const bool lit = (x - 340) * (x - 340) + (y - 260) * (y - 260) < 32 * 32;
            return lit ? paper : Texel{84, 90, 104};
        }
        const int phase = (x * x + y * y) / 5 % 512;
        const auto code = static_cast<std::uint32_t>(std::min(phase, 511 - phase));
        return {code, code, code};
    });
    write_text("Fine detail,", 24, 226, made, paper);
    write_text("and no halos", 24, 266, made, paper);
    return made;
}

} // namespace

Pixels sharp_demo(texq_context *context) {
    const Pixels source = chart();
    const auto resized = [&](const Pixels &from, const Size &size, int kernel) {
        auto options = tagged<texq_resize_options>();
        options.kernel = kernel;
        Pixels result(size.width, size.height, srgb8);
        resize(context, from, options, result);
        return result;
    };
    const auto enlarged = [&](const Pixels &small) {
        return resized(small, {3 * small.width, 3 * small.height}, TEXQ_RESIZE_NEAREST);
    };
    const texq_sampler usual = sampler_of(TEXQ_FILTER_ANISOTROPIC, TEXQ_ADDRESS_CLAMP);
    return side_by_side({{"anisotropic", enlarged(stretched(context, source, usual, small_size))},
                         {"lanczos3", enlarged(resized(source, small_size, TEXQ_RESIZE_LANCZOS3))},
                         {"sharp", enlarged(resized(source, small_size, TEXQ_RESIZE_SHARP))}});
}

} // namespace texq::cli
