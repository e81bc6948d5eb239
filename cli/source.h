// A job's layers as textures to sample: "EXR windows" in docs/files.md.
#pragma once

#include "job.h"

#include <functional>

namespace texq::cli {

class Source {
  public:
    Source(const Job &job, const JobLayer &from, int default_address);

    [[nodiscard]] texq_texture *texture() const { return texture_.get(); }
    [[nodiscard]] const texq_sampler &sampler() const { return sampler_; }

  private:
    std::vector<Pixels> viewed_;
    TextureHandle texture_;
    texq_sampler sampler_;
};

// Replaces each layer with what draw() makes of it, and each part's windows with these.
void redraw(Job &job, int default_address, const Window &data, const Window &display,
            const std::function<void(const Source &, const texq_image &)> &draw);

} // namespace texq::cli
