#include "runtime/texture/apexes.h"

#include "common/sphere_edges.h"
#include "runtime/core/copy.h"
#include "runtime/image/general_route.h"

#include <cstring>

namespace texq {

namespace {

Texel mean_of(const Kernels &kernels, const Format &format, const std::byte *texels, int count) {
    ChannelSums sums(kernels, format, format);
    SpanOf<std::byte, largest_texel_bytes> slots;
    for (int first = 0; first < count; first += span_samples) {
        const int some = std::min(span_samples, count - first);
        stage_items(texels + first * format.texel_bytes(), format.texel_bytes(), slots.data(),
                    format.slot_bytes(), format.texel_bytes(), some, whole_blocks(some));
        const double scale = first + some == count ? total_weight / count : 1;
        sums.add(slots.data(), whole_blocks(some),
                 [&](const double *numbers, const double *before, double *after, int /*which*/) {
                     kernels.add_up(Arg(numbers), some, Arg(before), scale,
                                    Arg(after, block_samples));
                 });
    }
    sums.finish(Ties::to_even, block_samples, slots.data());
    Texel mean{};
    std::memcpy(mean.data(), slots.data(), format.texel_bytes());
    return mean;
}

Texel corner_of(const Kernels &kernels, const Image &cube, int corner) {
    const std::ptrdiff_t bytes = cube.format.texel_bytes();
    std::array<std::byte, 3 * largest_texel_bytes> three{};
    for (int axis = 0; axis < 3; ++axis) {
        const SphereTap tap = at_corner(corner, axis, cube.width);
        std::memcpy(&three[axis * bytes], cube.slice(tap.face).row(tap.y) + tap.x * bytes, bytes);
    }
    return mean_of(kernels, cube.format, three.data(), 3);
}

} // namespace

int apex_count(ProjectionKind kind) {
    if (has_faces(kind)) {
        return cube_corners;
    }
    return kind == ProjectionKind::equirect ? equirect_poles : 0;
}

Apexes::Apexes(const Context &context, const Arrangement &arrangement, int levels)
    : layers_(arrangement.layers), count_(apex_count(arrangement.kind)) {
    if (count_ != 0) {
        storage_ = context.allocator.allocate(start(levels, 0) * sizeof(Texel));
    }
}

Apexes::Apexes(const Context &context, const Arrangement &arrangement,
               std::span<const Level> levels, const Format &format)
    : Apexes(context, arrangement, static_cast<int>(levels.size())) {
    find(context.kernels, levels, format);
}

void Apexes::find(const Kernels &kernels, std::span<const Level> levels, const Format &format,
                  int first) {
    for (int index = first; count_ != 0 && index < std::ssize(levels); ++index) {
        const Level &level = levels[index];
        for (int layer = 0; layer < layers_; ++layer) {
            for (int apex = 0; apex < count_; ++apex) {
                texels()[start(index, layer) + apex] =
                    count_ == cube_corners
                        ? corner_of(kernels, {level.slice(layer * cube_faces), format}, apex)
                        : mean_of(kernels, format,
                                  level.slice(layer).row(apex * (level.height - 1)), level.width);
            }
        }
    }
}

} // namespace texq
