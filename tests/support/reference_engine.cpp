#include "tests/support/reference_engine.h"

#include "tests/block_reference/blocks.h"
#include "tests/reference/spheres.h"
#include "tests/volume_reference/volumes.h"

namespace texq::test {
namespace {

using namespace corpus;
using reference::Chain;
using reference::Slices;

class ReferenceEngine final : public Engine {
  public:
    Pictures mips(const Pixels &image, const texq_mip_options &options) override {
        return reference::mip_chain(image, options);
    }

    void sample(const Stack &stack, std::span<const Batch> batches) override {
        if (stack.options.depth > 0) {
            reference::sample_in_depth(stack, batches);
            return;
        }
        const Slices slices(stack, Slices::Mips::own);
        for (const Batch &batch : batches) {
            slices.sample(batch);
        }
    }

    void reproject(const Stack &stack, std::span<const Reprojection> jobs) override {
        for (const Reprojection &job : jobs) {
            Slices(stack, job.prepared ? Slices::Mips::own : Slices::Mips::built)
                .reproject(job.sampler, job.options, job.destination);
        }
    }

    void prefilter(const Stack &sky, const texq_prefilter_options &options,
                   const Pictures &levels) override {
        reference::prefilter(sky, options, levels);
    }
    std::array<double, 27> harmonics(const Stack &sky) override {
        return reference::harmonics(sky);
    }
    void brdf_table(const Pixels &table) override { reference::brdf_table(table); }

    void draw(const Pixels &image, std::span<const Drawing> drawings) override {
        const Chain prepared = reference::mip_chain(image);
        const Chain built = reference::built_chain(image, {});
        for (const Drawing &job : drawings) {
            const Chain &chain = job.prepared ? prepared : built;
            if (job.map) {
                reference::remap(chain, job.sampler, *job.map, job.destination);
            } else {
                reference::warp(chain, job.sampler, job.matrix, job.options, job.destination);
            }
        }
    }

    void resize(const Pixels &image, const texq_resize_options &options,
                const Pixels &destination) override {
        reference::resize(image, options, destination);
    }

    Pixels convert(const Pixels &image, const TexelFormat &format) override {
        return reference::convert(image, format);
    }
    Pixels composite(const Pixels &image, const std::optional<Pixels> &mask,
                     const Pixels &plate) override {
        return reference::composite(image, mask, plate);
    }
    Pixels mend(const Pixels &image) override { return reference::fix_nonfinite(image); }

    void render(const Pixels &image, const Rendering &job) override {
        reference::render(image, job);
    }
    void render_stmap(const Rendering &job) override { reference::render_stmap(job); }
    TriangleMesh displace(const Pixels &heights, const texq_sampler &sampler,
                          const TriangleMesh &mesh, const texq_displacement &how) override {
        return reference::displace(heights, sampler, mesh, how);
    }
    void normal_map(const Pixels &heights, double scale, const texq_normal_options &options,
                    const Pixels &destination) override {
        reference::normal_map(heights, scale, options, destination);
    }

    Pixels compress(const Pixels &image, int format,
                    const texq_compress_options &options) override {
        return reference::compress(image, format, options);
    }
    void decompress(int format, const Pixels &blocks, const Pixels &destination) override {
        reference::decompress(format, blocks, destination);
    }
    void copy_channel(const std::optional<Pixels> &source, const ChannelCopy &how,
                      const Pixels &destination) override {
        reference::copy_channel(source, how, destination);
    }
    texq_measures measure(const Pixels &image, const std::optional<Pixels> &other) override {
        return reference::measure(image, other);
    }
    void bleed(const texq_bleed_options &options, const Pixels &image) override {
        reference::bleed(options, image);
    }

    Pictures levels_of(const Stack &stack) override { return reference::chain_in_depth(stack); }
    void resample(const Resample &job) override { reference::resample(job); }
    Pixels grade(const texq_lut_tables &tables, int interpolation, const Pixels &image) override {
        return reference::grade(tables, interpolation, image);
    }
};

} // namespace

std::unique_ptr<Engine> reference_engine() {
    return std::make_unique<ReferenceEngine>();
}

} // namespace texq::test
