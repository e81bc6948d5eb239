// Writes the shapes and phases of docs/sharp-arithmetic.md as C++.
#include "common/resampling.h"

#include <fstream>
#include <numeric>
#include <vector>

namespace {

using namespace texq;

std::int64_t knot(Shape shape, int index) {
    const double t = std::ldexp(index, -knot_bits);
    return t < radius_of(shape) ? std::llrint(height_of(shape, t) * 0x1p24) : 0;
}

void write_phases(std::ostream &out, Shape shape) {
    const int radius = radius_of(shape);
    for (int phase = 0; phase < subtexels; ++phase) {
        std::vector<std::int64_t> totals{0};
        for (int tap = 0; tap < 2 * radius; ++tap) {
            const int distance = std::abs((tap + 1 - radius) * subtexels - phase);
            totals.push_back(totals.back() + knot(shape, distance << (knot_bits - subtexel_bits)));
        }
        const double scale = (1 << float_weight_bits) / static_cast<double>(totals.back());
        const auto edge = [&](int tap) {
            return std::rint(static_cast<double>(totals[tap]) * scale);
        };
        std::array<double, phase_weights> weights{};
        for (int tap = 0; tap < 2 * radius; ++tap) {
            weights[place_in_phase(tap)] =
                std::ldexp(edge(tap + 1) - edge(tap), -float_weight_bits);
        }
        for (const double weight : weights) {
            out << std::hexfloat << weight << "F,";
        }
        out << "\n";
    }
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 2) {
        return 2;
    }
    std::ofstream out(argv[1]);
    out << "#include \"runtime/image/filter_tables.h\"\nnamespace texq {\n"
        << "const decltype(shape_knots) shape_knots{{\n";
    for (std::size_t shape = 0; shape < shape_radii.size(); ++shape) {
        out << "{";
        for (int index = 0; index < knots_per_shape; ++index) {
            out << knot(static_cast<Shape>(shape), index) << (index % 16 == 15 ? ",\n" : ",");
        }
        out << "},\n";
    }
    out << "}};\nalignas(64) const decltype(square_phases) square_phases{\n";
    for (const Shape shape : {Shape::lanczos3, Shape::opencv_cubic, Shape::lanczos4}) {
        write_phases(out, shape);
    }
    out << "};\n}\n";
    out.close();
    return out ? 0 : 1;
}
