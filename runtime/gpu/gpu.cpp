#include "runtime/gpu/gpu.h"

#include "runtime/core/error.h"
#include "runtime/image/filter_tables.h"
#include "runtime/image/general_route.h"
#include "runtime/image/srgb_tables.h"

#include <cstring>

namespace texq {

namespace {

// Transfers are of whole images, so rows with gaps go through a packed copy.
template <typename Transfer>
void through_packed(const Image &image, bool reading, const Transfer &transfer) {
    const std::ptrdiff_t row_bytes = image.width * image.format.texel_bytes();
    const std::size_t bytes = row_bytes * image.height;
    if (image.pitch == row_bytes) {
        transfer(image.pixels, bytes);
        return;
    }
    std::vector<std::byte> packed(bytes);
    for (int y = 0; reading && y < image.height; ++y) {
        std::memcpy(&packed[y * row_bytes], image.row(y), row_bytes);
    }
    transfer(packed.data(), bytes);
    for (int y = 0; !reading && y < image.height; ++y) {
        std::memcpy(image.row(y), &packed[y * row_bytes], row_bytes);
    }
}

} // namespace

std::int32_t indexable(std::int64_t values) {
    if (std::abs(values) > INT32_MAX) {
        refuse(TEXQ_ERROR_LIMIT, "an image, chain or array spans ", std::abs(values),
               " values; a GPU back end's limit is ", INT32_MAX);
    }
    return static_cast<std::int32_t>(values);
}

DeviceLevels DeviceLevels::packed(const Level &base, const Format &format, int count,
                                  const Slicing &slices) {
    DeviceLevels chain{0, format, {}, slices};
    std::int32_t origin = 0;
    for (int level = 0; level < count; ++level) {
        const int width = side_at_level(base.width, level);
        const int height = side_at_level(base.height / slices.count, level) * slices.on(level);
        chain.levels.push_back(
            {0, {origin, format.channels, width * format.channels}, width, height});
        origin = indexable(origin + std::int64_t{width} * height * format.channels);
    }
    return chain;
}

DeviceLevels DeviceLevels::slice(int index) const {
    DeviceLevels own{memory, format, levels};
    for (DeviceImage &level : own.levels) {
        level.height /= slices.count;
        level.placement.origin += index * level.height * level.placement.pitch;
    }
    return own;
}

std::size_t DeviceLevels::bytes() const {
    const DeviceImage &last = levels.back();
    return (last.placement.origin + last.placement.pitch * last.height) * format.channel_bytes();
}

DeviceLevels &DeviceLevels::in(DeviceHandle handle) {
    memory = handle;
    for (DeviceImage &level : levels) {
        level.memory = handle;
    }
    return *this;
}

DeviceCall Gpu::describe(const DeviceLevels &source, int first, const DeviceImage &output) {
    const Format &format = source.format;
    DeviceCall
        call{}; // NOLINT(bugprone-invalid-enum-default-initialization): only a sampler reads them
    DeviceArguments &arguments = call.arguments;
    arguments.width = output.width;
    arguments.height = output.height;
    arguments.output = output.placement;
    arguments.pieces = arguments.channels = format.channels;
    arguments.params.width = source.levels[first].width;
    arguments.params.height = source.levels[first].height / source.slices.on(first);
    arguments.depth.width = source.slices.on(first);
    arguments.srgb_channels = format.srgb ? format.colour_channels() : 0;
    arguments.straight = format.straight() ? 1 : 0;
    for (int level = 0; const DeviceImage &image : std::span(source.levels).subspan(first)) {
        arguments.origins[level] = image.placement.origin;
        arguments.pitches[level++] = image.placement.pitch;
    }
    call.scales = sum_scales(format, format);
    return call;
}

DeviceCall Gpu::describe(const DeviceLevels &source, const Texel &border, const DeviceImage &output,
                         const Format &result) {
    const Format &format = source.format;
    DeviceCall call = describe(source, 0, output);
    DeviceArguments &arguments = call.arguments;
    for (int slot = 0; slot < 4; ++slot) {
        const int channel = std::min(slot, format.channels - 1);
        std::memcpy(&arguments.border[slot], &border[channel * format.channel_bytes()],
                    format.channel_bytes());
    }
    arguments.answer = result == format ? Answer::texel : Answer::linear_float;
    arguments.pieces = static_cast<int>(result.texel_bytes() / format.channel_bytes());
    arguments.colour_unit = static_cast<float>(unit_of(format, result, 0));
    call.scales = sum_scales(format, result);
    return call;
}

DeviceHandle Gpu::phases() {
    if (phases_.bytes() == 0) {
        DeviceBlock filled(*device);
        device->upload(square_phases.data(), filled.reserve(sizeof square_phases), 0,
                       sizeof square_phases);
        phases_.swap(filled);
    }
    return phases_.handle();
}

void Gpu::run(const DeviceKernels::ByType &kernel, const Format &format, const DeviceCall &call,
              DeviceBuffers buffers) {
    // Kernels read the tables of their type whether or not the texels are sRGB.
    if (!format.floating() && !has_tables_) {
        const auto upload = [&](int index, const auto &table) {
            device->upload(table.data(), tables_[index].reserve(sizeof table), 0, sizeof table);
        };
        upload(0, linear24_of_u8);
        upload(1, u8_of_linear16);
        upload(2, linear24_of_u16);
        upload(3, u16_knots);
        has_tables_ = true;
    }
    const int first_table = format.type == TexelType::u8 ? 0 : 2;
    buffers.linear24 = tables_[first_table].handle();
    buffers.codes = tables_[first_table + 1].handle();
    run_kernel(*device, kernel[static_cast<int>(format.type)], call, buffers);
}

DeviceImage Gpu::callers(const Image &image, const char *role) const {
    const auto handle = handle_of(image.pixels);
    const std::ptrdiff_t bytes = image.format.channel_bytes();
    if (handle % bytes != 0 || image.pitch % bytes != 0) {
        refuse(TEXQ_ERROR_ARGUMENT, role,
               " is in device memory, so its pixels and pitch must be multiples of ", bytes,
               " bytes");
    }
    if (image.pitch < 0 && !device->has_pointers()) {
        refuse(TEXQ_ERROR_ARGUMENT, role, " has a pitch of ", image.pitch,
               ", which would lead out of its cl_mem");
    }
    indexable(image.pitch / bytes * image.height);
    return {handle,
            {0, image.format.channels, static_cast<std::int32_t>(image.pitch / bytes)},
            image.width,
            image.height};
}

void Gpu::load(const Image &from, const DeviceImage &to) {
    if (from.on_device) {
        copy(callers(from, "an image"), to, from.format);
        return;
    }
    through_packed(from, true, [&](const std::byte *packed, std::size_t bytes) {
        device->upload(packed, to.memory, to.placement.origin * from.format.channel_bytes(), bytes);
    });
}

void Gpu::save(const DeviceImage &from, const Image &to) {
    if (to.on_device) {
        copy(from, callers(to, "destination"), to.format);
        return;
    }
    through_packed(to, false, [&](std::byte *packed, std::size_t bytes) {
        device->download(from.memory, from.placement.origin * to.format.channel_bytes(), packed,
                         bytes);
    });
}

void Gpu::copy(const DeviceImage &from, const DeviceImage &to, const Format &format) {
    run(kernels.copy, format, describe({from.memory, format, {from}}, 0, to),
        {.texels = from.memory, .output = to.memory});
}

bool count_in_words(DeviceArguments &arguments, const Format &format,
                    const DeviceBuffers &buffers) {
    const auto to_a_word = static_cast<std::int32_t>(4 / format.channel_bytes());
    if (format.channels != 4 || format.srgb || format.straight() ||
        (buffers.texels | buffers.output) % 4 != 0 ||
        (arguments.pitches[0] | arguments.output.pitch) % to_a_word != 0) {
        return false;
    }
    for (int level = 0; level < longest_chain; ++level) {
        arguments.origins[level] /= to_a_word;
        arguments.pitches[level] /= to_a_word;
    }
    arguments.output = {arguments.output.origin / to_a_word, arguments.output.step / to_a_word,
                        arguments.output.pitch / to_a_word};
    return true;
}

} // namespace texq
