#pragma once

#include "common/kernel_contract.h"
#include "generators/math/addressing.h"

namespace texq {

// A field of a struct that a kernel receives as an array of int32.
inline Halide::Expr field_at(const Halide::Func &fields, std::size_t offset) {
    return fields(static_cast<int>(offset / sizeof(int32_t)));
}

// Of a position's first tap, under an OffsetRule, as uint32.
inline Halide::Expr tap_offset(const Halide::Func &rule, const Halide::Expr &x,
                               const Halide::Expr &y, bool has_ribbons) {
    const auto field = [&](std::size_t offset) {
        return Halide::cast<uint32_t>(field_at(rule, offset));
    };
    const Halide::Expr column =
        Halide::cast<uint32_t>(first_tap(x)) - field(offsetof(OffsetRule, left));
    const Halide::Expr row =
        Halide::cast<uint32_t>(first_tap(y)) - field(offsetof(OffsetRule, top));
    const Halide::Expr plain = row * field(offsetof(OffsetRule, pitch)) +
                               column * field(offsetof(OffsetRule, texel_bytes));
    return has_ribbons ? plain + (column >> ribbon_bits) * field(offsetof(OffsetRule, ribbon_gap))
                       : plain;
}

// A LevelParams.
class LevelFields {
  public:
    explicit LevelFields(Halide::Func fields, bool on_sphere = false)
        : fields_(std::move(fields)), on_sphere_(on_sphere) {}

    [[nodiscard]] Axis x() const {
        return {at(offsetof(LevelParams, width)), at(offsetof(LevelParams, mode_x)),
                at(offsetof(LevelParams, nan_bits)), on_sphere_};
    }
    [[nodiscard]] Axis y() const {
        return {at(offsetof(LevelParams, height)), at(offsetof(LevelParams, mode_y)),
                at(offsetof(LevelParams, nan_bits)), on_sphere_};
    }
    [[nodiscard]] std::array<Axis, 2> axes() const { return {x(), y()}; }
    [[nodiscard]] Halide::Expr bilinear() const { return at(offsetof(LevelParams, bilinear)) != 0; }

    // Defines `located` as locate(x axis, y axis). The `common` modes get bilinear loops of their
    // own, without the steps that they do not need; specialise on the conditions returned.
    template <typename Locate>
    std::vector<Halide::Expr> define(Halide::FuncRef located,
                                     std::initializer_list<AddressMode> common,
                                     const Locate &locate) const {
        Halide::Tuple result = locate(x(), y());
        std::vector<Halide::Expr> conditions;
        for (const AddressMode mode : common) {
            const Axis across{x().size, static_cast<int>(mode), x().nan_bits};
            const Axis down{y().size, static_cast<int>(mode), y().nan_bits};
            conditions.push_back(x().mode == across.mode && y().mode == down.mode && bilinear() &&
                                 min(across.size, down.size) > 1);
            result = select(conditions.back(), locate(across, down), result);
        }
        located = result;
        return conditions;
    }

  private:
    [[nodiscard]] Halide::Expr at(std::size_t offset) const { return field_at(fields_, offset); }

    Halide::Func fields_;
    bool on_sphere_;
};

} // namespace texq
