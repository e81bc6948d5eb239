#include "runtime/batch/batch.h"

#include "runtime/core/copy.h"
#include "runtime/filter/depth_filter.h"
#include "runtime/filter/stack_filter.h"
#include "runtime/sphere/directions.h"

namespace texq {

namespace {

constexpr std::ptrdiff_t value_bytes = 4;

// One of the caller's arrays, whose items are so many four-byte values.
template <int Values = 1> struct Column {
    static constexpr std::ptrdiff_t bytes = Values * value_bytes;

    const void *data;
    std::int64_t stride;

    // The last item fills the block, so that the padding reaches no other texels.
    void copy(std::int64_t first, int count, void *to) const {
        const std::byte *const from = static_cast<const std::byte *>(data) + first * stride;
        copy_items(from, stride, to, bytes, bytes, count);
        copy_items(from + (count - 1) * stride, 0, static_cast<std::byte *>(to) + count * bytes,
                   bytes, bytes, whole_blocks(count) - count);
    }

    // Whole blocks of items: in place if they can be, or else copied to `staging`.
    const void *span(std::int64_t first, int count, void *staging) const {
        if (stride != bytes || count % block_samples != 0) {
            copy(first, count, staging);
            return staging;
        }
        return static_cast<const std::byte *>(data) + first * stride;
    }
};

// Samples `first` to `end` of a batch.
class Range {
  public:
    Range(const Sampler &sampler, const texq_batch &batch, ResultBytes bytes, std::int64_t first,
          std::int64_t end)
        : sampler_(sampler), batch_(batch), bytes_(bytes), first_(first), end_(end),
          filter_(sampler) {
        if (batch.directions != nullptr) {
            lookup_ = lookup_terms(sampler, sampler.texture().arrangement());
        }
    }

    void sample() {
        const int spans = static_cast<int>(pieces(end_ - first_, span_));
        for (int span = 0; span < spans; ++span) {
            deliver(span, [&](std::byte *results) {
                if (kind_) {
                    filter_.filter(locate(span, *kind_), *kind_, results);
                } else {
                    answer(span, results);
                }
            });
        }
    }

  private:
    [[nodiscard]] std::int64_t start(int span) const { return first_ + std::int64_t{span} * span_; }
    [[nodiscard]] int count(int span) const {
        return static_cast<int>(std::min<std::int64_t>(span_, end_ - start(span)));
    }
    [[nodiscard]] int padded(int span) const { return whole_blocks(count(span)); }

    const void *u(int span) {
        return Column<>{batch_.u, batch_.u_stride}.span(start(span), count(span), u_.data());
    }
    const void *v(int span) {
        return Column<>{batch_.v, batch_.v_stride}.span(start(span), count(span), v_.data());
    }

    // The filter, if the settings alone show that every sample is one probe on level 0.
    [[nodiscard]] std::optional<TexelFilter> simple_filter() const {
        const LodRules &rules = sampler_.settings().rules;
        const bool all_magnify = batch_.lod == nullptr && batch_.derivatives == nullptr &&
                                 rules.bias <= 0 && rules.least <= 0;
        const bool simple = batch_.result_type < TEXQ_RESULT_LOD &&
                            !is_stack_batch(sampler_, batch_) &&
                            (all_magnify || !sampler_.settings().needs_footprints());
        return simple ? std::optional(rules.magnify) : std::nullopt;
    }

    Positions locate(int span, TexelFilter kind) {
        return locate_coordinates(sampler_, batch_.coordinate_type, kind, u(span), v(span),
                                  padded(span), at_);
    }

