#include "runtime/gpu/device_chain.h"

#include "runtime/image/convert.h"
#include "runtime/image/general_route.h"
#include "runtime/image/nonfinite.h"

#include <tuple>
#include <utility>

namespace texq {

namespace {

Level shape_of(const DeviceImage &image) {
    return {nullptr, 0, image.width, image.height};
}

void reduce_slice(Gpu &gpu, const DeviceLevels &chain, DeviceHandle base) {
    const int last = static_cast<int>(chain.levels.size()) - 1;
    for (int level = 0; level < last;) {
        DeviceCall call = Gpu::describe(chain, level, chain.levels[level + 1]);
        const DeviceBuffers buffers{.texels = level == 0 ? base : chain.memory,
                                    .output = chain.memory};
        int &halvings = call.arguments.levels;
        while (halvings < std::min(levels_per_launch, last - level) &&
               (chain.levels[level + halvings].width | chain.levels[level + halvings].height) % 2 ==
                   0) {
            ++halvings;
        }
        const bool halves = halvings > 0 && count_in_words(call.arguments, chain.format, buffers);
        gpu.run(halves ? gpu.kernels.halve_levels : gpu.kernels.reduce, chain.format, call,
                buffers);
        level += halves ? halvings : 1;
    }
}

// Level 0 is read from `base`, which has the chain's layout.
void reduce_by_box(Gpu &gpu, const DeviceLevels &chain, DeviceHandle base) {
    if (chain.slices.is_depth) {
        for (int level = 1; level < std::ssize(chain.levels); ++level) {
            gpu.run(gpu.kernels.reduce_3d, chain.format,
                    Gpu::describe(chain, level - 1, chain.levels[level]),
                    {.texels = level == 1 ? base : chain.memory, .output = chain.memory});
        }
        return;
    }
    for (int slice = 0; slice < chain.slices.count; ++slice) {
        reduce_slice(gpu, chain.slice(slice), base);
    }
}

// For the options that only the CPU has kernels for.
void reduce_on_host(Context &context, const DeviceLevels &chain, const MipSettings &settings,
                    bool mending) {
    const Block copy = context.allocator.allocate(chain.bytes());
    const std::ptrdiff_t bytes = chain.format.channel_bytes();
    std::vector<Level> levels;
    levels.reserve(chain.levels.size());
    for (const DeviceImage &level : chain.levels) {
        levels.push_back({copy.get() + level.placement.origin * bytes,
                          level.placement.pitch * bytes, level.width, level.height});
    }
    Gpu::of(context).save(chain.levels[0], {levels[0], chain.format});
    std::vector<Level> firsts(levels.size());
    std::transform(levels.begin(), levels.end(), firsts.begin(),
                   [&](const Level &level) { return level.sliced(chain.slices.count); });
    for (int slice = 0; mending && slice < chain.slices.count; ++slice) {
        fix_nonfinite(context, {firsts[0].slice(slice), chain.format});
    }
    build_chain(context, firsts, chain.format, settings, chain.slices);
    for (std::size_t level = 1; level < levels.size(); ++level) {
        Gpu::of(context).load({levels[level], chain.format}, chain.levels[level]);
    }
}

void reduce(Context &context, const DeviceLevels &chain, const MipSettings &settings) {
    if (settings.is_plain_box()) {
        reduce_by_box(Gpu::of(context), chain, chain.memory);
    } else {
        reduce_on_host(context, chain, settings, false);
    }
}

DeviceLevels spare_chain(Gpu &gpu, const Level &base, const Format &format, int count,
                         const Slicing &slices = {}) {
    DeviceLevels chain = DeviceLevels::packed(base, format, count, slices);
    return chain.in(gpu.spare(Gpu::Spare::chain, chain.bytes()));
}

} // namespace

DeviceChain::DeviceChain(Context &context, const Image &base, const Slicing &slices, bool view)
    : context_(context), gpu_(Gpu::of(context)), shape_(base), view_(view), storage_(*gpu_.device),
      levels_{0, base.format, {}, slices} {}

DeviceLevels DeviceChain::stored(int count, int kept) {
    DeviceLevels chain = DeviceLevels::packed(shape_, levels_.format, count, levels_.slices);
    DeviceBlock larger(*gpu_.device);
    const bool grows = chain.bytes() > storage_.bytes();
    // Levels may come one at a time, so the first after level 0 makes room for them all.
    chain.in(grows ? larger.reserve(DeviceLevels::packed(
                                        shape_, levels_.format,
                                        count == 1 ? 1
                                                   : full_chain(shape_.sliced(levels_.slices.count),
                                                                levels_.slices),
                                        levels_.slices)
                                        .bytes())
                   : storage_.handle());
    for (int level = 0; level < kept && levels_.memory != chain.memory; ++level) {
        gpu_.copy(levels_.levels[level], chain.levels[level], levels_.format);
    }
    if (grows) {
        storage_.swap(larger);
        levels_ = chain;
        levels_.levels.resize(kept);
    }
    return chain;
}

void DeviceChain::set_level(int level, const Image &image) {
    gpu_.exclusively([&] {
        if (image.on_device) {
            const DeviceImage given = gpu_.callers(image, "image");
            if (view_ && level == 0) {
                levels_ = {given.memory, image.format, {given}, levels_.slices};
                return;
            }
        }
        const DeviceLevels chain = stored(level + 1, level);
        gpu_.load(image, chain.levels[level]);
        levels_ = chain;
    });
}

void DeviceChain::build_mips(int count, const MipSettings &settings) {
    // A bad border colour is refused before any level changes.
    texel_of(context_.kernels, levels_.format, settings.border, "border");
    gpu_.exclusively([&] {
        const DeviceLevels chain = stored(count, 1);
        reduce(context_, chain, settings);
        levels_ = chain;
    });
}

void DeviceChain::read_level(int level, const Image &destination) const {
    DeviceImage source = levels_.levels[level];
    const Format &format = levels_.format;
    const bool as_it_is = destination.format == format && destination.width == source.width &&
                          destination.height == source.height;
    if (destination.on_device && !as_it_is) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination is in device memory, so it must be ", source.width,
               "x", source.height, " ", format);
    }
    const std::ptrdiff_t row_bytes = source.width * format.texel_bytes();
    const Block copy = context_.allocator.allocate(as_it_is ? 1 : row_bytes * source.height);
    const Image unconverted{{copy.get(), row_bytes, source.width, source.height}, format};
    gpu_.exclusively([&] {
        if (!destination.on_device && source.placement.pitch != source.width * format.channels) {
            const DeviceImage packed = spare_chain(gpu_, shape_of(source), format, 1).levels[0];
            gpu_.copy(std::exchange(source, packed), packed, format);
        }
        gpu_.save(source, as_it_is ? destination : unconverted);
    });
    if (!as_it_is) {
        convert(context_, unconverted, destination);
    }
}

