#include "generators/base/words.h"

#include "generators/base/groups.h"

#include "common/kernel_contract.h"
#include "generators/schedule/lowering.h"
#include "generators/schedule/vectorwise.h"

#include <bit>

namespace texq {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Shuffles are quick only within this many bytes of a vector, which hold a group of four words.
constexpr int group_bytes = 16;
constexpr int group_words = 4;

using groups::viewed_as;

// Repeats a pattern of picks along a vector of bytes, every `period` of them.
Expr repeat_picks(const Expr &vector, int period, const Picks &picks) {
    const Expr bytes = viewed_as(UInt(8), vector);
    const int count = bytes.type().lanes();
    std::vector<int> indices;
    for (int first = 0; first < count; first += period) {
        for (const int pick : picks) {
            indices.push_back(pick == zero_byte ? count : first + pick);
        }
    }
    return viewed_as(UInt(32), Shuffle::make({bytes, make_zero(bytes.type())}, indices));
}

// Within each group, takes four elements. Those of `b` are counted after a group of `a`'s.
Expr mix_groups(const Expr &a, const Expr &b, const std::array<int, group_words> &pattern) {
    const int lanes = a.type().lanes();
    std::vector<int> indices;
    for (int first = 0; first < lanes; first += group_words) {
        for (const int index : pattern) {
            indices.push_back(first + index % group_words + index / group_words * lanes);
        }
    }
    return Shuffle::make({a, b}, indices);
}

// The first two arguments are a Place.
Expr load_lane(const Vectors &place, int lane, Type type) {
    const int count = type.bytes() * type.lanes();
    const Expr bytes =
        Load::make(UInt(8, count), "place", Ramp::make(place.lane(1, lane), 1, count), {}, {},
                   const_true(count), {});
    return Let::make("place", reinterpret(Handle(), place.lane(0, 0)),
                     Reinterpret::make(type, bytes));
}

// The first argument is the table's address.
Expr entry_at(const Vectors &given, const Expr &index) {
    return Let::make("table", reinterpret(Handle(), given.lane(0, 0)),
                     Load::make(UInt(16), "table", cast<int32_t>(index), {}, {}, const_true(), {}));
}

// The lanes for which wanted(lane) holds, side by side.
template <typename Wanted> Expr load_lanes(const Vectors &place, Type type, const Wanted &wanted) {
    Exprs loads;
    for (int lane = 0; lane < place.lanes; ++lane) {
        if (wanted(lane)) {
            loads.push_back(load_lane(place, lane, type));
        }
    }
    return Shuffle::make_concat(loads);
}

Expr load_word(const Vectors &place, int bytes, Picks picks, int word) {
    // As floats, since x86 can load those into either half of a register.
    const Type type = bytes < 8 ? UInt(8 * bytes) : Float(64, bytes / 8);
    if (bytes <= 4 || place.lanes % group_words != 0) {
        return repeat_picks(load_lanes(place, type, [](int) { return true; }), bytes,
                            Picks(&picks[4 * word], &picks[4 * word] + 4));
    }
    while (std::ssize(picks) < bytes) {
        picks.push_back(static_cast<int>(picks.size()));
    }
    const int together = group_bytes / bytes;
    const auto part = [&](int index) {
        const auto wanted = [&](int lane) { return lane % group_words / together == index; };
        return repeat_picks(load_lanes(place, type, wanted), bytes, picks);
    };
    if (bytes == 8) {
        return mix_groups(part(0), part(1), {word, word + 2, word + 4, word + 6});
    }
    const int pair = word & 2;
    const auto zipped = [&](int first) {
        return mix_groups(part(first), part(first + 1), {pair, pair + 4, pair + 1, pair + 5});
    };
    const int half = word % 2 * 2;
    return mix_groups(zipped(0), zipped(2), {half, half + 1, half + 4, half + 5});
}

Expr load_slots(const Expr &start, int bytes) {
    return Load::make(UInt(8, bytes), "slots", Ramp::make(start, 1, bytes), {}, {},
                      const_true(bytes), {});
}

// Whole words need no shuffle: each texel comes from a load that starts one word later than the
// last.
Expr blend_shifted_words(const Expr &start, int bytes) {
    const int words = bytes / 4;
    Expr packed = viewed_as(UInt(32), load_slots(start, bytes));
    for (int texel = 1; 3 * texel < words; ++texel) {
        std::vector<int> indices(words);
        for (int word = 0; word < words; ++word) {
            indices[word] = word / 3 == texel ? words + word : word;
        }
        packed = Shuffle::make({packed, viewed_as(UInt(32), load_slots(start + 4 * texel, bytes))},
                               indices);
    }
    return viewed_as(UInt(8), packed);
}

} // namespace

Expr in_halves(const Exprs &words, const std::function<Expr(const Exprs &)> &apply) {
    return vectorwise(UInt(32), words, [apply](const Vectors &given) {
        Exprs halves;
        for (const Expr &vector : given.whole) {
            halves.push_back(viewed_as(UInt(16), vector));
        }
        return viewed_as(UInt(32), common_subexpression_elimination(apply(halves)));
    });
}

Expr dot_halves(const Expr &a, const Expr &b) {
    return vectorwise(Int(32), {a, b}, [](const Vectors &given) {
        const Expr products =
            widening_mul(viewed_as(Int(16), given.whole[0]), viewed_as(Int(16), given.whole[1]));
        return VectorReduce::make(VectorReduce::Add, products, given.lanes);
    });
}

Expr pick_bytes(const Expr &word, const Picks &picks) {
    return vectorwise(UInt(32), {word}, [picks](const Vectors &given) {
        return repeat_picks(given.whole[0], 4, picks);
    });
}

