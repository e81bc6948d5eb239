// Expressions that act on a whole vector, which no Halide function of one sample can describe. They
// stay opaque until the schedule has chosen a width, and are then written out for that width.
#pragma once

#include <Halide.h>

#include <functional>
#include <vector>

namespace texq {

// The arguments of such an expression, once they are vectors.
struct Vectors {
    int lanes;
    std::vector<Halide::Expr> whole;
    // One lane of one argument. If that came from memory, it is loaded on its own.
    std::function<Halide::Expr(int argument, int lane)> lane;
};

using Expansion = std::function<Halide::Expr(const Vectors &)>;

Halide::Expr vectorwise(Halide::Type type, const std::vector<Halide::Expr> &arguments,
                        Expansion expand);

void expand_vectorwise(Halide::Pipeline pipeline);

} // namespace texq
