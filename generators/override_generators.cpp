// Kernels compiled for one format. They give the general route's bytes in a fraction of its time.
#include "addressing.h"
#include "kernel_generator.h"
#include "quad_filters.h"
#include "texel.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Reads 2x2 texels for each one it writes: texels 2i and 2i + 1 of `top` and `bottom`.
template <typename Kernel> class QuadKernel : public KernelGenerator<Kernel>, public FormatParams {
  public:
    GeneratorInput<Buffer<void, 2>> top{"top"};
    GeneratorInput<Buffer<void, 2>> bottom{"bottom"};
    GeneratorInput<Buffer<uint8_t, 1>> codes{"codes"};

    void configure() {
        top.set_type(storage_type(type));
        bottom.set_type(storage_type(type));
        kernel().texels.set_type(storage_type(type));
    }

  protected:
    // The kernel supplies the output `texels` and filter_channel().
    void generate_over(Extent extent) {
        declare_interleaved(channels, top, bottom, kernel().texels);
        declare_dense(codes);
        if (srgb) {
            add_srgb_stages();
        } else {
            add_linear_stage();
        }
        const int bytes = channels * storage_type(type).bytes();
        const std::vector<Stream> rows{
            {"top", 2 * bytes}, {"bottom", 2 * bytes}, {"texels", bytes}};
        this->arrange({stages, extent, extent == Extent::row ? rows : std::vector<Stream>()});
    }

    Var i{"i"};
    std::vector<Stage> stages;

  private:
    friend Kernel;
    QuadKernel() = default;

    Kernel &kernel() { return static_cast<Kernel &>(*this); }

    Quad quad(const Expr &channel) {
        return {top(channel, 2 * i), top(channel, 2 * i + 1), bottom(channel, 2 * i),
                bottom(channel, 2 * i + 1)};
    }

    void add_linear_stage() {
        const Var c("c");
        auto &texels = kernel().texels;
        texels(c, i) = kernel().filter_channel(quad(c), type);
        stages.push_back({texels, Work::interleaved, filter_lane(type), channels});
    }

    // 8-bit colour with no alpha: its linear light fits the 16-bit filters.
    void add_srgb_stages() {
        std::vector<Expr> decoded;
        for (int channel = 0; channel < channels; ++channel) {
            decoded.push_back(narrow_light(top(channel, i)));
            decoded.push_back(narrow_light(bottom(channel, i)));
        }
        Func linear("linear");
        linear(i) = Tuple(decoded);

        std::vector<Expr> results;
        for (int upper = 0; upper < 2 * channels; upper += 2) {
            const Quad taps{linear(2 * i)[upper], linear(2 * i + 1)[upper],
                            linear(2 * i)[upper + 1], linear(2 * i + 1)[upper + 1]};
            results.push_back(kernel().filter_channel(taps, TexelType::u16));
        }
        Func filtered("filtered");
        filtered(i) = Tuple(results);

        for (int channel = 0; channel < channels; ++channel) {
            const Expr value = channels == 1 ? Expr(filtered(i)) : filtered(i)[channel];
            results[channel] = codes(unsafe_promise_clamped(i32(value), 0, narrow_light_unit));
        }
        const Var c("c");
        auto &texels = kernel().texels;
        texels(c, i) = mux(c, results);
        stages.push_back({linear, Work::planar, UInt(16)});
        stages.push_back({filtered, Work::planar, Float(64)});
        stages.push_back({texels, Work::scalar, UInt(8), channels});
    }
};

// Gathered taps to bilinear samples.
class Bilinear : public QuadKernel<Bilinear> {
  public:
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Output<Buffer<void, 2>> texels{"texels"};

    void generate() {
        declare_dense(x, y);
        generate_over(Extent::blocks);
    }

    Expr filter_channel(const Quad &bits, TexelType stored) {
        const Tuple terms = bilinear_terms(fraction(x(i)), fraction(y(i)), stored);
        if (srgb || channels == 1) {
            return bilinear_channel(bits, terms, stored, get_target());
        }
        // Channels share a vector here, so the terms are worked out before they are repeated.
        Func shared("shared");
        shared(i) = terms;
        stages.push_back({shared, Work::planar, Int(32)});
        return bilinear_channel(bits, Tuple(shared(i)), stored, get_target());
    }
};

