#include "runtime/image/convert.h"

#include "runtime/core/copy.h"
#include "runtime/image/general_route.h"
#include "runtime/image/staged_span.h"

namespace texq {

void convert_span(const Kernels &kernels, const Strided &source, const Strided &destination,
                  int count) {
    const Format &from = source.format;
    const Format &to = destination.format;
    const ChannelCodec codec(kernels, from, to);
    const int padded = whole_blocks(count);
    const int last = from.channels - 1;
    SpanOf<std::byte, largest_texel_bytes> staged;
    SpanOf<std::byte, largest_texel_bytes> converted;
    ChannelSpan alpha;
    ChannelSpan colour;

    stage_items(source.first, source.stride, staged.data(), from.slot_bytes(), from.texel_bytes(),
                count, padded);
    codec.decode(staged.data(), last, padded, alpha.data());
    codec.encode(alpha.data(), 1, Ties::to_even, last, padded, converted.data());
    for (int channel = 0; channel < last; ++channel) {
        codec.decode(staged.data(), channel, padded, colour.data());
        double gain = 1;
        if (from.straight() && to.alpha == Alpha::premultiplied) {
            kernels.premultiply(Arg(colour), Arg(alpha), Arg(colour, padded));
            gain = codec.unit(last);
        } else if (from.alpha == Alpha::premultiplied && to.straight()) {
            kernels.unpremultiply(Arg(colour), Arg(alpha), Arg(colour), codec.unit(last),
                                  Arg(colour, padded));
        }
        codec.encode(colour.data(), gain, Ties::to_even, channel, padded, converted.data());
    }
    copy_items(converted.data(), to.slot_bytes(), destination.first, destination.stride,
               to.texel_bytes(), count);
}

namespace {

bool has_same_bits(Format from, const Format &to) {
    if (from.alpha == Alpha::data || to.alpha == Alpha::data) {
        from.alpha = to.alpha;
    }
    return from == to;
}

} // namespace

void check_conversion(const Image &source, const Image &destination) {
    if (source.width != destination.width || source.height != destination.height ||
        source.format.channels != destination.format.channels) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination is ", destination.width, "x", destination.height,
               " with ", destination.format.channels, " channels, but its source is ", source.width,
               "x", source.height, " with ", source.format.channels);
    }
}

void convert(Context &context, const Image &source, const Image &destination) {
    check_conversion(source, destination);
    if (source.pixels == destination.pixels) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination has the same pixels as its source");
    }
    const bool copy = has_same_bits(source.format, destination.format);
    context.for_each_band(source.width, source.height, [&](int first, int end) {
        const bool upright = source.width == 1;
        if (copy && upright) {
            copy_items(source.row(first), source.pitch, destination.row(first), destination.pitch,
                       source.format.texel_bytes(), end - first);
        } else if (copy) {
            for (int y = first; y < end; ++y) {
                std::memcpy(destination.row(y), source.row(y),
                            source.width * source.format.texel_bytes());
            }
        } else {
            for_each_span_of(source.width, first, end, [&](int x, int y, int count) {
                convert_span(
                    context.kernels, {source.format, source.at(x, y), source.span_stride(upright)},
                    {destination.format, destination.at(x, y), destination.span_stride(upright)},
                    count);
            });
        }
    });
}

} // namespace texq
