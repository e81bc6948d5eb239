#include "runtime/image/general_route.h"
#include "runtime/image/staged_span.h"
#include "runtime/mip/retouch.h"

namespace texq {

void renormalise(Context &context, const Image &level, int normals) {
    const ChannelCodec codec(context.kernels, level.format, level.format);
    const double zero = normals == TEXQ_NORMALS_BIASED ? codec.unit(0) / 2 : 0;
    for_each_span(context, level, [&](StagedSpan &span) {
        std::array<ChannelSpan, 3> vector;
        for (int axis = 0; axis < 3; ++axis) {
            codec.decode(span.texels.data(), axis, span.padded, vector[axis].data());
        }
        std::array<ChannelSpan, 3> unit;
        context.kernels.renormalise(Arg(vector[0]), Arg(vector[1]), Arg(vector[2]), zero,
                                    codec.unit(0) - zero, Arg(unit[0], span.padded), Arg(unit[1]),
                                    Arg(unit[2]));
        for (int axis = 0; axis < 3; ++axis) {
            codec.encode(unit[axis].data(), 1, Ties::to_even, axis, span.padded,
                         span.texels.data());
        }
        span.put_back();
    });
}

} // namespace texq
