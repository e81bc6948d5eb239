#include "runtime/gpu/device_sampling.h"

#include "runtime/core/copy.h"
#include "runtime/gpu/device_chain.h"
#include "runtime/gpu/device_resize.h"
#include "runtime/image/convert.h"
#include "runtime/image/general_route.h"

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
    arguments.params = sampler.params();
    arguments.rules = settings.rules;
    arguments.rules.last_level = static_cast<int>(source.levels.size()) - 1;
    arguments.flipped = settings.v_up ? 1 : 0;
    for (std::size_t level = 0; settings.v_up && level < source.levels.size(); ++level) {
        arguments.origins[level] += (source.levels[level].height - 1) * arguments.pitches[level];
        arguments.pitches[level] = -arguments.pitches[level];
    }
    arguments.normalised = settings.normalised ? 1 : 0;
    arguments.texels_per_unit = {settings.texels_per_unit(0), settings.texels_per_unit(1)};
    std::copy(settings.to_texels.begin(), settings.to_texels.end(), call.terms.begin());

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
               DeviceBuffers{.texels = source.memory, .output = output.memory});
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
          u_{"u", batch.u, batch.u_stride, value_bytes, value_bytes, Spare::u},
          v_{"v", batch.v, batch.v_stride, value_bytes, value_bytes, Spare::v},
          details_(batch.derivatives == nullptr
                       ? Column{"lod", batch.lod, batch.lod_stride, value_bytes, value_bytes,
                                Spare::details}
                       : Column{"derivatives", batch.derivatives, batch.derivative_stride,
                                4 * value_bytes, value_bytes, Spare::details}),
          results_{"results",
                   batch.results,
                   batch.result_stride,
                   result_bytes,
                   sampler.format().channel_bytes(),
                   Spare::output} {
        for (const Column &column : {u_, v_, details_, results_}) {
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
        run_filter(sampler_, gpu_.kernels.batch, gpu_.kernels.wide_batch, call, buffers);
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

} // namespace texq
