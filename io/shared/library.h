// The C ABI with owners and exceptions, for the programs in this project.
#pragma once

#include <texq/texq.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace texq {

// Every back end that a build may have, in the order in which the library lists them.
inline constexpr std::array known_backends{"avx512", "avx2", "portable", "neon",
                                           "wasm",   "cuda", "opencl"};

struct Refused : std::runtime_error {
    Refused(texq_status code, const std::string &message)
        : std::runtime_error(message), status(code) {}

    texq_status status;
};

inline void check(texq_status status) {
    if (status != TEXQ_OK) {
        throw Refused(status, texq_last_error());
    }
}

// A size-tagged struct with its defaults.
template <typename Struct> Struct tagged() {
    Struct defaults{};
    defaults.struct_size = sizeof defaults;
    return defaults;
}

struct Destroy {
    void operator()(texq_context *context) const { texq_context_destroy(context); }
    void operator()(texq_texture *texture) const { texq_texture_destroy(texture); }
    void operator()(texq_cache *cache) const { texq_cache_destroy(cache); }
    void operator()(texq_plan *plan) const { texq_plan_destroy(plan); }
    void operator()(texq_bound_sampler *bound) const { texq_bound_sampler_destroy(bound); }
    void operator()(texq_lut *lut) const { texq_lut_destroy(lut); }
};

using ContextHandle = std::unique_ptr<texq_context, Destroy>;
using TextureHandle = std::unique_ptr<texq_texture, Destroy>;
using CacheHandle = std::unique_ptr<texq_cache, Destroy>;
using PlanHandle = std::unique_ptr<texq_plan, Destroy>;
using LutHandle = std::unique_ptr<texq_lut, Destroy>;
using BoundSamplerHandle = std::unique_ptr<texq_bound_sampler, Destroy>;

inline ContextHandle make_context(const char *backend, int threads) {
    auto options = tagged<texq_context_options>();
    options.backend = backend;
    options.threads = threads;
    texq_context *context = nullptr;
    check(texq_context_create(&options, &context));
    return ContextHandle(context);
}

inline CacheHandle make_cache(texq_context *context, std::uint64_t bytes) {
    texq_cache *cache = nullptr;
    check(texq_cache_create(context, bytes, &cache));
    return CacheHandle(cache);
}

inline TextureHandle make_texture(texq_context *context, const texq_image &image,
                                  const texq_texture_options &options) {
    texq_texture *texture = nullptr;
    check(texq_texture_create(context, &image, &options, &texture));
    return TextureHandle(texture);
}

inline TextureHandle make_texture(texq_context *context, const texq_image &image, int storage) {
    auto options = tagged<texq_texture_options>();
    options.storage = storage;
    return make_texture(context, image, options);
}

struct TexelFormat {
    int type = TEXQ_TYPE_U8;
    int channels = 4;
    int color = TEXQ_COLOR_LINEAR;
    int alpha = TEXQ_ALPHA_DATA;

    bool operator==(const TexelFormat &) const = default;

    [[nodiscard]] bool floating() const { return type >= TEXQ_TYPE_HALF; }
    [[nodiscard]] bool has_alpha() const { return channels % 2 == 0; }
    [[nodiscard]] std::size_t channel_bytes() const {
        if (type == TEXQ_TYPE_U8) {
            return 1;
        }
        return type == TEXQ_TYPE_FLOAT ? 4 : 2;
    }
    [[nodiscard]] std::size_t texel_bytes() const { return channel_bytes() * channels; }
};

inline TexelFormat format_of(const texq_image &image) {
    return {image.type, image.channels, image.color, image.alpha};
}

class Pixels;

// Makes an image's texels when they are asked for. Any number of threads may ask at once.
struct Supply {
    // Fills `to` with those from (left, top).
    using Fill = std::function<void(int left, int top, const Pixels &to)>;

    TexelFormat format{};
    Fill fill{};
    // The pieces that it makes most cheaply.
    int tile_width = 128;
    int tile_height = 128;
};

// From a step that has no way to work on a deferred image.
struct NotHeld : std::logic_error {
    NotHeld() : std::logic_error("it needs the whole image in memory") {}
};

// Packed texels, which copies share. They start uninitialised, so pages cost nothing until used.
// An image that is *deferred*, and not *held*, has a supply in place of its data.
class Pixels {
  public:
    Pixels(int columns, int rows, const TexelFormat &texel)
        : width(columns), height(rows), format(texel), bytes_(new std::byte[size()]) {}
    Pixels(int columns, int rows, const TexelFormat &texel, std::shared_ptr<std::byte[]> bytes)
        : width(columns), height(rows), format(texel), bytes_(std::move(bytes)) {}
    Pixels(Supply supply, int columns, int rows)
        : width(columns), height(rows), format(supply.format),
          supply_(std::make_shared<Supply>(std::move(supply))) {}

    [[nodiscard]] bool is_held() const { return !supply_; }
    [[nodiscard]] const Supply &supply() const { return *supply_; }

    [[nodiscard]] std::size_t row_bytes() const { return format.texel_bytes() * width; }
    [[nodiscard]] std::size_t size() const { return row_bytes() * height; }
    [[nodiscard]] std::byte *data() const { return is_held() ? bytes_.get() : throw NotHeld(); }

    [[nodiscard]] std::byte *row(int y) const { return data() + y * row_bytes(); }

    // Up to `count` rows from `first`, in the same memory.
    [[nodiscard]] Pixels rows(int first, int count) const {
        if (first == 0 && count >= height) {
            return *this;
        }
        return {width, std::min(count, height - first), format, {bytes_, row(first)}};
    }

