// Tables of U, V, any W, and an optional LOD or derivatives: "Coordinate files" in docs/files.md.
#pragma once

#include "io/number_table.h"

#include <array>

namespace texq {

struct Coordinate {
    double u = 0;
    double v = 0;
    std::vector<double> detail; // nothing, a LOD, or four derivatives
    std::size_t line = 0;
    double w = 0;
};

class CoordinateReader {
  public:
    // Where a row has each of its numbers.
    using Columns = std::array<std::size_t, 8>;

    CoordinateReader(std::istream &in, bool has_w) : table_(in), has_w_(has_w) {}

    // At least `count` more, unless the table ends first.
    std::vector<Coordinate> next(std::size_t count);

  private:
    TableReader table_;
    bool has_w_;
    std::optional<Columns> named_;
    bool has_begun_ = false;
};

} // namespace texq
