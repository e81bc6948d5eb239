// Shuffles that stay within each 16 bytes of a vector, which is where they are quick.
#pragma once

#include "generators/base/words.h"
#include "generators/schedule/vectorwise.h"

namespace texq {

namespace groups {

constexpr int bits = 128;

inline Halide::Expr viewed_as(Halide::Type element, const Halide::Expr &vector) {
    const int whole = vector.type().bits() * vector.type().lanes();
    return Halide::Internal::Reinterpret::make(element.with_lanes(whole / element.bits()), vector);
}

// Takes pieces from the two vectors in turn, out of one half of each group.
inline Halide::Expr zip(const Halide::Expr &a, const Halide::Expr &b, int piece_bits, int half) {
    const Halide::Expr first = viewed_as(Halide::UInt(piece_bits), a);
    const int lanes = first.type().lanes();
    const int group = bits / piece_bits;
    std::vector<int> indices(lanes);
    for (int lane = 0; lane < lanes; ++lane) {
        indices[lane] = lane % 2 * lanes + lane / group * group + (half * group + lane % group) / 2;
    }
    return viewed_as(a.type(), Halide::Internal::Shuffle::make(
                                   {first, viewed_as(Halide::UInt(piece_bits), b)}, indices));
}

} // namespace groups

// Half of the 16-bit values in the words `a`, each in a word with the same value of `b`.
inline Halide::Expr zip_halves(const Halide::Expr &a, const Halide::Expr &b, int half) {
    return vectorwise(Halide::UInt(32), {a, b}, [half](const Vectors &given) {
        return groups::zip(given.whole[0], given.whole[1], 16, half);
    });
}

// From an int32 for each word of the two zips, words of int16 in the order before them.
inline Halide::Expr unzip_saturated(const Halide::Expr &first, const Halide::Expr &second) {
    return vectorwise(Halide::UInt(32), {first, second}, [](const Vectors &given) {
        using Halide::Internal::Shuffle;
        std::vector<int> indices(2 * static_cast<std::size_t>(given.lanes));
        for (int lane = 0; lane < 2 * given.lanes; ++lane) {
            indices[lane] = lane / 4 % 2 * given.lanes + lane / 8 * 4 + lane % 4;
        }
        // Shuffled first, since that undoes the shuffle within x86's narrowing.
        return groups::viewed_as(Halide::UInt(32),
                                 Halide::saturating_cast(Halide::Int(16, 2 * given.lanes),
                                                         Shuffle::make(given.whole, indices)));
    });
}

namespace groups {

// Two bytes for each lane, from the first lane's offset on. Argument 0 is the address.
inline Halide::Expr load_pairs(const Vectors &given, int offset) {
    using namespace Halide::Internal;
    const int count = 2 * given.lanes;
    return Let::make("pairs", Halide::reinterpret(Halide::Handle(), given.lane(0, 0)),
                     Load::make(Halide::UInt(8, count), "pairs",
                                Ramp::make(given.lane(offset, 0), 1, count), {}, {},
                                const_true(count), {}));
}

} // namespace groups

// Those bytes, one in each half of a word.
inline Halide::Expr load_halves(const Place &place) {
    return vectorwise(Halide::UInt(32), {place.address, place.offset}, [](const Vectors &given) {
        return groups::viewed_as(Halide::UInt(32), Halide::cast(Halide::UInt(16, 2 * given.lanes),
                                                                groups::load_pairs(given, 1)));
    });
}

// Words of two bytes from `place` and two from `other_offset`, in the order that zips leave.
inline Halide::Expr load_zipped(const Place &place, const Halide::Expr &other_offset) {
    return vectorwise(
        Halide::UInt(32), {place.address, place.offset, other_offset}, [](const Vectors &given) {
            const auto half = [&](int which) {
                return groups::zip(groups::load_pairs(given, 1), groups::load_pairs(given, 2), 16,
                                   which);
            };
            return groups::viewed_as(Halide::UInt(32),
                                     Halide::Internal::Shuffle::make_concat({half(0), half(1)}));
        });
}

// Puts such words in the order of their places.
inline Halide::Expr unzipped(const Halide::Expr &words) {
    return vectorwise(words.type(), {words}, [](const Vectors &given) {
        std::vector<int> indices(given.lanes);
        for (int lane = 0; lane < given.lanes; ++lane) {
            indices[lane] = lane / 4 % 2 * given.lanes / 2 + lane / 8 * 4 + lane % 4;
        }
        return Halide::Internal::Shuffle::make({given.whole[0]}, indices);
    });
}

// The even lanes, and then the odd ones.
inline Halide::Expr even_then_odd(const Halide::Expr &value) {
    return vectorwise(value.type(), {value}, [](const Vectors &given) {
        std::vector<int> indices(given.lanes);
        for (int lane = 0; lane < given.lanes; ++lane) {
            indices[lane] = 2 * lane % given.lanes + 2 * lane / given.lanes;
        }
        return Halide::Internal::Shuffle::make({given.whole[0]}, indices);
    });
}

// In each run of so many lanes, one of them is copied to all.
inline Halide::Expr repeat_lane(const Halide::Expr &value, int run, int which) {
    return vectorwise(value.type(), {value}, [=](const Vectors &given) {
        std::vector<int> indices(given.lanes);
        for (int lane = 0; lane < given.lanes; ++lane) {
            indices[lane] = lane / run * run + which;
        }
        return Halide::Internal::Shuffle::make({given.whole[0]}, indices);
    });
}

// Each lane has a place of its own, and gets the element that is `column` after it. That is within
// one group, all of whose columns share their loads and most of their shuffles.
inline Halide::Expr load_column(Halide::Type type, const Place &place, int column) {
    return vectorwise(type, {place.address, place.offset}, [=](const Vectors &given) {
        using namespace Halide::Internal;
        const int side = groups::bits / type.bits();
        Exprs rows;
        for (int row = 0; row < side; ++row) {
            Exprs loads;
            for (int lane = row; lane < given.lanes; lane += side) {
                constexpr int bytes = groups::bits / 8;
                loads.push_back(Load::make(Halide::UInt(8, bytes), "columns",
                                           Ramp::make(given.lane(1, lane), 1, bytes), {}, {},
                                           const_true(bytes), {}));
            }
            rows.push_back(groups::viewed_as(type, Shuffle::make_concat(loads)));
        }
        for (int piece = 1; piece < side; piece *= 2) {
            const int half = column / (side / 2 / piece) % 2;
            for (std::size_t pair = 0; pair < rows.size() / 2; ++pair) {
                rows[pair] =
                    groups::zip(rows[2 * pair], rows[2 * pair + 1], piece * type.bits(), half);
            }
            rows.resize(rows.size() / 2);
        }
        return Let::make("columns", Halide::reinterpret(Halide::Handle(), given.lane(0, 0)),
                         rows[0]);
    });
}

} // namespace texq
