#pragma once

#include "common/kernel_contract.h"
#include "generators/math/addressing.h"

namespace texq {

// A LevelParams, as kernels receive it: an array of int32.
class LevelFields {
  public:
    explicit LevelFields(Halide::Func fields) : fields_(std::move(fields)) {}

    [[nodiscard]] Axis x(const Halide::Expr &level = 0) const {
        return {max(at(offsetof(LevelParams, width)) >> Halide::cast<uint32_t>(level), 1),
                at(offsetof(LevelParams, mode_x))};
    }
    [[nodiscard]] Axis y(const Halide::Expr &level = 0) const {
        return {max(at(offsetof(LevelParams, height)) >> Halide::cast<uint32_t>(level), 1),
                at(offsetof(LevelParams, mode_y))};
    }
    [[nodiscard]] Halide::Expr bilinear() const { return at(offsetof(LevelParams, bilinear)) != 0; }

    // The first tap's byte offset, for positions whose taps are all inside the level.
    [[nodiscard]] Halide::Expr offset(const Halide::Expr &x, const Halide::Expr &y) const {
        const auto term = [&](const Halide::Expr &count, std::size_t step) {
            return Halide::cast<uint32_t>(count) * Halide::cast<uint32_t>(offset_rule(step));
        };
        return Halide::reinterpret<int32_t>(
            term(1, offsetof(OffsetRule, origin)) +
            term(first_tap(y), offsetof(OffsetRule, pitch)) +
            term(first_tap(x), offsetof(OffsetRule, texel_bytes)) +
            term(first_tap(x) >> ribbon_bits, offsetof(OffsetRule, ribbon_gap)));
    }
    [[nodiscard]] Halide::Expr has_offsets() const {
        return offset_rule(offsetof(OffsetRule, width)) > 0;
    }

    // Any positions, and the offset or at_edge.
    [[nodiscard]] Halide::Tuple with_offset(const Halide::Expr &x, const Halide::Expr &y) const {
        const Halide::Expr right = offset_rule(offsetof(OffsetRule, width)) * subtexels - 1;
        const Halide::Expr bottom = offset_rule(offsetof(OffsetRule, height)) * subtexels - 1;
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
        return fields_(static_cast<int>(offset / sizeof(int32_t)));
    }
    [[nodiscard]] Halide::Expr offset_rule(std::size_t offset) const {
        return at(offsetof(LevelParams, offsets) + offset);
    }

    Halide::Func fields_;
};

} // namespace texq
