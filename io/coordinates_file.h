// Tables of U, V and an optional LOD or derivatives: "Coordinate files" in docs/files.md.
#pragma once

#include "io/number_table.h"

#include <array>

namespace texq {

struct Coordinate {
    double u = 0;
    double v = 0;
    std::vector<double> detail; // nothing, a LOD, or four derivatives
    std::size_t line = 0;
};

class CoordinateReader {
  public:
    // Where a row has each of its numbers.
    using Columns = std::array<std::size_t, 7>;

    explicit CoordinateReader(std::istream &in) : table_(in) {}

    // At least `count` more, unless the table ends first.
    std::vector<Coordinate> next(std::size_t count);

  private:
    TableReader table_;
    std::optional<Columns> named_;
    bool has_begun_ = false;
};

} // namespace texq
