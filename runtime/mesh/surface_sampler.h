// Reads textures at the coordinates of a mesh's pixels or vertices, a span at a time.
#pragma once

#include "runtime/mesh/raster.h"

namespace texq {

// Builds the mips that a texture of one level lacks, for its own lifetime.
class SurfaceSampler {
  public:
    SurfaceSampler(const Texture &texture, const texq_sampler &settings, const Format &result);

    [[nodiscard]] Footprints footprints(const Derivatives &derivatives) const;
    void filter(const ChannelSpan &u, const ChannelSpan &v, const Footprints &footprints,
                Results &results) const;
    void filter(const Coordinates &at, Results &results) const {
        filter(at.u, at.v, footprints(at.derivatives), results);
    }

    [[nodiscard]] const Sampler &sampler() const { return sampler_; }

  private:
    Sampler sampler_;
    std::optional<TemporaryChain> mips_;
    std::array<double, 4> to_points_{};
};

// A normal or height map, read to floats as raw data, whatever its tags say.
class DataMap {
  public:
    // `settings` are the colour texture's, whose border and window mean nothing here.
    DataMap(const Texture &texture, const texq_sampler &settings);

    [[nodiscard]] const SurfaceSampler &reader() const { return reader_; }
    [[nodiscard]] const Format &format() const { return raw_.format(); }
    [[nodiscard]] int slots() const { return slots_for(format().channels); }

  private:
    Texture raw_;
    SurfaceSampler reader_;
};

} // namespace texq
