// The commands that read and write ST-maps.
#include "job.h"
#include "names.h"

#include <iostream>

namespace texq::cli {

namespace {

std::uint32_t v_direction(const Options &options) {
    return options.v_down ? 0 : TEXQ_SAMPLER_V_UP;
}

void warn_if_coarse(const Options &options, const Pixels &map, const Pixels &source) {
    // Between the largest values below 1.
    constexpr std::array steps{1.0 / 255, 1.0 / 65535, 0x1p-11, 0x1p-24};
    const double texels = steps[map.format.type] * std::max(source.width, source.height);
    if (texels > 0.25) {
        std::cerr << "texq: warning: " << options.map.string() << " holds "
                  << name_of(map.format.type, type_names()) << " values, which step by up to "
                  << std::setprecision(2) << texels << " texels of this source; use a float map\n";
    }
}

} // namespace

void run_remap(const Options &options) {
    Job job(options);
    const ImageFile map_file = read_image(options.map);
    const Pixels &map = map_file.levels.front();
    if (map.format.channels < 3) {
        throw std::runtime_error(options.map.string() + " is grey; an ST-map needs red and green");
    }
    texq_sampler sampler = job.sampler(TEXQ_ADDRESS_BORDER);
    sampler.flags |= v_direction(options);

    Pixels result(map.width, map.height, job.format());
    const texq_image coordinates = map.image();
    const texq_image destination = result.image();
    check(texq_remap(job.texture().get(), &sampler, &coordinates, &destination));
    job.tags().origin = map_file.tags.origin;
    job.write(options.output, {&result, 1}, false);
    job.finish();
    warn_if_coarse(options, map, job.levels().front());
}

void run_stmap(const Options &options) {
    if (container_for(options.output) != Container::exr) {
        throw UsageError("an ST-map is float, so the output's name must end in .exr");
    }
    const auto [width, height] = options.size.value_or(Size{});
    check_image_size(width, height);
    const Pixels map(width, height, {TEXQ_TYPE_FLOAT, 3});
    const texq_image destination = map.image();
    check(texq_identity_map(make_context(nullptr, 0).get(), v_direction(options), &destination));
    OutputFiles outputs;
    outputs.write(options.output, Container::exr, {&map, 1}, {}, false);
    outputs.commit();
}

} // namespace texq::cli
