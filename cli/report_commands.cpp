// The commands that only report.
#include "job.h"
#include "names.h"
#include "sha256.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace texq::cli {

void run_info(const Options &options) {
    Job job(options);
    const TexelFormat &format = job.format();
    nlohmann::ordered_json info{
        {"width", job.levels().front().width},
        {"height", job.levels().front().height},
        {"type", name_of(format.type, type_names())},
        {"channels", format.channels},
        {"color", name_of(format.color, color_names())},
        {"alpha", format.has_alpha() ? name_of(format.alpha, alpha_names()) : "none"}};
    for (const Pixels &level : job.levels()) {
        info["levels"].push_back({{"width", level.width},
                                  {"height", level.height},
                                  {"sha256", Sha256().add(level).hex()}});
    }
    if (options.json) {
        std::cout << info.dump(2) << '\n';
    } else {
        std::cout << "size: " << info["width"] << 'x' << info["height"]
                  << "\ntype: " << describe(format) << "\nchannels: " << format.channels
                  << "\nlevels: " << job.levels().size() << '\n';
        for (int index = 0; const auto &level : info["levels"]) {
            std::cout << "level " << index++ << ": " << level["width"] << 'x' << level["height"]
                      << ' ' << level["sha256"].get<std::string>() << '\n';
        }
    }
    job.finish();
}

void run_backends(const Options & /*options*/) {
    for (int index = 0; const char *name = texq_backend_name(index); ++index) {
        std::cout << name << (index == 0 ? " (default)\n" : "\n");
    }
}

} // namespace texq::cli
