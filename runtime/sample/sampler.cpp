#include "runtime/sample/sampler.h"

#include "runtime/image/general_route.h"

#include <functional>

namespace texq {

Locator::Locator(const Kernels &kernels, const Level &base, const texq_sampler &settings,
                 int default_filter, AddressMode default_mode)
    : kernels_(kernels), settings_(settings, base, default_filter, default_mode),
      width_(base.width), height_(base.height) {
    expect_levels(full_chain(base));
}

Sampler::Sampler(const Texture &texture, const texq_sampler &settings, int default_filter,
                 AddressMode default_mode, const Format &result)
    : Locator(texture.context().kernels, texture.levels()[0], settings, default_filter,
              default_mode),
      texture_(texture), result_(result),
      border_(texel_of(kernels(), format(), this->settings().border, "border")),
      ribbons_(texture.ribbons()) {
    if (this->settings().v_up) {
        ribbons_.level = ribbons_.level.flipped();
    }
    use_levels(texture.levels());
    expect_levels(static_cast<int>(texture.levels().size()));
}

void Sampler::use_levels(std::span<const Level> levels) {
    levels_ = levels;
    if (settings().v_up) {
        Levels &turned = flipped_.emplace();
        std::transform(levels.begin(), levels.end(), turned.begin(), std::mem_fn(&Level::flipped));
        levels_ = std::span(turned).first(levels.size());
    }
}

} // namespace texq
