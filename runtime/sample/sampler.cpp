#include "runtime/sample/sampler.h"

#include "runtime/image/general_route.h"

#include <functional>
#include <utility>

namespace texq {

Locator::Locator(const Kernels &kernels, const Level &base, const texq_sampler &settings,
                 int default_filter, AddressMode default_mode,
                 std::optional<ProjectionKind> projection)
    : kernels_(kernels), settings_(settings, base, default_filter, default_mode, projection),
      width_(base.width), height_(base.height) {
    expect_levels(full_chain(base));
}

void Locator::use_fixed_spans() {
    static constexpr Traversal usual;
    traversal_ = &usual;
    // Longer ones are halved if they meet a NaN.
    simple_span_ = span_samples;
}

Sampler::Sampler(const Texture &texture, const texq_sampler &settings, int default_filter,
                 AddressMode default_mode, const Format &result, Reading reading)
    : Locator(texture.context().kernels, texture.levels()[0], settings, default_filter,
              default_mode,
              reading == Reading::directions ? std::optional(texture.arrangement().kind)
                                             : std::nullopt),
      texture_(texture), result_(result),
      border_(texel_of(kernels(), format(), this->settings().border, "border")),
      ribbons_(texture.ribbons()) {
    if (reading == Reading::layers && texture.arrangement().faces() > 1) {
        refuse(TEXQ_ERROR_ARGUMENT, "the texture is a cube, so its samples need directions");
    }
    if (reading == Reading::picture) {
        std::ignore = texture.picture();
        refuse_comparison(this->settings());
    }
    if (texture.is_3d()) {
        locate_in_depth(settings, default_filter, default_mode);
    }
    if (this->settings().v_up) {
        ribbons_.level = ribbons_.level.flipped();
    }
    if (const Paging *const paging = texture.paging()) {
        pages_ = &paging->pages();
        use_fixed_spans();
    }
    use_levels(texture.levels(), texture.apexes());
    expect_levels(static_cast<int>(texture.levels().size()));
}

Sampler::Sampler(const Sampler &other)
    : Locator(other), texture_(other.texture_), result_(other.result_), border_(other.border_),
      ribbons_(other.ribbons_), in_depth_(other.in_depth_), apexes_(other.apexes_),
      slice_(other.slice_), pages_(other.pages_), only_fetches_(other.only_fetches_) {
    Levels &own = own_levels_.emplace();
    std::copy(other.levels_.begin(), other.levels_.end(), own.begin());
    levels_ = std::span(own).first(other.levels_.size());
}

void Sampler::locate_in_depth(texq_sampler given, int default_filter, AddressMode default_mode) {
    if (is_wide(settings().rules.magnify) || is_wide(settings().rules.minify)) {
        refuse(TEXQ_ERROR_UNSUPPORTED,
               "a 3D texture takes a nearest, bilinear or trilinear filter");
    }
    if (settings().compare != Compare::none) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "a 3D texture takes no comparison");
    }
    given.address_u = given.address_v =
        static_cast<int>(address_mode(given.address_w, default_mode, "address_w"));
    std::fill_n(given.window, 4, 0);
    const int depth = texture_.arrangement().depth;
    in_depth_.emplace(kernels(), Level{nullptr, 0, depth, depth}, given, default_filter,
                      default_mode);
}

void Sampler::use_slice(int slice) {
    const int later = slice - std::exchange(slice_, slice);
    for (std::size_t level = 0; later != 0 && own_levels_ && level < levels_.size(); ++level) {
        (*own_levels_)[level] = levels_[level].slice(later);
    }
    ribbons_.level = ribbons_.level.slice(later);
}

void Sampler::use_pages(const Pages &pages) {
    pages_ = &pages;
    const Level base = texture_.levels()[0];
    levels_ = std::span(own_levels_.emplace(shapes_of_chain(base))).first(full_chain(base));
}

void Sampler::use_levels(std::span<const Level> levels, const Apexes &apexes) {
    levels_ = levels;
    apexes_ = &apexes;
    if (settings().v_up) {
        Levels &turned = own_levels_.emplace();
        std::transform(levels.begin(), levels.end(), turned.begin(), std::mem_fn(&Level::flipped));
        levels_ = std::span(turned).first(levels.size());
    }
}

} // namespace texq
