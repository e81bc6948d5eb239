// Checked descriptions of texels in memory.
#pragma once

#include "runtime/core/kernels.h"

#include <texq/texq.h>

#include <array>
#include <cstddef>
#include <ostream>

namespace texq {

enum class Alpha : std::uint8_t { data, straight, premultiplied };

struct Format {
    TexelType type = TexelType::u8;
    int channels = 1;
    bool srgb = false;
    Alpha alpha = Alpha::data; // always data where there is no alpha channel

    bool operator==(const Format &) const = default;

    [[nodiscard]] bool floating() const { return type == TexelType::f16 || type == TexelType::f32; }
    [[nodiscard]] bool straight() const { return alpha == Alpha::straight; }
    [[nodiscard]] int colour_channels() const {
        return channels % 2 == 0 ? channels - 1 : channels;
    }
    [[nodiscard]] std::ptrdiff_t channel_bytes() const {
        if (type == TexelType::u8) {
            return 1;
        }
        return type == TexelType::f32 ? 4 : 2;
    }
    [[nodiscard]] std::ptrdiff_t texel_bytes() const { return channel_bytes() * channels; }
    [[nodiscard]] std::ptrdiff_t slot_bytes() const {
        return channel_bytes() * slots_for(channels);
    }
    [[nodiscard]] Format as_linear_float() const {
        return {TexelType::f32, channels, false, alpha};
    }
};

const char *name_of(TexelType type);
std::ostream &operator<<(std::ostream &out, const Format &format);

// A format's place in a Kernels::ByFormat.
inline int index_of(const Format &format) {
    return format_index(format.type, format.channels, format.srgb, format.straight());
}

constexpr std::size_t largest_texel_bytes = 16;
using Texel = std::array<std::byte, largest_texel_bytes>;

struct Level {
    std::byte *pixels = nullptr;
    std::ptrdiff_t pitch = 0;
    int width = 0;
    int height = 0;
    // Whether the texels that wrap puts there are stored right of it, above it and below it.
    bool has_apron : 8 = false;
    // To the next face or layer, if it is the first of several. The two share a word, since a call
    // has many levels on its stack.
    std::int64_t slice_pitch : 56 = 0;

    [[nodiscard]] std::byte *row(int y) const { return pixels + y * pitch; }
    [[nodiscard]] Level flipped() const {
        return {row(height - 1), -pitch, width, height, has_apron, slice_pitch};
    }
    [[nodiscard]] Level slice(int index) const {
        return {pixels + index * slice_pitch, pitch, width, height, has_apron, slice_pitch};
    }
    // The first of so many that lie one below another.
    [[nodiscard]] Level sliced(int slices) const {
        return {pixels,          pitch, width,
                height / slices, false, std::int64_t{height / slices} * pitch};
    }
};

struct Image : Level {
    Format format;
    bool on_device = false; // then `pixels` is a DeviceHandle

    [[nodiscard]] std::byte *at(int x, int y) const { return row(y) + x * format.texel_bytes(); }
    [[nodiscard]] Image crop(int left, int top, int columns, int rows) const {
        return {{at(left, top), pitch, columns, rows}, format};
    }
    // From one texel of a span to the next. An image that is one texel wide has upright spans.
    [[nodiscard]] std::ptrdiff_t span_stride(bool upright) const {
        return upright ? pitch : format.texel_bytes();
    }
    [[nodiscard]] Image as_raw_data() const {
        return {*this, {format.type, format.channels}, on_device};
    }
};

// `role` names the image in refusals.
Format check_format(const texq_image &image, const char *role);
void check_sides(int width, int height, const char *role);
// The same for texels that are all in memory.
void check_size(int width, int height, const char *role);
Image check_image(const texq_image *given, const char *role, bool may_be_on_device = false,
                  bool may_lack_pixels = false);

// Refuses a destination that filtering `source` cannot fill.
void check_result(const Image &source, const char *role, const Image &destination);

// Fills in as much of `described` as its struct_size holds, with no pixels.
void describe_image(const Image &image, texq_image *described);

} // namespace texq
