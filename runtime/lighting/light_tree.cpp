#include "runtime/lighting/light_tree.h"

#include "common/lighting.h"
#include "common/sphere_edges.h"

#include <cstring>

namespace texq {

namespace {

constexpr int coarsest_side = 16;
constexpr int finest_side = 512;

int leaf_side(const Sky &sky, double alpha) {
    int side = coarsest_side;
    // A cell of too many patches would lose some in binary32.
    while (side < finest_side && (side * alpha < 4 || 64 * side < sky.girth())) {
        side *= 2;
    }
    return side;
}

double distance(const Vector3 &a, const Vector3 &b) {
    return std::sqrt(dot(a - b, a - b));
}

// From one face's axes to another's.
Vector3 seen_from(int face, int own_face, const Vector3 &own) {
    std::array<double, 3> world{};
    const auto signed_as = [](int axis, double value) { return axis % 2 == 0 ? value : -value; };
    const auto put = [&](int axis, double value) { world[axis / 2] = signed_as(axis, value); };
    const auto along = [&](int axis) { return signed_as(axis, world[axis / 2]); };
    put(face_axes[own_face].across, own.x);
    put(face_axes[own_face].down, own.y);
    put(own_face, own.z);
    return {along(face_axes[face].across), along(face_axes[face].down), along(face)};
}

} // namespace

Vector3 FaceSquare::at(double across, double down) const {
    return {(x + across) * 2 / side - 1, (y + down) * 2 / side - 1, 1};
}

// Each cube has a quarter of the cells of the one before.
int LightTree::index_of(const FaceSquare &cell) const {
    return 8 * (side_ * side_ - cell.side * cell.side) +
           (cell.face * cell.side + cell.y) * cell.side + cell.x;
}

float *LightTree::numbers_of(int index) const {
    return reinterpret_cast<float *>(cells_.get()) + std::ptrdiff_t{index} * cell_numbers;
}

LightTree::LightTree(const Sky &sky, double alpha) : side_(leaf_side(sky, alpha)) {
    Context &context = sky.texture().context();
    const Kernels &kernels = context.kernels;
    constexpr std::size_t cell_bytes = cell_numbers * sizeof(float);
    const int count = index_of({0, 0, 0, coarsest_side / 2});
    cells_ = context.allocator.allocate(count * cell_bytes);
    std::memset(cells_.get(), 0, leaves() * cell_bytes);
    sky.for_each_span(8 * side_, TEXQ_FILTER_NEAREST, [&](auto... span) {
        kernels.add_to_cells(span..., side_, Arg(cells_.get()));
    });
    for (int side = side_ / 2; side >= coarsest_side; side /= 2) {
        for (int row = 0; row < cube_faces * side; ++row) {
            const auto finer = [&](int down) {
                return Arg(numbers_of(index_of({0, 0, 2 * row + down, 2 * side})));
            };
            kernels.join_cells(finer(0), finer(1),
                               Arg(numbers_of(index_of({0, 0, row, side})), side));
        }
    }
    context.threads.for_each(count / span_samples, [&](std::int64_t span) {
        SpanOf<float, cell_numbers> made;
        float *const moments = numbers_of(static_cast<int>(span) * span_samples);
        kernels.cell_lights(Arg(moments), Arg(made, cell_rows * span_samples));
        std::copy(made.begin(), made.end(), moments);
    });
}

struct LightTree::Search {
    // NOLINTNEXTLINE(misc-no-recursion): each call halves the cell
    void visit(const FaceSquare &cell) {
        const Vector3 middle = cell.at(0.5, 0.5);
        const double inverse = 1 / std::sqrt(dot(middle, middle));
        const double size = 2 * inverse / cell.side;
        const double gap = std::max(distance(middle * inverse, centre) - radius - size, 0.0);
        if (gap * gap > 2) {
            return;
        }
        if (cell.side == tree.side_ || 9 * size * size <= 4 * alpha * alpha + gap * gap) {
            listed[count++] = tree.index_of(cell);
            return;
        }
        for (int child = 0; child < 4; ++child) {
            visit({cell.face, 2 * cell.x + child % 2, 2 * cell.y + child / 2, 2 * cell.side});
        }
    }

    const LightTree &tree;
    double alpha;
    std::int32_t *listed;
    Vector3 centre; // in the axes of the face that is being searched
    double radius = 0;
    int count = 0;
};

int LightTree::choose(const FaceSquare &first, double alpha, std::int32_t *listed) const {
    const double width = std::min(lighting_tile_side, first.side - first.x);
    const double height = std::min(lighting_tile_side, first.side - first.y);
    Search search{*this, alpha, listed, unit(first.at(width / 2, height / 2))};
    for (const double down : {0.5, height - 0.5}) {
        for (const double across : {0.5, width - 0.5}) {
            search.radius =
                std::max(search.radius, distance(unit(first.at(across, down)), search.centre));
        }
    }
    const Vector3 centre = search.centre;
    for (int face = 0; face < cube_faces; ++face) {
        search.centre = seen_from(face, first.face, centre);
        for (int root = 0; root < coarsest_side * coarsest_side; ++root) {
            search.visit({face, root % coarsest_side, root / coarsest_side, coarsest_side});
        }
    }
    return search.count;
}

} // namespace texq
