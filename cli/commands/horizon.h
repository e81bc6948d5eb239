// Which side of a perspective matrix's horizon `warp` draws when the user does not say.
#pragma once

#include "cli/job/options.h"
#include "common/matrix3.h"

namespace texq::cli {

// If the side with the source's centre would leave the whole frame in the border, and the other
// would not, this is the matrix with the sign that makes that other side the positive one.
std::optional<Matrix> for_other_side(const Matrix &matrix, int direction, const Part &source,
                                     const AddressModes &address, const Size &frame);

} // namespace texq::cli
