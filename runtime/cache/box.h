// Rectangles of texels, with both ends included.
#pragma once

#include "runtime/core/kernels.h"

namespace texq {

inline ValueRange joined(ValueRange a, ValueRange b) {
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

inline ValueRange shared_by(ValueRange a, ValueRange b) {
    return {std::max(a.least, b.least), std::min(a.most, b.most)};
}

struct Box {
    ValueRange x;
    ValueRange y;

    static Box at(int left, int top, int columns, int rows) {
        return {{left, left + columns - 1}, {top, top + rows - 1}};
    }

    [[nodiscard]] int width() const { return x.most - x.least + 1; }
    [[nodiscard]] int height() const { return y.most - y.least + 1; }
    [[nodiscard]] std::int64_t area() const { return std::int64_t{width()} * height(); }
    [[nodiscard]] bool holds(const Box &other) const {
        return other.x.least >= x.least && other.x.most <= x.most && other.y.least >= y.least &&
               other.y.most <= y.most;
    }
    [[nodiscard]] Box corner() const { return at(x.least, y.least, 1, 1); }
    [[nodiscard]] Box within(const Box &other) const {
        return {shared_by(x, other.x), shared_by(y, other.y)};
    }
};

} // namespace texq
