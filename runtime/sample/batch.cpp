#include "runtime/sample/batch.h"

#include "runtime/core/copy.h"
#include "runtime/sample/lookahead.h"
#include "runtime/sample/probes.h"

namespace texq {

namespace {

constexpr std::ptrdiff_t value_bytes = 4;

// One of the caller's arrays of four-byte values.
struct Column {
    const void *data;
    std::int64_t stride;

    void copy(std::int64_t first, int count, void *to) const {
        stage_items(static_cast<const std::byte *>(data) + first * stride, stride, to, value_bytes,
                    value_bytes, count, whole_blocks(count));
    }

    // Whole blocks of values: in place if they can be, or else copied to `staging`.
    const void *span(std::int64_t first, int count, SpanOf<std::int32_t> &staging) const {
        if (stride != value_bytes || count % block_samples != 0) {
            copy(first, count, staging.data());
            return staging.data();
        }
        return static_cast<const std::byte *>(data) + first * stride;
    }
};

// The sizes of a result, and of the slot that kernels write it to.
struct ResultBytes {
    std::ptrdiff_t own;
    std::ptrdiff_t slot;
};

// Samples `first` to `end` of a batch.
class Range {
  public:
    Range(const Sampler &sampler, const texq_batch &batch, ResultBytes bytes, std::int64_t first,
          std::int64_t end)
        : sampler_(sampler), batch_(batch), bytes_(bytes), first_(first), end_(end) {}

    void sample() {
        const int spans = static_cast<int>(pieces(end_ - first_, span_samples));
        if (const std::optional<TexelFilter> kind = simple_filter()) {
            with_lookahead(
                spans, [&](int span, TapSpan &at) { locate(span, *kind, at); },
                [&](int span, const TapSpan &at, const TapSpan &next) {
                    const TapSlice run(at, count(span + 1) == span_samples ? next : at, 0,
                                       padded(span));
                    deliver(span, [&](std::byte *results) { filter(run, *kind, results); });
                });
            return;
        }
        for (int span = 0; span < spans; ++span) {
            deliver(span, [&](std::byte *results) { answer(span, results); });
        }
    }

  private:
    [[nodiscard]] std::int64_t start(int span) const {
        return first_ + std::int64_t{span} * span_samples;
    }
    [[nodiscard]] int count(int span) const {
        return static_cast<int>(std::min<std::int64_t>(span_samples, end_ - start(span)));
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
                            rules.magnify != TexelFilter::bicubic &&
                            (all_magnify || !sampler_.settings().needs_footprints());
        return simple ? std::optional(rules.magnify) : std::nullopt;
    }

    [[nodiscard]] bool has_float_texels() const {
        const auto &to_texels = sampler_.settings().to_texels;
        const Level &base = sampler_.source().levels[0];
        return batch_.coordinate_type == TEXQ_COORDINATES_FLOAT && to_texels[0] == 1 &&
               to_texels[2] == 1 && std::min(base.width, base.height) >= shortest_side_for_texels;
    }

    void locate(int span, TexelFilter kind, TapSpan &at) {
        if (sampler_.settings().normalised) {
            const LevelParams params = sampler_.params(kind);
            sampler_.kernels().locate[batch_.coordinate_type](Arg(&params), Arg(u(span)),
                                                              Arg(v(span)), Arg(at.x, padded(span)),
                                                              Arg(at.y), Arg(at.offset));
            at.known_in_place = sampler_.source().has_no_edges();
        } else if (has_float_texels()) {
            const LevelParams params = sampler_.params(kind);
            const auto shift = [&](int axis) {
                return static_cast<int>(sampler_.settings().to_texels[2 * axis + 1] * texel_steps);
            };
            sampler_.kernels().locate_texels(Arg(&params), Arg(u(span)), Arg(v(span)), shift(0),
                                             shift(1), Arg(at.x, padded(span)), Arg(at.y),
                                             Arg(at.offset));
        } else {
            locate_points(sampler_, kind, points(span), padded(span), at);
        }
    }

