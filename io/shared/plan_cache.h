// Warps, remaps and reprojections of a run of frames. A job is planned once it comes round a second
// time, so one that changes with every frame loses nothing.
#pragma once

#include "io/shared/library.h"

#include <deque>
#include <mutex>
#include <string>

namespace texq {

// Any number of threads may use it. Destroy it before the context.
class PlanCache {
  public:
    // It remembers so many jobs, and plans none of more than `most_bytes`.
    explicit PlanCache(std::size_t jobs, std::uint64_t most_bytes = UINT64_MAX)
        : jobs_(jobs), most_pixels_(most_bytes / most_bytes_per_pixel) {}

    texq_status warp(texq_context *context, const texq_texture *texture,
                     const texq_sampler &sampler, const std::array<double, 9> &matrix,
                     const texq_warp_options &options, const texq_image &destination) {
        const auto plan =
            find(texture, destination, key_of(sampler, matrix, options),
                 [&](int width, int height, texq_plan **made) {
                     return texq_plan_warp(context, width, height, &sampler, matrix.data(),
                                           &options, destination.width, destination.height, made);
                 });
        return plan ? texq_plan_apply(plan.get(), texture, &destination)
                    : texq_warp(texture, &sampler, matrix.data(), &options, &destination);
    }

    // Every call must have the same map, until forget().
    texq_status remap(texq_context *context, const texq_texture *texture,
                      const texq_sampler &sampler, const texq_image &map,
                      const texq_image &destination) {
        const auto plan = find(
            texture, destination, key_of(sampler), [&](int width, int height, texq_plan **made) {
                return texq_plan_remap(context, width, height, &sampler, &map, made);
            });
        return plan ? texq_plan_apply(plan.get(), texture, &destination)
                    : texq_remap(texture, &sampler, &map, &destination);
    }

    // The texture was made with `source`.
    texq_status reproject(texq_context *context, const texq_texture *texture,
                          const texq_texture_options &source, const texq_sampler &sampler,
                          const texq_reproject_options &options, const texq_image &destination) {
        const auto plan =
            find(texture, destination, key_of(source, sampler, options),
                 [&](int width, int height, texq_plan **made) {
                     return texq_plan_reproject(context, width, height, &source, &sampler, &options,
                                                destination.width, destination.height, made);
                 });
        return plan ? texq_plan_apply(plan.get(), texture, &destination)
                    : texq_reproject(texture, &sampler, &options, &destination);
    }

    void forget() {
        const std::scoped_lock lock(mutex_);
        seen_.clear();
    }

  private:
    static constexpr int most_bytes_per_pixel = 24;
    static constexpr int tile_side = 32; // a plan keeps whole tiles

    struct Job {
        std::string key;
        std::shared_ptr<texq_plan> plan;
    };

    template <typename... Parts> static std::string key_of(const Parts &...parts) {
        return (std::string(reinterpret_cast<const char *>(&parts), sizeof parts) + ...);
    }

    // Null if the job is new or cannot be planned. The single call then says why, if it fails too.
    template <typename Make>
    std::shared_ptr<texq_plan> find(const texq_texture *texture, const texq_image &destination,
                                    std::string key, const Make &make) {
        auto source = tagged<texq_image>();
        if (static_cast<std::uint64_t>(destination.width + tile_side) *
                    (destination.height + tile_side) >
                most_pixels_ ||
            texq_texture_describe(texture, 0, &source) != TEXQ_OK) {
            return nullptr;
        }
        key += key_of(source.width, source.height, destination.width, destination.height);
        const std::scoped_lock lock(mutex_);
        const auto known = std::ranges::find(seen_, key, &Job::key);
        if (known == seen_.end()) {
            seen_.push_front({std::move(key), nullptr});
            seen_.resize(std::min(seen_.size(), jobs_));
            return nullptr;
        }
        if (texq_plan *made = nullptr;
            !known->plan && make(source.width, source.height, &made) == TEXQ_OK) {
            known->plan = PlanHandle(made);
        }
        return known->plan;
    }

    std::size_t jobs_;
    std::uint64_t most_pixels_;
    std::mutex mutex_;
    std::deque<Job> seen_;
};

} // namespace texq
