// Operations on the bytes and the 16-bit halves of uint32 words, and loads from a place for each
// sample. Each is one instruction, or a few, that Halide would not find for itself.
#pragma once

#include <Halide.h>

#include <functional>
#include <vector>

namespace texq {

using Exprs = std::vector<Halide::Expr>;

// Applies a function of uint16 values to the low halves, and to the high halves.
Halide::Expr in_halves(const Exprs &words, const std::function<Halide::Expr(const Exprs &)> &apply);
// The sum of the products of the signed halves, as int32.
Halide::Expr dot_halves(const Halide::Expr &a, const Halide::Expr &b);

// Bytes are counted from the lowest.
using Picks = std::vector<int>;
constexpr int zero_byte = -1;
// A word of four bytes from `word`.
Halide::Expr pick_bytes(const Halide::Expr &word, const Picks &picks);
// A word for each four picks, from the bytes of several words.
Exprs pick_words(const Exprs &words, const Picks &picks);
// A word of one half from each. The halves are 0 for low, and 1 for high.
Halide::Expr pick_halves(const Halide::Expr &a, int half_of_a, const Halide::Expr &b,
                         int half_of_b);

// A place in memory: a uint64 address that all samples share, and each sample's int32 offset.
struct Place {
    Halide::Expr address;
    Halide::Expr offset;
};

// Loads 2, 4, 8 or 16 `bytes`, and makes a word of each four of the `picks` from them.
Exprs load_words(const Place &place, int bytes, const Picks &picks);
Halide::Expr load_value(Halide::Type type, const Place &place);
// One of the four values at a place. `slot` must be the innermost variable, and a whole vector's.
Halide::Expr load_slot(Halide::Type type, const Place &place, const Halide::Expr &slot);
// A byte of packed texels, from their slots. A vector must hold whole texels, from its first lane.
Halide::Expr load_three_of_four(const Halide::Expr &slots, const Halide::Expr &byte,
                                int channel_bytes);
// A uint16 entry. In every fourth lane it is 0 instead, if `skips_fourth`.
Halide::Expr look_up(const Halide::Expr &table, const Halide::Expr &index, bool skips_fourth);
// The same for the low half of a word, and with `both` for its high half too.
Halide::Expr look_up_halves(const Halide::Expr &table, const Halide::Expr &indices, bool both);
// Gives `value`, after asking the cache for this sample's part of an array of uint64 addresses.
Halide::Expr with_hints(const Halide::Expr &hints, int per_block, const Halide::Expr &sample,
                        int lanes_per_sample, const Halide::Expr &value);

Halide::Expr address_of(const Halide::ImageParam &buffer);

} // namespace texq
