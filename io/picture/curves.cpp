#include "io/picture/curves.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace texq {

namespace {

std::optional<Curve> numbered_curve(std::uint8_t Curve::*numbering, int number) {
    using enum Curve::Kind;
    static const std::vector<Curve> curves{
        {srgb, "sRGB", 0, 13, 2},        {linear, "linear", 0, 8, 1},
        {srgb, "gamma 2.2", 0, 4, 4},    {srgb, "Adobe RGB", 0, 0, 18},
        {other, "BT.709", 0, 1, 3},      {other, "BT.601", 0, 6, 3},
        {other, "BT.2020", 0, 14, 3},    {other, "BT.2020", 0, 15, 3},
        {other, "BT.1886", 2.4, 0, 7},   {other, "gamma 2.8", 2.8, 5, 14},
        {other, "PAL", 0, 0, 13},        {other, "SMPTE 240M", 0, 7, 15},
        {other, "logarithmic", 0, 9, 0}, {other, "logarithmic", 0, 10, 0},
        {other, "xvYCC", 0, 11, 0},      {other, "BT.1361", 0, 12, 0},
        {other, "PQ", 0, 16, 10},        {other, "PQ", 0, 16, 11},
        {other, "SMPTE 428", 0, 17, 0},  {other, "DCI-P3", 2.6, 0, 12},
        {other, "HLG", 0, 18, 8},        {other, "HLG", 0, 18, 9},
        {other, "HLG", 0, 18, 19},       {other, "S-Log", 0, 0, 5},
        {other, "S-Log2", 0, 0, 6},      {other, "ACEScc", 0, 0, 16},
        {other, "ACEScct", 0, 0, 17}};
    if (number == 0) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(curves, number, numbering);
    Curve unknown{other, "one that texq does not know"};
    unknown.*numbering = static_cast<std::uint8_t>(number);
    return found == curves.end() ? unknown : *found;
}

} // namespace

Curve measured_curve(const std::function<double(double)> &light, const std::string &name) {
    const auto stays_near = [&](double gamma, double tolerance) {
        return std::ranges::all_of(std::array{0.1, 0.25, 0.4, 0.6, 0.8}, [&](double code) {
            return std::abs(light(code) - std::pow(code, gamma)) < tolerance;
        });
    };
    if (stays_near(1, 0.005)) {
        return linear_curve();
    }
    // That takes in sRGB's own curve, and gammas from 2.1 to 2.3.
    return stays_near(2.2, 0.018) ? Curve{} : Curve{Curve::Kind::other, name};
}

std::optional<Curve> gamma_curve(double gamma) {
    if (!(gamma > 0) || std::isinf(gamma)) {
        return std::nullopt;
    }
    std::ostringstream name;
    name << "gamma " << std::setprecision(3) << gamma;
    Curve curve = measured_curve([&](double code) { return std::pow(code, gamma); }, name.str());
    curve.gamma = gamma;
    return curve;
}

std::optional<Curve> cicp_curve(int number, bool narrow_range) {
    constexpr int unspecified = 2;
    std::optional<Curve> curve = numbered_curve(&Curve::cicp, number == unspecified ? 0 : number);
    if (curve && narrow_range) {
        curve = {
            Curve::Kind::other, curve->name + " in video's narrow range", 0, curve->cicp, 0, true};
    }
    return curve;
}

std::optional<Curve> khronos_curve(int number) {
    return numbered_curve(&Curve::khronos, number);
}

} // namespace texq