    // Kernels ask the cache for only some samples' texels, counting on neighbours to share them.
    void filter(const TapSlice &run, TexelFilter kind, std::byte *results) const {
        if (!is_scattered(sampler_.source(), run)) {
            sampler_.filter(run, kind, results);
            return;
        }
        for (int first = 0; first < run.count; first += block_samples) {
            const TapSlice block = run.part(first, block_samples);
            prefetch_every_tap(sampler_.source(), block);
            sampler_.filter(block, kind, results + first * bytes_.slot);
        }
    }

    Points points(int span) {
        Points made;
        points_from_coordinates(sampler_, batch_.coordinate_type, u(span), v(span), padded(span),
                                made);
        return made;
    }

    [[nodiscard]] Footprints footprints(int span) const {
        if (batch_.derivatives == nullptr) {
            SpanOf<std::int32_t> staging;
            const Column lods{batch_.lod, batch_.lod_stride};
            return {sampler_,
                    lods.data == nullptr ? nullptr : lods.span(start(span), count(span), staging),
                    padded(span)};
        }
        Derivatives derivatives;
        const auto *values = reinterpret_cast<const std::byte *>(batch_.derivatives);
        for (SpanOf<float> *derivative :
             {&derivatives.ux, &derivatives.vx, &derivatives.uy, &derivatives.vy}) {
            Column{values, batch_.derivative_stride}.copy(start(span), count(span),
                                                          derivative->data());
            values += value_bytes;
        }
        return {sampler_, derivatives, sampler_.settings().texels_per_unit(0),
                sampler_.settings().texels_per_unit(1), padded(span)};
    }

    [[gnu::noinline]] void answer(int span, std::byte *results) {
        if (batch_.result_type == TEXQ_RESULT_LOD) {
            std::memcpy(results, footprints(span).reported_lod.data(), value_bytes * padded(span));
        } else if (batch_.result_type == TEXQ_RESULT_INDEX) {
            TapSpan at;
            locate(span, TexelFilter::nearest, at);
            const LevelParams params = sampler_.params();
            sampler_.kernels().texel_index(Arg(&params), Arg(at.x), Arg(at.y),
                                           sampler_.settings().v_up, Arg(results, padded(span)));
        } else {
            filter_points(sampler_, points(span), footprints(span), results);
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
        Results results;
        fill(results.data());
        if (stride == 3 && bytes_.own == 3 && count(span) == padded(span)) {
            sampler_.kernels().drop_fourth_bytes(Arg(results), Arg(to, count(span)));
        } else {
            copy_items(results.data(), bytes_.slot, to, stride, bytes_.own, count(span));
        }
    }

    const Sampler &sampler_;
    const texq_batch &batch_;
    ResultBytes bytes_;
    std::int64_t first_;
    std::int64_t end_;
    SpanOf<std::int32_t> u_;
    SpanOf<std::int32_t> v_;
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

void sample_batch(const Texture &texture, const texq_sampler &settings, texq_batch batch) {
    in_range(batch.coordinate_type, 0, TEXQ_COORDINATES_Q16, "coordinate_type");
    const int wanted = in_range(batch.result_type, 0, TEXQ_RESULT_INDEX, "result_type");
    const Format format =
        wanted == TEXQ_RESULT_FLOAT ? texture.format().as_linear_float() : texture.format();
    const Sampler sampler(texture, settings, TEXQ_FILTER_TRILINEAR, AddressMode::clamp, format);
    if (batch.count < 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "count is ", batch.count);
    }
    if (batch.count == 0) {
        return;
    }
    ResultBytes bytes{format.texel_bytes(), format.slot_bytes()};
    if (wanted >= TEXQ_RESULT_LOD) {
        bytes.own = bytes.slot = wanted == TEXQ_RESULT_LOD ? value_bytes : 2 * value_bytes;
    }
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
