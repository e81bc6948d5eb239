// The corpus: fixed, generated jobs over every filter, mode and type, in named sections.
#pragma once

#include "corpus/inputs.h"
#include "io/mesh/triangle_mesh.h"

#include <optional>
#include <span>

namespace texq::corpus {

using Pictures = std::vector<Pixels>;

// A texture's first image, with its layers, its projection or its depth.
struct Stack {
    Pixels image;
    texq_texture_options options = tagged<texq_texture_options>();
};

// Each array has a row for each sample.
struct Batch {
    texq_sampler sampler;
    bool q16;
    Pixels coordinates; // u and v, or a direction
    Pixels details;     // a LOD, or four derivatives, or six
    int result_type;
    Pixels results;
    std::optional<Pixels> layers{}; // the bits of integers
    std::optional<Pixels> references{};
    std::optional<Pixels> depths{}; // w
};

Batch random_batch(const Pixels &image, Random &random, int filter, int result_type, int count);

struct Reprojection {
    texq_sampler sampler;
    bool prepared; // whether the texture comes with its mips
    bool planned;
    texq_reproject_options options;
    Pixels destination;
};

// A warp, or with a `map` a remap.
struct Drawing {
    texq_sampler sampler;
    bool prepared; // whether the texture comes with its mips
    Matrix matrix;
    texq_warp_options options;
    std::optional<Pixels> map;
    Pixels destination;
};

struct Rendering {
    TriangleMesh mesh;
    std::optional<CameraMatrix> camera;
    texq_sampler sampler;
    Pixels destination;
    texq_render_options options = tagged<texq_render_options>(); // but for its pointers
    std::optional<Pixels> normal_map{};
    std::optional<Pixels> height_map{};
    bool prepared = true; // whether the texture and its maps come with their mips
};

struct ChannelCopy {
    int from;
    double scale;
    double offset;
    int to;
};

// A packed volume.
struct Voxels {
    using Shape = std::array<std::int64_t, 3>;

    Voxels(const Shape &sides, int kind, int opaque_bytes = 0)
        : shape(sides), type(kind), voxel_bytes(std::array{1, 2, 2, 4, 8, opaque_bytes}[kind]),
          bytes(voxel_bytes, static_cast<int>(count()), grey8) {}

    [[nodiscard]] std::int64_t count() const { return shape[0] * shape[1] * shape[2]; }
    [[nodiscard]] std::byte *at(std::int64_t index) const {
        return bytes.row(static_cast<int>(index));
    }
    // An integer keeps its low bits.
    void set(std::int64_t index, double value) const;
    [[nodiscard]] texq_volume volume() const {
        return {sizeof(texq_volume),
                static_cast<std::int16_t>(type),
                static_cast<std::int16_t>(type == TEXQ_VOXEL_OPAQUE ? voxel_bytes : 0),
                {shape[0], shape[1], shape[2]},
                {},
                bytes.data()};
    }

    Shape shape;
    int type;
    int voxel_bytes;
    Pixels bytes; // a row for each voxel
};

// By a matrix, at coordinates, or with neither by stretching.
struct Resample {
    Voxels source;
    texq_resample_options options;
    Voxels destination;
    std::optional<std::array<double, 12>> matrix{};
    std::vector<Voxels> coordinates{};
};

// Does the jobs: the library on some back end, or the scalar reference.
class Engine {
  public:
    virtual ~Engine() = default;

    // Level 0 comes first.
    virtual Pictures mips(const Pixels &image, const texq_mip_options &options) = 0;
    virtual void sample(const Stack &stack, std::span<const Batch> batches) = 0;
    virtual void reproject(const Stack &stack, std::span<const Reprojection> jobs) = 0;
    virtual void prefilter(const Stack &sky, const texq_prefilter_options &options,
                           const Pictures &levels) = 0;
    virtual std::array<double, 27> harmonics(const Stack &sky) = 0;
    virtual void brdf_table(const Pixels &table) = 0;
    virtual void draw(const Pixels &image, std::span<const Drawing> drawings) = 0;
    virtual void resize(const Pixels &image, const texq_resize_options &options,
                        const Pixels &destination) = 0;
    virtual Pixels convert(const Pixels &image, const TexelFormat &format) = 0;
    virtual Pixels composite(const Pixels &image, const std::optional<Pixels> &mask,
                             const Pixels &plate) = 0;
    virtual Pixels mend(const Pixels &image) = 0;
    virtual void render(const Pixels &image, const Rendering &job) = 0;
    // Into the job's destination.
    virtual void render_stmap(const Rendering &job) = 0;
    virtual TriangleMesh displace(const Pixels &heights, const texq_sampler &sampler,
                                  const TriangleMesh &mesh, const texq_displacement &how) = 0;
    virtual void normal_map(const Pixels &heights, double scale, const texq_normal_options &options,
                            const Pixels &destination) = 0;
    virtual Pixels compress(const Pixels &image, int format,
                            const texq_compress_options &options) = 0;
    virtual void decompress(int format, const Pixels &blocks, const Pixels &destination) = 0;
    virtual void copy_channel(const std::optional<Pixels> &source, const ChannelCopy &how,
                              const Pixels &destination) = 0;
    virtual texq_measures measure(const Pixels &image, const std::optional<Pixels> &other) = 0;
    virtual void bleed(const texq_bleed_options &options, const Pixels &image) = 0;
    // The box chain of a 3D texture.
    virtual Pictures levels_of(const Stack &stack) = 0;
    virtual void resample(const Resample &job) = 0;
    virtual Pixels grade(const texq_lut_tables &tables, int interpolation, const Pixels &image) = 0;
};

struct Section {
    const char *name;
    bool runs_on_gpu;
    // Of all that its jobs make. It never changes: a new feature gets a new section.
    const char *sha256;
    Pictures (*jobs)(Engine &, const Pixels &image, Random &);

    [[nodiscard]] std::vector<std::byte> run(Engine &engine) const;
};

std::span<const Section> sections();

} // namespace texq::corpus
