#include "runtime/bake/channels.h"

#include "runtime/image/general_route.h"
#include "runtime/image/staged_span.h"

#include <limits>

namespace texq {

namespace {

// A strip of columns, each with its own least, most and sum.
struct ColumnMeasures {
    std::array<ChannelSpan, 4> least;
    std::array<ChannelSpan, 4> most;
    std::array<ChannelSpan, 4> squares;
};

constexpr double infinity = std::numeric_limits<double>::infinity();

void measure_columns(const Kernels &kernels, const Image &image, const std::optional<Image> &other,
                     int left, int count, ColumnMeasures &columns) {
    const ChannelCodec codec(kernels, image.format, image.format);
    const ChannelCodec others_codec(kernels, other.value_or(image).format, image.format);
    for (int channel = 0; channel < 4; ++channel) {
        columns.least[channel].fill(infinity);
        columns.most[channel].fill(-infinity);
        columns.squares[channel].fill(0);
    }
    for (int y = 0; y < image.height; ++y) {
        const StagedSpan span(image, left, y, count);
        const StagedSpan others_span(other.value_or(image), left, y, other ? count : 0);
        for (int channel = 0; channel < image.format.channels; ++channel) {
            ChannelSpan numbers;
            ChannelSpan others;
            codec.decode(span.texels.data(), channel, span.padded, numbers.data());
            if (other) {
                others_codec.decode(others_span.texels.data(), channel, span.padded, others.data());
            }
            kernels.measure_row(Arg(numbers), codec.unit(0), Arg(other ? others : numbers),
                                others_codec.unit(0), Arg(columns.least[channel]),
                                Arg(columns.most[channel]), Arg(columns.squares[channel]),
                                Arg(columns.least[channel], span.padded),
                                Arg(columns.most[channel]), Arg(columns.squares[channel]));
        }
    }
}

} // namespace

void copy_channel(Context &context, const std::optional<Image> &source, int from, double scale,
                  double offset, const Image &destination, int to) {
    in_range(to, 0, destination.format.channels - 1, "to");
    require_finite(scale, "scale");
    require_finite(offset, "offset");
    if (source) {
        in_range(from, 0, source->format.channels - 1, "from");
        if (source->width != destination.width || source->height != destination.height) {
            refuse(TEXQ_ERROR_ARGUMENT, "destination is ", destination.width, "x",
                   destination.height, ", but its source is ", source->width, "x", source->height);
        }
    }
    const ChannelCodec codec(context.kernels, source.value_or(destination).format,
                             destination.format);
    for_each_span(context, destination, [&](StagedSpan &span) {
        ChannelSpan numbers{};
        if (source) {
            codec.decode(StagedSpan(*source, span.left, span.top, span.count).texels.data(), from,
                         span.padded, numbers.data());
        }
        context.kernels.scale_channel(Arg(numbers), scale, offset * codec.unit(0),
                                      Arg(numbers, span.padded));
        codec.encode(numbers.data(), 1, Ties::to_even, to, span.padded, span.texels.data());
        span.put_back();
    });
}

texq_measures measure(const Context &context, const Image &image,
                      const std::optional<Image> &other) {
    if (const Image second = other.value_or(image);
        image.width != second.width || image.height != second.height ||
        image.format.channels != second.format.channels) {
        refuse(TEXQ_ERROR_ARGUMENT, "image is ", image.width, "x", image.height, " with ",
               image.format.channels, " channels, but other is ", second.width, "x", second.height,
               " with ", second.format.channels);
    }
    texq_measures found{};
    found.channels = image.format.channels;
    std::fill_n(found.least, image.format.channels, infinity);
    std::fill_n(found.most, image.format.channels, -infinity);
    for (int left = 0; left < image.width; left += span_samples) {
        const int count = std::min(span_samples, image.width - left);
        ColumnMeasures columns;
        measure_columns(context.kernels, image, other, left, count, columns);
        for (int channel = 0; channel < image.format.channels; ++channel) {
            for (int x = 0; x < count; ++x) {
                found.least[channel] = std::min(found.least[channel], columns.least[channel][x]);
                found.most[channel] = std::max(found.most[channel], columns.most[channel][x]);
                found.mean_squared_error[channel] += columns.squares[channel][x];
            }
        }
    }
    for (double &error : found.mean_squared_error) {
        error /= 1.0 * image.width * image.height;
    }
    return found;
}

} // namespace texq
