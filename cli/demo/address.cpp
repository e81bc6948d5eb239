// The address modes, on a texture whose colours say which texel was read.
#include "cli/demo/demos.h"
#include "cli/demo/studio.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace texq::cli {

namespace {

constexpr int ramp_side = 16;

// Red counts columns and green rows; blue makes neighbours easy to tell apart.
Pixels self_describing() {
    return painted(ramp_side, ramp_side, srgb8, [](unsigned x, unsigned y) {
        return Texel{17 * x, 17 * y, (x + y) % 2 == 0 ? 96U : 160U};
    });
}

// Those that a GPU has.
Names modes() {
    Names names = address_names();
    std::erase_if(names, [](const auto &entry) {
        return entry.first == "repeat" || entry.first == "mirror-101";
    });
    return names;
}

template <typename Result>
Result sampled(const texq_texture *texture, int mode, double u, std::int16_t result_type) {
    const std::array coordinates{static_cast<float>(u), 0.5F};
    const texq_sampler sampler = sampler_of(TEXQ_FILTER_NEAREST, mode);
    Result result{};
    auto batch = tagged<texq_batch>();
    batch.result_type = result_type;
    batch.count = 1;
    batch.u = &coordinates.front();
    batch.v = &coordinates.back();
    batch.results = &result;
    check(texq_sample(texture, &sampler, &batch));
    return result;
}

std::string as_csv(const nlohmann::ordered_json &rows) {
    std::string text;
    for (const auto &column : rows.front().items()) {
        text += column.key() + ',';
    }
    for (const auto &row : rows) {
        text.back() = '\n';
        for (const auto &cell : row) {
            text += (cell.is_string() ? cell.get<std::string>() : cell.dump()) + ',';
        }
    }
    text.back() = '\n';
    return text;
}

} // namespace

Pixels address_demo(texq_context *context) {
    constexpr int zoom = 8;
    constexpr int whole = ramp_side * zoom;
    constexpr int left = 140;
    constexpr int gap = 8;
    constexpr Size strip{5 * whole, 3 * ramp_side};
    constexpr int zero = left + 3 * whole / 2;
    const Pixels texture = self_describing();
    const Names names = modes();
    int top = whole + line_height + 2 * gap;
    Pixels sheet = blank(left + strip.width + gap,
                         top + static_cast<int>(names.size()) * (strip.height + gap));
    paste(stretched(context, texture, sampler_of(TEXQ_FILTER_NEAREST, TEXQ_ADDRESS_CLAMP),
                    {whole, whole}),
          zero, gap, sheet);
    write_text("texture", gap, whole / 2, sheet);
    write_text("u", gap, top - line_height, sheet);
    for (int u = -1; u <= 3; ++u) {
        paste(blank(2, line_height, ink), zero + u * whole, top - line_height, sheet);
        write_text(std::to_string(u), zero + u * whole + gap, top - line_height, sheet);
    }
    for (const auto &[name, mode] : names) {
        paste(
            warped(context, texture, sampler_of(TEXQ_FILTER_NEAREST, mode),
                   {1.0 / zoom, 0, -1.5 * ramp_side, 0, 1.0 * ramp_side / strip.height, 0, 0, 0, 1},
                   strip),
            left, top, sheet);
        write_text(name, gap, top + 2 * gap, sheet);
        top += strip.height + gap;
    }
    return sheet;
}

std::string address_table(texq_context *context, bool as_json) {
    const TextureHandle texture = mipped_texture(context, self_describing());
    nlohmann::ordered_json rows;
    for (const auto &[name, mode] : modes()) {
        for (const double u : {-1.5, -1.0, -0.5, 0.0, 0.5, 65535.0 / 65536, 1.0, 1.5, 2.0, 3.0}) {
            const auto [column, row] =
                sampled<std::array<std::int32_t, 2>>(texture.get(), mode, u, TEXQ_RESULT_INDEX);
            const auto [red, green, blue] =
                sampled<std::array<std::uint8_t, 3>>(texture.get(), mode, u, TEXQ_RESULT_TEXEL);
            rows.push_back({{"mode", name},
                            {"u", u},
                            {"index", static_cast<int>(std::floor(u * ramp_side))},
                            {"addressed", column},
                            {"red", red},
                            {"green", green},
                            {"blue", blue}});
        }
    }
    return as_json ? rows.dump(2) + '\n' : as_csv(rows);
}

} // namespace texq::cli