    // Out of line, so that its large frame is not on the stack while the span is filtered.
    [[gnu::noinline]] void look_up_directions(int span) {
        const bool has_derivatives = batch_.derivatives != nullptr;
        Directions directions(sampler_.kernels(), has_derivatives);
        SpanOf<float, 3> given;
        SpanOf<float, 6> slopes;
        directions.take(Column<3>{batch_.directions, batch_.direction_stride}.span(
                            start(span), count(span), given.data()),
                        has_derivatives
                            ? Column<6>{batch_.derivatives, batch_.derivative_stride}.span(
                                  start(span), count(span), slopes.data())
                            : nullptr,
                        padded(span));
        Derivatives found;
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a batch of directions has one
        directions.look_up(*lookup_, padded(span), faces(), points_,
                           has_derivatives ? &found : nullptr);
        if (has_derivatives) {
            footprints_.from_derivatives(sampler_, found, 1, 1, padded(span));
        } else {
            find_footprints(span);
        }
    }

    // A span that has slices leaves this half of the staging free.
    std::int32_t *faces() { return v_.data() + span_samples; }
    const std::int32_t *find_slices(int span) {
        const Arrangement &arrangement = sampler_.texture().arrangement();
        if (arrangement.layers == 1 || batch_.layers == nullptr) {
            return arrangement.faces() == 1 ? nullptr : faces();
        }
        sampler_.kernels().stack_slices(Arg(Column<>{batch_.layers, batch_.layer_stride}.span(
                                            start(span), count(span), v_.data())),
                                        arrangement.layers,
                                        Arg(lookup_ ? faces() : span_of_zeros.data()),
                                        arrangement.faces(), Arg(faces(), padded(span)));
        return faces();
    }

    void find_footprints(int span) {
        if (batch_.derivatives == nullptr) {
            const Column<> lods{batch_.lod, batch_.lod_stride};
            footprints_.from_lods(
                sampler_,
                lods.data == nullptr ? nullptr : lods.span(start(span), count(span), u_.data()),
                padded(span));
            return;
        }
        Derivatives derivatives;
        const auto *values = reinterpret_cast<const std::byte *>(batch_.derivatives);
        for (SpanOf<float> *derivative :
             {&derivatives.ux, &derivatives.vx, &derivatives.uy, &derivatives.vy}) {
            Column<>{values, batch_.derivative_stride}.copy(start(span), count(span),
                                                            derivative->data());
            values += value_bytes;
        }
        footprints_.from_derivatives(sampler_, derivatives, sampler_.settings().texels_per_unit(0),
                                     sampler_.settings().texels_per_unit(1), padded(span));
    }

    void answer(int span, std::byte *results) {
        const int samples = padded(span);
        if (lookup_) {
            look_up_directions(span);
        } else if (batch_.result_type != TEXQ_RESULT_INDEX) {
            find_footprints(span);
        }
        if (batch_.result_type == TEXQ_RESULT_LOD) {
            std::memcpy(results, footprints_.reported_lod.data(), value_bytes * samples);
        } else if (batch_.w != nullptr) {
            answer_in_depth(span, results);
        } else if (batch_.result_type == TEXQ_RESULT_INDEX) {
            find_indices(span, results);
        } else {
            if (!lookup_) {
                points_from_coordinates(sampler_, batch_.coordinate_type, u(span), v(span), samples,
                                        points_);
            }
            Samples found = footprints_.at(points_, samples);
            found.slices = find_slices(span);
            if (sampler_.settings().compare != Compare::none) {
                found.references = static_cast<const float *>(
                    Column<>{batch_.references, batch_.reference_stride}.span(
                        start(span), count(span), u_.data()));
            }
            filter_.filter(found, results);
        }
    }

    [[gnu::noinline]] void answer_in_depth(int span, std::byte *results) {
        const int samples = padded(span);
        const int type = batch_.coordinate_type;
        const Locator &deep = sampler_.in_depth();
        Points w;
        points_from_coordinates(sampler_, type, u(span), v(span), samples, points_);
        const void *const given =
            Column<>{batch_.w, batch_.w_stride}.span(start(span), count(span), u_.data());
        points_from_coordinates(deep, type, given, given, samples, w);
        DepthFilter filter(sampler_, footprints_.at(points_, samples), w.u.data());
        if (batch_.result_type != TEXQ_RESULT_INDEX) {
            filter.filter(filter_.blender(), results);
            return;
        }
        locate_nearest(deep, w, samples);
        std::copy_n(at_.x.begin(), samples, u_.begin());
        locate_nearest(sampler_, points_, samples);
        filter.find_indices(at_.x.data(), at_.y.data(), u_.data(), results);
    }

