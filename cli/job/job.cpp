#include "cli/job/job.h"

#include "cli/job/console.h"
#include "cli/job/pieces.h"
#include "io/exr/exr_threads.h"
#include "io/picture/rearrange.h"
#include "io/read_image.h"
#include "io/read_stack.h"
#include "io/shared/numbers.h"

#include <boost/algorithm/string/join.hpp>

#include <deque>

namespace texq::cli {

namespace {

ImageFile read_input(const Options &options, const ReadOptions &reading) {
    if (options.stacked.empty()) {
        return read_image(options.input, reading);
    }
    ImageFile image = read_stack(options.stacked, reading);
    Part &part = image.parts.front();
    part.stack.is_array = options.array;
    if (options.volume && part.stack.faces == 1) {
        part.stack = {.depth = part.stack.layers};
    }
    if (part.stack.faces > 1 && !options.array) {
        throw UsageError(
            options.stacked.front().string() +
            " is a whole cube, and not a face or a slice; --array makes an array of cubes");
    }
    if (!options.cube || part.stack.faces > 1) {
        return image;
    }
    const int height = part.data.height / part.stack.layers;
    if (part.data.width != height) {
        throw std::runtime_error("a cube's faces must be square, and " +
                                 options.stacked.front().string() + " is " +
                                 size_text(part.data.width, height));
    }
    if (options.array ? part.stack.layers % 6 != 0 : part.stack.layers != 6) {
        throw UsageError("a cube has six faces, in the order +X -X +Y -Y +Z -Z, but there are " +
                         std::to_string(part.stack.layers));
    }
    part.stack = {6, part.stack.layers / 6, options.array};
    return image;
}

// The NaN and infinities of one layer.
struct Finding {
    Window data;
    Strings names;
    Tally tally;
};

// Their count, that in words, and the place of the first.
std::tuple<std::int64_t, std::string, std::string> summary_of(const std::deque<Finding> &findings) {
    std::int64_t count = 0;
    std::string first;
    for (const Finding &own : findings) {
        const texq_nonfinite found = own.tally.total();
        if (found.count > 0 && count == 0) {
            first = "x=" + std::to_string(own.data.left + found.x) +
                    ", y=" + std::to_string(own.data.top + found.y) + " in channel " +
                    own.names[found.channel];
        }
        count += found.count;
    }
    return {count,
            std::to_string(count) +
                (count == 1 ? " NaN or infinite value" : " NaN or infinite values"),
            first};
}

void scan(const Pixels &level, const Options &options, const Look &look) {
    std::optional<ProgressLine> line;
    if (options.in_pieces() && options.shows_progress()) {
        line.emplace("looking for NaN");
    }
    look_at_all(level, options.threads, [&](const Pixels &piece, int left, int top) {
        look(piece, left, top);
        if (line && left == 0) {
            (*line)(1.0 * top / level.height);
        }
    });
}

} // namespace

ContextHandle start(const Options &options) {
    set_exr_threads(options.threads);
    return make_context(options.backend.c_str(),
                        std::min(thread_count(options.threads), TEXQ_MAX_THREADS));
}

Job::Job(const Options &options, texq_context *context, Levels levels,
         const std::optional<MemoryBudget> &budget, const Prepare &prepare)
    : options_(options), context_(context),
      container_(options.output.empty() ? std::nullopt : std::optional(output_container(options))),
      budget_(budget ? *budget : options.budget()),
      image_(read_input(options, {budget_, options.channels,
                                  container_ == Container::exr && !options.rearranges_channels(),
                                  levels == Levels::stored && !options.kernel, options.takes_stacks,
                                  context, options.streams})) {
    if (prepare) {
        prepare(image_, budget_);
    }
    warnings_ = image_.warnings;
    for (Part &part : image_.parts) {
        for (Layer &layer : part.layers) {
            if (options.in_pieces() && part.stack.slices() == 1) {
                std::ranges::transform(layer.levels, layer.levels.begin(), deferred);
            }
            add_layer(part, layer);
        }
    }
    for (const std::string &text : image_.remarks) {
        remark(text);
    }
}

void Job::repair_nonfinite(const JobLayer &each) const {
    const auto repair = [context = context_](const Pixels &texels) {
        const texq_image own = texels.image();
        check(texq_fix_nonfinite(context, &own));
    };
    std::vector<Pixels> &levels = each.layer.levels;
    levels.erase(levels.begin() + 1, levels.end());
    if (levels.front().is_held()) {
        for (int slice = 0; slice < each.part.stack.slices(); ++slice) {
            repair(slice_of(levels.front(), each.part.stack, slice));
        }
        return;
    }
    const Pixels base = cached(options_.streams, levels.front());
    const auto fill = [base, repair](int left, int top, const Pixels &to) {
        fill_with_margin(to, left, top, base, 1, [&](const Window &wide) {
            Pixels texels = piece_of(base, wide);
            repair(texels);
            return texels;
        });
    };
    levels = {Pixels(Supply{base.format, fill}, base.width, base.height)};
}

void Job::settle_nonfinite(bool is_urgent, const std::function<void(const std::string &)> &tell) {
    const bool repairs = options_.nonfinite == Nonfinite::fix;
    const auto findings = std::make_shared<std::deque<Finding>>();
    for (const JobLayer &each : layers_) {
        if (options_.nonfinite == Nonfinite::keep || !each.layer.format().floating()) {
            continue;
        }
        Finding &own = findings->emplace_back();
        own.data = each.part.data;
        own.names = each.layer.names;
        const Look look = [context = context_, findings, &own](const Pixels &piece, int left,
                                                               int top) {
            own.tally.add(nonfinite_in(context, piece), left, top);
        };
        if (is_urgent || repairs) {
            scan(each.layer.levels.front(), options_, look);
        } else {
            look_when_read(each.layer.levels.front(), look);
        }
        if (repairs && own.tally.total().count > 0) {
            repair_nonfinite(each);
        }
    }
    const auto report = [this, findings, repairs, tell] {
        const auto [count, values, first] = summary_of(*findings);
        if (count > 0 && repairs) {
            remark("repaired " + values);
        } else if (count > 0) {
            tell("it has " + values + ", the first at " + first);
        }
    };
    if (is_urgent || repairs) {
        report();
    } else {
        once_read(report);
    }
}

void Job::require_finite(const std::string &more) {
    settle_nonfinite(true, [&](const std::string &found) {
        throw std::runtime_error(options_.input.string() + ": " + found +
                                 "; --fix-nonfinite repairs them" + more);
    });
}

void Job::warn_of_nonfinite(const std::string &outcome) {
    settle_nonfinite(false, [this, outcome](const std::string &found) {
        warn(found + "; " + outcome + ", and --fix-nonfinite repairs them");
    });
}

void Job::place_on_display() {
    for (Part &part : image_.parts) {
        if (part.data == part.display) {
            continue;
        }
        for (Layer &layer : part.layers) {
            layer.levels = {rewindowed(layer.levels.front(), part.data, part.display, budget_)};
        }
        remark(part.has_overscan() ? "left out its overscan, outside the display window"
                                   : "padded it to the display window");
        part.data = part.display;
    }
}

void Job::check_fits_output(const Window &size) const {
    if (container_) {
        check_output_size(*container_, size.width, size.height);
    }
}

void Job::write(const std::filesystem::path &path, ImageFile image, WriteOptions how) {
    how.container = container_.value_or(how.container);
    how.exr_compression = options_.exr_compression;
    how.blocks = how.blocks.compressed() ? how.blocks : options_.blocks;
    how.compressing.effort = options_.effort.value_or(TEXQ_EFFORT_DEFAULT);
    how.zstd = options_.zstd;
    how.context = context_;
    const Pixels first = slice_of(image.picture().levels.front(), image.parts.front().stack, 0);
    if (how.container == Container::dds && how.blocks.compressed() &&
        (first.width % 4 != 0 || first.height % 4 != 0)) {
        warn("Direct3D refuses a block-compressed texture of " +
             size_text(first.width, first.height) +
             ", whose sides are not multiples of 4; `texq mip --multiple-of 4` resizes it");
    }
    std::optional<ProgressLine> line;
    const auto show = [&](const char *task) {
        if (options_.shows_progress()) {
            how.progress = std::ref(line.emplace(task));
        }
    };
    if (options_.in_pieces()) {
        show("working in pieces");
        how.piece_bytes = options_.streams->band_bytes();
    }
    if (!has_pieces(how.container)) {
        std::vector<Pixels> &levels = image.parts.front().layers.front().levels;
        Cutter cutter(texels_in(levels), how.piece_bytes, how.progress);
        for (Pixels &level : levels) {
            try {
                level = cutter.held(level, budget_);
            } catch (const OverBudget &failure) {
                throw OverBudget("cannot write " + path.string() + ": " + failure.what());
            }
        }
    }
    if (how.blocks.compressed()) {
        show("compressing");
    }
    how.quality = options_.quality.value_or(how.quality);
    how.metadata = options_.metadata;
    how.threads = options_.threads;
    for (const std::string &text : outputs_.write(path, std::move(image), how)) {
        remark(text);
    }
}

void Job::remark(const std::string &text) {
    if (std::ranges::count(remarks_, text) == 0) {
        remarks_.push_back(text);
    }
}

void Job::once_read(const std::function<void()> &tell) {
    if (options_.streams) {
        once_read_.push_back(tell);
    } else {
        tell();
    }
}

void Job::finish() {
    for (const std::function<void()> &tell : once_read_) {
        tell();
    }
    if (options_.streams) {
        std::ranges::copy(options_.streams->take_warnings(), std::back_inserter(warnings_));
    }
    outputs_.commit();
    const auto tell = [&](const std::string &kind, const std::string &text) {
        const std::string line = kind + options_.input.string() + ": " + text;
        // A sequence would say the same of every frame.
        say_once(options_.frames ? text : line, line);
    };
    if (!options_.quiet && !remarks_.empty()) {
        tell("", boost::join(remarks_, "; "));
    }
    for (const std::string &text : warnings_) {
        tell("warning: ", text);
    }
}

} // namespace texq::cli