// Bilinear samples of four wide channels, read where they lie: a texel fills a vector, so gathering
// it first would only add a copy. `top` and `bottom` are a row apart.
class BilinearInPlace : public KernelGenerator<BilinearInPlace>, public FormatParams {
  public:
    Input<Buffer<void, 1>> top{"top"};
    Input<Buffer<void, 1>> bottom{"bottom"};
    Input<Buffer<int32_t, 1>> offset{"offset"};
    Input<Buffer<int32_t, 1>> ahead{"ahead"};
    Input<Buffer<uint8_t, 1>> codes{"codes"};
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Output<Buffer<void, 2>> texels{"texels"};

    void configure() {
        top.set_type(storage_type(type));
        bottom.set_type(storage_type(type));
        texels.set_type(storage_type(type));
    }

    void generate() {
        const Var c("c");
        const Var i("i");
        Func shared("shared");
        shared(i) = bilinear_terms(fraction(x(i)), fraction(y(i)), type);
        // A stage of its own, which keeps the hint out of the channels' vector.
        Func place("place");
        place(i) =
            using_autoscheduler()
                ? Expr(offset(i))
                : with_prefetch(bottom, ahead(i) + 4 * storage_type(type).bytes(), offset(i));
        const int bytes = storage_type(type).bytes();
        const Expr first = unsafe_promise_clamped(place(i) / bytes, 0, 1 << 30) + c;
        const Quad taps{top(first), top(first + 4), bottom(first), bottom(first + 4)};
        texels(c, i) = bilinear_channel(taps, Tuple(shared(i)), type, get_target());
        declare_dense(top, bottom, offset, ahead, codes, x, y);
        declare_interleaved(channels, texels);
        arrange({{{shared, Work::planar, Float(64)},
                  {place, Work::fetch, Int(32)},
                  {texels, Work::gather, filter_lane(type), channels}}});
    }
};

// Two rows of a level with even sides to one row of the next.
class Halve : public QuadKernel<Halve> {
  public:
    Output<Buffer<void, 2>> texels{"texels"};

    void generate() { generate_over(Extent::row); }

    Expr filter_channel(const Quad &bits, TexelType stored) {
        return halve_channel(bits, stored, get_target());
    }
};

// Three rows of a level with an odd width to one row of the next, for 8-bit linear data, whose
// whole sum fits 32 bits.
class ReduceOdd : public KernelGenerator<ReduceOdd> {
  public:
    GeneratorParam<int> channels{"channels", 4};
    Input<Buffer<uint8_t, 2>[3]> rows{"rows"};
    Input<int16_t[3]> down{"down"};
    Input<Buffer<int16_t, 1>[3]> across{"across"};
    Output<Buffer<uint8_t, 2>> texels{"texels"};

    void generate() {
        const Var c("c");
        const Var i("i");
        Func columns("columns");
        Expr column = 0;
        Expr sum = u32(0);
        for (int tap = 0; tap < 3; ++tap) {
            column += widening_mul(i16(rows[tap](c, i)), down[tap]);
        }
        columns(c, i) = u32(column);
        // Repeated for each channel in one shuffle, where a broadcast would take several.
        Func repeated("repeated");
        repeated(c, i) = {across[0](i), across[1](i), across[2](i)};
        for (int tap = 0; tap < 3; ++tap) {
            sum += columns(c, 2 * i + tap) * u32(repeated(c, i)[tap]);
            ImageParam row = rows[tap];
            ImageParam weights = across[tap];
            declare_interleaved(channels, row);
            declare_dense(weights);
        }
        texels(c, i) = u8(round_shift(sum, 24, Ties::to_even));
        declare_interleaved(channels, texels);
        arrange({{{columns, Work::interleaved, Int(32), channels},
                  {repeated, Work::planar, Int(16), channels},
                  {texels, Work::interleaved, Int(32), channels}},
                 Extent::row,
                 {{"rows_0", 2 * channels},
                  {"rows_1", 2 * channels},
                  {"rows_2", 2 * channels},
                  {"texels", channels}}});
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Bilinear, bilinear)
HALIDE_REGISTER_GENERATOR(texq::BilinearInPlace, bilinear_in_place)
HALIDE_REGISTER_GENERATOR(texq::Halve, halve)
HALIDE_REGISTER_GENERATOR(texq::ReduceOdd, reduce_odd)
