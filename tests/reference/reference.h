// docs/arithmetic.md, one texel at a time and with no regard for speed. It shares no code with the
// generators or the runtime.
#pragma once

#include "corpus/jobs.h"

#include <array>
#include <cstdint>
#include <functional>
#include <variant>
#include <vector>

namespace texq::reference {

using namespace corpus;
using corpus::Texel; // not the runtime's, which some programs see too
using Chain = std::vector<Pixels>;

double srgb_to_linear(double code);
double linear_to_srgb(double linear);

// U, with 24 fraction bits.
std::int64_t from_float(float u, const texq_sampler &sampler = {});
std::int64_t from_q16(std::int32_t q);

// A texel's index, or -1 for the border colour.
std::int64_t address(std::int64_t index, std::int64_t size, int mode);

// A LOD, or derivatives.
using Detail = std::variant<float, Derivatives>;

// Gives the texel of an addressed tap, in place of the level's own.
using TexelSource = std::function<Texel(const Pixels &level, std::int64_t x, std::int64_t y)>;

// Samplers name their filter and both address modes. `u` and `v` have 24 fraction bits.
Texel sample(const Chain &chain, const texq_sampler &sampler, std::int64_t u, std::int64_t v,
             const Detail &detail, const TexelFormat &result, const TexelSource &texel_at = {});
float query_lod(const Chain &chain, const texq_sampler &sampler, const Detail &detail);
std::array<std::int32_t, 2> query_index(const Chain &chain, const texq_sampler &sampler,
                                        std::int64_t u, std::int64_t v);

// Any of those three, as a batch gives it.
Texel answer(const Chain &chain, const texq_sampler &sampler, std::int64_t u, std::int64_t v,
             const Detail &detail, int result_type);

void warp(const Chain &chain, const texq_sampler &sampler, const Matrix &matrix,
          const texq_warp_options &options, const Pixels &destination);
void remap(const Chain &chain, const texq_sampler &sampler, const Pixels &map,
           const Pixels &destination);

void resize(const Pixels &source, const texq_resize_options &options, const Pixels &destination);
// Its last steps, for normals and coverage.
void retouch(const Pixels &source, const texq_resize_options &options, const Pixels &resized);

// The chain that a call builds for a texture that comes without one.
Chain built_chain(const Pixels &image, const texq_sampler &sampler);

void render(const Pixels &image, const Rendering &job);
void render_stmap(const Rendering &job);
TriangleMesh displace(const Pixels &heights, const texq_sampler &sampler, const TriangleMesh &mesh,
                      const texq_displacement &how);
// Options name both address modes.
void normal_map(const Pixels &heights, double scale, const texq_normal_options &options,
                const Pixels &destination);

// Options name both address modes, unless the kernel is the box.
Chain mip_chain(const Pixels &base, const texq_mip_options &options = {});
Pixels fix_nonfinite(const Pixels &image);
Pixels convert(const Pixels &source, const TexelFormat &format);

Pixels composite(const Pixels &source, const std::optional<Pixels> &mask, const Pixels &plate);

} // namespace texq::reference
