// Normal and height maps: files whose numbers are not colours, whatever their tags say.
#pragma once

#include "cli/job/job.h"
#include "io/picture/rearrange.h"

namespace texq::cli {

// Level 0 of one picture. Stored levels may have been filtered as colour, so they are not read.
class MapFile {
  public:
    enum class Kind : std::uint8_t { normals, heights };

    MapFile(Options options, texq_context *context, Kind kind);

    [[nodiscard]] Job &job() { return job_; }
    [[nodiscard]] const Pixels &pixels() const { return job_.image().picture().levels.front(); }
    [[nodiscard]] TextureHandle texture() const;
    // TEXQ_NORMAL_MAP_*, for one that is read or made.
    [[nodiscard]] std::uint32_t flags() const { return flags_; }

  private:
    [[nodiscard]] Pixels channels(const ChannelOrder &order) const;
    [[nodiscard]] bool is_grey() const;
    void settle_normals();

    Options options_;
    Job job_;
    std::uint32_t flags_;
};

// Whether a half or float normal map runs from -1 to 1, and not from 0 to 1.
bool holds_signed_normals(texq_context *context, const Pixels &pixels);

} // namespace texq::cli
