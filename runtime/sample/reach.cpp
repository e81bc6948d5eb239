#include "runtime/sample/reach.h"

#include "runtime/image/address_mode.h"

namespace texq {

namespace {

// A window is copied by rows, which is quicker than a gather until it is this much larger.
constexpr int window_texels_per_probe = 8;

// One axis of a level.
struct Extent {
    int size;
    AddressMode mode;

    [[nodiscard]] bool is_all_border(ValueRange positions) const {
        return mode == AddressMode::border &&
               (positions.most <= -subtexels || positions.least >= size * subtexels);
    }

    // The other modes merge taps at their edges, which only addressing the positions can do.
    [[nodiscard]] bool can_skip_addressing() const {
        return mode == AddressMode::border || (mode == AddressMode::wrap && size > 1) ||
               (is_spherical(mode) && mode != AddressMode::poles);
    }

    [[nodiscard]] int whole_periods(int texel) const {
        const int period = texel >= 0 && texel < size ? 0 : period_of(size, mode);
        return period == 0 ? 0 : texel - (texel % period + period) % period;
    }

    // The apron has the right texels under wrap, and ones with no weight after most addressing.
    [[nodiscard]] int readable(bool has_apron, bool addressed) const {
        const bool holds = addressed ? mode != AddressMode::border && !is_spherical(mode)
                                     : mode == AddressMode::wrap;
        return size + (has_apron && holds ? 1 : 0);
    }
};

ValueRange taps_of(ValueRange positions) {
    return {positions.least >> subtexel_bits, (positions.most >> subtexel_bits) + 1};
}

} // namespace

bool Reach::is_all_border(const Sampler &sampler) const {
    const Level &stored = sampler.levels()[level];
    return at.box.x.most == hidden_position ||
           Extent{stored.width, sampler.settings().mode_x}.is_all_border(at.box.x) ||
           Extent{stored.height, sampler.settings().mode_y}.is_all_border(at.box.y);
}

void Reach::survey(const Sampler &sampler, const Choices &choices) {
    const Level &stored = sampler.levels()[level];
    const Extent across{stored.width, sampler.settings().mode_x};
    const Extent down{stored.height, sampler.settings().mode_y};
    // Kernels read a little past a pair of three-channel taps.
    const int overread = sampler.format().channels == 3 && !stored.has_apron ? 1 : 0;
    const int largest_window = std::min(choices.largest_window, window_texels_per_probe * at.count);
    // A hidden probe is in the border even if the modes have none, which no window can show.
    const bool has_hidden = at.box.x.least == hidden_position;
    const bool can_fit =
        !has_hidden || (across.mode == AddressMode::border && down.mode == AddressMode::border);

    const auto finds_route = [&] {
        texels = {taps_of(at.box.x), taps_of(at.box.y)};
        shift = {at.addressed ? 0 : across.whole_periods(texels.x.least),
                 at.addressed ? 0 : down.whole_periods(texels.y.least)};
        const int right = texels.x.most - shift[0];
        const int bottom = texels.y.most - shift[1];
        const bool past_start = texels.x.least >= shift[0] && texels.y.least >= shift[1];
        if (choices.in_place && sampler.pages() == nullptr && past_start &&
            right + overread < across.readable(stored.has_apron, at.addressed) &&
            bottom < down.readable(stored.has_apron, at.addressed) &&
            std::abs(std::int64_t{stored.pitch}) * texels.height() <= INT32_MAX) {
            route = Route::in_place;
            return true;
        }
        route = Route::window;
        return texels.area() <= largest_window &&
               (at.addressed || (across.can_skip_addressing() && down.can_skip_addressing()) ||
                (past_start && right < across.size && bottom < down.size));
    };
    if (!has_hidden && finds_route()) {
        return;
    }
    if (!at.addressed) {
        const LevelParams params{stored.width, stored.height, across.mode, down.mode, 1};
        sampler.kernels().address(Arg(&params), Arg(at.x), Arg(at.y), 0, 0, -1,
                                  Arg(spare_x, at.count), Arg(spare_y));
        at = measured(sampler.kernels(), spare_x, spare_y, at.count, true);
        if (can_fit && finds_route()) {
            return;
        }
        must_gather = !can_fit;
    }
    route = Route::gather;
}

} // namespace texq
