// Writes the sRGB tables of docs/arithmetic.md as C++. Roots come from bisection, because the
// tables must not depend on the build machine's pow().
#include "common/kernel_contract.h"

#include <cmath>
#include <fstream>
#include <functional>
#include <string>

namespace {

double power(double base, int exponent) {
    double product = 1;
    for (int step = 0; step < exponent; ++step) {
        product *= base;
    }
    return product;
}

// base^(numerator / denominator), for a base in [0, 1].
double rational_power(double base, int numerator, int denominator) {
    const double wanted = power(base, numerator);
    double low = 0;
    double high = 1;
    for (int step = 0; step < 64; ++step) {
        const double middle = (low + high) / 2;
        (power(middle, denominator) < wanted ? low : high) = middle;
    }
    return high;
}

double to_linear(double code) {
    return code <= 0.04045 ? code / 12.92 : rational_power((code + 0.055) / 1.055, 12, 5);
}

double to_code(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * rational_power(linear, 5, 12) - 0.055;
}

void write_table(std::ostream &out, const std::string &name, int entries, int input_unit,
                 const std::function<double(double)> &curve, int output_unit) {
    out << "const decltype(" << name << ") " << name << "{\n";
    for (int entry = 0; entry < entries; ++entry) {
        const double input = std::min(entry, input_unit) / static_cast<double>(input_unit);
        out << std::lround(curve(input) * output_unit) << (entry % 16 == 15 ? ",\n" : ",");
    }
    out << "};\n";
}

void write_steps(std::ostream &out) {
    using namespace texq;
    constexpr int group = 1 << srgb_step_bits;
    const auto code = [](int linear) {
        return std::lround(to_code(linear / static_cast<double>(linear16_unit)) * 255);
    };
    out << "const decltype(srgb_steps) srgb_steps{\n";
    for (int first = 0; first <= linear16_unit; first += group) {
        long codes = 0;
        for (int linear = first; linear < first + group; ++linear) {
            codes += code(linear);
        }
        out << ((codes - first) & 0xFFFF) << ",\n";
    }
    out << "};\n";
}

} // namespace

int main(int argc, char **argv) {
    using namespace texq;
    if (argc != 2) {
        return 2;
    }
    std::ofstream out(argv[1]);
    out << "#include \"runtime/image/srgb_tables.h\"\nnamespace texq {\n";
    write_table(out, "linear24_of_u8", 256, 255, to_linear, linear24_unit);
    write_table(out, "linear24_of_u16", 65536, 65535, to_linear, linear24_unit);
    write_table(out, "u8_of_linear16", 65536, linear16_unit, to_code, 255);
    write_steps(out);
    write_table(out, "u16_knots", 65538, 65536, to_code, 65535 * 256);
    out << "}\n";
    out.close();
    return out ? 0 : 1;
}
