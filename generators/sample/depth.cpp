// A probe of a 3D texture is a quad on each of two slices, which the blends take for two sides.
#include "generators/math/depth.h"
#include "generators/base/kernel_generator.h"
#include "generators/math/footprint.h"

namespace texq {
namespace {

using namespace Halide;

// From addressed positions on the level that is `level` past each sample's finer one, a row for
// each side. Its details have that level and the fraction in depth, and its shares are the level's.
class PlaceSlices : public KernelGenerator<PlaceSlices> {
  public:
    Input<Buffer<int32_t, 1>> fields{"params"}; // with the depth across
    Input<Buffer<int32_t, 1>> x{"x"};
    Input<Buffer<int32_t, 1>> y{"y"};
    Input<Buffer<int32_t, 1>> z{"z"};
    Input<Buffer<int32_t, 1>> details{"details"};
    Input<int32_t> level{"level"};
    Input<int32_t> last_level{"last_level"};
    Output<Func> placed{"placed", std::vector<Type>(5, Int(32)), 2};

    void generate() {
        const Var side("side");
        const Var i("i");
        const Expr lod = lod_in(details(i));
        const Expr own = min((lod >> 8) + level, last_level);
        const Expr slice = slice_at(z(i), side, on_level(LevelFields(fields).x(), own));
        // A slice of the border colour is one tap of it.
        placed(side, i) = {select(slice < 0, -subtexels, x(i)), select(slice < 0, -subtexels, y(i)),
                           max(slice, 0), 256 * own + fraction(z(i)), level_share(lod, level)};
        declare_dense(fields, x, y, z, details);
        arrange_rows(placed);
    }
};

class AddShare : public KernelGenerator<AddShare> {
  public:
    Input<Buffer<double, 1>> sums{"sums"};
    Input<Buffer<int32_t, 1>> shares{"shares"};
    Input<Buffer<double, 1>> before{"before"};
    Output<Buffer<double, 1>> after{"after"};

    void generate() {
        const Var i("i");
        after(i) = add_share(before(i), sums(i), shares(i));
        declare_dense(sums, shares, before);
        arrange_tuple(after, Float(64));
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::PlaceSlices, place_slices)
HALIDE_REGISTER_GENERATOR(texq::AddShare, add_share)
