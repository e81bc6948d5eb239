#include "cli/batch/batch.h"
#include "cli/batch/folders.h"
#include "cli/job/console.h"
#include "cli/job/pieces.h"
#include "cli/job/source.h"

#include <ImfStandardAttributes.h>

#include <cmath>
#include <map>

namespace texq::cli {

namespace {

namespace fs = std::filesystem;

// Where a source's frame goes.
struct Framing {
    Framing(const Options &options, const Size &source) : frame(source) {
        const double across =
            options.size.value_or(source).width / static_cast<double>(source.width);
        const double down =
            options.size.value_or(source).height / static_cast<double>(source.height);
        if (options.scale) {
            frame = scaled_size(source, *options.scale, "--scale");
        } else if (options.width) {
            frame =
                scaled_size(source, *options.width / static_cast<double>(source.width), "--width");
        } else if (options.height) {
            frame = scaled_size(source, *options.height / static_cast<double>(source.height),
                                "--height");
        } else if (options.fit == Fit::contain || options.fit == Fit::pad) {
            frame = scaled_size(source, std::min(across, down), "--size");
        } else {
            frame = options.size.value_or(source);
        }
        step = {static_cast<double>(source.width) / frame.width,
                static_cast<double>(source.height) / frame.height};
        if (options.fit == Fit::cover) {
            const int cut = across < down ? 0 : 1;
            step[cut] = step[1 - cut];
            origin[cut] = cut == 0 ? (source.width - step[0] * frame.width) / 2
                                   : (source.height - step[1] * frame.height) / 2;
        }
    }

    // The pixels that a window of the source touches. Both count from their frame's corner.
    [[nodiscard]] Window covering(const Window &texels) const {
        // So that rounding adds no pixel to an edge that the frames share.
        constexpr double rounding = 1e-6;
        const auto along = [&](int axis, double first, double count) {
            const double start = std::floor((first - origin[axis]) / step[axis] + rounding);
            const double end = std::ceil((first + count - origin[axis]) / step[axis] - rounding);
            check_image_size(static_cast<std::int64_t>(end - start), 1);
            return std::pair(static_cast<int>(start), static_cast<int>(end - start));
        };
        const auto [left, width] = along(0, texels.left, texels.width);
        const auto [top, height] = along(1, texels.top, texels.height);
        return {left, top, width, height};
    }

