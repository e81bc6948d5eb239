#pragma once

#include "common/kernel_contract.h"
#include "generators/math/addressing.h"

namespace texq {

// A Grid, as kernels receive it: an array of int32.
class GridFields {
  public:
    explicit GridFields(Halide::Func words) : words_(std::move(words)) {}

    [[nodiscard]] Axis x(const Halide::Expr &level = 0) const {
        return {max(at(offsetof(Grid, width)) >> Halide::cast<uint32_t>(level), 1),
                at(offsetof(Grid, mode_x))};
    }
    [[nodiscard]] Axis y(const Halide::Expr &level = 0) const {
        return {max(at(offsetof(Grid, height)) >> Halide::cast<uint32_t>(level), 1),
                at(offsetof(Grid, mode_y))};
    }
    [[nodiscard]] Halide::Expr bilinear() const { return at(offsetof(Grid, bilinear)) != 0; }

    // The first tap's byte offset, for positions whose taps are all inside the level.
    [[nodiscard]] Halide::Expr offset(const Halide::Expr &x, const Halide::Expr &y) const {
        const auto term = [&](const Halide::Expr &count, std::size_t step) {
            return Halide::cast<uint32_t>(count) * Halide::cast<uint32_t>(layout(step));
        };
        return Halide::reinterpret<int32_t>(
            term(1, offsetof(Layout, origin)) + term(first_tap(y), offsetof(Layout, pitch)) +
            term(first_tap(x), offsetof(Layout, texel_bytes)) +
            term(first_tap(x) >> strip_bits, offsetof(Layout, strip_gap)));
    }
    [[nodiscard]] Halide::Expr has_offsets() const { return layout(offsetof(Layout, width)) > 0; }

    // Any positions, and the offset or at_edge.
    [[nodiscard]] Halide::Tuple with_offset(const Halide::Expr &x, const Halide::Expr &y) const {
        const Halide::Expr right = layout(offsetof(Layout, width)) * subtexels - 1;
        const Halide::Expr bottom = layout(offsetof(Layout, height)) * subtexels - 1;
        const Halide::Expr outside = (x | y | (right - x) | (bottom - y)) >> 31;
        static_assert(at_edge == -1);
        return {x, y, offset(x, y) | outside};
    }

    // Defines `located` as locate(x axis, y axis). The `common` modes get loops of their own where
    // `usual` holds, without the steps that they do not need; specialise on the conditions
    // returned.
    template <typename Locate>
    std::vector<Halide::Expr> define(Halide::FuncRef located, const Halide::Expr &level,
                                     const Halide::Expr &usual_level,
                                     std::initializer_list<AddressMode> common,
                                     const Halide::Expr &usual, const Locate &locate) const {
        Halide::Tuple result = locate(x(level), y(level));
        std::vector<Halide::Expr> conditions;
        for (const AddressMode mode : common) {
            const Axis across{x(usual_level).size, static_cast<int>(mode)};
            const Axis down{y(usual_level).size, static_cast<int>(mode)};
            conditions.push_back(x().mode == across.mode && y().mode == down.mode && usual &&
                                 min(across.size, down.size) > 1);
            result = select(conditions.back(), locate(across, down), result);
        }
        located = result;
        return conditions;
    }

  private:
    [[nodiscard]] Halide::Expr at(std::size_t offset) const {
        return words_(static_cast<int>(offset / sizeof(int32_t)));
    }
    [[nodiscard]] Halide::Expr layout(std::size_t offset) const {
        return at(offsetof(Grid, interior) + offset);
    }

    Halide::Func words_;
};

} // namespace texq
