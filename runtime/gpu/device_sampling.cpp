#include "runtime/gpu/device_sampling.h"

#include "runtime/batch/batch.h"
#include "runtime/core/copy.h"
#include "runtime/gpu/device_chain.h"
#include "runtime/gpu/device_resize.h"
#include "runtime/image/convert.h"
#include "runtime/image/general_route.h"
#include "runtime/sphere/directions.h"

#include <bit>

namespace texq {

namespace {

using Spare = Gpu::Spare;

constexpr std::ptrdiff_t value_bytes = 4;
// Keeps a batch's spare memory small, and its indices within 32 bits.
constexpr std::int64_t samples_per_launch = 1 << 22;

Gpu &gpu_of(const Sampler &sampler) {
    return Gpu::of(sampler.texture().context());
}

const DeviceLevels &levels_of(const Sampler &sampler) {
    return static_cast<const DeviceChain &>(sampler.texture().resident()).levels();
}

DeviceCall describe(const Sampler &sampler, const DeviceLevels &source, const DeviceImage &output) {
    const Settings &settings = sampler.settings();
    DeviceCall call = Gpu::describe(source, sampler.border(), output, sampler.result());
    DeviceArguments &arguments = call.arguments;
    arguments.params =
        sampler.params(settings.rules.magnify >= TexelFilter::sharp ? settings.rules.magnify
                                                                    : TexelFilter::bilinear);
    arguments.layers = sampler.texture().arrangement().layers;
    arguments.faces = sampler.texture().arrangement().faces();
    arguments.compare = settings.compare;
    if (settings.compare != Compare::none) {
        arguments.answer = Answer::linear_float;
    }
    arguments.rules = settings.rules;
    arguments.rules.last_level = static_cast<int>(source.levels.size()) - 1;
    arguments.flipped = settings.v_up ? 1 : 0;
    for (std::size_t level = 0; settings.v_up && level < source.levels.size(); ++level) {
        arguments.origins[level] +=
            (source.levels[level].height / source.slices.on(static_cast<int>(level)) - 1) *
            arguments.pitches[level];
        arguments.pitches[level] = -arguments.pitches[level];
    }
    arguments.normalised = settings.normalised ? 1 : 0;
    arguments.texels_per_unit = {settings.texels_per_unit(0), settings.texels_per_unit(1)};
    std::copy(settings.to_texels.begin(), settings.to_texels.end(), call.terms.begin());
    if (sampler.texture().is_3d()) {
        const Locator &deep = sampler.in_depth();
        arguments.depth = deep.params();
        arguments.depth_normalised = deep.settings().normalised ? 1 : 0;
        std::copy_n(deep.settings().to_texels.begin(), 2, call.terms.begin() + 4);
    }
    return call;
}

// Some filters have kernels of their own.
void run_filter(const Sampler &sampler, const DeviceKernels::ByType &usual,
                const DeviceKernels::ByType &wide, const DeviceCall &call, DeviceBuffers buffers) {
    Gpu &gpu = gpu_of(sampler);
    const bool is_own = call.arguments.rules.magnify >= TexelFilter::sharp &&
                        call.arguments.answer != Answer::index &&
                        (call.arguments.answer != Answer::lod || sampler.settings().is_sharp());
    buffers.weights = is_own ? gpu.phases() : 0;
    gpu.run(is_own ? wide : usual, sampler.format(), call, buffers);
}

// Those of every level, where the sampler may read them.
DeviceHandle find_apexes(const Sampler &sampler, const DeviceLevels &source) {
    Gpu &gpu = gpu_of(sampler);
    const Arrangement &arrangement = sampler.texture().arrangement();
    if (static_cast<std::int64_t>(source.bytes()) / source.format.channel_bytes() >
        first_apex_start) {
        refuse(TEXQ_ERROR_LIMIT,
               "a GPU back end's limit for layers, directions and comparisons is a chain of ",
               first_apex_start, " values");
    }
    const int count = apex_count(arrangement.kind) * arrangement.layers;
    const int levels = static_cast<int>(source.levels.size());
    const DeviceHandle apexes =
        gpu.spare(Spare::apexes, std::size_t{4} * value_bytes * std::max(count, 1) * levels);
    const AddressMode mode = sampler.params(sampler.settings().rules.minify).mode_y;
    if (mode == AddressMode::cube || mode == AddressMode::poles ||
        sampler.params(sampler.settings().rules.magnify).mode_y == AddressMode::poles) {
        DeviceCall call = Gpu::describe(source, 0, {apexes, {0, 4, 4 * count}, count, levels});
        call.arguments.pieces = 4;
        call.arguments.faces = arrangement.faces();
        gpu.run(gpu.kernels.find_apexes, source.format, call,
                {.texels = source.memory, .output = apexes});
    }
    return apexes;
}

// Finds the samples of a call with one launch, and filters them with another.
void run_on_stack(const Sampler &sampler, const DeviceKernels::ByType &find, DeviceCall call,
                  const DeviceBuffers &given, DeviceHandle apexes, DeviceHandle references = 0) {
    constexpr std::int32_t words = sizeof(FoundSample) / value_bytes;
    Gpu &gpu = gpu_of(sampler);
    DeviceArguments &arguments = call.arguments;
    const DeviceHandle found =
        gpu.spare(Spare::found, sizeof(FoundSample) * arguments.width * arguments.height);
    DeviceCall finding = call;
    finding.arguments.output = {0, words, words * arguments.width};
    // Its references take the place of texels, and its layers that of weights.
    gpu.run(find, {TexelType::f32}, finding,
            {.texels = references == 0 ? found : references,
             .u = given.u,
             .v = given.v,
             .details = given.details,
             .weights = given.weights,
             .output = found});
    arguments.u = arguments.details = finding.arguments.output;
    arguments.details.origin = offsetof(FoundSample, details) / value_bytes;
    run_filter(sampler, gpu.kernels.stack, gpu.kernels.wide_stack, call,
               {.texels = given.texels,
                .u = found,
                .v = apexes,
                .details = found,
                .output = given.output});
}

// Calls launch(call, buffers) to fill a destination.
template <typename Launcher>
void draw(const Sampler &sampler, bool needs_mips, const Image &destination,
          const Launcher &launch) {
    gpu_of(sampler).fill(destination, sampler.format(), [&](const DeviceImage &output) {
        DeviceLevels source = levels_of(sampler);
        if (needs_mips && source.levels.size() == 1 &&
            sampler.settings().rules.mip != MipFilter::none) {
            source = temporary_chain(sampler.texture().context(), source,
                                     sampler.settings().for_built_mips());
        }
        launch(describe(sampler, source, output),
               DeviceBuffers{
                   .texels = source.memory,
                   .v = is_spherical(sampler.settings().mode_y) ? find_apexes(sampler, source) : 0,
                   .output = output.memory});
    });
}

// One of a batch's arrays.
struct Column {
    const char *name;
    const void *data;
    std::int64_t stride;
    std::ptrdiff_t bytes;   // of an item
    std::ptrdiff_t element; // the bytes that a placement counts
    Spare spare;