    void locate_nearest(const Locator &locator, const Points &points, int samples) {
        address(locator, locate_points(locator, TexelFilter::nearest, points.u.data(),
                                       points.v.data(), samples, at_));
    }

    // For positions that are in `at_`.
    void address(const Locator &locator, const Positions &at) { // NOLINT(*-function-const)
        const LevelParams params = locator.params();
        if (!at.addressed) {
            locator.kernels().address(Arg(&params), Arg(at_.x), Arg(at_.y), 0, 0, -1,
                                      Arg(at_.x, at.count), Arg(at_.y));
        }
    }

    void find_indices(int span, std::byte *results) {
        const LevelParams params = sampler_.params();
        if (lookup_) {
            locate_nearest(sampler_, points_, padded(span));
        } else {
            address(sampler_, locate(span, TexelFilter::nearest));
        }
        const std::int32_t *const slices = find_slices(span);
        sampler_.kernels().texel_index(Arg(&params), Arg(at_.x), Arg(at_.y),
                                       Arg(slices == nullptr ? span_of_zeros.data() : slices),
                                       sampler_.settings().v_up, Arg(results, padded(span)));
    }

    // Lets `fill` write straight to the caller's array where that is laid out as slots.
    template <typename Fill> void deliver(int span, const Fill &fill) const {
        const std::ptrdiff_t stride = batch_.result_stride;
        std::byte *const to = static_cast<std::byte *>(batch_.results) + start(span) * stride;
        if (stride == bytes_.slot && stride == bytes_.own && count(span) == padded(span)) {
            fill(to);
            return;
        }
        SimpleResults results;
        fill(results.data());
        if (stride == bytes_.own && stride != bytes_.slot && count(span) == padded(span)) {
            sampler_.kernels().drop_fourth_channel[stride / 6](
                Arg(results), 0, Arg(to, Rows{1, static_cast<int>(stride) * count(span)}));
        } else {
            copy_items(results.data(), bytes_.slot, to, stride, bytes_.own, count(span));
        }
    }

    const Sampler &sampler_;
    const texq_batch &batch_;
    ResultBytes bytes_;
    std::int64_t first_;
    std::int64_t end_;
    std::optional<TexelFilter> kind_ = simple_filter();
    int span_ = kind_ ? sampler_.simple_span() : span_samples;
    std::optional<LookupTerms> lookup_;
    SimpleSpanOf<std::int32_t> u_;
    SimpleSpanOf<std::int32_t> v_;
    PositionSpan at_;
    Points points_;
    Footprints footprints_;
    StackFilter filter_;
};

// Also turns a stride of 0 into the packed one.
void check_stride(std::int64_t count, std::int64_t &stride, std::int64_t packed, const char *name) {
    stride = stride == 0 ? packed : stride;
    check_reach(count, stride, name);
}

void check_arrays(texq_batch &batch, std::ptrdiff_t result_bytes) {
    const bool has_directions = batch.directions != nullptr;
    if (!has_directions) {
        require_pointer(batch.u, "u");
        require_pointer(batch.v, "v");
    } else if (batch.u != nullptr || batch.v != nullptr ||
               batch.coordinate_type != TEXQ_COORDINATES_FLOAT) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "directions is set, and so is u, v or coordinate_type; give one or the other");
    }
    require_pointer(batch.results, "results");
    if (batch.lod != nullptr && batch.derivatives != nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT, "lod and derivatives are both set; give one or neither");
    }
    check_stride(batch.count, batch.u_stride, value_bytes, "u_stride");
    check_stride(batch.count, batch.v_stride, value_bytes, "v_stride");
    check_stride(batch.count, batch.w_stride, value_bytes, "w_stride");
    check_stride(batch.count, batch.lod_stride, value_bytes, "lod_stride");
    check_stride(batch.count, batch.derivative_stride, (has_directions ? 6 : 4) * value_bytes,
                 "derivative_stride");
    check_stride(batch.count, batch.direction_stride, 3 * value_bytes, "direction_stride");
    check_stride(batch.count, batch.layer_stride, value_bytes, "layer_stride");
    check_stride(batch.count, batch.reference_stride, value_bytes, "reference_stride");
    check_stride(batch.count, batch.result_stride, result_bytes, "result_stride");
    if (batch.result_stride > -result_bytes && batch.result_stride < result_bytes) {
        refuse(TEXQ_ERROR_ARGUMENT, "result_stride is ", batch.result_stride, ", for results of ",
               result_bytes, " bytes");
    }
}

