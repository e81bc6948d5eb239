// The base of the kernels that resample volumes, as docs/volume-arithmetic.md defines it.
#pragma once

#include "common/voxels.h"
#include "generators/base/kernel_generator.h"
#include "generators/schedule/resampling.h"

namespace texq {

template <typename Kernel> class VoxelGenerator : public KernelGenerator<Kernel> {
  public:
    Halide::GeneratorParam<bool> wide{"wide", false};

  protected:
    [[nodiscard]] Halide::Type number() const { return Halide::Float(wide ? 64 : 32); }
    [[nodiscard]] Halide::Expr constant(double value) const {
        return Halide::Internal::make_const(number(), value);
    }

    // For an output over (row, i) that is made a row at a time. It gives the loop over a row's
    // blocks.
    Halide::LoopLevel arrange_lines(const Halide::Func &output,
                                    Halide::TailStrategy tail = Halide::TailStrategy::RoundUp) {
        declare_rows(output);
        this->add_last_passes();
        return schedule_lines(output, block_samples, block_samples, tail);
    }

    Halide::Var row{"row"};
    Halide::Var i{"i"};

  private:
    friend Kernel;
    VoxelGenerator() = default;
};

} // namespace texq
