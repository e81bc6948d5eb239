#include "runtime/gpu/device_resize.h"

#include "runtime/image/address_mode.h"

namespace texq {

namespace {

// What lies between the passes is made in bands of at most this many words.
constexpr int band_words = 1 << 24;

// Where an axis's tables are on the device.
struct DeviceTaps {
    DeviceTaps(Gpu &gpu, const AxisTaps &taps, Gpu::Spare for_entries, Gpu::Spare for_weights)
        : rules(taps.rules) {
        const std::size_t bytes =
            indexable(static_cast<std::int64_t>(taps.entries.size())) * sizeof taps.entries[0];
        gpu.device->upload(taps.entries.data(), entries = gpu.spare(for_entries, bytes), 0, bytes);
        gpu.device->upload(taps.weights.data(), weights = gpu.spare(for_weights, bytes), 0, bytes);
    }

    LineRules rules;
    DeviceHandle entries = 0;
    DeviceHandle weights = 0;
};

} // namespace

void launch_resize(Context &context, const AddressedImage &source, const Scaling &scaling,
                   const Image &destination, const DeviceCall &call, const DeviceBuffers &buffers) {
    Gpu &gpu = Gpu::of(context);
    const Format &format = source.format;
    AxisTaps columns(context.allocator, scaling, 0, source, destination);
    columns.locate([&](int index) {
        const int column = addressed(index, source.width, source.mode_x);
        return column < 0 ? source.width : column;
    });
    AxisTaps rows(context.allocator, scaling, 1, source, destination);
    rows.locate([&](int index) { return addressed(index, source.height, source.mode_y); });
    const DeviceTaps across(gpu, columns, Gpu::Spare::u, Gpu::Spare::v);
    const DeviceTaps down(gpu, rows, Gpu::Spare::mended, Gpu::Spare::weights);

    const Placement between{0, format.channels, (source.width + 1) * format.channels};
    const int band = std::min(band_words / between.pitch, destination.height);
    const DeviceHandle words = gpu.spare(Gpu::Spare::details, sizeof(float) * between.pitch * band);
    DeviceCall second = call;
    if (scaling.copies(format, destination.format)) {
        second.arguments.carried = Carried::bits;
    } else if (scaling.is_narrow(format, destination.format)) {
        second.arguments.carried = Carried::narrow;
    }
    DeviceCall first = second;
    first.arguments.width = source.width + 1;
    first.arguments.output = second.arguments.details = between;
    first.arguments.pieces = format.channels;
    first.arguments.lines = down.rules;
    second.arguments.lines = across.rules;
    for (int top = 0; top < destination.height; top += band) {
        first.arguments.top = top;
        first.arguments.height = second.arguments.height = std::min(band, destination.height - top);
        second.arguments.output.origin =
            call.arguments.output.origin + top * call.arguments.output.pitch;
        gpu.run(gpu.kernels.resize_down, format, first,
                {.texels = buffers.texels,
                 .u = down.entries,
                 .weights = down.weights,
                 .output = words});
        gpu.run(gpu.kernels.resize_across, format, second,
                {.texels = buffers.texels,
                 .u = across.entries,
                 .details = words,
                 .weights = across.weights,
                 .output = buffers.output});
    }
}

void resize_on_device(Context &context, const AddressedImage &source, const Scaling &scaling,
                      const Image &destination) {
    Gpu &gpu = Gpu::of(context);
    gpu.fill(destination, source.format, [&](const DeviceImage &output) {
        DeviceLevels texels = DeviceLevels::packed(source, source.format, 1);
        if (source.on_device) {
            texels.levels[0] = gpu.callers(source, "source");
            texels.memory = texels.levels[0].memory;
        } else {
            gpu.load(source, texels.in(gpu.spare(Gpu::Spare::chain, texels.bytes())).levels[0]);
        }
        launch_resize(context, source, scaling, destination,
                      Gpu::describe(texels, *source.border, output, destination.format),
                      {.texels = texels.memory, .output = output.memory});
    });
}

} // namespace texq