    [[nodiscard]] std::byte *item(std::int64_t index) const {
        return static_cast<std::byte *>(const_cast<void *>(data)) + index * stride;
    }

    void check_on_device(const Device &device, std::int64_t count) const {
        if (handle_of(data) % element != 0 || stride % element != 0 ||
            (stride < 0 && !device.has_pointers())) {
            refuse(TEXQ_ERROR_ARGUMENT, name, " is in device memory, so it and its stride of ",
                   stride, " must be multiples of ", element,
                   device.has_pointers() ? "" : ", and the stride positive");
        }
        indexable(stride / element * count);
    }
};

class BatchLauncher {
  public:
    BatchLauncher(const Sampler &sampler, const texq_batch &batch, std::ptrdiff_t result_bytes)
        : sampler_(sampler), gpu_(gpu_of(sampler)), batch_(batch),
          on_device_(batch.memory == TEXQ_MEMORY_DEVICE),
          u_(batch.directions == nullptr
                 ? Column{"u", batch.u, batch.u_stride, value_bytes, value_bytes, Spare::u}
                 : Column{"directions", batch.directions, batch.direction_stride, 3 * value_bytes,
                          value_bytes, Spare::u}),
          v_{"v", batch.v, batch.v_stride, value_bytes, value_bytes, Spare::v},
          details_(batch.derivatives == nullptr
                       ? Column{"lod", batch.lod, batch.lod_stride, value_bytes, value_bytes,
                                Spare::details}
                       : Column{"derivatives", batch.derivatives, batch.derivative_stride,
                                (batch.directions == nullptr ? 4 : 6) * value_bytes, value_bytes,
                                Spare::details}),
          layers_(batch.w == nullptr ? Column{"layers", batch.layers, batch.layer_stride,
                                              value_bytes, value_bytes, Spare::layers}
                                     : Column{"w", batch.w, batch.w_stride, value_bytes,
                                              value_bytes, Spare::layers}),
          references_{"references", batch.references, batch.reference_stride,
                      value_bytes,  value_bytes,      Spare::references},
          results_{"results",
                   batch.results,
                   batch.result_stride,
                   result_bytes,
                   sampler.format().channel_bytes(),
                   Spare::output} {
        for (const Column &column : {u_, v_, details_, layers_, references_, results_}) {
            if (on_device_) {
                column.check_on_device(*gpu_.device, batch.count);
            }
        }
    }

