// The base of every GPU generator. All have the same arguments, which device_call.h describes.
#pragma once

#include "common/device_call.h"
#include "generators/math/level_fields.h"
#include "generators/math/texel.h"
#include "generators/math/weighting.h"
#include "generators/schedule/gpu.h"

#define TEXQ_ARGUMENT(field) argument(offsetof(DeviceArguments, field))
#define TEXQ_ARGUMENTS(field) arguments_from(offsetof(DeviceArguments, field))

namespace texq {

// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): other bases stand between
template <typename Kernel> class DeviceGenerator : public Halide::Generator<Kernel> {
    template <typename T> using Input = Halide::GeneratorInput<T>;
    template <typename T = void> using Flat = Halide::Buffer<T, 1>;

  public:
    static constexpr bool writes_words = false;
    Halide::GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    // What a tuning table may choose: the threads of a block.
    Halide::GeneratorParam<int> block_width{"block_width", 16, 1, 256};
    Halide::GeneratorParam<int> block_height{"block_height", 8, 1, 32};

    Input<int32_t[sizeof(DeviceArguments) / sizeof(int32_t)]> argument_inputs{"argument"};
    Input<double[std::tuple_size_v<decltype(DeviceCall::terms)>]> term_inputs{"term"};
    Input<double[2]> scales{"scale"};
    Input<int64_t[std::tuple_size_v<decltype(DeviceCall::affine_map)>]> map_inputs{"affine_map"};
    Input<Flat<>> texels{"texels"};
    Input<Flat<int32_t>> linear24{"linear24"};
    Input<Flat<>> codes{"codes"};
    Input<Flat<int32_t>> u{"u"};
    Input<Flat<int32_t>> v{"v"};
    Input<Flat<int32_t>> details{"details"};
    Input<Flat<int32_t>> weight_table{"weight_table"};
    Halide::GeneratorOutput<Flat<>> output{"output"};

    void configure() {
        const Halide::Type element = Kernel::in_words ? Halide::UInt(32) : storage_type(type);
        texels.set_type(element);
        output.set_type(Kernel::writes_words ? Halide::UInt(32) : element);
        codes.set_type(code_table_type(type));
    }

  protected:
    [[nodiscard]] Halide::Expr argument(std::size_t offset) const {
        return argument_inputs[offset / sizeof(int32_t)];
    }

    // These tables are meant for constant indices, which leave just the scalar.
    [[nodiscard]] Halide::Func arguments_from(std::size_t offset) const {
        return table_of(argument_inputs, offset / sizeof(int32_t));
    }
    [[nodiscard]] Halide::Func terms() const { return table_of(term_inputs, 0); }
    [[nodiscard]] Halide::Func affine_map() const { return table_of(map_inputs, 0); }
    [[nodiscard]] LevelFields params() const { return LevelFields(TEXQ_ARGUMENTS(params)); }

    // The origin or the pitch of a level that only the device knows.
    [[nodiscard]] Halide::Expr of_level(std::size_t offset, const Halide::Expr &level) const {
        const auto first = argument_inputs.begin() + static_cast<int>(offset / sizeof(int32_t));
        return Halide::mux(level, std::vector<Halide::Expr>(first, first + longest_chain));
    }

    static Halide::Expr element_at(const Halide::Func &placement, const Halide::Expr &x,
                                   const Halide::Expr &y) {
        return placement(0) + x * placement(1) + y * placement(2);
    }

    // The runtime has checked every extent. This only quiets bounds inference: with a negative
    // pitch, an index is negative all the same.
    static Halide::Expr anywhere(const Halide::Expr &index) {
        return Halide::unsafe_promise_clamped(index, 0, INT32_MAX - 1);
    }

    // Slots past the last channel repeat it, so that slot 3 is alpha wherever there is one.
    [[nodiscard]] Halide::Expr channel_in(const Halide::Expr &slot) const {
        return min(slot, TEXQ_ARGUMENT(channels) - 1);
    }

    [[nodiscard]] Halide::Expr is_srgb(const Halide::Expr &slot) const {
        return channel_in(slot) < TEXQ_ARGUMENT(srgb_channels);
    }

    [[nodiscard]] Halide::Expr number_in(const Halide::Expr &slot, const Halide::Expr &bits,
                                         const Halide::Expr &own_format) {
        const Halide::Expr linear = linear_number(bits, type, this->get_target());
        return is_floating(type)
                   ? linear
                   : select(is_srgb(slot), srgb_number(bits, type, own_format, linear24), linear);
    }

    [[nodiscard]] Halide::Expr scaled(const Halide::Expr &slot, const Halide::Expr &sum) const {
        return sum * select(is_srgb(slot), scales[1], scales[0]);
    }

    // As uint32.
    [[nodiscard]] Halide::Expr stored(const Halide::Expr &slot, const Halide::Expr &value,
                                      bool ties_up) {
        const auto rounded = [&](bool srgb) {
            return round_for_type(value, type, srgb, Halide::cast<bool>(ties_up ? 1 : 0),
                                  this->get_target());
        };
        const Halide::Expr linear = Halide::cast<uint32_t>(rounded(false));
        return is_floating(type)
                   ? linear
                   : select(is_srgb(slot),
                            Halide::cast<uint32_t>(srgb_code(rounded(true), type, codes)), linear);
    }

    // A colour's sum, from sums(slot, x, y) that hold the plain one and the one weighted by alpha.
    [[nodiscard]] Halide::Expr with_alpha_undone(const Halide::Func &sums) const {
        const Halide::Expr plain = sums(c, x, y)[0];
        return select(
            TEXQ_ARGUMENT(straight) != 0 && c < TEXQ_ARGUMENT(channels) - 1,
            unweight(sums(c, x, y)[1], sums(3, x, y)[0], plain, Halide::Expr(total_weight)), plain);
    }

    [[nodiscard]] PixelThreads pixel_threads(const Halide::Expr &pieces) const {
        return {pieces, TEXQ_ARGUMENT(width), TEXQ_ARGUMENT(height), {block_width, block_height}};
    }

    // Stores each pixel's results(slot, x, y): the first elements of four values of `bits` each.
    void store(const Halide::Func &results, const Halide::Expr &bits, ThreadWork work) {
        const PixelThreads at = pixel_threads(TEXQ_ARGUMENT(pieces));
        const Halide::Type element = output.type();
        const Halide::Expr first_bit = at.piece * element.bits();
        const Halide::Expr slot = select(bits == 32, first_bit >> 5, at.piece);
        const Halide::Expr value = mux(slot, {results(0, at.x, at.y), results(1, at.x, at.y),
                                              results(2, at.x, at.y), results(3, at.x, at.y)});
        scatter(element_at(TEXQ_ARGUMENTS(output), at.x, at.y) + at.piece,
                value >> Halide::cast<uint32_t>(first_bit & (bits - 1)));
        work.stages.push_back(results);
        schedule_threads(this->get_pipeline(), at, work);
    }

    // Placements are not the boxes that Halide's outputs are.
    void scatter(const Halide::Expr &index, const Halide::Expr &value) {
        output(x) = Halide::undef(output.type());
        output(anywhere(index)) = Halide::cast(output.type(), value);
        declare_dense(texels, linear24, codes, u, v, details, weight_table, output);
        round_every_product(this->get_pipeline());
        pass_integers_in_pairs(this->get_pipeline());
    }

    Halide::Var c{"c"};
    Halide::Var x{"x"};
    Halide::Var y{"y"};

  private:
    template <typename Scalars>
    static Halide::Func table_of(const Scalars &scalars, std::size_t first) {
        constexpr std::size_t longest = std::tuple_size_v<decltype(DeviceCall::terms)>;
        const auto begin = scalars.begin() + first;
        const Halide::Var i;
        Halide::Func table;
        table(i) = Halide::mux(
            i, std::vector<Halide::Expr>(begin, begin + std::min(longest, scalars.size() - first)));
        return table;
    }
};

} // namespace texq
