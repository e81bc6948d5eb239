#include "cli/mip/update.h"

#include "cli/bake/bake.h"
#include "cli/job/name_patterns.h"
#include "cli/mip/chain.h"
#include "io/read_image.h"
#include "io/shared/sha256.h"
#include "io/written_file.h"

#include <ImfCompression.h>
#include <nlohmann/json.hpp>

namespace texq::cli {

namespace fs = std::filesystem;

namespace {

nlohmann::json bake_flags(const Options &options) {
    // --normal-map, which the release had, gives the role of that name.
    const bool has_own_role = options.role && options.role != Role::normal;
    nlohmann::json flags{options.effort.value_or(TEXQ_EFFORT_DEFAULT),
                         options.zstd,
                         options.max_size,
                         options.pow2,
                         options.multiple_of,
                         options.bleed,
                         options.swizzle,
                         options.flip_green,
                         options.platform ? static_cast<int>(*options.platform) : -1,
                         options.platform && options.blocks_are_given,
                         has_own_role ? static_cast<int>(*options.role) : -1};
    for (const PackedChannel &each : options.packed) {
        flags.push_back({each.channel, each.file.string(), each.from, each.scale, each.offset});
    }
    return flags;
}

bool is_file_current(const fs::path &output, const Options &options) {
    std::error_code absent;
    const auto is_older = [&](const fs::path &input) {
        return fs::exists(input, absent) &&
               fs::last_write_time(output, absent) >= fs::last_write_time(input);
    };
    return std::ranges::all_of(
               options.stacked.empty() ? std::vector{options.input} : options.stacked, is_older) &&
           std::ranges::all_of(options.packed_files(), is_older) &&
           is_written_by(output, output_container(options), recipe(options));
}

// Faces and layers from the top down look like a taller picture, with a longer chain.
bool is_past_a_stacks_chain(const Options &options, int level) {
    const std::optional<Container> container = container_for(options.input);
    if (!container || !is_for_gpus(*container)) {
        return false;
    }
    const Part source = first_part(options.input, options);
    const Size size = baked_size(source, options);
    return source.stack.slices() > 1 &&
           std::max({size.width, size.height, source.stack.depth}) >> level == 0;
}

} // namespace

std::string recipe(const Options &options) {
    nlohmann::json flags{options.color.value_or(-1),
                         options.alpha.value_or(-1),
                         options.channels,
                         options.type.value_or(-1),
                         options.exr_compression.value_or(Imf::ZIP_COMPRESSION),
                         options.blocks.codec,
                         options.blocks.width,
                         options.blocks.height,
                         options.address,
                         options.border,
                         options.kernel.value_or(TEXQ_KERNEL_BOX),
                         options.nonfinite,
                         options.levels,
                         options.coverage,
                         options.is_normal_map()};
    // Only if they are given, so that what a release wrote without them stays current.
    if (options.quality || options.metadata != MetadataChoice::by_format) {
        flags.push_back({options.quality.value_or(default_quality), options.metadata});
    }
    if (options.cube || options.array) {
        flags.push_back(
            {options.cube, options.array, Strings(options.stacked.begin(), options.stacked.end())});
    }
    if (options.volume) {
        flags.push_back(Strings(options.stacked.begin(), options.stacked.end()));
    }
    if (const nlohmann::json bake = bake_flags(options); bake != bake_flags({})) {
        flags.push_back(bake);
    }
    const std::vector<std::uint8_t> bytes = nlohmann::json::to_cbor(flags);
    return "texq " + Sha256().add(std::string(bytes.begin(), bytes.end())).hex().substr(0, 16);
}

Part first_part(const fs::path &path, const Options &options) {
    return read_image(path, {.budget = MemoryBudget(0, options.memory_watcher), .stacks = true})
        .parts.front();
}

bool is_current(const MipTask &task) {
    if (!is_file_current(task.first_output(), task.options)) {
        return false;
    }
    const int levels =
        task.file_per_level ? full_level_count(first_part(task.first_output(), task.options)) : 1;
    for (int level = 1; level < levels && level != task.options.levels; ++level) {
        if (!is_file_current(with_printf_number(task.options.output, level), task.options)) {
            return is_past_a_stacks_chain(task.options, level);
        }
    }
    return true;
}

} // namespace texq::cli
