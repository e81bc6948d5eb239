#include "runtime/warp/plan.h"

#include "runtime/image/convert.h"
#include "runtime/warp/st_map.h"

namespace texq {

namespace {

// Keeps each tile's positions and their box, or else its points, its details, any steps and any
// slices.
class Recording final : public Mapping {
  public:
    explicit Recording(const Drawing &drawing)
        : count_(drawing.tiles.shape().samples()),
          slices_(drawing.mapping->has_slices() ? count_ : 0), starts_(drawing.tiles.count() + 1) {
        for (std::int64_t index = 0; index < drawing.tiles.count(); ++index) {
            starts_[index + 1] = starts_[index] + values_for(drawing.kind_of({{}, index}));
        }
    }

    [[nodiscard]] std::size_t bytes() const { return starts_.back() * sizeof(std::int32_t); }

    void record(const Drawing &drawing, ThreadPool &threads, std::byte *storage) {
        values_ = reinterpret_cast<std::int32_t *>(storage);
        drawing.tiles.for_each_patch(threads, [&](const Tiles::Patch &patch) {
            TileSpan span;
            patch.for_each([&](const Tile &tile) { record(drawing, tile, span); });
        });
    }

    Positions positions(const Tile &tile, TexelFilter /*kind*/,
                        TileSpan & /*span*/) const override {
        const std::int32_t *const kept = read(tile);
        Positions at{kept, kept + count_, static_cast<int>(count_), {}, kept[2 * count_] != 0};
        std::memcpy(&at.box, kept + 2 * count_ + 1, sizeof at.box);
        return at;
    }

    Samples samples(const Tile &tile, TileSpan & /*span*/) const override {
        const std::int32_t *const kept = read(tile);
        const bool has_steps =
            starts_[tile.index + 1] - starts_[tile.index] == values_for(TileKind::lines);
        const auto steps = [&](int array) {
            return reinterpret_cast<const float *>(has_steps ? kept + array * count_
                                                             : span_of_zeros.data());
        };
        return {kept,
                kept + count_,
                kept + 2 * count_,
                steps(3),
                steps(4),
                static_cast<int>(count_),
                slices_ == 0 ? nullptr : values_ + starts_[tile.index + 1] - slices_};
    }

    void hint_after(const Tile &tile, Hints &hints) const override {
        if (const auto next = static_cast<std::size_t>(tile.index) + 1; next + 1 < starts_.size()) {
            hints.add(
                values_ + starts_[next],
                static_cast<std::ptrdiff_t>((starts_[next + 1] - starts_[next]) * sizeof *values_));
        }
    }

  private:
    [[nodiscard]] std::size_t values_for(TileKind kind) const {
        const std::array<std::ptrdiff_t, 4> values{0, 2 * count_ + block_samples,
                                                   3 * count_ + slices_, 5 * count_ + slices_};
        return values[static_cast<int>(kind)];
    }

    [[nodiscard]] const std::int32_t *read(const Tile &tile) const {
        return values_ + starts_[tile.index];
    }

    void record(const Drawing &drawing, const Tile &tile, TileSpan &span) const {
        std::int32_t *to = values_ + starts_[tile.index];
        const auto keep = [&](const auto *...arrays) {
            ((std::memcpy(to, arrays, count_ * sizeof *to), to += count_), ...);
        };
        const TileKind kind = drawing.kind_of(tile);
        if (kind == TileKind::simple) {
            const Positions at = drawing.mapping->positions(tile, drawing.simple_filter, span);
            keep(at.x, at.y);
            to[0] = at.addressed ? 1 : 0;
            std::memcpy(to + 1, &at.box, sizeof at.box);
        } else if (kind != TileKind::outside) {
            const Samples samples = drawing.mapping->samples(tile, span);
            keep(samples.u, samples.v, samples.details);
            if (kind == TileKind::lines) {
                keep(samples.step_u, samples.step_v);
            }
            if (samples.slices != nullptr) {
                keep(samples.slices);
            }
        }
    }

