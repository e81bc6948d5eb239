// A colour table, checked and copied.
#pragma once

#include "runtime/core/context.h"
#include "runtime/image/image.h"

namespace texq {

// Sums of differences between such entries cannot overflow.
constexpr float largest_entry = 1e30F;

class Lut {
  public:
    Lut(Context &context, const texq_lut_tables &tables);

    void apply(int interpolation, const Image &source, const Image &destination) const;

    [[nodiscard]] Context &context() const { return context_; }
    // With its own entries, and no domain of zeros.
    [[nodiscard]] const texq_lut_tables &tables() const { return tables_; }

  private:
    Context &context_;
    texq_lut_tables tables_;
    Block entries_;
};

} // namespace texq
