#include "corpus/block_jobs.h"

#include "common/bptc.h"

namespace texq::corpus {

namespace {

// Paints one block in whole numbers, which for halves are their bits with a sign.
class Patch {
  public:
    Patch(Random &random, const TexelFormat &format)
        : random_(random), format_(format), top_(format.floating() ? 0x7BFF : 255),
          reach_(1 << random.below(format.floating() ? 16 : 9)),
          noise_(reach_ / random.among({1, 8, 32, 1 << 16, 1 << 16})),
          subsets_(bptc::subset_table(random.among({1, 2, 2, 3}))),
          partition_(random.below(bptc::partition_count >> random.below(3))),
          loose_channel_(random.below(12)), opaque_(random.below(2) == 0),
          extreme_(random.below(10) == 0) {
        const int slope = random.among({0, 1, 1, 1});
        for (int channel = 0; channel < 4; ++channel) {
            const int any = random.below(top_ + 1);
            const int centre = random.among({0, top_, any, any, any, any, any, any});
            const int sign = format.floating() && random.below(6) == 0 ? -1 : 1;
            const int spread = reach_ * random.among({2, 2, 3, 5}) / 2;
            for (auto &line : lines_) {
                line[0][channel] = sign * centre + within(spread);
                line[1][channel] = line[0][channel] + slope * within(spread);
            }
        }
    }

    Texel at(int place) {
        Texel texel = extreme_ ? random_.texel(format_, true) : on_a_line(place);
        if (opaque_ && format_.has_alpha()) {
            texel[format_.channels - 1] = top_;
        }
        return texel;
    }

  private:
    int within(int size) { return random_.below(2 * size + 1) - size; }

    Texel on_a_line(int place) {
        int subset = 0;
        while (((subsets_[3 * partition_ + subset] >> place) & 1) == 0) {
            ++subset;
        }
        const auto &[from, to] = lines_[subset];
        const int common = random_.below(65);
        Texel texel{};
        for (int channel = 0; channel < format_.channels; ++channel) {
            const int part = channel == loose_channel_ ? random_.below(65) : common;
            const int exact = from[channel] + (to[channel] - from[channel]) * part / 64;
            const int value =
                std::clamp(exact + within(noise_), format_.floating() ? -top_ : 0, top_);
            texel[channel] = value < 0 ? 0x8000 - value : value;
        }
        return texel;
    }

    Random &random_;
    TexelFormat format_;
    int top_;
    int reach_;
    int noise_;
    bptc::SubsetTable subsets_;
    int partition_;
    int loose_channel_; // which does not follow the others, if there is one
    bool opaque_;
    bool extreme_;
    std::array<std::array<std::array<int, 4>, 2>, 3> lines_{};
};

// The jobs for these are long enough to be shared between threads.
bool asks_for_threads(const Pixels &image) {
    return image.height > 256;
}

Pixels as_picture(const texq_measures &measures) {
    Pixels picture(sizeof measures, 1, grey8);
    std::memcpy(picture.data(), &measures, sizeof measures);
    return picture;
}

} // namespace

int block_texel_type(int format) {
    switch (format) {
    case TEXQ_BLOCK_BC4_SIGNED:
    case TEXQ_BLOCK_BC5_SIGNED:
    case TEXQ_BLOCK_EAC_R11_SIGNED:
    case TEXQ_BLOCK_EAC_RG11_SIGNED:
        return TEXQ_TYPE_FLOAT;
    case TEXQ_BLOCK_BC6H:
    case TEXQ_BLOCK_BC6H_SIGNED:
        return TEXQ_TYPE_HALF;
    case TEXQ_BLOCK_EAC_R11:
    case TEXQ_BLOCK_EAC_RG11:
        return TEXQ_TYPE_U16;
    default:
        return TEXQ_TYPE_U8;
    }
}

int bytes_in_block(int format) {
    constexpr std::array short_ones{
        TEXQ_BLOCK_BC1,         TEXQ_BLOCK_BC4,     TEXQ_BLOCK_BC4_SIGNED,    TEXQ_BLOCK_ETC2_RGB,
        TEXQ_BLOCK_ETC2_RGB_A1, TEXQ_BLOCK_EAC_R11, TEXQ_BLOCK_EAC_R11_SIGNED};
    return std::count(short_ones.begin(), short_ones.end(), format) == 0 ? 16 : 8;
}

Pixels room_for_blocks(int format, int width, int height) {
    return {(width + 3) / 4 * bytes_in_block(format), (height + 3) / 4, grey8};
}

Pixels patchwork(Random &random, int width, int height, const TexelFormat &format) {
    Pixels image(width, height, format);
    for (int top = 0; top < height; top += 4) {
        for (int left = 0; left < width; left += 4) {
            Patch patch(random, format);
            for (int y = top; y < std::min(top + 4, height); ++y) {
                for (int x = left; x < std::min(left + 4, width); ++x) {
                    store(image, x, y, patch.at(4 * (y - top) + x - left));
                }
            }
        }
    }
    return image;
}

texq_compress_options random_compress_options(Random &random) {
    auto options = tagged<texq_compress_options>();
    options.effort = random.below(3);
    options.coder = random.below(2);
    options.flags = random.among({0, 0, 0, +TEXQ_COMPRESS_NORMAL_MAP});
    options.coverage = random.among({0.0F, 0.0F, 0.0F, 0.0F, 0.001F, 0.2F, 0.5F, 0.99F, 1.0F});
    return options;
}

Pixels random_blocks(Random &random, int format, int width, int height) {
    Pixels blocks = room_for_blocks(format, width, height);
    for (std::size_t start = 0; start < blocks.size(); start += bytes_in_block(format)) {
        std::byte *const block = blocks.data() + start;
        const bool extreme = random.below(4) == 0;
        std::generate_n(block, bytes_in_block(format), [&] {
            const int any = random.below(256);
            return static_cast<std::byte>(
                extreme ? random.among({0, 0, 127, 128, 129, 255, 255, any}) : any);
        });
        if (format == TEXQ_BLOCK_BC7) {
            block[0] = (block[0] | std::byte{1}) << random.below(9);
        }
    }
    return blocks;
}

ChannelCopy random_channel_copy(Random &random, const TexelFormat &from, const TexelFormat &to) {
    return {random.below(from.channels), random.among({1.0, 1.0, -1.0, 0.5, 0.0, 0.3, 1e6}),
            random.among({0.0, 0.0, 1.0, 0.5, -0.1}), random.below(to.channels)};
}

void cut_holes(Random &random, const Pixels &image) {
    const int left = random.below(image.width);
    const int top = random.below(image.height);
    const int side = random.among({0, 1, 3, 20});
    const int specks = random.among({0, 1, 5});
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const bool outside =
                side > 0 && std::max(std::abs(x - left), std::abs(y - top)) >= side;
            if (outside || random.below(10) < specks) {
                Texel texel = load(image, x, y);
                texel[image.format.channels - 1] = 0;
                store(image, x, y, texel);
            }
        }
    }
}

