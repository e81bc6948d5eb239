#include "runtime/lighting/sky.h"

#include "runtime/filter/stack_filter.h"
#include "runtime/image/nonfinite.h"
#include "runtime/sphere/directions.h"

namespace texq {

Sky::Sky(const Texture &texture) : given_(texture) {
    const Arrangement &arrangement = texture.arrangement();
    if (arrangement.kind == ProjectionKind::flat || arrangement.kind > ProjectionKind::octahedral ||
        arrangement.layers > 1) {
        refuse(TEXQ_ERROR_ARGUMENT, "the sky must be one equirect, cube, EAC or octahedral map");
    }
    Context &context = texture.context();
    if (context.gpu) {
        Image whole = texture.whole_shape(0);
        whole.pitch = whole.width * whole.format.texel_bytes();
        downloaded_ = context.allocator.allocate(whole.pitch * whole.height);
        whole.pixels = downloaded_.get();
        texture.read_level(0, whole);
        copy_.emplace(context, whole, true, arrangement, Texture::Home::host);
    }
    const Image first = this->texture().image(0);
    for (int slice = 0; slice < arrangement.slices(); ++slice) {
        if (const texq_nonfinite found =
                find_nonfinite(context, {first.slice(slice), first.format});
            found.count > 0) {
            refuse(TEXQ_ERROR_ARGUMENT, "the sky has NaN or infinity at column ", found.x, ", row ",
                   slice * first.height + found.y, "; mend it first");
        }
    }
}

std::array<int, 2> Sky::counted_sides() const {
    const Level &base = texture().levels()[0];
    const int shared = texture().arrangement().corner_aligned ? 1 : 0;
    return {std::max(base.width - shared, 1), std::max(base.height - shared, 1)};
}

std::array<int, 2> Sky::girths() const {
    const auto [width, height] = counted_sides();
    switch (texture().arrangement().kind) {
    case ProjectionKind::equirect:
        return {width, 2 * height};
    case ProjectionKind::octahedral:
        return {2 * width, 2 * height};
    default:
        return {3 * width, 3 * height};
    }
}

int Sky::girth() const {
    return std::max(girths()[0], girths()[1]);
}

void Sky::for_each_span(int steps, int filter, const Add &add) const {
    const Arrangement &arrangement = texture().arrangement();
    const Format &format = texture().format();
    const Kernels &kernels = texture().context().kernels;
    const auto patches = [&](int axis) {
        // Texels on the edges are halves.
        const int least = arrangement.corner_aligned ? 2 : 1;
        return counted_sides()[axis] *
               static_cast<int>(pieces(steps, std::int64_t{least} * girths()[axis])) * least;
    };
    const int width = patches(0);
    const int height = patches(1) * arrangement.faces();
    FrameTerms frame = frame_terms(arrangement, width, height);
    frame.rotation[0] = arrangement.mirrored ? -1 : 1;
    Sampler sampler(texture(), {}, filter, AddressMode::clamp, format, Reading::directions);
    // A view's pixels may have changed.
    const std::span base = texture().levels().first(1);
    const Apexes apexes(texture().context(), arrangement, base, format);
    sampler.use_levels(base, apexes);
    const LookupTerms lookup = lookup_terms(sampler, arrangement);
    const ChannelCodec codec(kernels, format, format.as_linear_float());

    struct Room {
        Directions directions;
        StackFilter filter;
        SpanOf<std::int32_t> faces{};
        Points points{};
        Results texels{};
        std::array<ChannelSpan, 3> colours{};
    };
    // NOLINTNEXTLINE(modernize-make-unique): its filter cannot be moved
    const std::unique_ptr<Room> room(new Room{{kernels, true}, StackFilter(sampler)});
    const auto *const no_steps = reinterpret_cast<const float *>(span_of_zeros.data());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; x += span_samples) {
            const int count = std::min(span_samples, width - x);
            const int padded = whole_blocks(count);
            room->directions.of_pixels(frame, x, y, span_samples, padded);
            room->directions.look_up(lookup, padded, room->faces.data(), room->points, nullptr);
            room->filter.filter({room->points.u.data(), room->points.v.data(), span_of_zeros.data(),
                                 no_steps, no_steps, padded, room->faces.data()},
                                room->texels.data());
            for (int channel = 0; channel < 3; ++channel) {
                codec.decode(room->texels.data(), std::min(channel, format.colour_channels() - 1),
                             padded, room->colours[channel].data());
            }
            add(Arg(room->directions.values()), Arg(room->colours), 1 / codec.unit(0), count);
        }
    }
}

} // namespace texq
