#include "io/picture/codecs.h"
#include "io/picture/primaries.h"
#include "io/shared/input_file.h"
#include "io/texture/dds_formats.h"
#include "io/texture/gpu_levels.h"

namespace texq {

namespace {

[[noreturn]] void refuse_shape() {
    throw std::runtime_error("it is a volume, array or cube map, and not one 2D texture");
}

dds::Texels texels_of(const dds::Header &header, std::istream &in) {
    constexpr std::uint32_t cube_or_volume = 0x200200;
    constexpr std::uint32_t cube = 0x4;
    if ((header.abilities[1] & cube_or_volume) != 0) {
        refuse_shape();
    }
    if (!header.has(dds::has_code) || header.format_code != dds::code("DX10")) {
        return dds::legacy_texels(header);
    }
    const auto extra = read_plain<dds::Dx10Header>(in);
    if (extra.dimension > dds::Dx10Header{}.dimension || extra.layers > 1 ||
        (extra.flags & cube) != 0) {
        refuse_shape();
    }
    return dds::dx10_texels(extra);
}

// Returns where they end.
std::uint64_t lay_out_levels(StoredChain &chain, std::uint64_t offset) {
    for (int index = 0; StoredLevel &level : chain.levels) {
        level.offset = offset;
        offset += chain.format.level_bytes(std::max(1, chain.width >> index),
                                           std::max(1, chain.height >> index));
        ++index;
    }
    return offset;
}

} // namespace

ImageFile read_dds(std::istream &in, const ReadOptions &options) {
    const auto header = read_plain<dds::Header>(in);
    const dds::Texels texels = texels_of(header, in);
    StoredChain chain{texels.format, texels.alpha.value_or(TEXQ_ALPHA_STRAIGHT),
                      static_cast<int>(header.width), static_cast<int>(header.height)};
    chain.levels.resize(checked_level_count(header.width, header.height, header.levels));
    // Old programs pad rows to four bytes. Others only claim to, so the file's length must agree.
    StoredChain padded = chain;
    padded.format.row_alignment = 4;
    if (!chain.format.fields.empty() && (header.flags & dds::has_pitch) != 0 &&
        header.pitch_or_size == padded.format.row_bytes(chain.width) &&
        lay_out_levels(padded, in.tellg()) == length_of(in)) {
        chain = std::move(padded);
    }
    lay_out_levels(chain, in.tellg());
    ImageFile image = read_gpu_levels(in, chain, {.curve = texels.curve}, options);
    image.parts.front().layers.front().alpha_assumed =
        !texels.alpha && image.picture().format().alpha != TEXQ_ALPHA_DATA;
    std::ranges::copy(texels.remarks, std::back_inserter(image.remarks));
    return image;
}

Strings write_dds(std::ostream &out, const ImageFile &image, const WriteOptions &options) {
    using namespace dds;
    constexpr std::uint32_t has_shape_format_and_levels = 0x21007;
    constexpr std::uint32_t has_size = 0x80000;
    constexpr std::uint32_t is_texture = 0x1000;
    constexpr std::uint32_t is_chain = 0x400008;
    const std::vector<Pixels> &levels = image.picture().levels;
    const Pixels &base = levels.front();
    Strings remarks;
    const LevelWriter writer(&GpuFormat::dxgi, base.format, options, remarks);
    const bool compressed = writer.format().block.compressed();

    Header header;
    header.flags = has_shape_format_and_levels | (compressed ? has_size : has_pitch);
    header.height = base.height;
    header.width = base.width;
    header.pitch_or_size = writer.format().level_bytes(base.width, compressed ? base.height : 1);
    header.levels = levels.size();
    options.software.copy(header.spare.data(), header.spare.size());
    header.abilities[0] = is_texture | (levels.size() > 1 ? is_chain : 0);
    // In the order of TEXQ_ALPHA_*.
    constexpr std::array modes{custom, straight, premultiplied};
    Dx10Header extra{writer.format().dxgi};
    extra.alpha_mode = base.format.has_alpha() && writer.format().texel.channels == 4
                           ? modes[base.format.alpha]
                           : opaque;
    write_bytes(out, &header, sizeof header);
    write_bytes(out, &extra, sizeof extra);
    for (const Pixels &level : levels) {
        writer.write(out, level);
    }
    if (primaries_of(image.parts.front().tags) != srgb_primaries) {
        remarks.emplace_back("left out the primaries, which DDS cannot hold");
    }
    return remarks;
}

} // namespace texq
