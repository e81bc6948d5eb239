// What a mesh's pixels get beyond a texture's colour: parallax, a normal map and light.
#pragma once

#include "runtime/geometry/tangent_frames.h"
#include "runtime/mesh/surface_sampler.h"

namespace texq {

// The options, checked.
struct Material {
    Material(const texq_render_options &options, const Texture *normal_map,
             const Texture *height_map);

    [[nodiscard]] bool is_plain() const { return !lit && heights == nullptr; }

    std::array<std::int32_t, 4> light{}; // the direction to it, and the ambient share
    bool lit;
    const Texture *normals;
    bool green_down;
    bool signed_normals;
    const Texture *heights;
    double parallax;
};

class Surface {
  public:
    Surface(const Material &material, const Sampler &colour, const texq_sampler &settings,
            const Mesh &mesh, const Camera &camera, const Facets &facets);

    // Moves `at` by parallax, and gives each pixel's brightness if there is a light. The maps'
    // samples pass through `room`.
    void shade(const CoveredTile &tile, Coordinates &at, ChannelSpan &brightness,
               Results &room) const;
    void apply_light(const ChannelSpan &brightness, Results &colours) const;

  private:
    using Vectors = std::array<SpanOf<std::int32_t>, 3>;
    using Slant = std::array<ChannelSpan, 2>;
    struct Frames {
        Vectors tangents;
        Vectors bitangents;
        Vectors normals;
    };

    void blend_frames(const CoveredTile &tile, Frames &frames) const;
    void find_slant(const Sampler &sampler, const CoveredTile &tile, Slant &slant) const;
    void follow_sight(const DataMap &heights, const CoveredTile &tile, Coordinates &at,
                      Results &ground) const;
    void find_brightness(const CoveredTile &tile, const Coordinates &at, ChannelSpan &brightness,
                         Results &room) const;
    void bend_normals(const DataMap &normals, const Coordinates &at, Frames &frames,
                      Results &texels) const;

    const Material &material_;
    const Sampler &colour_;
    const Kernels &kernels_;
    const Facets &facets_;
    std::array<Interpolant, 3> to_eye_;
    TangentFrames corners_;
    std::optional<DataMap> normals_;
    std::optional<DataMap> heights_;
};

} // namespace texq
