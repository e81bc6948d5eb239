#include "io/picture/codecs.h"
#include "io/picture/primaries.h"
#include "io/shared/input_file.h"
#include "io/texture/dds_formats.h"
#include "io/texture/gpu_levels.h"

namespace texq {

namespace {

// Of Header::flags.
constexpr std::uint32_t has_slices = 0x800000;
// Of Header::abilities[1], and of Dx10Header::flags.
constexpr std::uint32_t is_cube = 0x200;
constexpr std::uint32_t is_whole_cube = 0xFE00;
constexpr std::uint32_t is_volume = 0x200000;
constexpr std::uint32_t is_dx10_cube = 0x4;
// Of Dx10Header::dimension.
constexpr std::uint32_t is_dx10_volume = 4;

struct Contents {
    dds::Texels texels;
    std::uint32_t faces;
    std::uint32_t layers;
    std::uint32_t depth;
};

Contents contents_of(const dds::Header &header, std::istream &in) {
    const bool is_dx10 = header.has(dds::has_code) && header.format_code == dds::code("DX10");
    const dds::Dx10Header extra = is_dx10 ? read_plain<dds::Dx10Header>(in) : dds::Dx10Header{};
    if (extra.dimension > is_dx10_volume) {
        throw std::runtime_error("it claims more than three dimensions");
    }
    const bool has_depth =
        (header.abilities[1] & is_volume) != 0 ||
        (is_dx10 ? extra.dimension == is_dx10_volume : (header.flags & has_slices) != 0);
    const bool has_old_cube = (header.abilities[1] & is_cube) != 0;
    const bool has_new_cube = (extra.flags & is_dx10_cube) != 0;
    if (has_old_cube && !has_new_cube && (header.abilities[1] & is_whole_cube) != is_whole_cube) {
        throw std::runtime_error("it is a cube that lacks some of its six faces");
    }
    return {is_dx10 ? dds::dx10_texels(extra) : dds::legacy_texels(header),
            has_old_cube || has_new_cube ? 6U : 1U, extra.layers, has_depth ? header.depth : 0};
}

// Each face or layer has all its levels together, but each level of a 3D texture has all its
// slices. Returns where the last ends.
std::uint64_t lay_out_levels(StoredChain &chain, std::uint64_t start) {
    std::uint64_t chain_bytes = 0;
    for (int index = 0; StoredLevel &level : chain.levels) {
        level.offset = start + chain_bytes;
        chain_bytes += chain.slice_bytes(index) * (chain.stack.depth > 0 ? chain.slices(index) : 1);
        ++index;
    }
    if (chain.stack.depth > 0) {
        return start + chain_bytes;
    }
    for (int index = 0; StoredLevel &level : chain.levels) {
        level.slice_gap = chain_bytes - chain.slice_bytes(index++);
    }
    return start + chain_bytes * chain.stack.slices();
}

} // namespace

ImageFile read_dds(std::istream &in, const ReadOptions &options) {
    const auto header = read_plain<dds::Header>(in);
    const auto [texels, faces, layers, depth] = contents_of(header, in);
    StoredChain chain{texels.format, texels.alpha.value_or(TEXQ_ALPHA_STRAIGHT),
                      static_cast<int>(header.width), static_cast<int>(header.height)};
    chain.levels.resize(checked_level_count(header.width, header.height, depth, header.levels));
    chain.stack = checked_stack(chain, faces, layers, depth, options);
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
    constexpr std::uint32_t is_complex = 0x8;
    const std::vector<Pixels> &levels = image.picture().levels;
    const Stacking &stack = image.parts.front().stack;
    const Pixels base = slice_of(levels.front(), stack, 0);
    Strings remarks;
    LevelWriter writer(&GpuFormat::dxgi, base.format, levels, options, remarks);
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
    extra.layers = stack.layers;
    if (stack.faces > 1) {
        header.abilities[0] |= is_complex;
        header.abilities[1] = is_whole_cube;
        extra.flags = is_dx10_cube;
    }
    if (stack.depth > 0) {
        header.flags |= has_slices;
        header.depth = stack.depth;
        header.abilities[0] |= is_complex;
        header.abilities[1] = is_volume;
        extra.dimension = is_dx10_volume;
    }
    extra.alpha_mode = base.format.has_alpha() && writer.format().texel.channels == 4
                           ? modes[base.format.alpha]
                           : opaque;
    write_bytes(out, &header, sizeof header);
    write_bytes(out, &extra, sizeof extra);
    for (int chain = 0; chain < stack.faces * stack.layers; ++chain) {
        for (std::size_t level = 0; level < levels.size(); ++level) {
            const Stacking own = stack.on(level);
            for (int slice = 0; slice < std::max(own.depth, 1); ++slice) {
                writer.write(out, slice_of(levels[level], own, chain + slice));
            }
        }
    }
    if (primaries_of(image.parts.front().tags) != srgb_primaries) {
        remarks.emplace_back("left out the primaries, which DDS cannot hold");
    }
    return remarks;
}

} // namespace texq
