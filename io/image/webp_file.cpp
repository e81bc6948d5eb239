#include "io/picture/codecs.h"
#include "io/picture/exif.h"
#include "io/picture/icc_profile.h"
#include "io/picture/rearrange.h"
#include "io/shared/input_file.h"

#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

namespace texq {

namespace {

using Demuxer = std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)>;

void require_sound(bool sound) {
    if (!sound) {
        throw std::runtime_error("the WebP is truncated or damaged");
    }
}

Bytes webp_chunk(const Demuxer &file, const char *name) {
    WebPChunkIterator found{};
    WebPDemuxGetChunk(file.get(), name, 1, &found);
    return {found.chunk.bytes, found.chunk.bytes + found.chunk.size};
}

// A frame may be smaller than the canvas, and must be laid on it.
void decode_first_frame(const WebPData &data, const Pixels &to) {
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    std::uint8_t *rgba = nullptr;
    int time = 0;
    require_sound(decoder && WebPAnimDecoderGetNext(decoder.get(), &rgba, &time) != 0);
    std::memcpy(to.data(), rgba, to.size());
}

// libwebp takes only colour, so grey is repeated.
WebPMemoryWriter encode_webp(const Pixels &pixels, int quality) {
    const bool has_alpha = pixels.format.has_alpha();
    Pixels colours = pixels;
    if (pixels.format.channels < 3) {
        colours = Pixels(pixels.width, pixels.height, {TEXQ_TYPE_U8, has_alpha ? 4 : 3});
        copy_channels(pixels, {0, 0, 0, 1}, colours);
    }
    WebPConfig config{};
    WebPPicture picture{};
    WebPMemoryWriter coded{};
    const bool ready = WebPConfigInit(&config) != 0 && WebPPictureInit(&picture) != 0;
    config.lossless = quality == 100 ? 1 : 0;
    // Without loss, the quality is only an effort.
    config.quality = config.lossless != 0 ? config.quality : static_cast<float>(quality);
    config.use_sharp_yuv = 1;
    // Keeps the colour under clear texels, which filters and data need.
    config.exact = 1;
    picture.use_argb = 1;
    picture.width = pixels.width;
    picture.height = pixels.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &coded;
    const bool done = ready &&
                      (has_alpha ? WebPPictureImportRGBA : WebPPictureImportRGB)(
                          &picture, reinterpret_cast<const std::uint8_t *>(colours.data()),
                          static_cast<int>(colours.row_bytes())) != 0 &&
                      WebPEncode(&config, &picture) != 0;
    WebPPictureFree(&picture);
    if (!done) {
        WebPMemoryWriterClear(&coded);
        throw std::runtime_error(
            picture.error_code == VP8_ENC_ERROR_PARTITION0_OVERFLOW ||
                    picture.error_code == VP8_ENC_ERROR_PARTITION_OVERFLOW
                ? "it has more detail than a lossy WebP can hold; change --quality"
                : "out of memory");
    }
    return coded;
}

} // namespace

ImageFile read_webp(std::istream &in, const ReadOptions &options) {
    const std::uint64_t length = length_of(in);
    const std::shared_ptr bytes = options.budget.allocate_bytes(length);
    read_bytes(in, bytes.get(), length);
    const WebPData data{reinterpret_cast<const std::uint8_t *>(bytes.get()), length};
    const Demuxer file(WebPDemux(&data), WebPDemuxDelete);
    WebPBitstreamFeatures features{};
    require_sound(file && WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK);
    const bool animated = features.has_animation != 0;
    const bool has_alpha = features.has_alpha != 0 || animated;
    const Pixels pixels = options.budget.allocate(features.width, features.height,
                                                  untagged_format(TEXQ_TYPE_U8, has_alpha ? 4 : 3));
    if (animated) {
        decode_first_frame(data, pixels);
    } else {
        require_sound((has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(
                          data.bytes, data.size, reinterpret_cast<std::uint8_t *>(pixels.data()),
                          pixels.size(), static_cast<int>(pixels.row_bytes())) != nullptr);
    }
    Tags tags{.icc_profile = webp_chunk(file, "ICCP")};
    tags.curve = curve_of_profile(tags.icc_profile);
    const Bytes xmp = webp_chunk(file, "XMP ");
    tags.metadata.xmp.assign(xmp.begin(), xmp.end());
    const int orientation = take_exif(webp_chunk(file, "EXIF"), pixels.format, tags);
    ImageFile image = plain_image({pixels}, tags);
    if (WebPDemuxGetI(file.get(), WEBP_FF_FRAME_COUNT) > 1) {
        image.remarks.emplace_back("left out its other frames");
    }
    turn_upright(image, orientation, options.budget);
    return image;
}

Strings write_webp(std::ostream &out, const ImageFile &image, const WriteOptions &options) {
    const Pixels &pixels = image.picture().levels.front();
    const Tags &tags = image.parts.front().tags;
    using Owned = std::unique_ptr<const void, void (*)(const void *)>;
    const auto release = [](const void *bytes) { WebPFree(const_cast<void *>(bytes)); };
    const WebPMemoryWriter coded = encode_webp(pixels, options.quality);
    const Owned coded_owner(coded.mem, release);
    const WebPData picture{coded.mem, coded.size};
    const std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> file(WebPMuxCreate(&picture, 0),
                                                                  WebPMuxDelete);
    const auto add = [&](const char *name, const auto &content) {
        const WebPData chunk{reinterpret_cast<const std::uint8_t *>(content.data()),
                             content.size()};
        return content.empty() || WebPMuxSetChunk(file.get(), name, &chunk, 1) == WEBP_MUX_OK;
    };
    Bytes exif = tags.metadata.exif;
    // WebP has no other place for it.
    if (exif.empty() && tags.metadata.per_inch) {
        Exif made(EXIF_BYTE_ORDER_INTEL);
        made.set_resolution(*tags.metadata.per_inch);
        exif = made.saved();
    }
    // A chunk of our own needs the extended format, so it is kept for the texts that --update
    // reads.
    const std::string software =
        options.software == WriteOptions().software ? "" : options.software;
    WebPData whole{};
    if (!file || !add("ICCP", tags.icc_profile) || !add("EXIF", exif) ||
        !add("XMP ", tags.metadata.xmp) || !add("TEXQ", software) ||
        WebPMuxAssemble(file.get(), &whole) != WEBP_MUX_OK) {
        throw std::bad_alloc();
    }
    const Owned whole_owner(whole.bytes, release);
    write_bytes(out, whole.bytes, whole.size);
    return pixels.format.channels < 3 ? Strings{"stored its grey as RGB"} : Strings{};
}

} // namespace texq