DeviceLevels temporary_chain(Context &context, const DeviceLevels &base,
                             const MipSettings &settings) {
    Gpu &gpu = Gpu::of(context);
    const Level shape = shape_of(base.levels[0]);
    DeviceLevels chain = spare_chain(gpu, shape, base.format,
                                     full_chain(shape.sliced(base.slices.count)), base.slices);
    gpu.copy(base.levels[0], chain.levels[0], base.format);
    if (!settings.is_plain_box()) {
        reduce_on_host(context, chain, settings, true);
        return chain;
    }
    DeviceHandle finite = chain.memory;
    if (base.format.floating()) {
        finite = gpu.spare(Gpu::Spare::mended, DeviceLevels::packed(shape, base.format, 1).bytes());
        for (int slice = 0; slice < chain.slices.count; ++slice) {
            const DeviceLevels own = chain.slice(slice);
            gpu.run(gpu.kernels.mend, base.format, Gpu::describe(own, 0, own.levels[0]),
                    {.texels = chain.memory, .output = finite});
        }
    }
    reduce_by_box(gpu, chain, finite);
    return chain;
}

void reduce_on_device(Context &context, std::span<const Image> images,
                      const MipSettings &settings) {
    Gpu &gpu = Gpu::of(context);
    texel_of(context.kernels, images[0].format, settings.border, "border");
    for (const Image &image : images) {
        if (image.on_device) {
            std::ignore = gpu.callers(image, "a level");
        }
    }
    gpu.exclusively([&] {
        const DeviceLevels chain =
            spare_chain(gpu, images[0], images[0].format, static_cast<int>(images.size()));
        gpu.load(images[0], chain.levels[0]);
        reduce(context, chain, settings);
        for (std::size_t level = 1; level < images.size(); ++level) {
            gpu.save(chain.levels[level], images[level]);
        }
    });
}

} // namespace texq
