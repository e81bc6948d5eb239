// Whole levels on a GPU, for every format of one texel type. The source is level 0 of the call.
#include "generators/gpu/word_generator.h"
#include "generators/math/depth.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

template <typename Kernel> class LevelKernel : public DeviceGenerator<Kernel> {
  public:
    static constexpr bool in_words = false;

  protected:
    // In slot `c`, from the nearest texel inside the level.
    Expr bits_at(const Expr &column, const Expr &row, const Expr &slice = 0) {
        const LevelFields params = this->params();
        return this->texels(
            this->anywhere(this->TEXQ_ARGUMENT(origins) +
                           (slice * params.y().size + clamp(row, 0, params.y().size - 1)) *
                               this->TEXQ_ARGUMENT(pitches) +
                           clamp(column, 0, params.x().size - 1) * this->TEXQ_ARGUMENT(channels) +
                           this->channel_in(this->c)));
    }

    void store_texels(const Expr &bits, const ThreadWork &work = {}) {
        Func results("results");
        results(this->c, this->x, this->y) = u32(bits);
        this->store(results, storage_type(this->type).bits(), work);
    }

  private:
    friend Kernel;
    LevelKernel() = default;
};

class CopyOnDevice : public LevelKernel<CopyOnDevice> {
  public:
    void generate() { store_texels(bits_at(x, y)); }
};

class MendOnDevice : public LevelKernel<MendOnDevice> {
  public:
    void generate() {
        const Expr value = mend([&](int across, int down) {
            const Expr inside = x + across >= 0 && x + across < params().x().size &&
                                y + down >= 0 && y + down < params().y().size;
            const Expr bits = bits_at(x + across, y + down);
            // All ones are NaN in either type.
            return linear_number(select(inside, bits, bits.type().max()), type, get_target());
        });
        store_texels(stored(c, value, false));
    }
};

// The next level of a box chain. With `in_depth`, rows count through the slices of a 3D texture.
class ReduceOnDevice : public LevelKernel<ReduceOnDevice> {
  public:
    GeneratorParam<bool> in_depth{"in_depth", false};

    void generate() {
        const Expr height = max(params().y().size / 2, 1);
        const Expr row = in_depth ? y % height : y;
        const auto [first, middle, last] = box_weights(
            select(c == 0, x, row), select(c == 0, params().x().size, params().y().size));
        weights_(c, x, y) = {first, middle, last};
        work_.stages.push_back(weights_);
        const Func sums = in_depth ? sum_slices(row, y / height) : sum_box(row, 0);
        store_texels(stored(c, scaled(c, with_alpha_undone(sums)), false), work_);
    }

  private:
    Func sum_box(const Expr &row, const Expr &slice) {
        const Var column("column");
        const Var line("line");
        Func taps("taps");
        // The outer rows first, so that a flipped level gives the same sums.
        taps(c, column, line, x, y) = number_in(
            c, bits_at(2 * x + column, 2 * row + mux(line, {0, 2, 1}), slice), cast<bool>(1));

        const RDom turn(0, 3);
        const FuncRef across = weights_(0, x, y);
        const FuncRef down = weights_(1, x, y);
        const Expr in_binary32 =
            type == TexelType::f16 ? TEXQ_ARGUMENT(straight) == 0 : cast<bool>(0);
        Func sums("sums");
        sums(c, x, y) = {Expr(-0.0), Expr(-0.0)};
        const auto add = [&](int which) {
            const auto tap = [&](int index) {
                const Expr number = taps(c, index, turn.x, x, y);
                return which == 0 ? number : weight_by_alpha(number, taps(3, index, turn.x, x, y));
            };
            return add_box_row(sums(c, x, y)[which], {tap(0), tap(1), tap(2)},
                               {across[0], across[1], across[2]},
                               mux(turn.x, {down[0], down[2], down[1]}), in_binary32);
        };
        sums(c, x, y) = {add(0), add(1)};
        work_.loops.push_back({sums, turn, {taps}});
        return sums;
    }

    Func sum_slices(const Expr &row, const Expr &slice) {
        const Expr depth = TEXQ_ARGUMENT(depth.width);
        const std::array shares = box_weights(slice, depth);
        std::vector<Expr> totals(2, Expr(-0.0));
        for (const int tap : {0, 2, 1}) {
            const Func sums = sum_box(row, min(2 * slice + tap, depth - 1));
            for (const int which : {0, 1}) {
                totals[which] = add_share(totals[which], sums(c, x, y)[which], shares[tap]);
            }
        }
        Func mixed("mixed");
        mixed(c, x, y) = Tuple(totals);
        work_.stages.push_back(mixed);
        return mixed;
    }

    Func weights_{"weights"};
    ThreadWork work_;
};

// Levels 1 onwards of the call, each of which halves even sides.
class HalveLevels : public WordKernel<HalveLevels> {
  public:
    void generate() {
        const int side = std::max<int>(block_width, 1 << (levels_per_launch - 1));
        Func source("source");
        source(c, x, y) = word_at(min(x, params().x().size - 1), min(y, params().y().size - 1));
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
                   {0, blocks(TEXQ_ARGUMENT(width))},
                   {0, blocks(TEXQ_ARGUMENT(height))}});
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
        over.where(level <= TEXQ_ARGUMENT(levels) && max(over[2], over[3]) < part &&
                   column < on_level(params().x(), level).size &&
                   row < on_level(params().y(), level).size);
        scatter(TEXQ_ARGUMENTS(origins)(level) + row * TEXQ_ARGUMENTS(pitches)(level) +
                    column * words_per_texel() + over[0],
                mux(over[1], values));
        schedule_pyramid(output, over, levels);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::CopyOnDevice, copy_on_device)
HALIDE_REGISTER_GENERATOR(texq::MendOnDevice, mend_on_device)
HALIDE_REGISTER_GENERATOR(texq::ReduceOnDevice, reduce_on_device)
HALIDE_REGISTER_GENERATOR(texq::HalveLevels, halve_levels)
