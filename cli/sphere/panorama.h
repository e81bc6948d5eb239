// A job's layer as a texture that has a projection.
#pragma once

#include "cli/job/source.h"
#include "cli/sphere/layouts.h"
#include "io/shared/plan_cache.h"

namespace texq::cli {

// The same options, for a command whose input may be a cube in one file or in six.
Options for_panoramas(Options options);

// Refuses a field of view that the projection cannot have. 0 is none.
void check_fov(texq_context *context, const char *flag, int projection, double degrees);

// An EXR environment map is right-handed, and texq's pictures are not, so it can keep one of these.
enum class Keep : std::uint8_t { directions, picture };

class Panorama {
  public:
    // With a `layer`, it has only that one of the file's.
    Panorama(Job &job, const JobLayer &from, Keep keep, std::optional<int> layer);

    [[nodiscard]] texq_texture *texture() const { return texture_.get(); }
    [[nodiscard]] const texq_texture_options &arrangement() const { return arrangement_; }
    // About how many texels lie round its horizon.
    [[nodiscard]] double girth() const;

  private:
    texq_texture_options arrangement_ = tagged<texq_texture_options>();
    std::vector<Pixels> viewed_;
    TextureHandle texture_;
};

// That of --layer. It refuses one that the file lacks, and none if the file has several.
int chosen_layer(const Job &job);

// Replaces each of the job's layers with its reprojection, as a cube's column or a flat picture.
void reproject_layers(Job &job, Keep keep, const texq_reproject_options &how,
                      std::optional<Size> size, PlanCache &plans);

} // namespace texq::cli
