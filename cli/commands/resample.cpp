// `texq resample`: a 3D texture's texels, as a volume for each channel.
#include "cli/job/job.h"

namespace texq::cli {

namespace {

// Of whole texels, or of one channel.
texq_volume volume_in(const Pixels &texels, int depth, std::optional<int> channel) {
    const TexelFormat &format = texels.format;
    const auto bytes = static_cast<std::int64_t>(format.texel_bytes());
    const std::int64_t height = texels.height / depth;
    // In the order of TEXQ_TYPE_*.
    constexpr std::array types{TEXQ_VOXEL_U8, TEXQ_VOXEL_U16, TEXQ_VOXEL_OPAQUE, TEXQ_VOXEL_FLOAT};
    return {sizeof(texq_volume),
            static_cast<std::int16_t>(channel ? types[format.type] : TEXQ_VOXEL_OPAQUE),
            static_cast<std::int16_t>(bytes),
            {depth, height, texels.width},
            {height * texels.width * bytes, texels.width * bytes, bytes},
            texels.data() + channel.value_or(0) * format.channel_bytes()};
}

// What is blended: light that alpha has weighted, in a type that a volume can have.
TexelFormat blended_format(const TexelFormat &format) {
    if (format.type != TEXQ_TYPE_HALF && format.color == TEXQ_COLOR_LINEAR &&
        format.alpha != TEXQ_ALPHA_STRAIGHT) {
        return format;
    }
    return {TEXQ_TYPE_FLOAT, format.channels, TEXQ_COLOR_LINEAR,
            format.alpha == TEXQ_ALPHA_DATA ? TEXQ_ALPHA_DATA : TEXQ_ALPHA_PREMULTIPLIED};
}

class Resampler {
  public:
    explicit Resampler(const Job &job)
        : job_(job), options_(job.options()), how_(options_.resampling),
          depth_(job.image().parts.front().stack.slices()) {
        const Pixels &source = job.image().picture().levels.front();
        size_ =
            options_.volume_size.value_or(std::array{source.width, source.height / depth_, depth_});
        if (std::int64_t{size_[1]} * size_[2] > TEXQ_MAX_SIDE) {
            throw std::runtime_error("a 3D texture's height times its depth may be at most " +
                                     std::to_string(TEXQ_MAX_SIDE));
        }
        // The command counts x first, and the library counts it last.
        for (std::size_t entry = 0; entry < options_.matrix.size(); ++entry) {
            const std::size_t column = entry % 4;
            matrix_[4 * (2 - entry / 4) + (column == 3 ? 3 : 2 - column)] = options_.matrix[entry];
        }
    }

    [[nodiscard]] int depth() const { return size_[2]; }

    Pixels resampled(const Pixels &source, const Pixels &border) {
        const bool labels = (how_.flags & TEXQ_RESAMPLE_LABELS) != 0;
        if (how_.interpolation == TEXQ_INTERPOLATION_NEAREST) {
            how_.flags &= ~std::uint32_t{TEXQ_RESAMPLE_ANTIALIAS};
        }
        if (labels || how_.interpolation == TEXQ_INTERPOLATION_NEAREST) {
            Pixels made = room_for(source.format);
            how_.opaque_fill = border.data();
            run(source, made, std::nullopt);
            return made;
        }
        const TexelFormat format = blended_format(source.format);
        const auto in_format = [&](const Pixels &texels, const TexelFormat &wanted) {
            return texels.format == wanted
                       ? texels
                       : converted(job_.context(), texels, wanted, job_.budget());
        };
        const Pixels made = room_for(format);
        const Pixels numbers = in_format(source, format);
        const std::vector<float> fills = channel_values(job_.context(), in_format(border, format));
        for (int channel = 0; channel < format.channels; ++channel) {
            how_.fill = fills[channel];
            run(numbers, made, channel);
        }
        return in_format(made, source.format);
    }

  private:
    [[nodiscard]] Pixels room_for(const TexelFormat &format) const {
        return job_.budget().allocate(size_[0], std::int64_t{size_[1]} * size_[2], format);
    }

    void run(const Pixels &source, const Pixels &made, std::optional<int> channel) const {
        const texq_volume from = volume_in(source, depth_, channel);
        const texq_volume to = volume_in(made, depth(), channel);
        check(texq_resample(job_.context(), &from,
                            options_.matrix.empty() ? nullptr : matrix_.data(), &how_, &to));
    }

    const Job &job_;
    const Options &options_;
    texq_resample_options how_;
    int depth_;
    std::array<int, 3> size_{};
    std::array<double, 12> matrix_{};
};

} // namespace

void run_resample(const Options &given) {
    Options options = given;
    options.takes_stacks = true;
    if (!options.volume_size && options.matrix.empty()) {
        throw UsageError("resample needs --size or --matrix");
    }
    if (!is_for_gpus(output_container(options))) {
        throw UsageError("a volume needs an output whose name ends in .ktx2 or .dds");
    }
    const int boundary = options.boundary.value_or(options.matrix.empty() && options.border.empty()
                                                       ? TEXQ_BOUNDARY_NEAREST
                                                       : TEXQ_BOUNDARY_GRID_CONSTANT);
    options.resampling.boundary = boundary;
    const ContextHandle context = start(options);
    Job job(options, context.get(), Job::Levels::first_only);
    const JobLayer &each = job.layers().front();
    if (each.part.stack.depth == 0 && each.part.stack.slices() > 1) {
        throw std::runtime_error(options.input.string() +
                                 " is a cube or an array, and not a 3D texture");
    }
    job.place_on_display();
    job.warn_of_nonfinite("they spread to their neighbours");
    Resampler resampler(job);
    const Pixels made = resampler.resampled(
        each.layer.levels.front(),
        given_texel(job, each.layer.format(), "border",
                    {each.border.begin(), each.border.begin() + each.layer.format().channels}));
    each.layer.levels = {made};
    each.part.data = each.part.display = {0, 0, made.width, made.height};
    each.part.stack = {.depth = resampler.depth()};
    job.convert_for_output();
    job.write(options.output, job.image());
    job.finish();
}

} // namespace texq::cli
