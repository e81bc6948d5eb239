// The base of the fast paths for bilinear samples and for halving, which differ only in weights.
#pragma once

#include "generators/base/kernel_generator.h"
#include "generators/math/quad_filters.h"

namespace texq {

// Reads 2x2 texels for each one it writes: texels 2i and 2i + 1 of `top` and `bottom`.
template <typename Kernel> class QuadKernel : public KernelGenerator<Kernel>, public FormatParams {
  public:
    Halide::GeneratorInput<Halide::Buffer<void, 2>> top{"top"};
    Halide::GeneratorInput<Halide::Buffer<void, 2>> bottom{"bottom"};
    Halide::GeneratorInput<Halide::Buffer<uint8_t, 1>> codes{"codes"};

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

    Halide::Var i{"i"};
    std::vector<Stage> stages;

  private:
    friend Kernel;
    QuadKernel() = default;

    Kernel &kernel() { return static_cast<Kernel &>(*this); }

    Quad quad(const Halide::Expr &channel) {
        return {top(channel, 2 * i), top(channel, 2 * i + 1), bottom(channel, 2 * i),
                bottom(channel, 2 * i + 1)};
    }

    void add_linear_stage() {
        const Halide::Var c("c");
        auto &texels = kernel().texels;
        texels(c, i) = kernel().filter_channel(quad(c), type);
        stages.push_back({texels, Work::interleaved, filter_lane(type), channels});
    }

    // 8-bit colour with no alpha: its linear light fits the 16-bit filters.
    void add_srgb_stages() {
        std::vector<Halide::Expr> decoded;
        for (int channel = 0; channel < channels; ++channel) {
            decoded.push_back(linear16(top(channel, i)));
            decoded.push_back(linear16(bottom(channel, i)));
        }
        Halide::Func linear("linear");
        linear(i) = Halide::Tuple(decoded);

        std::vector<Halide::Expr> results;
        for (int upper = 0; upper < 2 * channels; upper += 2) {
            const Quad taps{linear(2 * i)[upper], linear(2 * i + 1)[upper],
                            linear(2 * i)[upper + 1], linear(2 * i + 1)[upper + 1]};
            results.push_back(kernel().filter_channel(taps, TexelType::u16));
        }
        Halide::Func filtered("filtered");
        filtered(i) = Halide::Tuple(results);

        for (int channel = 0; channel < channels; ++channel) {
            const Halide::Expr value =
                channels == 1 ? Halide::Expr(filtered(i)) : filtered(i)[channel];
            results[channel] =
                codes(unsafe_promise_clamped(Halide::cast<int32_t>(value), 0, linear16_unit));
        }
        const Halide::Var c("c");
        auto &texels = kernel().texels;
        texels(c, i) = mux(c, results);
        stages.push_back({linear, Work::planar, Halide::UInt(16)});
        stages.push_back({filtered, Work::planar, Halide::Float(64)});
        stages.push_back({texels, Work::scalar, Halide::UInt(8), channels});
    }
};

} // namespace texq
