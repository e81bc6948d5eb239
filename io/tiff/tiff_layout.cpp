#include "io/tiff/tiff_layout.h"

#include <map>
#include <set>

namespace texq {

namespace {

[[noreturn]] void refuse_tiff(const std::string &what) {
    throw std::runtime_error("it holds " + what + ", which cannot be read");
}

void check_compression(int compression) {
    if (TIFFIsCODECConfigured(compression) != 0) {
        return;
    }
    std::map<int, std::string> names{
        {22610, "JPEG XR"},   {33003, "JPEG 2000"}, {33005, "JPEG 2000"},
        {34712, "JPEG 2000"}, {34892, "lossy DNG"}, {34933, "PNG"},
        {34934, "JPEG XR"},   {50002, "JPEG XL"},   {52546, "JPEG XL"}};
    if (const TIFFCodec *const codec = TIFFFindCODEC(compression)) {
        names[compression] = codec->name;
    }
    refuse_tiff("texels compressed as " +
                (names.contains(compression) ? names[compression] : "no TIFF standard says"));
}

int photometric_of(const Tiff &tiff, int samples) {
    const int compression = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION);
    check_compression(compression);
    std::uint16_t photometric = 0;
    if (TIFFGetField(tiff.get(), TIFFTAG_PHOTOMETRIC, &photometric) == 0) {
        const bool fax =
            compression >= COMPRESSION_CCITTRLE && compression <= COMPRESSION_CCITTFAX4;
        const int grey = fax ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
        return samples < 3 ? grey : PHOTOMETRIC_RGB;
    }
    if (photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG) {
        tiff.set(TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        return PHOTOMETRIC_RGB;
    }
    return photometric;
}

Field field_of(const Tiff &tiff) {
    const int bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int kind = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (kind == SAMPLEFORMAT_COMPLEXINT || kind == SAMPLEFORMAT_COMPLEXIEEEFP) {
        refuse_tiff("complex numbers");
    }
    const bool floating = kind == SAMPLEFORMAT_IEEEFP;
    if (bits != 64 && (floating ? bits != 16 && bits != 24 && bits != 32 : bits < 1 || bits > 56)) {
        refuse_tiff(std::to_string(bits) + (floating ? "-bit floats" : "-bit integers"));
    }
    if (floating || kind == SAMPLEFORMAT_INT) {
        return {0, bits, floating ? Number::floating : Number::sint};
    }
    return {0, bits, bits <= 16 ? Number::unorm : Number::uint};
}

// The samples that a texel's colour takes.
int colour_samples(const Tiff &tiff, int photometric, const Field &field) {
    const auto require = [&](bool readable, const std::string &what, int count) {
        if (!readable) {
            refuse_tiff(what);
        }
        return count;
    };
    const bool whole = field.kind == Number::unorm;
    const std::string depth =
        whole ? " of " + std::to_string(field.bits) + " bits" : " in signed, deep or float samples";
    switch (photometric) {
    case PHOTOMETRIC_MINISBLACK:
        return 1;
    case PHOTOMETRIC_RGB:
        return 3;
    case PHOTOMETRIC_MINISWHITE:
        return require(whole, "inverted grey" + depth, 1);
    case PHOTOMETRIC_PALETTE:
        return require(whole, "palette indices" + depth, 1);
    case PHOTOMETRIC_SEPARATED:
        require(tiff.field<std::uint16_t>(TIFFTAG_INKSET) == INKSET_CMYK, "inks other than CMYK",
                0);
        return require(whole, "CMYK" + depth, 4);
    case PHOTOMETRIC_YCBCR:
        return require(whole && field.bits == 8, "YCbCr" + depth, 3);
    case PHOTOMETRIC_CIELAB:
        return require(whole && field.bits % 8 == 0, "CIE Lab" + depth, 3);
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB:
        refuse_tiff("ICC or ITU Lab");
    case PHOTOMETRIC_LOGL:
    case PHOTOMETRIC_LOGLUV:
        refuse_tiff("LogLuv");
    case PHOTOMETRIC_CFA:
        refuse_tiff("a camera's raw mosaic");
    case PHOTOMETRIC_MASK:
        refuse_tiff("a transparency mask");
    default:
        refuse_tiff("a camera's raw data, or some other private kind of colour");
    }
}

// Red's, green's and blue's, in 8 bits.
std::array<std::vector<std::uint32_t>, 3> palettes_of(const Tiff &tiff, int bits) {
    std::array<const std::uint16_t *, 3> stored{};
    tiff.require(
        TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, stored.data(), &stored[1], &stored[2]) != 0);
    const std::size_t count = std::size_t{1} << bits;
    // Some programs write 8-bit entries.
    const bool wide = std::ranges::any_of(stored, [&](const std::uint16_t *entries) {
        return *std::max_element(entries, entries + count) > 0xFF;
    });
    std::array<std::vector<std::uint32_t>, 3> palettes;
    for (std::size_t colour = 0; colour < palettes.size(); ++colour) {
        std::transform(stored[colour], stored[colour] + count, std::back_inserter(palettes[colour]),
                       [&](std::uint16_t entry) { return entry >> (wide ? 8 : 0); });
    }
    return palettes;
}

// From TIFF's signed a or b to ICC's, which count from -128 to 127 over the whole range.
std::vector<std::uint32_t> opponent_codes(int bits) {
    std::vector<std::uint32_t> codes(std::size_t{1} << bits);
    for (std::uint32_t stored = 0; stored < codes.size(); ++stored) {
        const std::uint32_t from_lowest = stored ^ 1U << (bits - 1);
        codes[stored] =
            bits == 8 ? from_lowest : std::min((from_lowest * 257 + 128) / 256, 0xFFFFU);
    }
    return codes;
}

} // namespace

