// The commands that only report.
#include "cli/job/job.h"
#include "corpus/verify.h"
#include "io/shared/names.h"
#include "io/shared/numbers.h"
#include "io/shared/sha256.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace texq::cli {

namespace {

nlohmann::ordered_json window_json(const Window &window) {
    return {
        {"x", window.left}, {"y", window.top}, {"width", window.width}, {"height", window.height}};
}

std::string window_text(const Window &window) {
    return size_text(window.width, window.height) + " at " + std::to_string(window.left) + "," +
           std::to_string(window.top);
}

} // namespace

void run_info(const Options &options) {
    const ContextHandle context = start(options);
    Options reading = options;
    reading.takes_stacks = true;
    Job job(reading, context.get());
    const Part &part = job.image().parts.front();
    const Layer &layer = job.image().picture();
    const TexelFormat format = layer.ids ? TexelFormat{.channels = 1} : layer.format();
    const int slices = part.stack.slices();
    const int projection = part.stack.faces > 1 ? TEXQ_PROJECTION_CUBE : envmap_of(part.tags);
    const auto of_slice = [&](Window window) {
        window.height /= slices;
        return window;
    };
    nlohmann::ordered_json info{
        {"width", part.data.width},
        {"height", part.data.height / slices},
        {"type", layer.ids ? "uint" : name_of(format.type, type_names())},
        {"channels", format.channels},
        {"color", name_of(format.color, color_names())},
        {"alpha", format.has_alpha() ? name_of(format.alpha, alpha_names()) : "none"},
        {"data_window", window_json(of_slice(part.data))},
        {"display_window", window_json(of_slice(part.display))},
        {"blocks", part.blocks.name()},
        {"faces", projection == TEXQ_PROJECTION_CUBE ? 6 : 1},
        {"layers", part.stack.layers},
        {"depth", std::max(part.stack.depth, 1)},
        {"projection",
         projection == TEXQ_PROJECTION_FLAT ? "flat" : name_of(projection, projection_names())}};
    for (std::size_t index = 0; const Pixels &level : layer.levels) {
        const Stacking own = part.stack.on(index++);
        info["levels"].push_back({{"width", level.width},
                                  {"height", level.height / own.slices()},
                                  {"depth", std::max(own.depth, 1)},
                                  {"sha256", Sha256().add(level).hex()}});
    }
    if (options.json) {
        std::cout << info.dump(2) << '\n';
    } else {
        const auto size_of = [&](const nlohmann::ordered_json &sides) {
            return size_text(sides["width"], sides["height"]) +
                   (part.stack.depth > 0 ? "x" + sides["depth"].dump() : "");
        };
        std::cout << "size: " << size_of(info) << '\n';
        if (part.stack.faces * part.stack.layers > 1) {
            std::cout << "faces: " << info["faces"] << "\nlayers: " << info["layers"] << '\n';
        }
        if (part.data != part.display) {
            std::cout << "data window: " << window_text(part.data)
                      << "\ndisplay window: " << window_text(part.display) << '\n';
        }
        std::cout << "type: " << (layer.ids ? "uint" : describe(format))
                  << "\nchannels: " << format.channels << "\nlevels: " << layer.levels.size()
                  << '\n';
        if (part.blocks.compressed()) {
            std::cout << "blocks: " << part.blocks.name() << '\n';
        }
        for (int index = 0; const auto &level : info["levels"]) {
            std::cout << "level " << index++ << ": " << size_of(level) << ' '
                      << level["sha256"].get<std::string>() << '\n';
        }
    }
    job.finish();
}

void run_backends(const Options & /*options*/) {
    for (int index = 0; const char *name = texq_backend_name(index); ++index) {
        std::cout << name << (index == 0 ? " (default)\n" : "\n");
    }
}

void run_verify(const Options &options) {
    if (!corpus::verify(options.backend, corpus::sections(), sha256_of, std::cout)) {
        throw std::runtime_error("a hash differs from the committed one");
    }
}

} // namespace texq::cli
