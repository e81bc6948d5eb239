// The committed hashes are the scalar reference's, so a back end that gives them is held to it.
#include "common/float_control.h"
#include "corpus/verify.h"
#include "io/shared/sha256.h"
#include "tests/support/workspace.h"

#include <bit>
#include <sstream>

namespace texq::test {
namespace {

class ReferenceEngine final : public Engine {
  public:
    Pictures mips(const Pixels &image, const texq_mip_options &options) override {
        return reference::mip_chain(image, options);
    }

    void sample(const Pixels &image, std::span<const Batch> batches) override {
        const Chain chain = reference::mip_chain(image);
        for (const Batch &batch : batches) {
            for (int index = 0; index < batch.results.height; ++index) {
                const auto along = [&](int axis) {
                    const std::uint32_t bits = load(batch.coordinates, 0, index)[axis];
                    return batch.q16 ? reference::from_q16(static_cast<std::int32_t>(bits))
                                     : reference::from_float(std::bit_cast<float>(bits));
                };
                const auto values = std::bit_cast<Derivatives>(load(batch.details, 0, index));
                store(batch.results, 0, index,
                      reference::answer(chain, batch.sampler, along(0), along(1),
                                        batch.details.format.channels == 1
                                            ? values[0]
                                            : reference::Detail(values),
                                        batch.result_type));
            }
        }
    }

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
};

} // namespace

BOOST_AUTO_TEST_SUITE(hashes)

BOOST_AUTO_TEST_CASE(the_reference_gives_the_committed_ones) {
    ReferenceEngine engine;
    for (const Section &section : sections()) {
        BOOST_TEST(sha256_of(section.run(engine)) == section.sha256);
    }
}

BOOST_AUTO_TEST_CASE(every_back_end_gives_them) {
    const auto [status, report, error] = Workspace().run("texq verify");
    BOOST_TEST(status == 0, report + error);
    BOOST_TEST(holds(report, "wasm      all          skipped"));
    for (const std::string backend : usable_backends()) {
        BOOST_TEST(holds(report, backend + std::string(10 - backend.size(), ' ') + "sampling"));
    }
}

BOOST_AUTO_TEST_CASE(another_hash_fails) {
    Section changed = sections()[1];
    changed.sha256 = sections()[0].sha256;
    std::ostringstream report;
    BOOST_TEST(!verify(texq_backend_name(0), {&changed, 1}, sha256_of, report));
    BOOST_TEST(holds(report.str(), "DIFFERS"));
}

BOOST_AUTO_TEST_CASE(the_callers_float_modes_are_given_back) {
    constexpr unsigned changed =
        float_control::usual | float_control::flush_to_zero | float_control::round_up;
    const ScopedFloatControl modes(changed);
    Matrix matrix{};
    check(texq_rotation(17, 0, 0, 0, 0, matrix.data()));
    BOOST_TEST((float_control::read() & ~float_control::sticky_flags) == changed);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
