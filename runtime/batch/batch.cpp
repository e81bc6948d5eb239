#include "runtime/batch/batch.h"

#include "runtime/core/copy.h"
#include "runtime/filter/span_filter.h"

namespace texq {

namespace {

constexpr std::ptrdiff_t value_bytes = 4;

// One of the caller's arrays of four-byte values.
struct Column {
    const void *data;
    std::int64_t stride;

    // The last value fills the block, so that the padding reaches no other texels.
    void copy(std::int64_t first, int count, void *to) const {
        const std::byte *const from = static_cast<const std::byte *>(data) + first * stride;
        copy_items(from, stride, to, value_bytes, value_bytes, count);
        copy_items(from + (count - 1) * stride, 0,
                   static_cast<std::byte *>(to) + count * value_bytes, value_bytes, value_bytes,
                   whole_blocks(count) - count);
    }

    // Whole blocks of values: in place if they can be, or else copied to `staging`.
    const void *span(std::int64_t first, int count, SimpleSpanOf<std::int32_t> &staging) const {
        if (stride != value_bytes || count % block_samples != 0) {
            copy(first, count, staging.data());
            return staging.data();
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
          filter_(sampler) {}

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
        return Column{batch_.u, batch_.u_stride}.span(start(span), count(span), u_);
    }
    const void *v(int span) {
        return Column{batch_.v, batch_.v_stride}.span(start(span), count(span), v_);
    }

    // The filter, if the settings alone show that every sample is one probe on level 0.
    [[nodiscard]] std::optional<TexelFilter> simple_filter() const {
        const LodRules &rules = sampler_.settings().rules;
        const bool all_magnify = batch_.lod == nullptr && batch_.derivatives == nullptr &&
                                 rules.bias <= 0 && rules.least <= 0;
        const bool simple = batch_.result_type < TEXQ_RESULT_LOD &&
                            (all_magnify || !sampler_.settings().needs_footprints());
        return simple ? std::optional(rules.magnify) : std::nullopt;
    }

    Positions locate(int span, TexelFilter kind) {
        return locate_coordinates(sampler_, batch_.coordinate_type, kind, u(span), v(span),
                                  padded(span), at_);
    }

    void find_points(int span) {
        points_from_coordinates(sampler_, batch_.coordinate_type, u(span), v(span), padded(span),
                                points_);
    }

    void find_footprints(int span) {
        if (batch_.derivatives == nullptr) {
            const Column lods{batch_.lod, batch_.lod_stride};
            footprints_.from_lods(
                sampler_, lods.data == nullptr ? nullptr : lods.span(start(span), count(span), u_),
                padded(span));
            return;
        }
        Derivatives derivatives;
        const auto *values = reinterpret_cast<const std::byte *>(batch_.derivatives);
        for (SpanOf<float> *derivative :
             {&derivatives.ux, &derivatives.vx, &derivatives.uy, &derivatives.vy}) {
            Column{values, batch_.derivative_stride}.copy(start(span), count(span),
                                                          derivative->data());
            values += value_bytes;
        }
        footprints_.from_derivatives(sampler_, derivatives, sampler_.settings().texels_per_unit(0),
                                     sampler_.settings().texels_per_unit(1), padded(span));
    }

    void answer(int span, std::byte *results) {
        if (batch_.result_type == TEXQ_RESULT_INDEX) {
            const LevelParams params = sampler_.params();
            if (!locate(span, TexelFilter::nearest).addressed) {
                sampler_.kernels().address(Arg(&params), Arg(at_.x), Arg(at_.y), 0, 0, -1,
                                           Arg(at_.x, padded(span)), Arg(at_.y));
            }
            sampler_.kernels().texel_index(Arg(&params), Arg(at_.x), Arg(at_.y),
                                           sampler_.settings().v_up, Arg(results, padded(span)));
            return;
        }
        find_footprints(span);
        if (batch_.result_type == TEXQ_RESULT_LOD) {
            std::memcpy(results, footprints_.reported_lod.data(), value_bytes * padded(span));
        } else {
            find_points(span);
            filter_.filter(footprints_.at(points_, padded(span)), results);
        }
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
    int span_ = kind_ ? simple_span_samples : span_samples;
    SimpleSpanOf<std::int32_t> u_;
    SimpleSpanOf<std::int32_t> v_;
    PositionSpan at_;
    Points points_;
    Footprints footprints_;
    SpanFilter filter_;
};

// Also turns a stride of 0 into the packed one.
void check_stride(std::int64_t count, std::int64_t &stride, std::int64_t packed, const char *name) {
    stride = stride == 0 ? packed : stride;
    check_reach(count, stride, name);
}

void check_arrays(texq_batch &batch, std::ptrdiff_t result_bytes) {
    require_pointer(batch.u, "u");
    require_pointer(batch.v, "v");
    require_pointer(batch.results, "results");
    if (batch.lod != nullptr && batch.derivatives != nullptr) {
        refuse(TEXQ_ERROR_ARGUMENT, "lod and derivatives are both set; give one or neither");
    }
    check_stride(batch.count, batch.u_stride, value_bytes, "u_stride");
    check_stride(batch.count, batch.v_stride, value_bytes, "v_stride");
    check_stride(batch.count, batch.lod_stride, value_bytes, "lod_stride");
    check_stride(batch.count, batch.derivative_stride, 4 * value_bytes, "derivative_stride");
    check_stride(batch.count, batch.result_stride, result_bytes, "result_stride");
    if (batch.result_stride > -result_bytes && batch.result_stride < result_bytes) {
        refuse(TEXQ_ERROR_ARGUMENT, "result_stride is ", batch.result_stride, ", for results of ",
               result_bytes, " bytes");
    }
}

} // namespace

BatchSampler::BatchSampler(const Texture &texture, const texq_sampler &settings, int result_type)
    : Sampler(texture, settings, TEXQ_FILTER_TRILINEAR, AddressMode::clamp,
              in_range(result_type, 0, TEXQ_RESULT_INDEX, "result_type") == TEXQ_RESULT_FLOAT
                  ? texture.format().as_linear_float()
                  : texture.format()),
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
    const BatchSampler sampler(texture, settings, batch.result_type);
    if (batch.count < 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "count is ", batch.count);
    }
    if (batch.count == 0) {
        return;
    }
    const ResultBytes bytes = sampler.bytes;
    check_arrays(batch, bytes.own);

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
