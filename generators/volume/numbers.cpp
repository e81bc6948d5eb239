// Voxels to the numbers that are interpolated, and back.
#include "generators/volume/voxel_generator.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

std::map<std::string, VoxelType> voxel_type_names() {
    return {{"u8", VoxelType::u8},
            {"u16", VoxelType::u16},
            {"i16", VoxelType::i16},
            {"f32", VoxelType::f32},
            {"f64", VoxelType::f64}};
}

Type type_of_voxel(VoxelType type) {
    return std::array{UInt(8), UInt(16), Int(16), Float(32), Float(64)}[static_cast<int>(type)];
}

// Rows have at least a block of voxels, and nothing past their ends is touched.
class LoadVoxels : public VoxelGenerator<LoadVoxels> {
  public:
    GeneratorParam<VoxelType> type{"type", VoxelType::u8, voxel_type_names()};
    Input<Buffer<void, 1>> voxels{"voxels"};
    Input<int32_t> pitch{"pitch"};
    Output<Func> numbers{"numbers", 2};

    void configure() {
        voxels.set_type(type_of_voxel(type));
        numbers.set_type(number());
    }

    void generate() {
        numbers(row, i) = cast(number(), voxels(row * pitch + i));
        declare_dense(voxels);
        arrange_lines(numbers, TailStrategy::ShiftInwards);
    }
};

// With `has_outside`, the fill takes the place of those that are.
class StoreVoxels : public VoxelGenerator<StoreVoxels> {
  public:
    GeneratorParam<VoxelType> type{"type", VoxelType::u8, voxel_type_names()};
    Input<Buffer<void, 1>> numbers{"numbers"};
    Input<int32_t> pitch{"pitch"};
    Input<Buffer<int32_t, 1>> outside{"outside"};
    Input<int32_t> outside_pitch{"outside_pitch"};
    Input<bool> has_outside{"has_outside"};
    Input<double> fill{"fill"};
    Output<Func> voxels{"voxels", 2};

    void configure() {
        numbers.set_type(number());
        voxels.set_type(UInt(type_of_voxel(type).bits()));
    }

    void generate() {
        const Expr value = select(has_outside && outside(row * outside_pitch + i) != 0,
                                  cast(number(), fill), numbers(row * pitch + i));
        voxels(row, i) = bits_of(value);
        declare_dense(numbers, outside);
        arrange_lines(voxels);
        Func(voxels).specialize(has_outside);
    }

  private:
    [[nodiscard]] Expr bits_of(const Expr &value) const {
        const Type voxel = type_of_voxel(type);
        const Type bits = UInt(voxel.bits());
        if (voxel.is_float()) {
            const std::uint64_t quiet = voxel.bits() == 32 ? 0x7FC00000 : 0x7FF8000000000000;
            return select(is_nan(value), Internal::make_const(bits, quiet),
                          reinterpret(bits, cast(voxel, value)));
        }
        const Expr away = value + select(value < 0, constant(-0.5), constant(0.5));
        const Expr inside = clamp(select(is_nan(value), constant(0), away),
                                  cast(number(), voxel.min()), cast(number(), voxel.max()));
        return cast(bits, i32(inside) & 0xFFFF);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::LoadVoxels, load_voxels)
HALIDE_REGISTER_GENERATOR(texq::StoreVoxels, store_voxels)
