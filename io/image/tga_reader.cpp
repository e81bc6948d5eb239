// Truevision TGA, with the footer of its second version.
#include "io/image/stb_decoder.h"
#include "io/picture/codecs.h"
#include "io/picture/curves.h"
#include "io/picture/fields.h"
#include "io/picture/rearrange.h"
#include "io/shared/input_file.h"

namespace texq {

namespace {

enum TgaKind : std::uint8_t { mapped = 1, true_colour = 2, grey = 3, run_length_coded = 8 };
enum class TgaAlpha : std::uint8_t { none, ignored, retained, straight, premultiplied, unstated };

#pragma pack(push, 1)
struct TgaHeader {
    std::uint8_t id_bytes;
    std::uint8_t has_palette;
    std::uint8_t kind;
    std::uint16_t first_entry;
    std::uint16_t entries;
    std::uint8_t entry_bits;
    std::uint32_t origin;
    std::uint16_t width;
    std::uint16_t height;
    std::uint8_t texel_bits;
    std::uint8_t descriptor;

    [[nodiscard]] int plain_kind() const { return kind & ~run_length_coded; }
    [[nodiscard]] int alpha_bits() const { return descriptor & 0x0F; }
    [[nodiscard]] bool from_right() const { return (descriptor & 0x10) != 0; }
    [[nodiscard]] bool interleaved() const { return (descriptor & 0xC0) != 0; }
    [[nodiscard]] std::string bytes() const {
        return {reinterpret_cast<const char *>(this), sizeof *this};
    }
};

struct TgaExtension {
    std::uint16_t bytes = 0;
    std::array<char, 472> credits{};
    std::uint16_t pixel_width = 0;
    std::uint16_t pixel_height = 0;
    std::uint16_t gamma_above = 0;
    std::uint16_t gamma_below = 0;
    std::uint32_t correction_table = 0;
    std::array<std::uint32_t, 2> other_offsets{};
    TgaAlpha alpha = TgaAlpha::unstated;
};

struct TgaFooter {
    std::uint32_t extension;
    std::uint32_t developers;
    std::array<char, 18> signature;
};
#pragma pack(pop)

static_assert(sizeof(TgaHeader) == 18 && sizeof(TgaExtension) == 495 && sizeof(TgaFooter) == 26);

TgaExtension extension_of(std::istream &in) {
    const std::uint64_t length = length_of(in);
    if (length < sizeof(TgaHeader) + sizeof(TgaExtension) + sizeof(TgaFooter)) {
        return {};
    }
    const auto footer =
        read_plain<TgaFooter>(in.seekg(-std::streamoff{sizeof(TgaFooter)}, std::ios::end));
    if (!std::ranges::equal(footer.signature, "TRUEVISION-XFILE.") || footer.extension == 0 ||
        footer.extension + sizeof(TgaExtension) > length) {
        return {};
    }
    const auto extension = read_plain<TgaExtension>(in.seekg(footer.extension));
    return extension.bytes >= sizeof extension ? extension : TgaExtension{};
}

// With a palette from entry 0, if the texels use one. It leaves `in` at the texels.
std::string plain_header(TgaHeader header, std::istream &in) {
    const std::size_t entry_bytes = header.has_palette != 0 ? (header.entry_bits + 7) / 8 : 0;
    std::string palette((header.first_entry + header.entries) * entry_bytes, '\0');
    read_bytes(in.seekg(std::streamoff{sizeof header} + header.id_bytes),
               &palette[header.first_entry * entry_bytes], header.entries * entry_bytes);
    header.entries = std::min(header.first_entry + header.entries, 0xFFFF);
    header.id_bytes = header.first_entry = 0;
    header.has_palette = header.plain_kind() == mapped ? 1 : 0;
    return header.bytes() + palette.substr(0, header.has_palette * entry_bytes * header.entries);
}

// stb drops the top bit of 16-bit colour, but keeps both bytes of 16-bit grey.
Pixels with_alpha_bit(const Pixels &colours, TgaHeader header, std::istream &in,
                      const MemoryBudget &budget) {
    header.kind += grey - true_colour;
    const Pixels words = decode_with_stb(plain_header(header, in), in, TEXQ_TYPE_U8, budget);
    const Pixels rgba =
        budget.allocate(colours.width, colours.height, untagged_format(TEXQ_TYPE_U8, 4));
    copy_channels(colours, {0, 1, 2, kept_channel}, rgba);
    FieldReader({15, 1}, TEXQ_TYPE_U8, BitOrder::low_first)
        .read(words.data(), 16, words.width * words.height, rgba.data() + 3, 4);
    return rgba;
}

bool has_even_alpha(const Pixels &pixels, std::byte value) {
    for (std::size_t at = pixels.format.channels - 1; at < pixels.size();
         at += pixels.format.channels) {
        if (pixels.data()[at] != value) {
            return false;
        }
    }
    return true;
}

// Many programs store real alpha under a descriptor that counts no bits of it, and others count a
// bit that they never set. So without a footer, the values have a say.
bool is_padding(const Pixels &pixels, const TgaHeader &header, TgaAlpha stated) {
    if (has_even_alpha(pixels, std::byte{255})) {
        return header.plain_kind() == true_colour && header.texel_bits == 16;
    }
    if (stated != TgaAlpha::unstated) {
        return stated < TgaAlpha::retained;
    }
    return header.alpha_bits() <= 1 &&
           has_even_alpha(pixels, pixels.data()[pixels.format.channels - 1]);
}

void check_kind(const TgaHeader &header, std::uint64_t length) {
    if (header.plain_kind() < mapped || header.plain_kind() > grey || header.has_palette > 1) {
        throw std::runtime_error(
            "it is not a TGA file of palette, colour or grey texels, plain or in runs");
    }
    if (header.interleaved()) {
        throw std::runtime_error("it is a TGA file with interleaved rows, which cannot be read");
    }
    constexpr int longest_run = 128;
    const std::uint64_t bytes =
        std::uint64_t{header.width} * header.height * ((header.texel_bits + 7) / 8);
    check_claim(header.width, header.height,
                (header.kind & run_length_coded) != 0 ? bytes / longest_run : bytes, length);
}

} // namespace

ImageFile read_tga(std::istream &in, const ReadOptions &options) {
    const auto header = read_plain<TgaHeader>(in);
    check_kind(header, length_of(in));
    const TgaExtension extension = extension_of(in);
    const TgaAlpha stated = std::min(extension.alpha, TgaAlpha::unstated);
    Pixels pixels = decode_with_stb(plain_header(header, in), in, TEXQ_TYPE_U8, options.budget);
    const MemoryBudget briefly = options.budget.unlimited();
    const bool has_alpha_bit =
        stated == TgaAlpha::unstated ? header.alpha_bits() == 1 : stated >= TgaAlpha::retained;
    if (header.plain_kind() == true_colour && header.texel_bits == 16 && has_alpha_bit) {
        in.clear();
        pixels = with_alpha_bit(pixels, header, in, briefly);
    }
    Strings remarks;
    if (header.plain_kind() == mapped && header.entry_bits == 16 && has_alpha_bit) {
        remarks.emplace_back("left out the alpha bit of its 16-bit palette");
    }
    if (pixels.format.has_alpha() && is_padding(pixels, header, stated)) {
        const int colours = pixels.format.channels - 1;
        const Pixels opaque =
            briefly.allocate(pixels.width, pixels.height, untagged_format(TEXQ_TYPE_U8, colours));
        copy_channels(pixels, same_channels(colours), opaque);
        pixels = opaque;
        remarks.emplace_back("took it to be opaque, since its spare bits are not alpha");
    } else if (pixels.format.has_alpha() && stated == TgaAlpha::retained) {
        pixels.format.alpha = TEXQ_ALPHA_DATA;
    } else if (pixels.format.has_alpha() && stated == TgaAlpha::premultiplied) {
        pixels.format.alpha = TEXQ_ALPHA_PREMULTIPLIED;
    }
    Tags tags{.curve = gamma_curve(extension.gamma_below == 0
                                       ? 0
                                       : 1.0 * extension.gamma_above / extension.gamma_below)};
    tags.metadata.set_resolution(extension.pixel_height, extension.pixel_width, 0);
    if (extension.correction_table != 0) {
        tags.metadata.others.emplace_back("colour correction table");
    }
    ImageFile image = plain_image({std::move(pixels)}, tags);
    image.remarks = remarks;
    Layer &layer = image.parts.front().layers.front();
    layer.alpha_assumed = stated == TgaAlpha::unstated;
    layer.multiplied_codes = true;
    turn_upright(image, header.from_right() ? 2 : 1, briefly);
    return image;
}

} // namespace texq
