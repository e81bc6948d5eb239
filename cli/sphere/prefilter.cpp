#include "cli/sphere/panorama.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace texq::cli {

namespace {

void check_request(const Options &options) {
    if (options.output.empty() && options.harmonics.empty() && options.brdf.empty()) {
        throw UsageError("prefilter needs OUT, --harmonics or --brdf");
    }
    if (options.output.empty() == options.prefilter.has_value()) {
        throw UsageError(options.prefilter ? "--ggx and --irradiance need OUT"
                                           : "OUT needs --ggx or --irradiance");
    }
    const auto container = container_for(options.output);
    if (!options.output.empty() && !(container && is_for_gpus(*container))) {
        throw UsageError("a prefiltered cube's name must end in .ktx2 or .dds, not '" +
                         options.output.filename().string() + "'");
    }
    if (options.blocks.compressed() && (!options.blocks.is_hdr() || options.output.empty())) {
        throw UsageError("prefilter's --compress is for OUT, and takes bc6h or astc-hdr-NxM");
    }
    if (!options.output.empty()) {
        output_container(options);
    }
    const auto table = container_for(options.brdf);
    if (!options.brdf.empty() && (!table || is_for_delivery(*table))) {
        throw UsageError("--brdf's name must end in .ktx2, .dds, .exr, .tif or .png, not '" +
                         options.brdf.filename().string() + "'");
    }
    const auto is_same = [](const std::filesystem::path &a, const std::filesystem::path &b) {
        return !a.empty() && !b.empty() &&
               weakly_canonical(absolute(a)) == weakly_canonical(absolute(b));
    };
    for (const std::filesystem::path &extra : {options.harmonics, options.brdf}) {
        if (is_same(extra, options.input) || is_same(extra, options.output) ||
            is_same(options.harmonics, options.brdf)) {
            throw UsageError("SKY, OUT, --harmonics and --brdf must be different files");
        }
    }
}

void write_cube(Job &job, const Options &options, const Panorama &sky, int kind) {
    const int side =
        options.size.value_or(kind == TEXQ_PREFILTER_IRRADIANCE ? Size{32, 32} : Size{256, 256})
            .width;
    const auto whole_chain = static_cast<int>(std::bit_width(static_cast<unsigned>(side)));
    if (options.levels > whole_chain) {
        throw UsageError("a cube of " + std::to_string(side) + " has at most " +
                         std::to_string(whole_chain) + " --levels");
    }
    // BC6H has no alpha.
    const int channels = options.blocks.traits().channels;
    std::vector<Pixels> levels;
    levels.reserve(whole_chain);
    for (int level = 0; level < (options.levels == 0 ? whole_chain : options.levels); ++level) {
        levels.push_back(job.budget().allocate(side >> level, std::int64_t{6} * (side >> level),
                                               {TEXQ_TYPE_FLOAT, channels}));
    }
    prefilter(sky.texture(), {sizeof(texq_prefilter_options), kind, options.spacing}, levels);
    if (options.type != TEXQ_TYPE_FLOAT) {
        job.warn_of_clipping(levels, TEXQ_TYPE_HALF, options.blocks);
        for (Pixels &level : levels) {
            level = converted(job.context(), level, {TEXQ_TYPE_HALF, channels});
        }
    }
    ImageFile cube =
        plain_image(levels, {.chromaticities = job.image().parts.front().tags.chromaticities});
    cube.parts.front().stack.faces = 6;
    job.write(options.output, cube,
              {.container = output_container(options), .blocks = options.blocks});
}

std::string harmonics_text(const Panorama &sky) {
    std::array<std::array<double, 3>, 9> radiance{};
    check(texq_harmonics(sky.texture(), radiance[0].data()));
    // What a cosine lobe, divided by pi, keeps of each band.
    constexpr std::array kept{1.0, 2.0 / 3, 2.0 / 3, 2.0 / 3, 0.25, 0.25, 0.25, 0.25, 0.25};
    auto irradiance = radiance;
    for (std::size_t index = 0; index < kept.size(); ++index) {
        for (double &value : irradiance[index]) {
            value *= kept[index];
        }
    }
    const nlohmann::ordered_json text{
        {"basis",
         {"0.282095", "0.488603 y", "0.488603 z", "0.488603 x", "1.092548 x y", "1.092548 y z",
          "0.315392 (3 z z - 1)", "1.092548 x z", "0.546274 (x x - y y)"}},
        {"radiance", radiance},
        {"irradiance", irradiance}};
    return text.dump(2) + '\n';
}

void write_brdf(Job &job, const std::filesystem::path &path) {
    constexpr int side = 128;
    const Container container = container_for(path).value_or(Container::exr);
    const Pixels table(side, side,
                       {container == Container::png ? TEXQ_TYPE_U16 : TEXQ_TYPE_HALF,
                        is_for_gpus(container) ? 4 : 3});
    const texq_image image = table.image();
    check(texq_brdf_table(job.context(), &image));
    job.write(path, plain_image({table}), {.container = container});
}

} // namespace

void run_prefilter(const Options &options) {
    check_request(options);
    const ContextHandle context = start(options);
    // The sky keeps its own format, whatever the outputs have.
    Options reading = for_panoramas(options);
    reading.output.clear();
    reading.blocks = {};
    Job job(reading, context.get(), Job::Levels::first_only);
    job.require_finite("");
    if (job.image().picture().ids) {
        throw std::runtime_error(options.input.string() + " holds integers, and not light");
    }
    const Panorama sky(job, job.layers().front(), Keep::directions, chosen_layer(job));
    if (sky.arrangement().projection > TEXQ_PROJECTION_OCTAHEDRAL) {
        throw UsageError("a sky must show every direction; `texq reproject --to equirect` makes "
                         "one of a view or a fisheye");
    }
    if (options.prefilter) {
        write_cube(job, options, sky, *options.prefilter);
    }
    if (!options.harmonics.empty()) {
        job.write_text(options.harmonics, harmonics_text(sky));
    }
    if (!options.brdf.empty()) {
        write_brdf(job, options.brdf);
    }
    job.finish();
}

} // namespace texq::cli
