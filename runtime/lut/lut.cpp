#include "runtime/lut/lut.h"

#include "runtime/core/copy.h"
#include "runtime/image/number_codec.h"

#include <span>

namespace texq {

namespace {

int checked_length(std::int32_t length, std::int32_t most, const char *name) {
    if (length < 0 || length == 1 || length > most) {
        refuse(length > most ? TEXQ_ERROR_LIMIT : TEXQ_ERROR_ARGUMENT, name, " is ", length,
               "; it must be 0, or from 2 to ", most);
    }
    return length;
}

void settle_domain(std::span<float, 6> domain, const char *name) {
    if (std::count(domain.begin(), domain.end(), 0.0F) == 6) {
        std::fill(domain.begin() + 3, domain.end(), 1.0F);
    }
    for (int channel = 0; channel < 3; ++channel) {
        const float least = domain[channel];
        const float most = domain[3 + channel];
        if (!(least < most && least >= -largest_entry && most <= largest_entry)) {
            refuse(TEXQ_ERROR_ARGUMENT, name, " runs from ", least, " to ", most,
                   "; it must rise, between magnitudes of up to ", largest_entry);
        }
    }
}

void check_entries(const float *entries, std::size_t values, const char *name) {
    if (values > 0) {
        require_pointer(entries, name);
    }
    for (std::size_t index = 0; index < values; ++index) {
        if (!(std::abs(entries[index]) <= largest_entry)) {
            refuse(TEXQ_ERROR_ARGUMENT, "entry ", index / 3, " of the ", name, " holds ",
                   entries[index], "; its magnitude must be at most ", largest_entry);
        }
    }
}

// One table's part in a call. Its numbers count `unit`, and its results `gain`.
struct TableStep {
    TableStep(LookUp how, const float *values, int count, std::span<const float, 6> domain,
              double unit, double gain)
        : way(how), entries(values), length(count) {
        for (int channel = 0; channel < 3 && length > 0; ++channel) {
            const double least = domain[channel];
            terms.least[channel] = static_cast<float>(least * unit);
            terms.scale[channel] = static_cast<float>(std::min<double>(
                (length - 1) / ((domain[3 + channel] - least) * unit), largest_entry));
        }
        terms.gain = static_cast<float>(gain);
    }

    LookUp way;
    const float *entries;
    int length;
    TableTerms terms{};
};

void grade_span(const Kernels &kernels, std::span<const TableStep> steps, const Format &format,
                const std::byte *from, int count, std::byte *to) {
    using Numbers = std::array<float, 4 * simple_span_samples + number_slack>;
    alignas(cache_line) std::array<Numbers, 2> numbers;
    const int padded = whole_blocks(count);
    const bool is_direct = format.type == TexelType::f32 && count == padded && from != to;
    const NumberCodec codec(kernels, format, format, NumberCodec::Kind::unweighted);
    const void *given = from;
    if (!is_direct) {
        std::fill(&numbers[0][count * format.channels], &numbers[0][padded * format.channels],
                  0.0F);
        codec.decode(from, count, numbers[0].data());
        given = numbers[0].data();
    }
    void *made = nullptr;
    for (const TableStep &step : steps) {
        const bool is_last = &step == &steps.back();
        made = is_direct && is_last ? static_cast<void *>(to)
                                    : numbers[given == numbers[0].data() ? 1 : 0].data();
        kernels.grade[static_cast<int>(step.way)][format.channels - 3](
            Arg(given), Arg(step.entries), step.length, Arg(&step.terms), Arg(made, padded));
        given = made;
    }
    if (is_direct) {
        return;
    }
    // Numbers keep neither an infinity nor a NaN's payload.
    const std::ptrdiff_t kept =
        format.floating() && format.channels == 4 ? format.channel_bytes() : 0;
    std::array<float, simple_span_samples> alphas;
    if (kept > 0) {
        copy_items(from + 3 * kept, 4 * kept, alphas.data(), kept, kept, count);
    }
    codec.encode(made, format.channels, count, to);
    if (kept > 0) {
        copy_items(alphas.data(), kept, to + 3 * kept, 4 * kept, kept, count);
    }
}

} // namespace

Lut::Lut(Context &context, const texq_lut_tables &tables) : context_(context), tables_(tables) {
    const std::size_t side = checked_length(tables.side, TEXQ_MAX_LUT_SIDE, "side");
    const std::size_t in_cube = 3 * side * side * side;
    const std::size_t in_shaper =
        std::size_t{3} *
        checked_length(tables.shaper_length, TEXQ_MAX_SHAPER_LENGTH, "shaper_length");
    if (in_cube + in_shaper == 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "side and shaper_length are both 0, so there is no table");
    }
    settle_domain(tables_.domain, "the domain");
    settle_domain(tables_.shaper_domain, "the shaper's domain");
    check_entries(tables.cube, in_cube, "cube");
    check_entries(tables.shaper, in_shaper, "shaper");
    // Kernels read one float past an entry of the cube.
    entries_ = context.allocator.allocate((in_shaper + in_cube + 1) * sizeof(float));
    auto *const own = reinterpret_cast<float *>(entries_.get());
    std::copy_n(tables.shaper, in_shaper, own);
    *std::copy_n(tables.cube, in_cube, own + in_shaper) = 0;
    tables_.shaper = in_shaper == 0 ? nullptr : own;
    tables_.cube = in_cube == 0 ? nullptr : own + in_shaper;
}

void Lut::apply(int interpolation, const Image &source, const Image &destination) const {
    static_assert(static_cast<int>(LookUp::trilinear) == TEXQ_LUT_TRILINEAR);
    const auto way =
        static_cast<LookUp>(in_range(interpolation, 0, TEXQ_LUT_TRILINEAR, "interpolation"));
    const Format format = source.as_raw_data().format;
    if (format.channels < 3) {
        refuse(TEXQ_ERROR_ARGUMENT, "a colour table needs 3 or 4 channels, and source has ",
               format.channels);
    }
    if (destination.width != source.width || destination.height != source.height ||
        destination.as_raw_data().format != format) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination is ", destination.width, "x", destination.height,
               " ", destination.format, ", but its source is ", source.width, "x", source.height,
               " ", source.format);
    }
    const double unit = unit_of(format, format, 0);
    const bool has_shaper = tables_.shaper != nullptr;
    const bool has_cube = tables_.cube != nullptr;
    const std::array both{
        TableStep(LookUp::curves, tables_.shaper, tables_.shaper_length, tables_.shaper_domain,
                  unit, has_cube ? 1 : unit),
        TableStep(way, tables_.cube, tables_.side, tables_.domain, has_shaper ? 1 : unit, unit)};
    const std::span steps(both.begin() + (has_shaper ? 0 : 1), both.end() - (has_cube ? 0 : 1));
    // Packed rows run on into one another, so a narrow picture has long spans too.
    const std::ptrdiff_t bytes = format.texel_bytes();
    const bool is_packed =
        source.pitch == source.width * bytes && destination.pitch == source.pitch;
    context_.for_each_band(source.width, source.height, [&](int first, int end) {
        const int rows = is_packed ? end - first : 1;
        for (int y = first; y < end; y += rows) {
            for (int x = 0; x < rows * source.width; x += simple_span_samples) {
                grade_span(context_.kernels, steps, format, source.at(x, y),
                           std::min(simple_span_samples, rows * source.width - x),
                           destination.at(x, y));
            }
        }
    });
}

} // namespace texq
