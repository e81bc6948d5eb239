// How a TIFF directory stores its texels, and which of its samples make the picture.
#pragma once

#include "io/picture/fields.h"
#include "io/tiff/tiff_handle.h"

namespace texq {

struct TiffLayout {
    // Refuses, by name, what cannot be read.
    explicit TiffLayout(const Tiff &tiff);

    [[nodiscard]] bool is_stored_like(const TiffLayout &other) const {
        return field.bits == other.field.bits && field.kind == other.field.kind &&
               samples == other.samples && inks == other.inks &&
               format.channels == other.format.channels && channels.size() == other.channels.size();
    }

    [[nodiscard]] int samples_used() const;

    struct Channel {
        int sample;
        FieldReader reader;
    };

    int samples;
    bool planar;
    Field field;
    bool inks = false; // four of them, as image_from_inks() takes them
    bool lab = false;  // as convert_from_lab() takes it
    bool alpha_assumed = false;
    TexelFormat format;
    std::vector<Channel> channels; // none if libtiff must turn them into RGBA8

  private:
    void add_alpha(const Tiff &tiff, int colours);
    void add_channel(int sample, Number kind, std::vector<std::uint32_t> palette = {});
};

// Refuses a directory whose strips or tiles lie outside the file, or are too short for its size.
void check_stored_bytes(const Tiff &tiff, std::uint64_t file_bytes);

} // namespace texq