    void launch(std::int64_t first, int count) {
        DeviceBuffers buffers{.texels = levels_of(sampler_).memory};
        DeviceCall call = describe(sampler_, levels_of(sampler_),
                                   {0, place(results_, first, count, buffers.output), count, 1});
        DeviceArguments &arguments = call.arguments;
        arguments.u = input(u_, first, count, buffers.u);
        arguments.v = input(v_, first, count, buffers.v);
        if (details_.data == nullptr) {
            buffers.details = buffers.u;
        } else {
            arguments.details = input(details_, first, count, buffers.details);
            arguments.detail = batch_.derivatives == nullptr ? Detail::lods : Detail::derivatives;
        }
        arguments.q16 = batch_.coordinate_type;
        arguments.pieces = static_cast<int>(results_.bytes / results_.element);
        if (batch_.result_type >= TEXQ_RESULT_LOD) {
            arguments.answer = batch_.result_type == TEXQ_RESULT_LOD ? Answer::lod : Answer::index;
        }
        if (batch_.w != nullptr) {
            arguments.given_layers = input(layers_, first, count, buffers.weights);
            gpu_.run(gpu_.kernels.batch_3d, sampler_.format(), call, buffers);
        } else if (is_stack_batch(sampler_, batch_)) {
            DeviceHandle references = 0;
            arguments.given_layers = input(layers_, first, count, buffers.weights);
            arguments.references = input(references_, first, count, references);
            if (batch_.directions != nullptr) {
                arguments.lookup = lookup_terms(sampler_, sampler_.texture().arrangement());
            }
            run_on_stack(sampler_, gpu_.kernels.find_batch, call, buffers,
                         find_apexes(sampler_, levels_of(sampler_)), references);
        } else {
            run_filter(sampler_, gpu_.kernels.batch, gpu_.kernels.wide_batch, call, buffers);
        }
        if (!on_device_) {
            packed_.resize(results_.bytes * count);
            gpu_.device->download(buffers.output, 0, packed_.data(), packed_.size());
            copy_items(packed_.data(), results_.bytes, results_.item(first), results_.stride,
                       results_.bytes, count);
        }
    }

  private:
    Placement place(const Column &column, std::int64_t first, int count, DeviceHandle &memory) {
        memory =
            on_device_ ? handle_of(column.data) : gpu_.spare(column.spare, column.bytes * count);
        const auto step =
            static_cast<std::int32_t>((on_device_ ? column.stride : column.bytes) / column.element);
        return {on_device_ ? static_cast<std::int32_t>(first * step) : 0, step, 0};
    }

    Placement input(const Column &column, std::int64_t first, int count, DeviceHandle &memory) {
        if (column.data == nullptr) {
            return {};
        }
        const Placement placement = place(column, first, count, memory);
        if (!on_device_) {
            packed_.resize(column.bytes * count);
            copy_items(column.item(first), column.stride, packed_.data(), column.bytes,
                       column.bytes, count);
            gpu_.device->upload(packed_.data(), memory, 0, packed_.size());
        }
        return placement;
    }

