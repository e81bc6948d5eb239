// The formats that a job's texels are read, filtered and written in.
#include "cli/job/job.h"

#include "io/picture/multiplied_codes.h"
#include "io/shared/names.h"
#include "io/shared/numbers.h"

#include <boost/algorithm/string/replace.hpp>

#include <cmath>

namespace texq::cli {

void forget_curve(Tags &tags) {
    if (!tags.icc_profile.empty()) {
        tags.metadata.others.emplace_back("ICC profile");
    } else if (const Curve *const other = tags.other_curve()) {
        tags.metadata.others.push_back("curve (" + other->name + ")");
    }
    tags.icc_profile.clear();
    tags.curve.reset();
}

// The library makes the texel, by sampling outside a texture in the input's format.
Pixels given_texel(const Job &job, const TexelFormat &format, const std::string &name,
                   const std::vector<double> &given) {
    if (given.size() != 1 && std::ssize(given) != format.channels) {
        throw UsageError("--" + name + " has " + std::to_string(given.size()) + " values, but " +
                         job.options().input.string() + " has " + std::to_string(format.channels) +
                         " channels");
    }
    auto outside = tagged<texq_sampler>();
    outside.filter = TEXQ_FILTER_NEAREST;
    outside.address_u = TEXQ_ADDRESS_BORDER;
    for (int channel = 0; channel < format.channels; ++channel) {
        outside.border[channel] = static_cast<float>(given[channel % given.size()]);
    }
    const Pixels unread(1, 1, format);
    Pixels texel(1, 1, format);
    const float far = -1;
    auto batch = tagged<texq_batch>();
    batch.count = 1;
    batch.u = batch.v = &far;
    batch.results = texel.data();
    if (texq_sample(make_texture(job.context(), unread.image(), TEXQ_STORAGE_VIEW).get(), &outside,
                    &batch) != TEXQ_OK) {
        throw UsageError(boost::replace_all_copy(std::string(texq_last_error()), "border", name));
    }
    return texel;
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

void Job::with_range(std::span<Pixels> levels, const std::function<void(float, float)> &tell) {
    struct Range {
        std::mutex mutex;
        double least = 0;
        double most = 0;
    };
    const auto range = std::make_shared<Range>();
    for (Pixels &level : levels) {
        look_when_read(level, [context = context_, range](const Pixels &piece, int, int) {
            const texq_measures found = measured(context, piece);
            const std::scoped_lock lock(range->mutex);
            range->least = std::min(range->least, std::ranges::min(found.least));
            range->most = std::max(range->most, std::ranges::max(found.most));
        });
    }
    once_read(
        [range, tell] { tell(static_cast<float>(range->least), static_cast<float>(range->most)); });
}

void Job::read_as_flagged(Tags &tags, Layer &layer) {
    const TexelFormat stored = layer.format();
    TexelFormat format = input_format(layer, options_);
    // A flag is the last word, but a profile may still be right about the primaries.
    if (format.color != stored.color) {
        forget_curve(tags);
    } else if (options_.color && tags.icc_profile.empty()) {
        tags.curve.reset();
    }
    if (read_layer_as(context_, layer, format, options_.alpha.has_value())) {
        remark("divided its codes by their associated alpha");
    }
    format = layer.format();
    const bool colour_assumed = !tags.curve && !options_.color && format.color == stored.color;
    if (const std::string assumed =
            meaning(format, colour_assumed, layer.alpha_assumed && !options_.alpha);
        !assumed.empty()) {
        remark("assumed " + assumed);
    }
    if (tags.curve && !tags.curve->is_linear() && !options_.color &&
        (format.floating() || tags.other_curve() != nullptr)) {
        remark("its curve is " + tags.curve->name + ", and was filtered as if it were " +
               (format.floating() ? "linear" : "sRGB"));
    }
}

void Job::add_layer(Part &part, Layer &layer) {
    JobLayer &added = layers_.emplace_back(JobLayer{part, layer, layer.format(), {}, {}, {}});
    if (layer.ids) {
        if (container_ && container_ != Container::exr) {
            throw std::runtime_error(options_.input.string() +
                                     ": only EXR can hold the 32-bit integers of channel " +
                                     layer.names.front());
        }
        return;
    }
    const bool was_premultiplied = !layer.format().floating() &&
                                   input_format(layer, options_).alpha == TEXQ_ALPHA_PREMULTIPLIED;
    read_as_flagged(part.tags, layer);
    const TexelFormat read_as = layer.format();
    added.written_as = container_
                           ? output_format(read_as, *container_, options_, part.tags.other_curve())
                           : read_as;
    added.multiplies_codes = was_premultiplied && container_ == Container::tiff &&
                             added.written_as.color == TEXQ_COLOR_SRGB;
    if (added.written_as.color != read_as.color) {
        forget_curve(part.tags);
    }
    if (read_as.floating() && !added.written_as.floating()) {
        with_range({layer.levels.data(), 1}, [this, type = added.written_as.type](float,
                                                                                  float peak) {
            // Anything less rounds to white anyway.
            constexpr float white = 1 + 0.5F / 255;
            if (peak > white) {
                warn("it reaches " + shortest(peak) + ", and " + name_of(type, type_names()) +
                     " holds at most 1, so what is brighter is clipped; EXR, and half or bc6h in "
                     "KTX2 and DDS, keep it");
            }
        });
    }
    // Filtering is done in whichever of the two formats holds more.
    const bool gains = (added.written_as.floating() && !read_as.floating()) ||
                       added.written_as.channel_bytes() > read_as.channel_bytes();
    if (added.written_as != read_as) {
        remark("converted to " + describe(added.written_as) +
               (gains ? " before filtering" : " after filtering"));
    }
    for (Pixels &level : layer.levels) {
        if (gains) {
            level = converted(context_, level, added.written_as, budget_);
        }
    }
    const auto take_colour = [&](const char *name, const std::vector<double> &given,
                                 float *values) {
        if (!given.empty()) {
            const Pixels texel =
                converted(context_, given_texel(*this, read_as, name, given), layer.format());
            std::ranges::copy(channel_values(context_, texel), values);
        }
    };
    take_colour("border", options_.border, added.border.data());
    take_colour("background", options_.background, added.background.data());
    take_colour("missing", options_.missing, added.missing.data());
}

void Job::warn_of_clipping(std::vector<Pixels> &levels, int type, const BlockFormat &blocks) {
    const bool narrows = type == TEXQ_TYPE_HALF && levels.front().format.type == TEXQ_TYPE_FLOAT;
    const bool drops_sign = blocks.is_unsigned_hdr();
    if (!narrows && !drops_sign) {
        return;
    }
    with_range(levels, [this, drops_sign, blocks](float least, float most) {
        if (const float peak = std::max(most, -least); peak > 65504) {
            warn("the result reaches " + shortest(peak) +
                 ", and half holds at most 65504, so some light is lost; --type float keeps it");
        }
        // Sharp kernels and lossy sources dip a little below black.
        if (drops_sign && least < -most / 8) {
            warn("the result goes down to " + shortest(least) + ", and " + blocks.name() +
                 " makes negative values 0; --compress bc6h-signed keeps them");
        } else if (drops_sign && least < 0) {
            remark("made its negative values 0, from " + shortest(least) + " up");
        }
    });
}

void Job::convert_for_output() {
    for (const JobLayer &each : layers_) {
        if (!each.layer.ids) {
            warn_of_clipping(each.layer.levels, each.written_as.type, options_.blocks);
        }
        for (Pixels &level : each.layer.levels) {
            if (level.format != each.written_as) {
                narrow(context_, level, each.written_as);
            }
            if (each.multiplies_codes) {
                change_alpha_of_codes(context_, level, TEXQ_ALPHA_PREMULTIPLIED);
                remark("multiplied the output's codes by alpha, as TIFF's associated alpha asks");
            }
        }
    }
}

} // namespace texq::cli