TiffLayout::TiffLayout(const Tiff &tiff)
    : samples(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
      planar(tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
      field(field_of(tiff)) {
    const int photometric = photometric_of(tiff, samples);
    const int colours = colour_samples(tiff, photometric, field);
    if (samples < colours) {
        refuse_tiff("too few samples for its kind of colour");
    }
    inks = photometric == PHOTOMETRIC_SEPARATED;
    format = untagged_format(
        photometric == PHOTOMETRIC_PALETTE ? TEXQ_TYPE_U8 : type_for_fields({&field, 1}), 3);
    lab = photometric == PHOTOMETRIC_CIELAB;
    if (photometric == PHOTOMETRIC_YCBCR) {
        return;
    }
    if (photometric == PHOTOMETRIC_PALETTE) {
        for (const std::vector<std::uint32_t> &palette : palettes_of(tiff, field.bits)) {
            add_channel(0, field.kind, palette);
        }
    }
    for (int sample = 0; photometric != PHOTOMETRIC_PALETTE && sample < colours; ++sample) {
        add_channel(sample,
                    inks || photometric == PHOTOMETRIC_MINISWHITE ? Number::inverse_unorm
                                                                  : field.kind,
                    lab && sample > 0 ? opponent_codes(field.bits) : std::vector<std::uint32_t>{});
    }
    format = untagged_format(format.type, static_cast<int>(channels.size()));
    if (samples > colours) {
        add_alpha(tiff, colours);
    }
}

int TiffLayout::samples_used() const {
    std::set<int> used;
    for (const Channel &channel : channels) {
        used.insert(channel.sample);
    }
    return used.empty() ? format.channels : static_cast<int>(used.size());
}

void TiffLayout::add_channel(int sample, Number kind, std::vector<std::uint32_t> palette) {
    channels.push_back({sample,
                        {{planar ? 0 : sample * field.bits, field.bits, kind},
                         format.type,
                         BitOrder::high_first,
                         std::move(palette)}});
}

void TiffLayout::add_alpha(const Tiff &tiff, int colours) {
    std::uint16_t count = 0;
    const std::uint16_t *kinds = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    const std::span extras(kinds, std::min<int>(count, samples - colours));
    const auto tagged =
        std::ranges::find_if(extras, [](int kind) { return kind != EXTRASAMPLE_UNSPECIFIED; });
    const bool is_alpha = tagged != extras.end();
    if (inks && !is_alpha) {
        return;
    }
    const bool associated = is_alpha && *tagged == EXTRASAMPLE_ASSOCALPHA;
    if ((inks || lab) && associated) {
        refuse_tiff("CMYK or Lab with associated alpha");
    }
    add_channel(colours + static_cast<int>(is_alpha ? tagged - extras.begin() : 0), field.kind);
    format.channels += 1;
    alpha_assumed = !is_alpha;
    // Weights must run from 0 to 1.
    if (is_alpha && !field.is_unscaled()) {
        format.alpha = associated ? TEXQ_ALPHA_PREMULTIPLIED : TEXQ_ALPHA_STRAIGHT;
    }
}

void check_stored_bytes(const Tiff &tiff, std::uint64_t file_bytes) {
    const auto width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    check_image_sides(width, height);
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    // The most that each can shrink by. Others have no limit.
    std::map<int, std::uint64_t> ratios{{COMPRESSION_NONE, 1},
                                        {COMPRESSION_PACKBITS, 64},
                                        {COMPRESSION_LZW, 4096},
                                        {COMPRESSION_DEFLATE, deflate_ratio},
                                        {COMPRESSION_ADOBE_DEFLATE, deflate_ratio}};
    const std::uint64_t ratio = ratios[tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION)];
    const std::uint32_t rows = std::min(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
    const std::uint64_t first_piece =
        tiled ? TIFFTileSize64(tiff.get()) : TIFFVStripSize64(tiff.get(), rows);
    check_claim_of_pieces(width, height, ratio == 0 ? 0 : first_piece / ratio, file_bytes);
    for (std::uint32_t piece = 0;
         piece < (tiled ? TIFFNumberOfTiles : TIFFNumberOfStrips)(tiff.get()); ++piece) {
        const bool absent = TIFFGetStrileByteCount(tiff.get(), piece) == 0;
        check_claim_of_pieces(width, height,
                              absent ? UINT64_MAX : TIFFGetStrileOffset(tiff.get(), piece),
                              file_bytes - 1);
    }
}

} // namespace texq
