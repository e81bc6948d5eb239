#include "runtime/volume/resample.h"

#include "runtime/volume/interpolator.h"
#include "runtime/volume/labels.h"
#include "runtime/volume/probes.h"
#include "runtime/volume/splines.h"

namespace texq {

namespace {

// No position can overflow below this.
constexpr double largest_term = 0x1p100;

double checked_term(double value, const char *name) {
    require_finite(value, name);
    if (std::abs(value) > largest_term) {
        refuse(TEXQ_ERROR_LIMIT, name, " is ", value, "; the limit is ", largest_term);
    }
    // So that no position is -0.
    return value + 0.0;
}

void refuse_origin(const texq_resample_options &options) {
    if (std::to_array(options.origin) != std::array<double, 3>{}) {
        refuse(TEXQ_ERROR_ARGUMENT, "origin is set, but there is no matrix");
    }
}

void keep_planes_apart(VoxelMapping &mapping) {
    mapping.rows[0] = {0, {1, 0, 0}, {}};
    for (PositionTerms &row : mapping.rows) {
        row.origins[0] = 0;
    }
}

VoxelMapping mapping_of(const double *matrix, const texq_resample_options &options,
                        const Resampling &job, const Indices &shape) {
    if (matrix == nullptr) {
        refuse_origin(options);
    }
    VoxelMapping mapping;
    const int first = job.planes ? 1 : 0;
    for (int axis = first; axis < 3; ++axis) {
        PositionTerms &row = mapping.rows[axis];
        for (int along = first; along < 3; ++along) {
            row.origins[along] =
                matrix == nullptr ? 0.5 : checked_term(options.origin[along], "an origin");
            if (matrix != nullptr) {
                row.steps[along] = checked_term(matrix[4 * axis + along], "an entry of the matrix");
            }
        }
        if (matrix == nullptr) {
            row.steps[axis] =
                static_cast<double>(job.shape[axis]) / static_cast<double>(shape[axis]);
        }
        row.offset =
            matrix == nullptr ? -0.5 : checked_term(matrix[4 * axis + 3], "an entry of the matrix");
    }
    if (job.planes) {
        keep_planes_apart(mapping);
    }
    return mapping;
}

void run_job(Context &context, Resampling &job, const texq_resample_options &options,
             const Volume &destination) {
    const Indices counts = (options.flags & TEXQ_RESAMPLE_ANTIALIAS) != 0
                               ? probe_counts(job, destination.shape)
                               : Indices{1, 1, 1};
    if (job.labels) {
        resample_labels(context, job, counts, destination);
        return;
    }
    const Block coefficients = options.interpolation == TEXQ_INTERPOLATION_CUBIC
                                   ? use_coefficients(context, job)
                                   : Block();
    if (product_of(counts) > 1) {
        resample_by_probes(context, job, counts, destination);
        return;
    }
    const Bricks bricks(destination.shape, Interpolator::brick_sides(job, destination.shape));
    share_out(context, bricks.count(), [&](Arena &arena) {
        return [&, interpolator = Interpolator(job, arena)](std::int64_t index) mutable {
            const VoxelBox box = bricks[index];
            interpolator.draw(box.first, destination.crop(box));
        };
    });
}

} // namespace

void resample(Context &context, const texq_volume *source, const double *matrix,
              const texq_resample_options &options, const texq_volume *destination) {
    const Volume from = check_volume(source, "source");
    const Volume to = check_volume(destination, "destination");
    Resampling job(context, from, options, to);
    job.mapping = mapping_of(matrix, options, job, to.shape);
    run_job(context, job, options, to);
}

void resample_at(Context &context, const texq_volume *source, const texq_volume *const *coordinates,
                 const texq_resample_options &options, const texq_volume *destination) {
    const Volume from = check_volume(source, "source");
    const Volume to = check_volume(destination, "destination");
    Resampling job(context, from, options, to);
    required(coordinates, "coordinates");
    if ((options.flags & TEXQ_RESAMPLE_ANTIALIAS) != 0) {
        refuse(TEXQ_ERROR_ARGUMENT, "antialiasing needs a matrix; coordinates have no footprints");
    }
    refuse_origin(options);
    for (int axis = job.planes ? 1 : 0; axis < 3; ++axis) {
        const Volume given = check_volume(coordinates[axis], "a volume of coordinates");
        if (given.shape != to.shape) {
            refuse_shape(TEXQ_ERROR_ARGUMENT, "a volume of coordinates", given.shape,
                         "it must have the destination's");
        }
        if (given.type == VoxelType::opaque) {
            refuse(TEXQ_ERROR_ARGUMENT, "coordinates must be numbers, and not opaque");
        }
        job.mapping.coordinates[axis] = given;
    }
    if (job.planes) {
        keep_planes_apart(job.mapping);
    }
    run_job(context, job, options, to);
}

} // namespace texq