texq_bleed_options random_bleed_options(Random &random) {
    return {sizeof(texq_bleed_options), random.below(TEXQ_ADDRESS_MIRROR_101 + 1),
            random.below(TEXQ_ADDRESS_MIRROR_101 + 1)};
}

Pictures block_coding(Engine &engine, const Pixels &image, Random &random) {
    const bool large = asks_for_threads(image) && image.format == srgb_straight;
    // A few blocks cost nearly as much as many, so the jobs are few.
    if (!large && random.below(2) != 0) {
        return {};
    }
    Pictures results;
    for (const int format : compressible_formats) {
        texq_compress_options options = random_compress_options(random);
        options.coder = 1;
        int width = random.among({3, 32, 61, 64});
        int height = random.among({1, 14, 16, 16});
        if (large) {
            options.effort = TEXQ_EFFORT_DEFAULT;
            width = 90;
            height = 46;
        }
        const TexelFormat texel{block_texel_type(format), image.format.channels, TEXQ_COLOR_LINEAR,
                                image.format.alpha};
        results.push_back(
            engine.compress(patchwork(random, width, height, texel), format, options));
    }
    return results;
}

Pictures block_decoding(Engine &engine, const Pixels &image, Random &random) {
    Pictures results;
    for (int format = TEXQ_BLOCK_BC1; format <= TEXQ_BLOCK_EAC_RG11_SIGNED; ++format) {
        const bool large = asks_for_threads(image) && random.below(8) == 0;
        const int width = large ? image.width : random.among({2, 16, 37, 67});
        const int height = large ? image.height : random.among({1, 4, 7, 10});
        results.emplace_back(width, height,
                             TexelFormat{block_texel_type(format), image.format.channels});
        engine.decompress(format, random_blocks(random, format, width, height), results.back());
    }
    return results;
}

Pictures baking(Engine &engine, const Pixels &image, Random &random) {
    const TexelFormat format{random.below(4), image.format.channels};
    const Pixels other = random.image(image.width, image.height, format, random.below(4) == 0);
    Pictures results{as_picture(engine.measure(image, other)),
                     as_picture(engine.measure(other, std::nullopt))};
    for (const std::optional<Pixels> &source :
         {std::optional<Pixels>(), std::optional(image), std::optional(other)}) {
        engine.copy_channel(source, random_channel_copy(random, format, format), other);
        results.push_back(engine.convert(other, format));
    }
    if (image.format.alpha == TEXQ_ALPHA_STRAIGHT) {
        results.push_back(engine.convert(image, image.format));
        cut_holes(random, results.back());
        engine.bleed(random_bleed_options(random), results.back());
    }
    return results;
}

} // namespace texq::corpus
