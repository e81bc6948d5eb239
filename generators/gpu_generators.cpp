// A GPU wants coordinates, fetch and blend in one launch, so here the stages are composed.
#include "addressing.h"
#include "kernel_generator.h"
#include "quad_filters.h"
#include "texel.h"

namespace texq {
namespace {

using namespace Halide;

// Bilinear samples of four-channel linear data at float coordinates.
class SampleFused : public KernelGenerator<SampleFused> {
  public:
    GeneratorParam<TexelType> type{"type", TexelType::u8, texel_type_names()};
    Input<Buffer<void, 3>> level{"level"};
    Input<Buffer<void, 1>> border{"border"};
    Input<int32_t> mode_x{"mode_x"};
    Input<int32_t> mode_y{"mode_y"};
    Input<Buffer<int32_t, 1>> u{"u"};
    Input<Buffer<int32_t, 1>> v{"v"};
    Output<Buffer<void, 2>> texels{"texels"};

    void configure() {
        level.set_type(storage_type(type));
        border.set_type(storage_type(type));
        texels.set_type(storage_type(type));
    }

    void generate() {
        const Var c("c");
        const Var i("i");
        const Axis across{level.dim(1).extent(), mode_x};
        const Axis down{level.dim(2).extent(), mode_y};
        const Expr bilinear = cast<bool>(1);
        Func located("located");
        located(i) = {locate_normalised(normalised_from_float(u(i), across), across, bilinear),
                      locate_normalised(normalised_from_float(v(i), down), down, bilinear)};
        const Expr x = located(i)[0];
        const Expr y = located(i)[1];

        Quad taps;
        for (int tap = 0; tap < 4; ++tap) {
            const Expr column = through_apron(first_tap(x) + tap % 2, across);
            const Expr row = through_apron(first_tap(y) + tap / 2, down);
            const Expr inside =
                level(c, clamp(column, 0, across.size - 1), clamp(row, 0, down.size - 1));
            taps[tap] = select(column < 0 || row < 0, border(c), inside);
        }
        texels(c, i) = bilinear_channel(taps, bilinear_terms(fraction(x), fraction(y), type), type,
                                        get_target());
        declare_interleaved(4, level, texels);
        arrange({{{located, Work::planar, Int(32)},
                  {texels, Work::interleaved, filter_lane(type), 4}}});
    }

  private:
    // A tap's texel, or -1 for the border colour.
    static Expr through_apron(const Expr &index, const Axis &axis) {
        const Expr beyond = select(axis.mode == static_cast<int>(AddressMode::wrap), 0, -1);
        return select(index < axis.size, index, beyond);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::SampleFused, sample_fused)
