#include "batch.h"

#include "copy.h"
#include "lookahead.h"
#include "sampler.h"

namespace texq {

namespace {

// One of the caller's arrays of four-byte values.
class Column {
  public:
    Column(const void *data, std::int64_t stride)
        : data_(static_cast<const std::byte *>(data)), stride_(stride == 0 ? bytes : stride) {}

    // Whole blocks of values, valid until the next call: in place if they can be, or else copied.
    const void *span(std::int64_t first, int count) {
        const std::byte *start = data_ + first * stride_;
        if (stride_ == bytes && count % block_samples == 0) {
            prefetch_bytes(start + bytes * count, bytes * count);
            return start;
        }
        stage_items(start, stride_, staging_.data(), bytes, bytes, count, whole_blocks(count));
        return staging_.data();
    }

  private:
    static constexpr std::ptrdiff_t bytes = 4;

    const std::byte *data_;
    std::ptrdiff_t stride_;
    SpanOf<std::int32_t> staging_;
};

// Samples `first` to `end` of a batch.
class Range {
  public:
    Range(const Sampler &sampler, const texq_batch &batch, std::int64_t first, std::int64_t end)
        : sampler_(sampler), batch_(batch), first_(first), end_(end), u_(batch.u, batch.u_stride),
          v_(batch.v, batch.v_stride), lods_(batch.lod, batch.lod_stride) {}

    void sample() {
        const int spans = static_cast<int>(pieces(end_ - first_, span_samples));
        if (sampler_.kind() == Filter::trilinear && batch_.lod != nullptr &&
            sampler_.last_level() > 0) {
            for (int span = 0; span < spans; ++span) {
                sample_chain(span);
            }
            return;
        }
        with_lookahead(
            spans, [&](int span, Located &at) { locate(span, at); },
            [&](int span, const Located &at, const Located &next) {
                deliver(span, [&](std::byte *results) {
                    sampler_.filter(
                        {at, count(span + 1) == span_samples ? next : at, 0, padded(span)},
                        results);
                });
            });
    }

  private:
    [[nodiscard]] std::int64_t start(int span) const {
        return first_ + std::int64_t{span} * span_samples;
    }
    [[nodiscard]] int count(int span) const {
        return static_cast<int>(std::min<std::int64_t>(span_samples, end_ - start(span)));
    }
    [[nodiscard]] int padded(int span) const { return whole_blocks(count(span)); }

    void locate(int span, Located &at) {
        sampler_.kernels().locate[batch_.coordinate_type](
            Arg(&sampler_.grid()), Arg(u_.span(start(span), count(span))),
            Arg(v_.span(start(span), count(span))), Arg(at.x, padded(span)), Arg(at.y),
            Arg(at.offset));
    }

    void sample_chain(int span) {
        Arg u(u_.span(start(span), count(span)));
        Arg v(v_.span(start(span), count(span)));
        Arg lods(lods_.span(start(span), count(span)));
        LocatedInChain finer;
        LocatedInChain coarser;
        for (LocatedInChain *at : {&finer, &coarser}) {
            sampler_.kernels().locate_in_chain[batch_.coordinate_type](
                Arg(&sampler_.grid()), u, v, lods, sampler_.last_level(), at == &coarser,
                Arg(at->x, padded(span)), Arg(at->y), Arg(at->level), Arg(at->share));
        }
        deliver(span, [&](std::byte *results) {
            sampler_.filter(finer, coarser, padded(span), results);
        });
    }

    // Lets `filter` write straight to the caller's array where that is laid out as slots.
    template <typename Filtering> void deliver(int span, const Filtering &filter) const {
        const Format &result = sampler_.result();
        const std::ptrdiff_t stride = batch_.result_stride;
        std::byte *const to = static_cast<std::byte *>(batch_.results) + start(span) * stride;
        if (stride == result.slot_bytes() && stride == result.texel_bytes() &&
            count(span) == padded(span)) {
            prefetch_bytes(to, stride * count(span));
            filter(to);
        } else {
            Results results;
            filter(results.data());
            sampler_.store(results.data(), count(span), to, stride);
        }
    }

    const Sampler &sampler_;
    const texq_batch &batch_;
    std::int64_t first_;
    std::int64_t end_;
    Column u_;
    Column v_;
    Column lods_;
};

void check_extent(std::int64_t count, std::int64_t stride, const char *name) {
    std::int64_t bytes = 0;
    if (__builtin_mul_overflow(count, stride == 0 ? std::int64_t{largest_texel_bytes} : stride,
                               &bytes)) {
        refuse(TEXQ_ERROR_LIMIT, "count ", count, " with ", name, " ", stride,
               " reaches past all memory");
    }
}

} // namespace

void sample_batch(const Texture &texture, const texq_sampler &settings, texq_batch batch) {
    in_range(batch.coordinate_type, 0, TEXQ_COORDINATES_Q16, "coordinate_type");
    const bool as_float = in_range(batch.result_type, 0, TEXQ_RESULT_FLOAT, "result_type") != 0;
    const Format result = as_float ? texture.format().as_linear_float() : texture.format();
    const Sampler sampler(texture, settings, result, Filter::trilinear, AddressMode::clamp);
    if (batch.count < 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "count is ", batch.count);
    }
    if (batch.count == 0) {
        return;
    }
    require_pointer(batch.u, "u");
    require_pointer(batch.v, "v");
    require_pointer(batch.results, "results");
    const std::ptrdiff_t bytes = result.texel_bytes();
    if (batch.result_stride == 0) {
        batch.result_stride = bytes;
    }
    if (batch.result_stride > -bytes && batch.result_stride < bytes) {
        refuse(TEXQ_ERROR_ARGUMENT, "result_stride is ", batch.result_stride, ", for results of ",
               bytes, " bytes");
    }
    check_extent(batch.count, batch.u_stride, "u_stride");
    check_extent(batch.count, batch.v_stride, "v_stride");
    check_extent(batch.count, batch.lod_stride, "lod_stride");
    check_extent(batch.count, batch.result_stride, "result_stride");

    texture.context().threads.for_each(pieces(batch.count, task_samples), [&](std::int64_t task) {
        const std::int64_t first = task * task_samples;
        Range(sampler, batch, first, std::min(first + task_samples, batch.count)).sample();
    });
}

} // namespace texq
