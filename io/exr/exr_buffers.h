// A part's layers as OpenEXR's frame buffer, for the reader and the writer.
#pragma once

#include "io/picture/image_file.h"

#include <ImfFrameBuffer.h>

namespace texq {

inline Imf::PixelType pixel_type(const Layer &layer) {
    if (layer.ids) {
        return Imf::UINT;
    }
    return layer.format().type == TEXQ_TYPE_HALF ? Imf::HALF : Imf::FLOAT;
}

inline Imf::FrameBuffer frame_buffer(const Part &part, int level) {
    Imf::FrameBuffer buffer;
    for (const Layer &layer : part.layers) {
        const Pixels &pixels = layer.levels[level];
        for (std::byte *first = pixels.data(); const std::string &name : layer.names) {
            // OpenEXR fills a channel that the file lacks with zeros.
            buffer.insert(name.empty() ? "(none)" : name,
                          Imf::Slice::Make(pixel_type(layer), first,
                                           {part.data.left, part.data.top}, pixels.width,
                                           pixels.height, pixels.format.texel_bytes(),
                                           pixels.row_bytes()));
            first += pixels.format.channel_bytes();
        }
    }
    return buffer;
}

} // namespace texq
