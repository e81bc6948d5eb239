#include "cli/job/source.h"

#include "io/picture/rearrange.h"

#include <cmath>

namespace texq::cli {

namespace {

struct Extent {
    std::int64_t first;
    std::int64_t length;
};

// What an address mode acts on, along one axis.
Extent addressed(int mode, const Extent &data, const Extent &display) {
    if (mode != TEXQ_ADDRESS_CLAMP && mode != TEXQ_ADDRESS_BORDER) {
        return display;
    }
    const std::int64_t first = std::min(data.first, display.first);
    return {first, std::max(data.first + data.length, display.first + display.length) - first};
}

Window addressed_box(const Part &part, const texq_sampler &sampler) {
    const Window &data = part.data;
    const Window &display = part.display;
    const Extent across =
        addressed(sampler.address_u, {data.left, data.width}, {display.left, display.width});
    const Extent down =
        addressed(sampler.address_v, {data.top, data.height}, {display.top, display.height});
    check_image_sides(across.length, down.length);
    return {static_cast<int>(across.first), static_cast<int>(down.first),
            static_cast<int>(across.length), static_cast<int>(down.length)};
}

} // namespace

texq_sampler flagged_sampler(const Options &options, const AddressModes &default_address) {
    texq_sampler sampler = options.sampler;
    sampler.struct_size = sizeof sampler;
    sampler.address_u = options.address_or(default_address)[0];
    sampler.address_v = options.address_or(default_address)[1];
    sampler.address_w = options.address.size() == 3 ? options.address[2] : sampler.address_u;
    sampler.mip_kernel = options.kernel.value_or(TEXQ_KERNEL_BOX);
    return sampler;
}

texq_sampler sampler_for(const Job &job, const JobLayer &from,
                         const AddressModes &default_address) {
    Options options = job.options();
    if (from.layer.ids) {
        options.sampler = {};
        options.sampler.filter = TEXQ_FILTER_NEAREST;
        options.sampler.flags = job.options().sampler.flags;
    }
    texq_sampler sampler = flagged_sampler(options, default_address);
    std::ranges::copy(from.border, sampler.border);
    return sampler;
}

Source::Source(const Job &job, const JobLayer &from, const AddressModes &default_address)
    : from_(from), viewed_(from.layer.levels), sampler_(sampler_for(job, from, default_address)) {
    const Window box = addressed_box(from.part, sampler_);
    if (box != from.part.data) {
        viewed_ = {rewindowed(from.layer.levels.front(), from.part.data, box, job.budget())};
    }
    if (const Window &display = from.part.display; box != display) {
        std::ranges::copy(std::array{display.left - box.left, display.top - box.top, display.width,
                                     display.height},
                          sampler_.window);
    }
    texture_ = texture_of(job.context(), job.options().streams, viewed_, from.part.stack.layers,
                          from.part.stack.depth);
}

Size scaled_size(const Size &size, double scale, const std::string &flag) {
    const auto scaled = [&](int side) {
        const double rounded = std::max(1.0, std::floor(side * scale + 0.5));
        if (rounded > TEXQ_MAX_SIDE) {
            throw std::runtime_error(flag + " takes a side of " + std::to_string(side) +
                                     " past the limit of " + std::to_string(TEXQ_MAX_SIDE));
        }
        return static_cast<int>(rounded);
    };
    return {scaled(size.width), scaled(size.height)};
}

Pixels drawn(const Job &job, int width, int height, const TexelFormat &format,
             const Supply::Fill &fill) {
    if (job.options().in_pieces()) {
        return {Supply{format, fill}, width, height};
    }
    Pixels whole = job.budget().allocate(width, height, format);
    fill(0, 0, whole);
    return whole;
}

Supply::Fill resizing(const Job &job, const Pixels &source, const texq_resize_options &how) {
    const SharedTexture tiled =
        source.is_held() ? nullptr : job.options().streams->texture({source});
    return [context = job.context(), source, tiled, how](int left, int top, const Pixels &to) {
        texq_resize_options region = how;
        region.left = left;
        region.top = top;
        if (!tiled) {
            resize(context, source, region, to);
            return;
        }
        const texq_image destination = to.image();
        check(texq_resize_texture(tiled.get(), &region, &destination));
    };
}

void redraw(Job &job, const AddressModes &default_address, const Window &data,
            const Window &display,
            const std::function<void(const Source &, int, int, const Pixels &)> &draw) {
    job.check_fits_output(display);
    job.warn_of_nonfinite("they stay out of the mips");
    for (const JobLayer &each : job.layers()) {
        each.layer.levels = {drawn(job, data.width, data.height, each.layer.format(),
                                   std::bind_front(draw, Source(job, each, default_address)))};
    }
    for (const JobLayer &each : job.layers()) {
        if (each.part.has_overscan() && data == display) {
            job.remark("left out its overscan, except where the picture shows it");
        }
        each.part.data = data;
        each.part.display = display;
    }
}

} // namespace texq::cli
