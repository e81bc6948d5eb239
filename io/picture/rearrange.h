// Moving texels and channels about, with no change to their values.
#pragma once

#include "io/picture/image_file.h"

namespace texq {

// For each channel of a result, the source's channel or one of these.
using ChannelOrder = std::vector<int>;
constexpr int zero_channel = -1;
constexpr int opaque_channel = -2;
constexpr int kept_channel = -3; // what the result holds already

// Each channel from its own place.
ChannelOrder same_channels(int count);

constexpr int alpha_place = 3;

// Where a texel keeps red, green, blue or alpha. Grey is all three colours.
inline int stored_place(const TexelFormat &format, int place) {
    if (place == alpha_place) {
        return format.has_alpha() ? format.channels - 1 : opaque_channel;
    }
    return format.channels < 3 ? 0 : place;
}

// The first `count` of those four.
inline ChannelOrder rgba_channels(const TexelFormat &format, int count = 4) {
    ChannelOrder order = same_channels(count);
    for (int &place : order) {
        place = stored_place(format, place);
    }
    return order;
}

// Between images of the same size and type.
void copy_channels(const Pixels &from, const ChannelOrder &order, const Pixels &to);

// Fills `to`, which lies at `to_window`, with what it covers of `from`, and the rest with zeros.
void copy_window(const Pixels &from, const Window &from_window, const Pixels &to,
                 const Window &to_window);
// The same, into a new image, which is deferred if `from` is.
Pixels rewindowed(const Pixels &from, const Window &from_window, const Window &to_window,
                  const MemoryBudget &budget);

// Turns a plain image as a viewer would for a TIFF or Exif orientation, and remarks on it.
void turn_upright(ImageFile &image, int orientation, const MemoryBudget &budget);

} // namespace texq
