#include "job.h"

#include "exr_file.h"
#include "names.h"
#include "png_file.h"

#include <boost/algorithm/string/join.hpp>

#include <cmath>
#include <iostream>

namespace texq::cli {

namespace {

std::optional<Container> output_container(const Options &options) {
    if (options.output.empty()) {
        return std::nullopt;
    }
    const std::optional<Container> container = container_for(options.output);
    if (!container) {
        throw UsageError("the output's name must end in .png or .exr, not '" +
                         options.output.filename().string() + "'");
    }
    if (options.type && TexelFormat{*options.type}.floating() != (container == Container::exr)) {
        throw UsageError("--type " + name_of(*options.type, type_names()) +
                         " does not fit the output: PNG holds u8 and u16, and EXR half and float");
    }
    return container;
}

TexelFormat output_format(const TexelFormat &input, Container container, const Options &options) {
    const bool floating = container == Container::exr;
    TexelFormat output = input;
    if (floating && !input.floating()) {
        output.type = input.type == TEXQ_TYPE_U8 ? TEXQ_TYPE_HALF : TEXQ_TYPE_FLOAT;
        output.color = TEXQ_COLOR_LINEAR;
    } else if (!floating && input.floating()) {
        output.type = TEXQ_TYPE_U16;
        output.color = options.color.value_or(TEXQ_COLOR_SRGB);
    }
    output.type = options.type.value_or(output.type);
    if (input.alpha != TEXQ_ALPHA_DATA) {
        output.alpha = floating ? TEXQ_ALPHA_PREMULTIPLIED : TEXQ_ALPHA_STRAIGHT;
    }
    return output;
}

std::string meaning(const TexelFormat &format, bool colour, bool alpha) {
    std::vector<std::string> parts;
    if (colour) {
        parts.emplace_back(format.color == TEXQ_COLOR_SRGB ? "sRGB colour" : "linear colour");
    }
    if (alpha && format.has_alpha()) {
        parts.push_back(name_of(format.alpha, alpha_names()) + " alpha");
    }
    return boost::join(parts, " and ");
}

} // namespace

std::string describe(const TexelFormat &format) {
    return name_of(format.type, type_names()) + " with " + meaning(format, true, true);
}

std::vector<float> channel_values(texq_context *context, const Pixels &pixels) {
    std::vector<float> values(pixels.size() / pixels.format.channel_bytes());
    if (pixels.format.floating()) {
        TexelFormat single = pixels.format;
        single.type = TEXQ_TYPE_FLOAT;
        const Pixels widened = converted(context, pixels, single);
        std::memcpy(values.data(), widened.data(), widened.size());
    } else if (pixels.format.type == TEXQ_TYPE_U16) {
        std::copy_n(reinterpret_cast<const std::uint16_t *>(pixels.data()), values.size(),
                    values.begin());
    } else {
        std::copy_n(reinterpret_cast<const std::uint8_t *>(pixels.data()), values.size(),
                    values.begin());
    }
    return values;
}

Job::Job(const Options &options)
    : options_(options), container_(output_container(options)),
      context_(make_context(options.backend.c_str(), options.threads)) {
    set_exr_threads(options.threads);
    file_ = read_image(options.input);
    apply_overrides();
    if (container_) {
        written_as_ = output_format(read_as_, *container_, options);
        plan_output();
    }
    if (!file_.unread.empty()) {
        remarks_.push_back("left out " + boost::join(file_.unread, " and "));
    }
}

void Job::apply_overrides() {
    read_as_ = format();
    read_as_.color = options_.color.value_or(read_as_.color);
    if (read_as_.has_alpha()) {
        read_as_.alpha = options_.alpha.value_or(read_as_.alpha);
    }
    if (read_as_.floating() && read_as_.color == TEXQ_COLOR_SRGB) {
        throw std::runtime_error("--color srgb needs 8- or 16-bit texels, and " +
                                 options_.input.string() + " holds " +
                                 name_of(read_as_.type, type_names()));
    }
    for (Pixels &level : file_.levels) {
        level.format = read_as_;
    }
    if (const std::string assumed = meaning(read_as_, !options_.color, !options_.alpha);
        !assumed.empty()) {
        remarks_.push_back("assumed " + assumed);
    }
}

// Filters in whichever of the two formats holds more.
void Job::plan_output() {
    const bool gains = (written_as_.floating() && !read_as_.floating()) ||
                       written_as_.channel_bytes() > read_as_.channel_bytes();
    if (gains) {
        for (Pixels &level : file_.levels) {
            level = converted(context(), level, written_as_);
        }
    }
    if (written_as_ != read_as_) {
        remarks_.push_back("converted to " + describe(written_as_) +
                           (gains ? " before filtering" : " after filtering"));
    }
    const Tags &tags = file_.tags;
    if (!tags.icc_profile.empty() && written_as_.color != TEXQ_COLOR_SRGB) {
        file_.unread.emplace_back("the ICC profile");
    }
    if (container_ == Container::png && tags.chromaticities && !png_holds(*tags.chromaticities)) {
        file_.unread.emplace_back("the primaries, which PNG cannot hold");
    }
}

TextureHandle Job::texture() const {
    TextureHandle view = make_texture(context(), levels().front().image(), TEXQ_STORAGE_VIEW);
    for (int level = 1; level < std::ssize(levels()); ++level) {
        const texq_image image = levels()[level].image();
        check(texq_texture_set_level(view.get(), level, &image));
    }
    return view;
}

std::array<float, 4> Job::border() const {
    const std::vector<double> &given = options_.border;
    if (given.size() != 1 && std::ssize(given) != read_as_.channels) {
        throw UsageError("--border has " + std::to_string(given.size()) + " values, but " +
                         options_.input.string() + " has " + std::to_string(read_as_.channels) +
                         " channels");
    }
    // The library makes the texel, by sampling outside a texture in the input's format.
    auto outside = tagged<texq_sampler>();
    outside.address_u = TEXQ_ADDRESS_BORDER;
    for (int channel = 0; channel < read_as_.channels; ++channel) {
        outside.border[channel] = static_cast<float>(given[channel % given.size()]);
    }
    const Pixels unread(1, 1, read_as_);
    const Pixels texel(1, 1, read_as_);
    const float far = -1;
    auto batch = tagged<texq_batch>();
    batch.count = 1;
    batch.u = batch.v = &far;
    batch.results = texel.data();
    outside.filter = TEXQ_FILTER_NEAREST;
    if (texq_sample(make_texture(context(), unread.image(), TEXQ_STORAGE_VIEW).get(), &outside,
                    &batch) != TEXQ_OK) {
        throw UsageError(texq_last_error());
    }
    std::array<float, 4> colour{};
    std::ranges::copy(channel_values(context(), converted(context(), texel, format())),
                      colour.begin());
    return colour;
}

texq_sampler Job::sampler(int default_address) const {
    texq_sampler made = options_.sampler;
    made.struct_size = sizeof made;
    if (!options_.border.empty()) {
        std::ranges::copy(border(), made.border);
        default_address = TEXQ_ADDRESS_BORDER;
    }
    made.address_u = options_.address.empty() ? default_address : options_.address.front();
    made.address_v = options_.address.empty() ? default_address : options_.address.back();
    return made;
}

void Job::write(const std::filesystem::path &path, std::span<Pixels> levels, bool chain) {
    for (Pixels &level : levels) {
        if (level.format != written_as_) {
            level = converted(context(), level, written_as_);
        }
    }
    outputs_.write(path, container_.value_or(Container::exr), levels, file_.tags, chain);
}

void Job::finish() {
    outputs_.commit();
    if (!options_.quiet && !remarks_.empty()) {
        std::cerr << "texq: " << options_.input.string() << ": " << boost::join(remarks_, "; ")
                  << '\n';
    }
}

} // namespace texq::cli