    std::ptrdiff_t count_;
    std::ptrdiff_t slices_; // values for each tile
    std::vector<std::size_t> starts_;
    std::int32_t *values_ = nullptr;
};

Arrangement checked_source(Size size, const texq_texture_options *options) {
    check_sides(size.width, size.height, "the source");
    return options == nullptr ? Arrangement() : Arrangement(*options, size.width, size.height);
}

} // namespace

Plan::Plan(Context &context, Size source, const texq_sampler &settings, Size destination,
           const texq_texture_options *arrangement)
    : context_(context), settings_(settings), arrangement_(checked_source(source, arrangement)),
      locator_(context.kernels, {nullptr, 0, source.width, source.height / arrangement_.slices()},
               settings, arrangement == nullptr ? drawing_filter : reprojecting_filter,
               drawing_mode,
               arrangement == nullptr ? std::nullopt : std::optional(arrangement_.kind)),
      destination_(destination) {
    refuse_comparison(locator_.settings());
    check_size(destination.width, destination.height, "the destination");
}

Plan::Plan(Context &context, Size source, const texq_sampler &settings, const double *matrix,
           const texq_warp_options &options, Size destination)
    : Plan(context, source, settings, destination) {
    const Warp &warp = warp_.emplace(locator_, matrix, options);
    if (warp.scaling) {
        std::ignore = warp.exact_map(destination);
        return;
    }
    Drawing &drawing = drawing_.emplace(warp.drawing(locator_, destination));
    if (context.gpu || is_affine(warp.to_source)) {
        // An affine warp finds its points as quickly as it could read them.
        drawing.classify(locator_, context.threads, Drawing::Aim::kinds);
    } else {
        record(drawing);
    }
}

Plan::Plan(Context &context, Size source, const texq_sampler &settings, const Image &map)
    : Plan(context, source, settings, Size{map.width, map.height}) {
    if (map.format.channels < 2) {
        refuse(TEXQ_ERROR_ARGUMENT, "map has 1 channel; it must have at least 2");
    }
    if (!context.gpu) {
        record(drawing_.emplace(map_drawing(locator_, map)));
        return;
    }
    const Format floats = map.as_raw_data().format.as_linear_float();
    bytes_ = floats.texel_bytes() * map.width * map.height;
    storage_ = context.allocator.allocate(bytes_);
    map_ = {{storage_.get(), floats.texel_bytes() * map.width, map.width, map.height}, floats};
    convert(context, map.as_raw_data(), map_);
}

Plan::Plan(Context &context, Size source, const texq_texture_options &arrangement,
           const texq_sampler &settings, const texq_reproject_options &options, Size destination)
    : Plan(context, source, settings, destination, &arrangement) {
    const Reprojection &reprojection =
        reprojection_.emplace(locator_, arrangement_, options, destination);
    if (!context.gpu) {
        record(drawing_.emplace(reprojection.drawing(locator_, destination)));
    }
}

void Plan::record(Drawing &drawing) {
    drawing.classify(locator_, context_.threads, Drawing::Aim::exact);
    auto recording = std::make_unique<Recording>(drawing);
    bytes_ = recording->bytes();
    if (bytes_ != 0) {
        storage_ = context_.allocator.allocate(bytes_);
    }
    recording->record(drawing, context_.threads, storage_.get());
    drawing.mapping = std::move(recording);
}

void Plan::apply(const Texture &texture, const float *border, const Image &destination) const {
    const auto check = [](const char *role, const Level &given, int width, int height) {
        if (given.width != width || given.height != height) {
            refuse(TEXQ_ERROR_ARGUMENT, role, " is ", given.width, "x", given.height,
                   ", but the plan was made for ", width, "x", height);
        }
    };
    check("the texture", texture.whole_shape(0), locator_.params().width,
          locator_.params().height * arrangement_.slices());
    if (reprojection_ && texture.arrangement() != arrangement_) {
        refuse(TEXQ_ERROR_ARGUMENT, "the texture's projection, field of view, flags or layers are "
                                    "not those that the plan was made for");
    }
    check("destination", destination, destination_.width, destination_.height);
    GpuBackend *const gpu = texture.context().gpu.get();
    if ((gpu == nullptr) != (context_.gpu == nullptr)) {
        refuse(TEXQ_ERROR_ARGUMENT, "the texture is on back end '", texture.context().backend.name,
               "', but the plan was made for '", context_.backend.name, "'");
    }
    texq_sampler settings = settings_;
    if (border != nullptr) {
        std::copy_n(border, 4, settings.border);
    }
    DrawingSampler sampler(texture, settings, destination,
                           reprojection_ ? Reading::directions : Reading::picture);
    if (warp_ && (gpu != nullptr || warp_->scaling)) {
        warp_->draw(sampler, destination);
    } else if (gpu == nullptr && drawing_) {
        drawing_->draw(sampler, destination);
    } else if (reprojection_) {
        reprojection_->draw(sampler, destination);
    } else if (gpu != nullptr) {
        gpu->remap(sampler, map_, destination);
    }
}

} // namespace texq
