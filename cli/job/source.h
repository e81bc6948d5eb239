// A job's layers as textures to sample: "EXR windows" in docs/files.md.
#pragma once

#include "cli/job/job.h"

#include <functional>

namespace texq::cli {

// As the flags say, but for the border colour, which depends on a layer's format.
texq_sampler flagged_sampler(const Options &options, const AddressModes &default_address);

// With a layer's border colour too.
texq_sampler sampler_for(const Job &job, const JobLayer &from, const AddressModes &default_address);

class Source {
  public:
    Source(const Job &job, const JobLayer &from, const AddressModes &default_address);

    [[nodiscard]] const JobLayer &from() const { return from_; }
    [[nodiscard]] const Pixels &pixels() const { return viewed_.front(); }
    // Where those lie, from the display window's corner.
    [[nodiscard]] Window box() const {
        return {-sampler_.window[0], -sampler_.window[1], pixels().width, pixels().height};
    }
    [[nodiscard]] texq_texture *texture() const { return texture_.get(); }
    [[nodiscard]] const texq_sampler &sampler() const { return sampler_; }

  private:
    const JobLayer &from_;
    std::vector<Pixels> viewed_;
    SharedTexture texture_;
    texq_sampler sampler_;
};

// Each side is rounded with halves up, and is at least 1. A refusal names the `flag`.
Size scaled_size(const Size &size, double scale, const std::string &flag);

// What fill() makes: now, or a piece at a time if the job is in pieces.
Pixels drawn(const Job &job, int width, int height, const TexelFormat &format,
             const Supply::Fill &fill);

// Fills any region of a resize. The options need a step, unless it is the whole.
Supply::Fill resizing(const Job &job, const Pixels &source, const texq_resize_options &how);

// Replaces each layer with what draw(source, left, top, piece) makes of it, and each part's windows
// with these. In pieces, it is called as the output is written.
void redraw(Job &job, const AddressModes &default_address, const Window &data,
            const Window &display,
            const std::function<void(const Source &, int, int, const Pixels &)> &draw);

} // namespace texq::cli
