#include "cli/sphere/panorama.h"

#include "cli/job/name_patterns.h"
#include "cli/sphere/photo_sphere.h"
#include "io/picture/rearrange.h"
#include "io/shared/numbers.h"

#include <boost/algorithm/string/replace.hpp>

#include <cmath>
#include <cstring>

namespace texq::cli {

namespace {

std::optional<Window> sphere_round(const Part &part) {
    return whole_sphere(part.tags.metadata.xmp, part.display.width, part.display.height);
}

// A part of a photo sphere may pass the right edge, and go on from the left.
Pixels on_whole_sphere(Job &job, const Pixels &part, const Window &sphere) {
    if (sphere == Window{0, 0, part.width, part.height}) {
        return part;
    }
    job.remark("put it where its XMP says, in a sphere of " +
               size_text(sphere.width, sphere.height) + " that is otherwise empty");
    Pixels whole = rewindowed(part, {0, 0, part.width, part.height}, sphere, job.budget());
    const std::size_t bytes = part.format.texel_bytes();
    const int fits = sphere.left + sphere.width;
    for (int y = 0; fits < part.width && y < std::min(part.height, sphere.top + sphere.height);
         ++y) {
        std::memcpy(whole.row(y - sphere.top), part.row(y) + fits * bytes,
                    (part.width - fits) * bytes);
    }
    return whole;
}

// With whatever its windows or its XMP say that it lacks.
std::vector<Pixels> whole_levels(Job &job, const JobLayer &from, int projection) {
    const Part &part = from.part;
    if (part.data != part.display) {
        return {rewindowed(from.layer.levels.front(), part.data, part.display, job.budget())};
    }
    if (const auto sphere = sphere_round(part); sphere && projection == TEXQ_PROJECTION_EQUIRECT) {
        return {on_whole_sphere(job, from.layer.levels.front(), *sphere)};
    }
    return from.layer.levels;
}

int projection_of(Job &job, const Part &part) {
    const Options &options = job.options();
    const std::string name = options.input.string();
    if (part.stack.depth > 0) {
        throw std::runtime_error(options.input.string() +
                                 " is a 3D texture, which shows no directions");
    }
    if (part.stack.faces > 1 && !is_cube(options.from.value_or(TEXQ_PROJECTION_CUBE))) {
        throw std::runtime_error(name + " is a cube, so --from must be cube or eac");
    }
    if (options.from) {
        return *options.from;
    }
    if (part.stack.faces > 1 || options.from_layout) {
        return TEXQ_PROJECTION_CUBE;
    }
    if (const int own = envmap_of(part.tags); own != TEXQ_PROJECTION_FLAT) {
        return own;
    }
    const int height = part.display.height / part.stack.layers;
    if (part.display.width != 2 * height && !sphere_round(part)) {
        throw std::runtime_error(
            name + " is " + size_text(part.display.width, height) +
            ", which is not an equirect's 2:1; give its projection with --from");
    }
    job.remark("took it for an equirect");
    return TEXQ_PROJECTION_EQUIRECT;
}

double degrees_of(int projection, double given) {
    const double usual = projection == TEXQ_PROJECTION_VIEW ? 90 : 180;
    return given == 0 ? usual : given;
}

// It keeps about the source's detail.
Size usual_size(const texq_reproject_options &how, double girth) {
    const auto share = [&](double part) {
        return static_cast<int>(std::clamp(std::lround(girth * part), 1L, long{TEXQ_MAX_SIDE}));
    };
    const int lens = share(degrees_of(how.projection, how.fov) / 360);
    switch (how.projection) {
    case TEXQ_PROJECTION_EQUIRECT:
        return {2 * share(0.5), share(0.5)};
    case TEXQ_PROJECTION_OCTAHEDRAL:
        return {share(0.5), share(0.5)};
    case TEXQ_PROJECTION_FISHEYE:
        return {lens, lens};
    case TEXQ_PROJECTION_DUAL_FISHEYE:
        return {2 * lens, lens};
    case TEXQ_PROJECTION_VIEW:
        return {1920, 1080};
    default:
        return {share(0.25), share(0.25)};
    }
}

} // namespace

Options for_panoramas(Options options) {
    options.takes_stacks = true;
    if (names_faces(options.input) || options.from_layout == layout_of_files) {
        if (!names_faces(options.input) ||
            options.from_layout.value_or(layout_of_files) != layout_of_files) {
            throw UsageError("six files go with --from-layout files, and a name in which %s stands "
                             "for px, nx, py, ny, pz and nz");
        }
        options.stacked = face_files(options.input);
        options.cube = true;
        options.from_layout.reset();
    }
    return options;
}

void check_fov(texq_context *context, const char *flag, int projection, double degrees) {
    auto options = tagged<texq_texture_options>();
    options.projection = projection;
    options.fov = static_cast<float>(degrees);
    try {
        // The library is the judge, and this size suits every projection.
        view_of(context, {Pixels(2, 12, {})}, options);
    } catch (const std::runtime_error &failure) {
        throw UsageError(boost::replace_first_copy(std::string(failure.what()), "the texture has",
                                                   std::string(flag) + " gives"));
    }
}

int chosen_layer(const Job &job) {
    const int layers = job.image().parts.front().stack.layers;
    const std::optional<int> layer = job.options().layer;
    if (layer ? *layer >= layers : layers > 1) {
        throw std::runtime_error(job.options().input.string() +
                                 (layers == 1 ? " has only layer 0"
                                              : " is an array; choose a --layer from 0 to " +
                                                    std::to_string(layers - 1)));
    }
    return layer.value_or(0);
}

Panorama::Panorama(Job &job, const JobLayer &from, Keep keep, std::optional<int> layer)
    : viewed_(from.layer.levels) {
    const Options &options = job.options();
    const Part &part = from.part;
    const int projection = projection_of(job, part);
    const bool is_envmap = options.from_layout == TEXQ_CUBE_LAYOUT_EXR ||
                           (envmap_of(part.tags) == projection && part.stack.faces == 1);
    if (options.from_layout && (!is_cube(projection) || part.stack.faces > 1)) {
        throw UsageError("--from-layout is for a cube or an EAC in a flat picture");
    }

    check_fov(job.context(), "--from-fov", projection, options.from_fov);
    arrangement_.layers = layer ? 1 : part.stack.layers;
    arrangement_.projection = projection;
    arrangement_.fov = static_cast<float>(options.from_fov);
    arrangement_.flags =
        (is_envmap ? TEXQ_TEXTURE_CORNER_ALIGNED : 0) |
        (options.mirror != (is_envmap && keep == Keep::directions) ? TEXQ_TEXTURE_MIRRORED : 0);
    if (is_envmap && !options.mirror && !options.output.empty()) {
        job.remark(keep == Keep::picture ? "kept its picture unmirrored, so EXR's +X is texq's -X"
                                         : "kept EXR's directions, which are right-handed");
    }
    if (!is_envmap) {
        viewed_ = whole_levels(job, from, projection);
    }
    for (Pixels &level : viewed_) {
        level = layer ? slice_of(level, {.layers = part.stack.layers}, *layer) : level;
    }
    if (is_cube(projection) && part.stack.faces == 1) {
        const int layout = layout_in(job, viewed_.front(), projection,
                                     is_envmap ? TEXQ_CUBE_LAYOUT_EXR : options.from_layout);
        viewed_ = {arranged(job, viewed_.front(), layout, TEXQ_CUBE_LAYOUT_COLUMN)};
    }
    // Each of its own levels has centres on the edges, where texq's lie inside those of level 0.
    viewed_.erase(is_envmap ? viewed_.begin() + 1 : viewed_.end(), viewed_.end());
    try {
        texture_ = view_of(job.context(), viewed_, arrangement_);
    } catch (const std::runtime_error &failure) {
        throw std::runtime_error(options.input.string() + ": " + failure.what());
    }
}

double Panorama::girth() const {
    const int width = viewed_.front().width;
    const double whole = width * 360 / degrees_of(arrangement_.projection, arrangement_.fov);
    // A narrow picture would ask for a vast one.
    constexpr double most = 16384;
    switch (arrangement_.projection) {
    case TEXQ_PROJECTION_EQUIRECT:
        return width;
    case TEXQ_PROJECTION_OCTAHEDRAL:
        return 2.0 * width;
    case TEXQ_PROJECTION_DUAL_FISHEYE:
        return whole / 2;
    case TEXQ_PROJECTION_FISHEYE:
    case TEXQ_PROJECTION_VIEW:
        return std::min(whole, most);
    default:
        return 4.0 * width;
    }
}

void reproject_layers(Job &job, Keep keep, const texq_reproject_options &how,
                      std::optional<Size> size, PlanCache &plans) {
    const int layer = chosen_layer(job);
    const int faces = is_cube(how.projection) ? 6 : 1;
    for (const JobLayer &each : job.layers()) {
        const Panorama source(job, each, keep, layer);
        size = size.value_or(usual_size(how, source.girth()));
        const Pixels drawn = job.budget().allocate(size->width, std::int64_t{size->height} * faces,
                                                   each.layer.format());
        check(plans.reproject(job.context(), source.texture(), source.arrangement(),
                              sampler_for(job, each, bordered), how, drawn.image()));
        each.layer.levels = {drawn};
    }
    for (const JobLayer &each : job.layers()) {
        const Pixels &drawn = each.layer.levels.front();
        each.part.data = each.part.display = {0, 0, drawn.width, drawn.height};
        each.part.stack = {faces};
    }
}

} // namespace texq::cli
