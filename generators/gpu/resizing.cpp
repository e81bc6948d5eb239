// A resize's two passes on a GPU. Between them, `details` has a word for each channel, in rows with
// one more column than the source, which is the border. `u` has a table's entries, after
// addressing.
#include "generators/gpu/number_generator.h"
#include "generators/resize/overshoot.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

template <typename Kernel> class ResizePass : public NumberGenerator<Kernel> {
  protected:
    [[nodiscard]] Expr carries(Carried what) const {
        return this->TEXQ_ARGUMENT(carried) == static_cast<int>(what);
    }

    Expr entry(const Expr &pixel, const Expr &index) {
        return this->u(this->anywhere(pixel * this->TEXQ_ARGUMENT(lines.pitch) + index));
    }

    // read(over, line) gives the stages over (c, over...) of that line's numbers, which are
    // binary32 even if they are narrow.
    template <typename Read> Func filtered(const Expr &pixel, const Read &read) {
        const Var &slot = this->c;
        const std::vector<Var> at{slot, this->x, this->y};
        const auto lines_from = [&](const Expr &first) {
            const Var index("index");
            return read({index, this->x, this->y}, entry(pixel, first + index));
        };
        const auto number_in = [&](const std::vector<Func> &stages, const Expr &index) {
            return Expr(stages.back()(slot, index, this->x, this->y));
        };
        const std::vector<Func> nearest = lines_from(0);
        this->work.stages = nearest;
        const Expr centre = number_in(nearest, +centre_line);

        const Expr run = this->TEXQ_ARGUMENT(lines.run);
        const std::vector<Func> taps = lines_from(+first_tap_line);
        const RDom tap(0, this->TEXQ_ARGUMENT(lines.runs) * run);
        const Expr weight =
            this->weight_table(this->anywhere(pixel * this->TEXQ_ARGUMENT(lines.pitch) +
                                              select(carries(Carried::narrow), tap / 2, tap)));
        Func sums("sums");
        // A run's sum is last, since Halide would let elements after it see its new value.
        sums(at) = {1 << (narrow_weight_bits - 1), 0.0F, 0.0F};
        const Expr in_run = select(tap % run == 0, 0.0F, sums(at)[2]) +
                            reinterpret<float>(weight) * (number_in(taps, tap) - centre);
        const Expr narrow_product =
            i32(i16(weight >> (tap % 2 * 16))) *
            i32(select(carries(Carried::narrow), number_in(taps, tap), 0.0F));
        sums(at) = {sums(at)[0] + narrow_product,
                    select(tap % run == run - 1, sums(at)[1] + in_run, sums(at)[1]), in_run};

        const std::vector<Func> inner_taps = lines_from(this->TEXQ_ARGUMENT(lines.first_inner));
        const RDom each(0, this->TEXQ_ARGUMENT(lines.inner));
        Func inner("inner");
        inner(at) = {centre, centre};
        const Bounds wider = Bounds{inner(at)[0], inner(at)[1]}.with(number_in(inner_taps, each));
        inner(at) = {wider.lower, wider.upper};
        this->work.loops = {{sums, tap, taps}, {inner, each, inner_taps}};

        const Expr limit = this->TEXQ_ARGUMENT(lines.limit);
        const Expr keeps_peaks = this->TEXQ_ARGUMENT(lines.keeps_peaks) != 0;
        const Bounds within{inner(at)[0], inner(at)[1]};
        const Bounds outer =
            bounds_of({number_in(nearest, +line_before), number_in(nearest, +line_after)});
        const auto narrowed = [&](const Bounds &bounds) {
            const auto one = [&](const Expr &number) {
                return i32(select(carries(Carried::narrow), number, 0.0F));
            };
            return Bounds{one(bounds.lower), one(bounds.upper)};
        };
        const Bounds room = with_room_for_peaks(narrowed(within), narrowed(outer), keeps_peaks);
        const Expr narrow_sum = clamp(sums(at)[0] >> narrow_weight_bits, INT16_MIN, INT16_MAX);
        Func made("made");
        made(at) = select(carries(Carried::narrow),
                          f32(select(limit == static_cast<int>(Limit::sharp),
                                     min(max(narrow_sum, room.lower), room.upper), narrow_sum)),
                          limited_by(limit, sums(at)[1] + centre, within, outer, keeps_peaks));
        this->work.stages.push_back(made);
        return made;
    }

  private:
    friend Kernel;
    ResizePass() = default;
};

class ResizeDown : public ResizePass<ResizeDown> {
  public:
    static constexpr bool writes_words = true;

    void generate() {
        const Expr pixel = y + TEXQ_ARGUMENT(top);
        const auto bits_in = [&](const Expr &row) {
            return bits_from(select(row < 0 || x == params().x().size, in_border,
                                    TEXQ_ARGUMENT(origins) + row * TEXQ_ARGUMENT(pitches) +
                                        x * TEXQ_ARGUMENT(channels)));
        };
        const Func made = filtered(pixel, [&](std::vector<Var> over, const Expr &row) {
            over.insert(over.begin(), c);
            std::vector<Func> stages = numbers_of(over, bits_in(row));
            if (type == TexelType::u8) {
                Func either("either");
                either(over) =
                    select(carries(Carried::narrow), f32(narrow_number(bits_in(row), is_srgb(c))),
                           stages.back()(over));
                stages.push_back(either);
            }
            return stages;
        });
        Func results("results");
        results(c, x, y) = select(carries(Carried::bits), u32(bits_in(entry(pixel, +centre_line))),
                                  reinterpret<uint32_t>(made(c, x, y)));
        store(results, 32, work);
    }
};

class ResizeAcross : public ResizePass<ResizeAcross> {
  public:
    void generate() {
        const auto word_in = [&](const Expr &column) {
            return details(
                anywhere(element_at(TEXQ_ARGUMENTS(details), column, y) + channel_in(c)));
        };
        const Func made = filtered(x, [&](std::vector<Var> over, const Expr &column) {
            over.insert(over.begin(), c);
            Func numbers("numbers");
            numbers(over) = reinterpret<float>(word_in(column));
            return std::vector{numbers};
        });
        Expr result = result_of(made);
        if (type == TexelType::u8) {
            const Expr number = i16(i32(select(carries(Carried::narrow), made(c, x, y), 0.0F)));
            const Expr value = i32(from_narrow(number, is_srgb(c)));
            result =
                select(carries(Carried::narrow),
                       select(is_srgb(c), u32(srgb_code(value, type, codes)), u32(value)), result);
        }
        Func results("results");
        results(c, x, y) = select(carries(Carried::bits),
                                  reinterpret<uint32_t>(word_in(entry(x, +centre_line))), result);
        store(results, select(own_format(), storage_type(type).bits(), 32), work);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::ResizeDown, resize_down)
HALIDE_REGISTER_GENERATOR(texq::ResizeAcross, resize_across)