    const Sampler &sampler_;
    Gpu &gpu_;
    const texq_batch &batch_;
    bool on_device_;
    Column u_;
    Column v_;
    Column details_;
    Column layers_; // or w
    Column references_;
    Column results_;
    std::vector<std::byte> packed_;
};

DeviceImage map_on_device(Context &context, const Image &map) {
    Gpu &gpu = Gpu::of(context);
    const Format floats = map.format.as_linear_float();
    if (map.on_device) {
        if (map.format != floats) {
            refuse(TEXQ_ERROR_UNSUPPORTED, "map is in device memory, so it must be float, not ",
                   map.format);
        }
        return gpu.callers(map, "map");
    }
    DeviceLevels packed = DeviceLevels::packed(map, floats, 1);
    const Block copy = context.allocator.allocate(packed.bytes());
    const Image converted{{copy.get(), map.width * floats.texel_bytes(), map.width, map.height},
                          floats};
    convert(context, map, converted);
    gpu.load(converted, packed.in(gpu.spare(Spare::u, packed.bytes())).levels[0]);
    return packed.levels[0];
}

} // namespace

void sample_on_device(const Sampler &sampler, const texq_batch &batch,
                      std::ptrdiff_t result_bytes) {
    BatchLauncher launcher(sampler, batch, result_bytes);
    gpu_of(sampler).exclusively([&] {
        for (std::int64_t first = 0; first < batch.count; first += samples_per_launch) {
            launcher.launch(first,
                            static_cast<int>(std::min(samples_per_launch, batch.count - first)));
        }
    });
}

void warp_on_device(const Sampler &sampler, const Warp &warp, const Image &destination) {
    Gpu &gpu = gpu_of(sampler);
    const Corner origin = warp.origin;
    const std::optional<TexelFilter> simple = warp.simple;
    draw(sampler, !simple && !warp.scaling, destination,
         [&](DeviceCall call, const DeviceBuffers &buffers) {
             if (warp.scaling) {
                 launch_resize(sampler.texture().context(), sampler.addressed(0), *warp.scaling,
                               destination, call, buffers);
                 return;
             }
             DeviceArguments &arguments = call.arguments;
             arguments.left = origin.left;
             arguments.top = origin.top;
             call.terms = warp.terms;
             if (simple && warp.is_exact()) {
                 arguments.affine = 1;
                 arguments.rules = {0, 0, 0, 0, 1, *simple, *simple, MipFilter::none};
                 call.affine_map = warp.exact_map({destination.width, destination.height});
             }
             const bool in_words = arguments.affine != 0 && simple == TexelFilter::bilinear &&
                                   arguments.answer == Answer::texel &&
                                   count_in_words(arguments, sampler.format(), buffers);
             if (in_words) {
                 arguments.border = std::bit_cast<decltype(arguments.border)>(sampler.border());
             }
             run_filter(sampler, in_words ? gpu.kernels.warp_words : gpu.kernels.warp,
                        gpu.kernels.wide_warp, call, buffers);
         });
}

void remap_on_device(const Sampler &sampler, const Image &map, const Image &destination) {
    Gpu &gpu = gpu_of(sampler);
    draw(sampler, true, destination, [&](DeviceCall call, DeviceBuffers buffers) {
        const DeviceImage coordinates = map_on_device(sampler.texture().context(), map);
        call.arguments.u = coordinates.placement;
        buffers.u = coordinates.memory;
        run_filter(sampler, gpu.kernels.remap, gpu.kernels.wide_remap, call, buffers);
    });
}

void reproject_on_device(const Sampler &sampler, const Reprojection &reprojection,
                         const Image &destination) {
    draw(sampler, true, destination, [&](DeviceCall call, const DeviceBuffers &buffers) {
        DeviceArguments &arguments = call.arguments;
        arguments.frame = reprojection.frame;
        arguments.lookup = reprojection.lookup;
        arguments.detail =
            sampler.settings().needs_footprints() ? Detail::derivatives : Detail::none;
        const int band = static_cast<int>(samples_per_launch / destination.width);
        for (arguments.top = 0; arguments.top < destination.height; arguments.top += band) {
            arguments.height = std::min(band, destination.height - arguments.top);
            arguments.output.origin = arguments.top * arguments.output.pitch;
            run_on_stack(sampler, gpu_of(sampler).kernels.find_pixels, call, buffers, buffers.v);
        }
    });
}

} // namespace texq
