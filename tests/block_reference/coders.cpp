// The reference's "Values and weights" and "BC1 to BC5".
#include "tests/block_reference/lines.h"

namespace texq::reference {
namespace block {
namespace {

struct Job {
    TexelFormat texel;
    int format;
    texq_compress_options options;
};

Texel as_rgba(const Texel &texel, const TexelFormat &format) {
    const std::uint32_t alpha = format.has_alpha() ? texel[format.channels - 1] : 255;
    return format.channels < 3 ? Texel{texel[0], texel[0], texel[0], alpha}
                               : Texel{texel[0], texel[1], texel[2], alpha};
}

Colour weights_of(Number alpha, Number cutoff, const Job &job) {
    Colour weights{16, 16, 16, 16};
    if (job.format != TEXQ_BLOCK_BC1 && job.texel.alpha != TEXQ_ALPHA_DATA) {
        if (job.texel.alpha == TEXQ_ALPHA_STRAIGHT && alpha < (cutoff == 0 ? 255 : cutoff)) {
            weights.fill(1 + (alpha >> 4));
        }
        weights[alpha_channel] = alpha == 0 || alpha == 255 ? 48 : 16;
    }
    if ((job.options.flags & TEXQ_COMPRESS_NORMAL_MAP) != 0) {
        weights[2] = std::min<Number>(weights[2], 4);
    }
    return weights;
}

Tile colour_tile(const PerTexel<Texel> &texels, const PerTexel<bool> &inside, const Job &job) {
    Tile tile{.cutoff = cutoff_of(job.options.coverage)};
    for (int texel = 0; texel < 16; ++texel) {
        std::ranges::copy(as_rgba(texels[texel], job.texel), tile.values[texel].begin());
        if (inside[texel]) {
            tile.weights[texel] = weights_of(tile.values[texel][alpha_channel], tile.cutoff, job);
        }
    }
    return tile;
}

Tile lone_tile(const PerTexel<Texel> &texels, const PerTexel<bool> &inside, int channel,
               int cutoff) {
    Tile tile{.cutoff = cutoff};
    for (int texel = 0; texel < 16; ++texel) {
        tile.values[texel][alpha_channel] = texels[texel][channel];
        tile.weights[texel][alpha_channel] = inside[texel] ? 16 : 0;
    }
    return tile;
}

template <typename Test> PerTexel<bool> texels_whose_alpha(const Tile &tile, const Test &test) {
    PerTexel<bool> covered{};
    for (int texel = 0; texel < 16; ++texel) {
        covered[texel] = test(tile.values[texel][alpha_channel]);
    }
    return covered;
}

Trial s3tc_trial(const Tile &tile, const PerTexel<bool> &covered, int steps, int effort) {
    const bool lone = steps > 4;
    Line line(tile, covered, {steps, lone ? std::array{0, 0, 0, 8} : std::array{5, 6, 5, 0}});
    line.polish(at_effort(effort, 2, 2, 3), at_effort(effort, 0, 2, 16));
    const auto word = [&](int end) {
        const Colour &codes = line.best.codes[end];
        return lone ? codes[alpha_channel] : (codes[0] << 11) + (codes[1] << 5) + codes[2];
    };
    if ((word(0) > word(1)) != (steps % 4 == 0)) {
        line.reverse();
    }
    const auto code = [&](int texel) -> Number {
        if (!covered[texel]) {
            return lone ? 6 + tile.values[texel][alpha_channel] / 255 : 3;
        }
        const Number index = line.best.indices[texel];
        if (index == 0 || word(0) == word(1)) {
            return 0;
        }
        return index == steps - 1 ? 1 : index + 1;
    };
    Trial trial{{}, line.best.error};
    trial.bits.put(word(0), lone ? 8 : 16);
    trial.bits.put(word(1), lone ? 8 : 16);
    for (int texel = 0; texel < 16; ++texel) {
        trial.bits.put(code(texel), lone ? 3 : 2);
    }
    return trial;
}

PerTexel<bool> every_texel() {
    return texels_of({1, 0}, 0);
}

Bits code_lone(Tile tile, int effort) {
    tile.margin = 3;
    Trial best = s3tc_trial(tile, every_texel(), 8, effort);
    const PerTexel<bool> between =
        texels_whose_alpha(tile, [](Number alpha) { return alpha % 255 != 0; });
    if (between != every_texel() || effort == TEXQ_EFFORT_BEST) {
        best.keep_better(s3tc_trial(tile, between, 6, effort));
    }
    return best.bits;
}

Bits code_bc1(const Tile &tile, int effort) {
    const PerTexel<bool> shown = texels_whose_alpha(
        tile, [&](Number alpha) { return alpha >= (tile.cutoff == 0 ? 128 : tile.cutoff); });
    Trial best;
    if (shown == every_texel()) {
        best = s3tc_trial(tile, shown, 4, effort);
    }
    if (shown != every_texel() || effort == TEXQ_EFFORT_BEST) {
        best.keep_better(s3tc_trial(tile, shown, 3, effort));
    }
    return best.bits;
}

Bits joined(Bits first, Bits second) {
    for (int byte = 0; byte < 8; ++byte) {
        first.put(second.take(8), 8);
    }
    return first;
}

Bits coded(PerTexel<Texel> texels, const PerTexel<bool> &inside, const Job &job) {
    const int effort = job.options.effort;
    switch (job.format) {
    case TEXQ_BLOCK_BC1:
        return code_bc1(colour_tile(texels, inside, job), effort);
    case TEXQ_BLOCK_BC3: {
        const Tile tile = colour_tile(texels, inside, job);
        return joined(code_lone(tile, effort), s3tc_trial(tile, every_texel(), 4, effort).bits);
    }
    case TEXQ_BLOCK_BC4:
        return code_lone(lone_tile(texels, inside, 0, cutoff_of(job.options.coverage)), effort);
    case TEXQ_BLOCK_BC5:
        return joined(code_lone(lone_tile(texels, inside, 0, 0), effort),
                      code_lone(lone_tile(texels, inside, 1, 0), effort));
    case TEXQ_BLOCK_BC7:
        return code_bc7(colour_tile(texels, inside, job), effort);
    default:
        for (Texel &texel : texels) {
            texel = as_rgba(texel, job.texel);
        }
        return code_bc6h(texels, inside, job.format == TEXQ_BLOCK_BC6H_SIGNED, effort);
    }
}

} // namespace
} // namespace block

int cutoff_of(float coverage) {
    int code = 0;
    while (static_cast<float>(code) / 255 < coverage) {
        ++code;
    }
    return code;
}

Pixels compress(const Pixels &image, int format, const texq_compress_options &options) {
    Pixels blocks = room_for_blocks(format, image.width, image.height);
    std::byte *next = blocks.data();
    for (int top = 0; top < image.height; top += 4) {
        for (int left = 0; left < image.width; left += 4) {
            block::PerTexel<Texel> texels{};
            block::PerTexel<bool> inside{};
            for (int texel = 0; texel < 16; ++texel) {
                const int x = left + texel % 4;
                const int y = top + texel / 4;
                texels[texel] =
                    load(image, std::min(x, image.width - 1), std::min(y, image.height - 1));
                inside[texel] = x < image.width && y < image.height;
            }
            block::Bits bits = block::coded(texels, inside, {image.format, format, options});
            next = std::generate_n(next, bytes_in_block(format),
                                   [&] { return static_cast<std::byte>(bits.take(8)); });
        }
    }
    return blocks;
}

} // namespace texq::reference
