// The reference's "Channels, measures and bleeding".
#include "tests/block_reference/blocks.h"
#include "tests/reference/numbers.h"

#include <cmath>

namespace texq::reference {
namespace {

double raw_value(const Pixels &image, int x, int y, int channel) {
    return value_of(load(image, x, y)[channel], image.format.type);
}

// Adding zero makes a negative zero positive.
double intensity(const Pixels &image, int x, int y, int channel) {
    return raw_value(image, x, y, channel) / full_of(image.format) + 0.0;
}

Pixels resized(const Pixels &source, int kernel, const texq_bleed_options &edges, Pixels result) {
    const auto mode = [](int given) {
        return given == TEXQ_ADDRESS_DEFAULT || given == TEXQ_ADDRESS_BORDER ? TEXQ_ADDRESS_CLAMP
                                                                             : given;
    };
    auto options = tagged<texq_resize_options>();
    options.kernel = kernel;
    options.address_u = mode(edges.address_u);
    options.address_v = mode(edges.address_v);
    resize(source, options, result);
    return result;
}

double squared_difference(double a, double b) {
    if (a == b || (std::isnan(a) && std::isnan(b))) {
        return 0;
    }
    return std::isfinite(a - b) ? (a - b) * (a - b) : HUGE_VAL;
}

} // namespace

void copy_channel(const std::optional<Pixels> &source, const ChannelCopy &how,
                  const Pixels &destination) {
    const Numbers numbers{{source.value_or(destination).format.type, 1},
                          {destination.format.type, 1}};
    for (int index = 0; index < destination.width * destination.height; ++index) {
        const double value = source ? raw_value(*source, index, 0, how.from) : 0;
        Texel texel = load(destination, index, 0);
        texel[how.to] =
            numbers.write(value * how.scale + how.offset * numbers.unit(0), 1, 0, Ties::to_even);
        store(destination, index, 0, texel);
    }
}

texq_measures measure(const Pixels &image, const std::optional<Pixels> &other) {
    auto made = tagged<texq_measures>();
    made.channels = image.format.channels;
    for (int channel = 0; channel < made.channels; ++channel) {
        made.least[channel] = HUGE_VAL;
        made.most[channel] = -HUGE_VAL;
        double total = 0;
        for (int x = 0; x < image.width; ++x) {
            double column = 0;
            for (int y = 0; y < image.height; ++y) {
                const double value = intensity(image, x, y, channel);
                const double second = intensity(other.value_or(image), x, y, channel);
                if (std::isfinite(value)) {
                    made.least[channel] = std::min(made.least[channel], value);
                    made.most[channel] = std::max(made.most[channel], value);
                }
                column += squared_difference(value, second);
            }
            total += column;
        }
        made.mean_squared_error[channel] = total / (image.width * image.height);
    }
    return made;
}

void bleed(const texq_bleed_options &options, const Pixels &image) {
    const int last = image.format.channels - 1;
    std::vector<int> clear;
    for (int index = 0; index < image.width * image.height; ++index) {
        if (raw_value(image, index, 0, last) == 0) {
            clear.push_back(index);
        }
    }
    if (clear.empty() || std::ssize(clear) == image.width * image.height) {
        return;
    }
    const Pixels smaller = resized(image, TEXQ_RESIZE_BOX, options,
                                   {std::max(1, image.width >> 1), std::max(1, image.height >> 1),
                                    linear_float(image.format)});
    bleed(options, smaller);
    TexelFormat as_data = image.format;
    as_data.alpha = TEXQ_ALPHA_DATA;
    const Pixels spread = resized(convert(smaller, as_data), TEXQ_RESIZE_TRIANGLE, options,
                                  {image.width, image.height, as_data});
    for (const int index : clear) {
        Texel texel = load(spread, index, 0);
        texel[last] = load(image, index, 0)[last];
        store(image, index, 0, texel);
    }
}

} // namespace texq::reference