    [[nodiscard]] texq_image image() const {
        auto described = tagged<texq_image>();
        described.width = width;
        described.height = height;
        described.channels = format.channels;
        described.type = format.type;
        described.color = format.color;
        described.alpha = format.alpha;
        described.pixels = data();
        return described;
    }

    bool operator==(const Pixels &other) const {
        return width == other.width && height == other.height && format == other.format &&
               std::memcmp(data(), other.data(), size()) == 0;
    }

    int width;
    int height;
    TexelFormat format;

  private:
    std::shared_ptr<std::byte[]> bytes_;
    std::shared_ptr<const Supply> supply_;
};

// A packed image that something else owns.
inline Pixels borrowed(const texq_image &image) {
    return {image.width, image.height, format_of(image),
            std::shared_ptr<std::byte[]>(std::shared_ptr<void>(),
                                         static_cast<std::byte *>(image.pixels))};
}

// It reads the levels in place.
inline TextureHandle view_of(texq_context *context, const std::vector<Pixels> &levels,
                             texq_texture_options options) {
    options.storage = TEXQ_STORAGE_VIEW;
    TextureHandle texture = make_texture(context, levels.front().image(), options);
    for (int level = 1; level < std::ssize(levels); ++level) {
        const texq_image image = levels[level].image();
        check(texq_texture_set_level(texture.get(), level, &image));
    }
    return texture;
}

inline TextureHandle mipped_texture(texq_context *context, const Pixels &base,
                                    const texq_mip_options *options = nullptr) {
    TextureHandle texture = make_texture(context, base.image(), TEXQ_STORAGE_COPY);
    check(texq_texture_build_mips(texture.get(), options));
    return texture;
}

inline void convert(texq_context *context, const Pixels &source, const Pixels &result) {
    const texq_image from = source.image();
    const texq_image to = result.image();
    check(texq_convert(context, &from, &to));
}

inline Pixels converted(texq_context *context, const Pixels &source, const TexelFormat &format) {
    Pixels result(source.width, source.height, format);
    convert(context, source, result);
    return result;
}

inline void resize(texq_context *context, const Pixels &source, const texq_resize_options &options,
                   const Pixels &result) {
    const texq_image from = source.image();
    const texq_image to = result.image();
    check(texq_resize(context, &from, &options, &to));
}

inline void composite(texq_context *context, const Pixels &source,
                      const std::optional<Pixels> &mask, const Pixels &plate) {
    const texq_image from = source.image();
    const texq_image through = mask.value_or(source).image();
    const texq_image to = plate.image();
    check(texq_composite(context, &from, mask ? &through : nullptr, &to));
}

inline void copy_channel(texq_context *context, const std::optional<Pixels> &source, int from,
                         const Pixels &result, int to, double scale = 1, double offset = 0) {
    const texq_image given = source.value_or(result).image();
    const texq_image made = result.image();
    check(texq_copy_channel(context, source ? &given : nullptr, from, scale, offset, &made, to));
}

inline texq_measures measured(texq_context *context, const Pixels &pixels,
                              const std::optional<Pixels> &other = {}) {
    const texq_image first = pixels.image();
    const texq_image second = other.value_or(pixels).image();
    auto found = tagged<texq_measures>();
    check(texq_measure(context, &first, other ? &second : nullptr, &found));
    return found;
}

inline texq_nonfinite nonfinite_in(texq_context *context, const Pixels &pixels) {
    const texq_image image = pixels.image();
    auto found = tagged<texq_nonfinite>();
    check(texq_find_nonfinite(context, &image, &found));
    return found;
}

inline void bleed(texq_context *context, const Pixels &pixels, const texq_bleed_options &options) {
    const texq_image image = pixels.image();
    check(texq_bleed(context, &image, &options));
}

inline LutHandle parsed_lut(texq_context *context, const std::string &text) {
    texq_lut *lut = nullptr;
    check(texq_lut_parse(context, text.data(), text.size(), &lut));
    return LutHandle(lut);
}

inline void apply_lut(const texq_lut *lut, int interpolation, const Pixels &source,
                      const Pixels &result) {
    const texq_image from = source.image();
    const texq_image to = result.image();
    check(texq_lut_apply(lut, interpolation, &from, &to));
}

// Levels, as the calls that take several want them.
struct ImageList {
    explicit ImageList(const std::vector<Pixels> &levels)
        : images(levels.size()), pointers(levels.size()) {
        for (std::size_t level = 0; level < levels.size(); ++level) {
            images[level] = levels[level].image();
            pointers[level] = &images[level];
        }
    }
    [[nodiscard]] int count() const { return static_cast<int>(images.size()); }

    std::vector<texq_image> images;
    std::vector<const texq_image *> pointers;
};

inline void prefilter(const texq_texture *sky, const texq_prefilter_options &options,
                      const std::vector<Pixels> &levels) {
    const ImageList list(levels);
    check(texq_prefilter(sky, &options, list.pointers.data(), list.count()));
}

inline texq_image shape_of(const texq_texture *texture, int level) {
    auto shape = tagged<texq_image>();
    check(texq_texture_describe(texture, level, &shape));
    return shape;
}

inline Pixels read_level(const texq_texture *texture, int level) {
    const texq_image shape = shape_of(texture, level);
    Pixels pixels(shape.width, shape.height, format_of(shape));
    const texq_image to = pixels.image();
    check(texq_texture_read_level(texture, level, &to));
    return pixels;
}

} // namespace texq
