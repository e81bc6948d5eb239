// The tuner's workloads for a GPU, whose data stays on the device.
#include "bench/shared/contest.h"
#include "check/resident_pixels.h"
#include "corpus/inputs.h"
#include "corpus/scenes.h"
#include "tests/reference/reference.h"

namespace texq::bench {

namespace {

Contest resident_warp(texq_context *context, const scenes::Matrix &matrix, int filter) {
    const Pixels source = noise(context, scenes::side, {});
    const std::shared_ptr texture = make_texture(context, source.image(), TEXQ_STORAGE_COPY);
    check(texq_texture_build_mips(texture.get(), nullptr));
    const Pixels blank = corpus::make_image(scenes::width, scenes::height, {}, {{}});
    const auto output = std::make_shared<ResidentPixels>(context, blank);
    const texq_sampler sampler = corpus::make_sampler(filter, TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_WRAP);
    const texq_warp_options options = corpus::warp_options(TEXQ_DESTINATION_TO_SOURCE);

    Contest contest;
    contest.ours = [=] {
        const texq_image destination = output->image();
        check(texq_warp(texture.get(), &sampler, matrix.data(), &options, &destination));
    };
    contest.results = [=] { return Pictures{output->download()}; };
    contest.expected = [=] {
        reference::warp(reference::mip_chain(source), sampler, matrix, options, blank);
        return Pictures{blank};
    };
    return contest;
}

} // namespace

std::vector<Case> gpu_cases() {
    const auto rot = [](texq_context *context) {
        return resident_warp(context, scenes::rot(), TEXQ_FILTER_BILINEAR);
    };
    const auto floor = [](texq_context *context) {
        return resident_warp(context, scenes::floor, TEXQ_FILTER_ANISOTROPIC);
    };
    return {{"gpu-rot", "rgba8", 1, rot}, {"gpu-anisotropic", "rgba8", 1, floor}};
}

} // namespace texq::bench
