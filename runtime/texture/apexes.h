// The texels that a cube has at its corners, and an equirect at its poles, on each level.
#pragma once

#include "runtime/core/context.h"
#include "runtime/texture/arrangement.h"

#include <span>

namespace texq {

// Those of one layer on one level.
int apex_count(ProjectionKind kind);

class Apexes {
  public:
    Apexes() = default;
    // With room for so many levels.
    Apexes(const Context &context, const Arrangement &arrangement, int levels);
    // Those of these levels, as their texels are now.
    Apexes(const Context &context, const Arrangement &arrangement, std::span<const Level> levels,
           const Format &format);

    // For levels from `first` on.
    void find(const Kernels &kernels, std::span<const Level> levels, const Format &format,
              int first = 0);

    [[nodiscard]] const Texel *of(int level, int layer) const {
        return texels() + start(level, layer);
    }

  private:
    [[nodiscard]] Texel *texels() const { return reinterpret_cast<Texel *>(storage_.get()); }
    [[nodiscard]] std::ptrdiff_t start(int level, int layer) const {
        return (std::ptrdiff_t{level} * layers_ + layer) * count_;
    }

    int layers_ = 0;
    int count_ = 0;
    Block storage_;
};

} // namespace texq
