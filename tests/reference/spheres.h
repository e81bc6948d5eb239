// The reference's docs/sphere-arithmetic.md.
#pragma once

#include "tests/reference/filters.h"

namespace texq::reference {

// A value, and its derivatives across and down.
struct Varying {
    float value = 0;
    std::array<float, 2> slopes{};
};

using Ray = std::array<Varying, 3>;
using Whole3 = std::array<std::int64_t, 3>;

// A face's own direction, and those across it and down it.
std::array<Whole3, 3> face_frame(int face);
// The cosine and the sine of so many turns.
std::array<Varying, 2> on_circle(const Varying &turns);

// From a caller's three values, and any six derivatives.
Ray tamed_ray(std::span<const float> values);
// None for a pixel that the picture lacks. The size is the whole picture's.
std::optional<Ray> ray_of_pixel(const texq_reproject_options &options, int width, int height, int x,
                                int y);

struct FacePlace {
    int face;
    Varying s;
    Varying t;
};
FacePlace place_on_cube(const Ray &ray);

struct Landing {
    int face = 0;
    std::int64_t u = 0; // points
    std::int64_t v = 0;
    Derivatives derivatives{}; // in texels
};
// None for a direction that the texture lacks. The size is one slice's.
std::optional<Landing> landing_of(const texq_texture_options &options, int width, int height,
                                  int cap, Ray ray);

// A texture with layers or a projection.
class Slices {
  public:
    enum class Mips : std::uint8_t { none, own, built };

    Slices(const Stack &stack, Mips mips);

    void sample(const Batch &batch) const;
    void reproject(const texq_sampler &sampler, const texq_reproject_options &options,
                   const Pixels &destination) const;
    // Without derivatives.
    [[nodiscard]] Texel toward(const Ray &ray, int filter) const;

    [[nodiscard]] const Pixels &first() const { return chains_[0][0]; }

  private:
    struct Query {
        std::optional<Ray> ray;
        std::optional<float> lod; // in place of the ray's derivatives
        int layer = 0;
        std::optional<float> reference{};
    };

    [[nodiscard]] Texel by_direction(texq_sampler sampler, const Query &query, int result_type,
                                     const TexelFormat &result) const;
    [[nodiscard]] Texel by_coordinates(const Batch &batch, int index, const Query &query) const;
    [[nodiscard]] Texel tap(int slice, int level, std::int64_t x, std::int64_t y,
                            bool is_wide) const;
    [[nodiscard]] Texel cube_tap(int slice, int level, std::int64_t x, std::int64_t y) const;
    [[nodiscard]] Texel cube_texel(int layer, int level, int face, const Whole3 &direction) const;

    texq_texture_options options_;
    int faces_;
    std::vector<Chain> chains_;
};

void prefilter(const Stack &sky, const texq_prefilter_options &options, const Pictures &levels);
std::array<double, 27> harmonics(const Stack &sky);
void brdf_table(const Pixels &table);

} // namespace texq::reference
