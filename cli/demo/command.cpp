#include "cli/demo/demos.h"
#include "cli/job/job.h"

#include <boost/algorithm/string/case_conv.hpp>

namespace texq::cli {

namespace {

struct Demo {
    const char *name;
    Pixels (*draw)(texq_context *);
};

constexpr std::array<Demo, 16> demos{{{"floor", floor_demo},
                                      {"address", address_demo},
                                      {"surfaces", surfaces_demo},
                                      {"sharp", sharp_demo},
                                      {"landscape", landscape_demo},
                                      {"sky", sky_demo},
                                      {"projections", projections_demo},
                                      {"spheres", spheres_demo},
                                      {"blocky", blocky_demo},
                                      {"shimmer", shimmer_demo},
                                      {"perspective", perspective_demo},
                                      {"seam", seam_demo},
                                      {"grazing", grazing_demo},
                                      {"dark-mips", dark_mips_demo},
                                      {"fringes", fringes_demo},
                                      {"foliage", foliage_demo}}};

} // namespace

Names demo_names() {
    Names names;
    for (const Demo &demo : demos) {
        names.emplace_back(demo.name, names.size());
    }
    return names;
}

void run_demo(const Options &options) {
    const Demo &demo = demos[options.demo];
    const std::string table_kind = boost::to_lower_copy(options.table.extension().string());
    if (container_for(options.output) != Container::png) {
        throw UsageError("a demo's name must end in .png, not '" +
                         options.output.filename().string() + "'");
    }
    if (!options.table.empty() && demo.draw != address_demo) {
        throw UsageError("--table is for the address demo");
    }
    if (!options.table.empty() && table_kind != ".csv" && table_kind != ".json") {
        throw UsageError("--table's name must end in .csv or .json, not '" +
                         options.table.filename().string() + "'");
    }
    const ContextHandle context = start(options);
    OutputFiles outputs;
    outputs.write(options.output, plain_image({demo.draw(context.get())}),
                  {.container = Container::png});
    if (!options.table.empty()) {
        outputs.write_text(options.table, address_table(context.get(), table_kind == ".json"));
    }
    outputs.commit();
}

} // namespace texq::cli
