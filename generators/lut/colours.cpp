// Packed binary32 colours through a table: "Colour tables" in docs/volume-arithmetic.md.
#include "common/colour_tables.h"
#include "generators/base/kernel_generator.h"
#include "generators/base/words.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

using Colour = std::array<Expr, 3>;

constexpr int entry_bytes = 3 * sizeof(float);

// A load takes one float past an entry, so the table must have one to spare.
class Grade : public KernelGenerator<Grade> {
  public:
    GeneratorParam<LookUp> way{"way",
                               LookUp::tetrahedral,
                               {{"tetrahedral", LookUp::tetrahedral},
                                {"trilinear", LookUp::trilinear},
                                {"curves", LookUp::curves}}};
    GeneratorParam<int> channels{"channels", 3};
    Input<Buffer<float, 2>> colours{"colours"};
    Input<Buffer<uint8_t, 1>> entries{"entries"};
    Input<int32_t> length{"length"};
    Input<Buffer<float, 1>> terms{"terms"}; // a TableTerms
    Output<Buffer<float, 2>> graded{"graded"};

    void generate() {
        for (int channel = 0; channel < 3; ++channel) {
            const Expr raw = (colours(channel, i_) - term(offsetof(TableTerms, least), channel)) *
                             term(offsetof(TableTerms, scale), channel);
            const Expr place = min(select(raw > 0, raw, 0.0F), f32(length - 1));
            cells_[channel] = min(i32(place), length - 2);
            fractions_[channel] = place - f32(cells_[channel]);
        }
        const Colour found = look_up_colour();
        const Expr gain = term(offsetof(TableTerms, gain), 0);
        Func results("results");
        results(i_) = {found[0] * gain, found[1] * gain, found[2] * gain};
        const Var c("c");
        Exprs slots = Tuple(results(i_)).as_vector();
        if (channels == 4) {
            slots.push_back(colours(3, i_));
        }
        graded(c, i_) = mux(c, slots);
        declare_interleaved(channels, colours, graded);
        declare_dense(terms);
        arrange({{{located_, Work::planar, Float(64)},
                  {results, Work::planar, Float(64)},
                  {graded, Work::planar, Float(64), channels}},
                 Extent::span});
    }

  private:
    Expr term(std::size_t offset, int channel) {
        return terms(static_cast<int>(offset / sizeof(float)) + channel);
    }
    [[nodiscard]] Colour strides() const {
        return {entry_bytes, entry_bytes * length, entry_bytes * length * length};
    }
    [[nodiscard]] Expr first_corner() const {
        return ((cells_[2] * length + cells_[1]) * length + cells_[0]) * entry_bytes;
    }

    // Offsets are a stage of their own, since reading one from memory is cheaper than from a
    // vector.
    Colour entry_at(int offset_field, const Expr &later = 0) {
        const Exprs words =
            load_words({address_of(entries) + u64(later), located_(i_)[offset_field]}, 16,
                       {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
        return {reinterpret<float>(words[0]), reinterpret<float>(words[1]),
                reinterpret<float>(words[2])};
    }

    static Colour between(const Colour &from, const Colour &to, const Expr &f) {
        return {from[0] + f * (to[0] - from[0]), from[1] + f * (to[1] - from[1]),
                from[2] + f * (to[2] - from[2])};
    }

    Colour look_up_colour() {
        if (way == LookUp::curves) {
            return on_curves();
        }
        return way == LookUp::trilinear ? in_cube() : in_tetrahedron();
    }

    Colour on_curves() {
        located_(i_) = {fractions_[0],           fractions_[1],           fractions_[2],
                        cells_[0] * entry_bytes, cells_[1] * entry_bytes, cells_[2] * entry_bytes};
        Colour found;
        for (int channel = 0; channel < 3; ++channel) {
            const auto value = [&](int later) {
                return load_value(Float(32), {address_of(entries) + (later + 4 * channel),
                                              located_(i_)[3 + channel]});
            };
            found[channel] = value(0) + located_(i_)[channel] * (value(entry_bytes) - value(0));
        }
        return found;
    }

    Colour in_cube() {
        located_(i_) = {fractions_[0], fractions_[1], fractions_[2], first_corner()};
        const auto along_red = [&](const Expr &later) {
            return between(entry_at(3, later), entry_at(3, later + entry_bytes), located_(i_)[0]);
        };
        const auto along_green = [&](const Expr &later) {
            return between(along_red(later), along_red(later + strides()[1]), located_(i_)[1]);
        };
        return between(along_green(0), along_green(strides()[2]), located_(i_)[2]);
    }

    // It walks from the first corner to the last, along the axes in the order of their fractions.
    Colour in_tetrahedron() {
        const auto [r, g, b] = fractions_;
        const auto [red, green, blue] = strides();
        const Expr diagonal = red + green + blue;
        located_(i_) = {max(r, g, b),
                        max(min(r, g), min(max(r, g), b)),
                        min(r, g, b),
                        first_corner(),
                        first_corner() + select(r >= max(g, b), red, g >= b, green, blue),
                        first_corner() + diagonal -
                            select(b <= min(r, g), blue, g <= r, green, red)};
        const std::array corners{entry_at(3), entry_at(4), entry_at(5), entry_at(3, diagonal)};
        Colour found = corners[0];
        for (int edge = 0; edge < 3; ++edge) {
            for (int channel = 0; channel < 3; ++channel) {
                found[channel] +=
                    located_(i_)[edge] * (corners[edge + 1][channel] - corners[edge][channel]);
            }
        }
        return found;
    }

    Var i_{"i"};
    Colour cells_;
    Colour fractions_;
    Func located_{"located"}; // three fractions, and then offsets
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::Grade, grade)
