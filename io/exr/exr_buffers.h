// A part's layers as OpenEXR's frame buffer, for the reader and the writer.
#pragma once

#include "io/picture/image_file.h"

#include <ImfFrameBuffer.h>

namespace texq {

inline Imf::PixelType pixel_type(const Layer &layer, const TexelFormat &format) {
    if (layer.ids) {
        return Imf::UINT;
    }
    return format.type == TEXQ_TYPE_HALF ? Imf::HALF : Imf::FLOAT;
}

// That level of each layer.
inline std::vector<Pixels> layers_at(const Part &part, int level) {
    std::vector<Pixels> texels;
    texels.reserve(part.layers.size());
    for (const Layer &layer : part.layers) {
        texels.push_back(layer.levels[level]);
    }
    return texels;
}

// For a piece of each layer, which starts at (left, top) in the file's own coordinates.
inline Imf::FrameBuffer frame_buffer(const std::vector<Layer> &layers,
                                     const std::vector<Pixels> &pieces, int left, int top) {
    Imf::FrameBuffer buffer;
    for (auto piece = pieces.begin(); const Layer &layer : layers) {
        const Pixels &pixels = *piece++;
        for (std::byte *first = pixels.data(); const std::string &name : layer.names) {
            // OpenEXR fills a channel that the file lacks with zeros.
            buffer.insert(name.empty() ? "(none)" : name,
                          Imf::Slice::Make(pixel_type(layer, pixels.format), first, {left, top},
                                           pixels.width, pixels.height, pixels.format.texel_bytes(),
                                           pixels.row_bytes()));
            first += pixels.format.channel_bytes();
        }
    }
    return buffer;
}

inline Imf::FrameBuffer frame_buffer(const Part &part, int level) {
    return frame_buffer(part.layers, layers_at(part, level), part.data.left, part.data.top);
}

} // namespace texq
