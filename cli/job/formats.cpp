#include "cli/job/formats.h"

#include "io/picture/channels.h"
#include "io/shared/names.h"

#include <boost/algorithm/string/join.hpp>

namespace texq::cli {

namespace {

void require_type_fits(int type, Container container, const Options &options) {
    const bool floating = TexelFormat{type}.floating();
    const std::string misfit =
        "--type " + name_of(type, type_names()) + " does not fit the output: ";
    if (container == Container::png && floating) {
        throw UsageError(misfit + "PNG holds u8 and u16");
    }
    if (is_for_delivery(container) && type != TEXQ_TYPE_U8) {
        throw UsageError(misfit + "JPEG and WebP hold u8");
    }
    if (container == Container::exr && !floating) {
        throw UsageError(misfit + "EXR holds half and float");
    }
    if (const int held = options.blocks.traits().type;
        options.blocks.compressed() && type != held) {
        throw UsageError(misfit + "--compress makes " + name_of(held, type_names()));
    }
}

int default_type(const TexelFormat &input, Container container, const Options &options) {
    if (options.blocks.compressed() || is_for_delivery(container)) {
        return options.blocks.traits().type;
    }
    if (container == Container::exr && !input.floating()) {
        return input.type == TEXQ_TYPE_U8 ? TEXQ_TYPE_HALF : TEXQ_TYPE_FLOAT;
    }
    return container == Container::png && input.floating() ? TEXQ_TYPE_U16 : input.type;
}

} // namespace

Container output_container(const Options &options) {
    const std::optional<Container> container = container_for(options.output);
    if (!container) {
        throw UsageError("the output's name must end in .png, .jpg, .webp, .exr, .tx, .tif, .ktx2 "
                         "or .dds, not '" +
                         options.output.filename().string() + "'");
    }
    if (options.type) {
        require_type_fits(*options.type, *container, options);
    }
    if (options.exr_compression && container != Container::exr) {
        throw UsageError("--compression is for EXR outputs; --compress is for KTX2 and DDS");
    }
    if (options.quality && !is_for_delivery(*container)) {
        throw UsageError("--quality is for JPEG and WebP outputs");
    }
    if (options.blocks.compressed() && !is_for_gpus(*container)) {
        throw UsageError("--compress is for KTX2 and DDS outputs; --compression is for EXR");
    }
    if (options.blocks.is_astc() && container != Container::ktx2) {
        throw UsageError("DDS cannot hold ASTC; write KTX2");
    }
    if (options.zstd && container != Container::ktx2) {
        throw UsageError("--zstd is for KTX2 outputs");
    }
    return *container;
}

void require_map_output(const Options &options) {
    if (container_for(options.output) != Container::exr) {
        throw UsageError("an ST-map is float, so the output's name must end in .exr");
    }
}

TexelFormat input_format(const Layer &stored, const Options &options) {
    TexelFormat format = stored.format();
    // BC4 and BC5 are made for data, such as roughness and normals.
    const bool data = !options.blocks.holds_colour();
    format.color = options.color.value_or(data ? TEXQ_COLOR_LINEAR : format.color);
    if (ends_with_alpha(stored.names)) {
        format.alpha = options.alpha.value_or(data ? TEXQ_ALPHA_DATA : format.alpha);
    }
    if (format.floating() && format.color == TEXQ_COLOR_SRGB) {
        throw std::runtime_error("--color srgb needs 8- or 16-bit texels, and " +
                                 options.input.string() + " holds " +
                                 name_of(format.type, type_names()));
    }
    return format;
}

TexelFormat output_format(const TexelFormat &input, Container container, const Options &options,
                          const Curve *other) {
    TexelFormat output = input;
    output.type = options.type.value_or(default_type(input, container, options));
    const bool quantised = input.floating() && !output.floating();
    const bool names_curve =
        container == Container::ktx2 && other != nullptr && other->khronos != 0;
    // Linear light needs more than 8 bits, and most viewers need to be told of it.
    const bool for_viewing =
        is_for_delivery(container) &&
        (input.type != TEXQ_TYPE_U8 || options.metadata == MetadataChoice::strip);
    const bool gpus_lack_srgb = is_for_gpus(container) && !names_curve &&
                                (output.type == TEXQ_TYPE_U16 || !options.blocks.holds_colour());
    if (output.floating() || gpus_lack_srgb) {
        output.color = TEXQ_COLOR_LINEAR;
    } else if (quantised ||
               ((for_viewing || options.role == Role::color) && input.color == TEXQ_COLOR_LINEAR)) {
        output.color = options.color.value_or(TEXQ_COLOR_SRGB);
    }
    if (input.alpha == TEXQ_ALPHA_DATA) {
        return output;
    }
    // A TIFF's associated alpha multiplies the codes, which takes straight ones.
    const bool srgb_tiff = container == Container::tiff && output.color == TEXQ_COLOR_SRGB;
    // A JPEG gets the picture over black.
    if (container == Container::exr || container == Container::jpeg) {
        output.alpha = TEXQ_ALPHA_PREMULTIPLIED;
    } else if (container == Container::png || container == Container::webp || srgb_tiff ||
               quantised) {
        output.alpha = TEXQ_ALPHA_STRAIGHT;
    }
    return output;
}

std::string meaning(const TexelFormat &format, bool colour, bool alpha) {
    Strings parts;
    if (colour) {
        parts.emplace_back(format.color == TEXQ_COLOR_SRGB ? "sRGB colour" : "linear colour");
    }
    if (alpha && format.has_alpha()) {
        parts.push_back(name_of(format.alpha, alpha_names()) + " alpha");
    }
    return boost::join(parts, " and ");
}

std::string describe(const TexelFormat &format) {
    return name_of(format.type, type_names()) + " with " + meaning(format, true, true);
}

} // namespace texq::cli