Exprs pick_words(const Exprs &words, const Picks &picks) {
    Exprs picked(picks.size() / 4, make_zero(UInt(32)));
    for (int to = 0; to < std::ssize(picked); ++to) {
        for (int from = 0; from < std::ssize(words); ++from) {
            Picks own(4);
            std::transform(&picks[4 * to], &picks[4 * to] + 4, own.begin(), [&](int pick) {
                return pick / 4 == from && pick != zero_byte ? pick % 4 : zero_byte;
            });
            picked[to] = picked[to] | pick_bytes(words[from], own);
        }
    }
    return picked;
}

Expr pick_halves(const Expr &a, int half_of_a, const Expr &b, int half_of_b) {
    const Expr low = half_of_a == 0 ? a : reinterpret<uint32_t>(a) >> 16;
    const Expr high = half_of_b == 1 ? b : reinterpret<uint32_t>(b) << 16;
    return vectorwise(UInt(32), {low, high}, [](const Vectors &given) {
        std::vector<int> indices(2 * static_cast<std::size_t>(given.lanes));
        for (int half = 0; half < 2 * given.lanes; ++half) {
            indices[half] = half + half % 2 * 2 * given.lanes;
        }
        return viewed_as(UInt(32), Shuffle::make({viewed_as(UInt(16), given.whole[0]),
                                                  viewed_as(UInt(16), given.whole[1])},
                                                 indices));
    });
}

Exprs load_words(const Place &place, int bytes, const Picks &picks) {
    Exprs words;
    for (int word = 0; 4 * word < std::ssize(picks); ++word) {
        words.push_back(
            vectorwise(UInt(32), {place.address, place.offset},
                       [=](const Vectors &given) { return load_word(given, bytes, picks, word); }));
    }
    return words;
}

Expr load_value(Type type, const Place &place) {
    return vectorwise(type, {place.address, place.offset}, [=](const Vectors &given) {
        return load_lanes(given, type, [](int) { return true; });
    });
}

Expr load_slot(Type type, const Place &place, const Expr &slot) {
    return vectorwise(type, {place.address, place.offset, slot}, [=](const Vectors &given) {
        if (given.lanes % 4 != 0) {
            throw std::logic_error("a texel's four slots must share a vector");
        }
        return load_lanes(given, type.with_lanes(4), [](int lane) { return lane % 4 == 0; });
    });
}

Expr load_three_of_four(const Expr &slots, const Expr &byte, int channel_bytes) {
    return vectorwise(UInt(8), {slots, byte}, [=](const Vectors &given) {
        const auto source = [=](int lane) {
            return lane + lane / (3 * channel_bytes) * channel_bytes;
        };
        const Expr start = cast<int32_t>(cast<uint32_t>(given.lane(1, 0)) / 3 * 4);
        const auto from_slots = [&](const Expr &loads) {
            return Let::make("slots", reinterpret(Handle(), given.lane(0, 0)), loads);
        };
        if (channel_bytes == 4) {
            return from_slots(blend_shifted_words(start, given.lanes));
        }
        // Each group of the result comes from two loads, which start and end where it does.
        std::array<Exprs, 2> loads;
        std::vector<int> indices;
        for (int first = 0; first < given.lanes; first += group_bytes) {
            const std::array from{source(first),
                                  source(first + group_bytes - 1) - (group_bytes - 1)};
            for (const int end : {0, 1}) {
                loads[end].push_back(load_slots(start + from[end], group_bytes));
            }
            for (int lane = first; lane < first + group_bytes; ++lane) {
                const int end = source(lane) - from[0] < group_bytes ? 0 : 1;
                indices.push_back(end * given.lanes + first + source(lane) - from[end]);
            }
        }
        return from_slots(Shuffle::make(
            {Shuffle::make_concat(loads[0]), Shuffle::make_concat(loads[1])}, indices));
    });
}

Expr look_up(const Expr &table, const Expr &index, bool skips_fourth) {
    return vectorwise(UInt(16), {table, index}, [=](const Vectors &given) {
        Exprs entries;
        for (int lane = 0; lane < given.lanes; ++lane) {
            entries.push_back(skips_fourth && lane % 4 == 3 ? make_zero(UInt(16))
                                                            : entry_at(given, given.lane(1, lane)));
        }
        return Shuffle::make_concat(entries);
    });
}

Expr look_up_halves(const Expr &table, const Expr &indices, bool both) {
    return vectorwise(UInt(32), {table, indices}, [=](const Vectors &given) {
        Exprs entries;
        for (int lane = 0; lane < given.lanes; ++lane) {
            const Expr word = given.lane(1, lane);
            entries.push_back(entry_at(given, word & 0xFFFF));
            entries.push_back(both ? entry_at(given, word >> 16) : make_zero(UInt(16)));
        }
        return viewed_as(UInt(32), Shuffle::make_concat(entries));
    });
}

Expr with_hints(const Expr &hints, int per_block, const Expr &sample, int lanes_per_sample,
                const Expr &value) {
    return vectorwise(value.type(), {hints, sample, value}, [=](const Vectors &given) {
        const Expr first =
            (given.lane(1, 0) * per_block) >> std::countr_zero(unsigned{block_samples});
        Expr result = given.whole[2];
        const int samples = given.lanes / lanes_per_sample;
        for (int hint = 0; hint * block_samples < samples * per_block; ++hint) {
            result = with_prefetch(
                Load::make(UInt(64), "hints", first + hint, {}, {}, const_true(), {}), 0, result);
        }
        return Let::make("hints", reinterpret(Handle(), given.lane(0, 0)), result);
    });
}

Expr address_of(const ImageParam &buffer) {
    return reinterpret<uint64_t>(Variable::make(Handle(), buffer.name(), buffer.parameter()));
}

} // namespace texq