Format result_of(const Format &format, const texq_sampler &settings, int result_type) {
    const bool compares = settings.compare != TEXQ_COMPARE_NONE;
    if (compares && (format.channels != 1 || format.srgb)) {
        refuse(TEXQ_ERROR_ARGUMENT, "a comparison needs one linear channel, not ", format);
    }
    return in_range(result_type, 0, TEXQ_RESULT_INDEX, "result_type") == TEXQ_RESULT_FLOAT ||
                   compares
               ? format.as_linear_float()
               : format;
}

} // namespace

BatchSampler::BatchSampler(const Texture &texture, const texq_sampler &settings, int result_type,
                           Reading reading)
    : Sampler(texture, settings, TEXQ_FILTER_TRILINEAR, AddressMode::clamp,
              result_of(texture.format(), settings, result_type), reading),
      bytes{result().texel_bytes(), result().slot_bytes()} {
    if (result_type >= TEXQ_RESULT_LOD) {
        bytes.own = bytes.slot = result_type == TEXQ_RESULT_LOD ? value_bytes : 2 * value_bytes;
    }
}

void BatchSampler::sample_here(texq_batch batch) const {
    check_arrays(batch, bytes.own);
    Range(*this, batch, bytes, 0, batch.count).sample();
}

void sample_batch(const Texture &texture, const texq_sampler &settings, texq_batch batch) {
    in_range(batch.coordinate_type, 0, TEXQ_COORDINATES_Q16, "coordinate_type");
    const BatchSampler sampler(texture, settings, batch.result_type,
                               batch.directions == nullptr ? Reading::layers : Reading::directions);
    if (batch.count < 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "count is ", batch.count);
    }
    if (batch.count == 0) {
        return;
    }
    const ResultBytes bytes = sampler.bytes;
    check_arrays(batch, bytes.own);
    if ((batch.references == nullptr) != (sampler.settings().compare == Compare::none)) {
        refuse(TEXQ_ERROR_ARGUMENT, batch.references == nullptr
                                        ? "compare is set, but references is null"
                                        : "references is set, but compare is not");
    }
    if ((batch.w != nullptr) != texture.is_3d()) {
        refuse(TEXQ_ERROR_ARGUMENT, texture.is_3d() ? "the texture is 3D, so its samples need w"
                                                    : "w is set, but the texture is not 3D");
    }
    if (texture.is_3d() && batch.derivatives != nullptr) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "a 3D texture's samples take a LOD, and not derivatives");
    }

    if (batch.memory != TEXQ_MEMORY_HOST &&
        (batch.memory != TEXQ_MEMORY_DEVICE || !texture.context().gpu)) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "memory is ", batch.memory, ", which back end '",
               texture.context().backend.name, "' cannot use");
    }
    if (texture.context().gpu) {
        texture.context().gpu->sample(sampler, batch, bytes.own);
        return;
    }
    if (batch.count <= task_samples) {
        Range(sampler, batch, bytes, 0, batch.count).sample();
        return;
    }
    texture.context().threads.for_each(pieces(batch.count, task_samples), [&](std::int64_t task) {
        const std::int64_t first = task * task_samples;
        Range(sampler, batch, bytes, first, std::min(first + task_samples, batch.count)).sample();
    });
}

} // namespace texq
