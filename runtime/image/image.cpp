#include "runtime/image/image.h"

#include "runtime/core/arguments.h"

#include <array>

namespace texq {

static_assert(static_cast<int>(TexelType::f16) == TEXQ_TYPE_HALF);
static_assert(static_cast<int>(Alpha::straight) == TEXQ_ALPHA_STRAIGHT);

Format check_format(const texq_image &image, const char *role) {
    Format format;
    format.type = static_cast<TexelType>(in_range(image.type, 0, TEXQ_TYPE_FLOAT, "type"));
    format.channels = in_range(image.channels, 1, 4, "channels");
    format.srgb = in_range(image.color, 0, TEXQ_COLOR_SRGB, "color") == TEXQ_COLOR_SRGB;
    in_range(image.alpha, 0, TEXQ_ALPHA_PREMULTIPLIED, "alpha");
    if (format.colour_channels() < format.channels) {
        format.alpha = static_cast<Alpha>(image.alpha);
    }
    if (format.srgb && format.floating()) {
        refuse(TEXQ_ERROR_UNSUPPORTED, role, " is ", format,
               "; only 8- and 16-bit texels can be sRGB");
    }
    return format;
}

const char *name_of(TexelType type) {
    constexpr std::array names{"u8", "u16", "half", "float"};
    return names[static_cast<int>(type)];
}

std::ostream &operator<<(std::ostream &out, const Format &format) {
    constexpr std::array alphas{"", " straight", " premultiplied"};
    return out << format.channels << "-channel " << name_of(format.type)
               << (format.srgb ? " sRGB" : " linear") << alphas[static_cast<int>(format.alpha)];
}

void check_sides(int width, int height, const char *role) {
    if (width < 1 || height < 1) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " is ", width, "x", height,
               "; each side must be at least 1");
    }
    if (width > TEXQ_MAX_SIDE || height > TEXQ_MAX_SIDE) {
        refuse(TEXQ_ERROR_LIMIT, role, " is ", width, "x", height, "; the limit is ", TEXQ_MAX_SIDE,
               " texels a side");
    }
}

void check_size(int width, int height, const char *role) {
    check_sides(width, height, role);
    if (std::int64_t{width} * height > TEXQ_MAX_TEXELS) {
        refuse(TEXQ_ERROR_LIMIT, role, " is ", width, "x", height, "; the limit is ",
               TEXQ_MAX_TEXELS, " texels in all");
    }
}

Image check_image(const texq_image *given, const char *role, bool may_be_on_device,
                  bool may_lack_pixels) {
    require_pointer(given, role);
    const texq_image image = read_tagged(given, "texq_image");
    check_size(image.width, image.height, role);
    const Format format = check_format(image, role);
    const bool on_device =
        in_range(image.memory, 0, TEXQ_MEMORY_DEVICE, "memory") == TEXQ_MEMORY_DEVICE;
    if (on_device && !may_be_on_device) {
        refuse(TEXQ_ERROR_UNSUPPORTED, role,
               " is in device memory, which a call that runs on the CPU cannot use");
    }
    if (image.pixels == nullptr && !may_lack_pixels) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " has null pixels");
    }
    const std::ptrdiff_t row_bytes = image.width * format.texel_bytes();
    const std::int64_t pitch = image.pitch == 0 ? row_bytes : image.pitch;
    const std::ptrdiff_t largest_pitch =
        PTRDIFF_MAX / (sizeof(std::ptrdiff_t) == 4 ? image.height : TEXQ_MAX_SIDE);
    if ((pitch > -row_bytes && pitch < row_bytes) || pitch > largest_pitch ||
        pitch < -largest_pitch) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " has a pitch of ", pitch, " bytes, for rows of ",
               row_bytes);
    }
    return {{static_cast<std::byte *>(image.pixels), static_cast<std::ptrdiff_t>(pitch),
             image.width, image.height},
            format,
            on_device};
}

void check_result(const Image &source, const char *role, const Image &destination) {
    const Format &format = source.format;
    if (destination.format != format && destination.format != format.as_linear_float()) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination is ", destination.format, "; it must be ", format,
               " or ", format.as_linear_float());
    }
    if (destination.pixels == source.pixels && source.pixels != nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination has the same pixels as ", role);
    }
}

void describe_image(const Image &image, texq_image *described) {
    require_pointer(described, "image");
    texq_image known{};
    known.width = image.width;
    known.height = image.height;
    known.channels = image.format.channels;
    known.type = static_cast<int>(image.format.type);
    known.color = image.format.srgb ? TEXQ_COLOR_SRGB : TEXQ_COLOR_LINEAR;
    known.alpha = static_cast<int>(image.format.alpha);
    write_tagged(known, described, "texq_image");
}

} // namespace texq
