// The kernels between pixels, directions and points. A span's directions are an array for each of
// their values, simple_span_samples apart.
#include "generators/base/kernel_generator.h"
#include "generators/sphere/projections.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

const std::map<std::string, ProjectionKind> &projection_names() {
    static const std::map<std::string, ProjectionKind> names{
        {"equirect", ProjectionKind::equirect}, {"cube", ProjectionKind::cube},
        {"eac", ProjectionKind::eac},           {"octahedral", ProjectionKind::octahedral},
        {"fisheye", ProjectionKind::fisheye},   {"dual_fisheye", ProjectionKind::dual_fisheye},
        {"view", ProjectionKind::view}};
    return names;
}

// Its outputs are those arrays, with as many as it has values for.
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): another base stands between
template <typename Kernel> class DirectionMaker : public KernelGenerator<Kernel> {
  public:
    GeneratorParam<bool> derivatives{"derivatives", false};

  protected:
    [[nodiscard]] int values() const {
        return derivatives ? values_with_derivatives : direction_values;
    }

    void define(const Func &output, const Direction &direction,
                const std::vector<Expr> &first = {}) {
        std::vector<Expr> results = values_of(direction);
        results.resize(values());
        results.insert(results.begin(), first.begin(), first.end());
        output(i) = Tuple(results);
        this->arrange_tuple(output, Float(32));
    }

    Var i{"i"};
};

// From a batch's packed directions and derivatives.
class TameDirections : public DirectionMaker<TameDirections> {
  public:
    Input<Buffer<int32_t, 1>> given{"given"};
    Input<Buffer<int32_t, 1>> slopes{"slopes"};

    void configure() { tamed_ = add_output<Func>("tamed", std::vector(values(), Float(32)), 1); }

    void generate() {
        declare_dense(given, slopes);
        const auto bits = [&](int index) -> Expr {
            return index < direction_values ? given(3 * i + index) : slopes(6 * i + index - 3);
        };
        define(*tamed_, tamed_direction(bits, derivatives));
    }

  private:
    Output<Func> *tamed_ = nullptr;
};

// A tile's pixels, row by row. Its first output is 1 for those that the picture lacks.
class PixelDirections : public DirectionMaker<PixelDirections> {
  public:
    GeneratorParam<ProjectionKind> kind{"kind", ProjectionKind::view, projection_names()};
    Input<Buffer<int32_t, 1>> frame{"frame"};
    Input<int32_t> left{"left"};
    Input<int32_t> top{"top"};
    Input<uint32_t> width_bits{"width_bits"};

    void configure() {
        std::vector types(1 + values(), Float(32));
        types[0] = Int(32);
        seen_ = add_output<Func>("seen", types, 1);
    }

    void generate() {
        declare_dense(frame);
        const Expr row = i >> width_bits;
        const Sight sight = sight_of(kind, frame, left + i - (row << width_bits), top + row);
        define(*seen_, sight.direction, {select(sight.hidden, 1, 0)});
    }

  private:
    Output<Func> *seen_ = nullptr;
};

// The face, u and v, and with `derivatives` also ux, vx, uy and vy.
class LookUp : public KernelGenerator<LookUp> {
  public:
    GeneratorParam<ProjectionKind> kind{"kind", ProjectionKind::view, projection_names()};
    GeneratorParam<bool> derivatives{"derivatives", false};
    Input<Buffer<int32_t, 1>> lookup{"lookup"};
    Input<Buffer<int32_t, 1>> hidden{"hidden"};
    Input<Buffer<float, 1>> directions{"directions"};

    void configure() {
        std::vector types(3, Int(32));
        types.resize(derivatives ? 7 : 3, Float(32));
        points_ = add_output<Func>("points", types, 1);
    }

    void generate() {
        const Var i("i");
        const Direction direction = direction_from(
            [&](int index) { return directions(index * simple_span_samples + i); }, derivatives);
        const auto [projected, face] = look_up(kind, lookup, {direction, hidden(i) != 0});
        const auto &[point, found] = projected;
        std::vector<Expr> results{face, point[0], point[1], found.ux, found.vx, found.uy, found.vy};
        results.resize(derivatives ? 7 : 3);
        (*points_)(i) = Tuple(results);
        declare_dense(lookup, hidden, directions);
        arrange_tuple(*points_, Float(32));
    }

  private:
    Output<Func> *points_ = nullptr;
};

class StackSlices : public KernelGenerator<StackSlices> {
  public:
    Input<Buffer<int32_t, 1>> layer{"layer"};
    Input<int32_t> layers{"layers"};
    Input<Buffer<int32_t, 1>> face{"face"};
    Input<int32_t> faces{"faces"};
    Output<Buffer<int32_t, 1>> slices{"slices"};

    void generate() {
        const Var i("i");
        slices(i) = slice_of(layer(i), layers, face(i), faces);
        declare_dense(layer, face);
        arrange_tuple(slices);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::TameDirections, tame_directions)
HALIDE_REGISTER_GENERATOR(texq::PixelDirections, pixel_directions)
HALIDE_REGISTER_GENERATOR(texq::LookUp, look_up)
HALIDE_REGISTER_GENERATOR(texq::StackSlices, stack_slices)