    Size frame;
    std::array<double, 2> origin{};
    std::array<double, 2> step{};
};

Pixels padded(const Job &job, const JobLayer &from, const Pixels &picture, const Size &size) {
    auto shift = tagged<texq_resize_options>();
    shift.kernel = TEXQ_RESIZE_NEAREST;
    shift.address_u = shift.address_v = TEXQ_ADDRESS_BORDER;
    std::ranges::copy(from.border, shift.border);
    shift.origin[0] = -std::floor((size.width - picture.width) / 2.0);
    shift.origin[1] = -std::floor((size.height - picture.height) / 2.0);
    shift.step[0] = shift.step[1] = 1;
    return drawn(job, size.width, size.height, picture.format, resizing(job, picture, shift));
}

// Gives its data window, counted from the frame's corner.
Window resize_layer(Job &job, const JobLayer &each, const Framing &framing) {
    const Options &options = job.options();
    const Source source(job, each, clamped);
    const Window box = source.box();
    const bool keeps_overscan =
        job.container() == Container::exr && options.fit != Fit::pad &&
        box != Window{0, 0, each.part.display.width, each.part.display.height};
    if (each.part.has_overscan() && !keeps_overscan) {
        job.remark("left out its overscan");
    }
    const Window shown = keeps_overscan ? framing.covering(box)
                                        : Window{0, 0, framing.frame.width, framing.frame.height};
    auto how = tagged<texq_resize_options>();
    how.kernel = each.layer.ids ? TEXQ_RESIZE_NEAREST : options.resize_kernel;
    how.address_u = source.sampler().address_u;
    how.address_v = source.sampler().address_v;
    std::ranges::copy(each.border, how.border);
    std::ranges::copy(framing.step, how.step);
    how.origin[0] = framing.origin[0] + shown.left * framing.step[0] - box.left;
    how.origin[1] = framing.origin[1] + shown.top * framing.step[1] - box.top;
    const Pixels picture = drawn(job, shown.width, shown.height, each.layer.format(),
                                 resizing(job, source.pixels(), how));
    if (options.fit == Fit::pad && options.size) {
        each.layer.levels = {padded(job, each, picture, *options.size)};
        return {0, 0, options.size->width, options.size->height};
    }
    each.layer.levels = {picture};
    return shown;
}

// So that a viewer shows the shape that it showed before.
void change_pixel_aspect(Tags &tags, const Framing &framing) {
    const auto header = std::make_shared<Imf::Header>(*tags.exr_header);
    header->pixelAspectRatio() =
        static_cast<float>(header->pixelAspectRatio() * framing.step[0] / framing.step[1]);
    tags.exr_header = header;
}

void resize_job(const Options &options, texq_context *context) {
    Job job(options, context, Job::Levels::first_only);
    const Window &first = job.image().parts.front().display;
    const Framing framing(options, {first.width, first.height});
    const Size size =
        options.fit == Fit::pad ? options.size.value_or(framing.frame) : framing.frame;
    const Window frame{0, 0, size.width, size.height};
    job.check_fits_output(frame);
    job.warn_of_nonfinite("each NaN spreads to the pixels round it");
    std::map<Part *, Window> data_windows;
    for (const JobLayer &each : job.layers()) {
        data_windows[&each.part] = resize_layer(job, each, framing);
    }
    for (const auto &[part, data] : data_windows) {
        part->data = data;
        part->display = frame;
        if (envmap_of(part->tags) != TEXQ_PROJECTION_FLAT) {
            job.remark(
                "resized it as a flat picture, which is no longer marked as an environment map");
        }
        if (part->tags.exr_header && job.container() == Container::exr && options.size &&
            options.fit == Fit::stretch) {
            change_pixel_aspect(part->tags, framing);
        }
    }
    job.convert_for_output();
    if (!options.out_dir.empty()) {
        fs::create_directories(fs::absolute(options.output).parent_path());
    }
    job.write(options.output, job.image());
    job.finish();
}

void resize_file(const Options &options, texq_context *context) {
    whole_or_in_pieces(options, context, [&](const Options &own) { resize_job(own, context); });
}

void resize_folders(const Options &options, texq_context *context) {
    std::vector<Conversion> files;
    Options shared = options;
    shared.paths.clear();
    for (const FoundFile &found : find_inputs(options)) {
        shared.output = options.out_dir / found.within;
        if (!options.format.empty()) {
            shared.output.replace_extension(options.format);
        }
        try {
            output_container(shared);
        } catch (const UsageError &failure) {
            throw UsageError(
                found.path.string() + ": " + failure.what() +
                (options.format.empty() ? "; --format chooses for all the files" : ""));
        }
        files.push_back({found.path, shared.output});
    }
    keep_distinct(files, std::identity());
    std::vector<fs::path> inputs(files.size());
    std::ranges::transform(files, inputs.begin(), &Conversion::input);
    run_batch(inputs, options, [&](int index, const MemoryWatcher &watcher) {
        Options own = shared;
        own.input = files[index].input;
        own.output = files[index].output;
        own.memory_watcher = watcher;
        resize_file(own, context);
    });
    if (!options.quiet) {
        say("resized " + std::to_string(files.size()) + (files.size() == 1 ? " file" : " files"));
    }
}

} // namespace

void run_resize(const Options &options) {
    if (!options.size && !options.width && !options.height && !options.scale) {
        throw UsageError("resize needs --size, --width, --height or --scale");
    }
    if (options.fit != Fit::stretch && !options.size) {
        throw UsageError("--fit needs --size, since the other ways keep the picture's shape");
    }
    Options whole = options;
    if (options.fit == Fit::pad && options.address.empty()) {
        // The border colour is for the padding, and not for the picture's own edges.
        whole.address = {TEXQ_ADDRESS_CLAMP};
    }
    if (!options.out_dir.empty()) {
        resize_folders(whole, start(options).get());
        return;
    }
    if (options.paths.size() != 2 || fs::is_directory(options.paths[0])) {
        throw UsageError("resize takes IN and OUT, or files and folders with --out-dir");
    }
    whole.input = options.paths[0];
    whole.output = options.paths[1];
    const ContextHandle context = start(options);
    for_each_frame(whole, [&](const Options &frame) { resize_file(frame, context.get()); });
}

} // namespace texq::cli
