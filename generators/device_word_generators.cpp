// GPU overrides for four channels of linear data, which load and store 32 bits at a time.
// Placements count those words.
#include "device_generator.h"
#include "points.h"
#include "quad_filters.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

template <typename Kernel> class WordKernel : public DeviceGenerator<Kernel> {
  public:
    static constexpr bool in_words = true;

  protected:
    [[nodiscard]] int words_per_texel() const { return storage_type(this->type).bytes(); }

    // Word `c` of a texel of the call's level 0.
    Expr word_at(const Expr &column, const Expr &row) {
        return this->texels(this->anywhere(this->TEXQ_WORD(origins) +
                                           row * this->TEXQ_WORD(pitches) +
                                           column * words_per_texel() + this->c));
    }

    // Filters each channel of four words.
    [[nodiscard]] Expr by_channel(const Quad &words,
                                  const std::function<Expr(const Quad &)> &filter) const {
        const Type channel = storage_type(this->type);
        Expr word = u32(0);
        for (int shift = 0; shift < 32; shift += channel.bits()) {
            const auto bits = [&](int tap) { return cast(channel, words[tap] >> shift); };
            word = word | (u32(filter({bits(0), bits(1), bits(2), bits(3)})) << shift);
        }
        return word;
    }

  private:
    friend Kernel;
    WordKernel() = default;
};

// An affine warp of one bilinear probe for each pixel.
class WarpWords : public WordKernel<WarpWords> {
  public:
    void generate() {
        const std::array axes{grid().x(), grid().y()};
        const auto along = [&](int axis) {
            const Expr exact =
                affine_place(affine_map(), axis, x + TEXQ_WORD(left), y + TEXQ_WORD(top));
            return address(place_distance(exact, axes[axis], cast<bool>(1)), axes[axis]);
        };
        Func located("located");
        located(x, y) = {along(0), along(1)};
        const FuncRef at = located(x, y);
        Quad taps;
        for (int tap = 0; tap < 4; ++tap) {
            const Expr column = through_apron(first_tap(at[0]) + tap % 2, axes[0]);
            const Expr row = through_apron(first_tap(at[1]) + tap / 2, axes[1]);
            taps[tap] = select((column | row) < 0, reinterpret<uint32_t>(TEXQ_WORDS(border)(c)),
                               word_at(max(column, 0), max(row, 0)));
        }
        const Tuple weights = bilinear_terms(fraction(at[0]), fraction(at[1]), type);
        Func results("results");
        results(c, x, y) = by_channel(taps, [&](const Quad &bits) {
            return bilinear_channel(bits, weights, type, get_target());
        });

        const PixelThreads pixel = pixel_threads(words_per_texel());
        scatter(element_at(TEXQ_WORDS(output), pixel.x, pixel.y) + pixel.piece,
                results(pixel.piece, pixel.x, pixel.y));
        schedule_threads(get_pipeline(), pixel, {{located, results}});
    }
};

// Levels 1 onwards of the call, each of which halves even sides.
class HalveLevels : public WordKernel<HalveLevels> {
  public:
    void generate() {
        const int side = std::max<int>(block_width, 1 << (levels_per_launch - 1));
        Func source("source");
        source(c, x, y) = word_at(min(x, grid().x().size - 1), min(y, grid().y().size - 1));
        std::vector<Func> levels;
        for (int level = 0; level < levels_per_launch; ++level) {
            const Func above = level == 0 ? source : levels.back();
            const auto tap = [&](int across, int down) {
                return Expr(above(c, 2 * x + across, 2 * y + down));
            };
            levels.emplace_back()(c, x, y) =
                by_channel({tap(0, 0), tap(1, 0), tap(0, 1), tap(1, 1)}, [&](const Quad &bits) {
                    return halve_channel(bits, type, get_target());
                });
        }

        const auto blocks = [&](const Expr &extent) { return (extent + (side - 1)) / side; };
        RDom over({{0, words_per_texel()},
                   {0, levels_per_launch},
                   {0, side},
                   {0, side},
                   {0, blocks(TEXQ_WORD(width))},
                   {0, blocks(TEXQ_WORD(height))}});
        std::vector<Expr> values;
        for (int part = side; const Func &level : levels) {
            values.emplace_back(level(over[0], over[4] * part + min(over[2], part - 1),
                                      over[5] * part + min(over[3], part - 1)));
            part /= 2;
        }
        const Expr level = over[1] + 1;
        const Expr part = side >> u32(over[1]);
        const Expr column = over[4] * part + over[2];
        const Expr row = over[5] * part + over[3];
        over.where(level <= TEXQ_WORD(levels) && max(over[2], over[3]) < part &&
                   column < grid().x(level).size && row < grid().y(level).size);
        scatter(TEXQ_WORDS(origins)(level) + row * TEXQ_WORDS(pitches)(level) +
                    column * words_per_texel() + over[0],
                mux(over[1], values));
        schedule_pyramid(output, over, levels);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::WarpWords, warp_words)
HALIDE_REGISTER_GENERATOR(texq::HalveLevels, halve_levels)
