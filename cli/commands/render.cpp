#include "cli/job/console.h"
#include "cli/job/map_file.h"
#include "cli/job/source.h"
#include "cli/job/view.h"
#include "io/mesh/obj_file.h"
#include "io/mesh/shapes.h"

#include <boost/algorithm/string/predicate.hpp>

#include <cmath>

namespace texq::cli {

namespace {

constexpr Size default_size{1024, 768};
// A mesh warp has no depth, so the later triangle is in front.
constexpr CameraMatrix camera_2d{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};

std::optional<MapFile> read_map(Options options, const std::filesystem::path &path,
                                texq_context *context, MapFile::Kind kind) {
    if (path.empty()) {
        return std::nullopt;
    }
    options.input = path;
    // These are about the texture.
    options.channels.clear();
    options.border.clear();
    options.background.clear();
    return std::optional<MapFile>(std::in_place, std::move(options), context, kind);
}

bool is_named(const Options &options, const char *shape) {
    return boost::iequals(options.mesh, shape);
}

MeshFile load_mesh(const Options &options, const Size &texture) {
    if (!is_named(options, "plane") && !is_named(options, "cube") && !is_named(options, "sphere")) {
        return read_obj(options.mesh);
    }
    if (options.two_d) {
        throw UsageError("--2d needs an OBJ file whose x and y are pixels");
    }
    if (is_named(options, "plane")) {
        return {plane_mesh(static_cast<float>(1.0 * texture.height / texture.width))};
    }
    return {is_named(options, "cube") ? cube_mesh() : sphere_mesh()};
}

// Wrap would bleed the far edge into a texture that is laid on just once.
AddressModes default_address(const Options &options, const TriangleMesh &mesh) {
    constexpr float rounding = 1e-3F;
    AddressModes modes = clamped;
    for (const auto &uv : mesh.uvs) {
        for (std::size_t axis = 0; axis < modes.size(); ++axis) {
            modes[axis] =
                std::abs(uv[axis] - 0.5F) > 0.5F + rounding ? TEXQ_ADDRESS_WRAP : modes[axis];
        }
    }
    modes[0] = is_named(options, "sphere") ? TEXQ_ADDRESS_WRAP : modes[0];
    return modes;
}

int segments_for(const Options &options, const TriangleMesh &mesh) {
    const auto triangles = static_cast<double>(mesh.triangles.size());
    const int segments =
        options.subdivide.value_or(std::max(1, static_cast<int>(std::sqrt(0x1p19 / triangles))));
    if (triangles * segments * segments > TEXQ_MAX_TRIANGLES) {
        throw std::runtime_error("--subdivide " + std::to_string(segments) + " takes " +
                                 std::to_string(mesh.triangles.size()) +
                                 " triangles past the limit of " +
                                 std::to_string(TEXQ_MAX_TRIANGLES));
    }
    return segments;
}

// All but the texture.
class Scene {
  public:
    Scene(const Options &options, texq_context *context, const Size &texture)
        : options_(options), file_(load_mesh(options, texture)),
          normals_(read_map(options, options.normals, context, MapFile::Kind::normals)),
          heights_(read_map(options, options.heights, context, MapFile::Kind::heights)),
          size_(options.size.value_or(options.two_d ? texture : default_size)),
          address_(default_address(options, file_.mesh)) {
        if (heights_ && options.displace) {
            displace(*heights_, *options.displace);
        }
    }

    [[nodiscard]] Window frame() const { return {0, 0, size_.width, size_.height}; }
    [[nodiscard]] const AddressModes &address() const { return address_; }

    void draw(const Source &source, const texq_image &destination) const {
        const bool lit = !options_.unlit && !options_.two_d && !source.from().layer.ids;
        const View view = this->view();
        texq_render_options how = view.render_options(lit);
        std::ranges::copy(source.from().background, how.background);
        TextureHandle normals;
        if (normals_ && lit) {
            normals = normals_->texture();
            how.normal_map = normals.get();
            how.flags = normals_->flags();
        }
        TextureHandle heights;
        if (heights_ && options_.parallax) {
            heights = heights_->texture();
            how.height_map = heights.get();
            how.parallax = *options_.parallax;
        }
        const texq_mesh mesh = file_.mesh.view();
        check(texq_render(source.texture(), &source.sampler(), &mesh, &how, &destination));
    }

    void draw_map(texq_context *context, const texq_image &map) const {
        const texq_mesh mesh = file_.mesh.view();
        const View view = this->view();
        const texq_render_options how = view.render_options(false);
        check(texq_render_stmap(context, &mesh, &how, &map));
    }

    void finish() {
        for (const std::string &text : options_.quiet ? Strings{} : file_.remarks) {
            say(options_.mesh + ": " + text);
        }
        for (const std::string &text : file_.warnings) {
            say("warning: " + options_.mesh + ": " + text);
        }
        for (std::optional<MapFile> *map : {&normals_, &heights_}) {
            if (map->has_value()) {
                (*map)->job().finish();
            }
        }
    }

  private:
    [[nodiscard]] View view() const {
        View view(file_.mesh, options_.view, size_);
        view.camera = options_.two_d ? camera_2d : view.camera;
        return view;
    }

    void displace(const MapFile &heights, double scale) {
        auto how = tagged<texq_displacement>();
        how.flags = normals_ ? TEXQ_DISPLACE_KEEP_NORMALS : 0;
        how.segments = segments_for(options_, file_.mesh);
        how.scale = static_cast<float>(scale);
        file_.mesh = displaced(heights.texture().get(), flagged_sampler(options_, address_),
                               file_.mesh, how);
    }

    const Options &options_;
    MeshFile file_;
    std::optional<MapFile> normals_;
    std::optional<MapFile> heights_;
    Size size_;
    AddressModes address_;
};

void render_picture(const Options &options) {
    output_container(options);
    const ContextHandle context = start(options);
    Job job(options, context.get());
    const Window &texture = job.image().parts.front().display;
    Scene scene(options, context.get(), {texture.width, texture.height});
    redraw(
        job, scene.address(), scene.frame(), scene.frame(),
        [&](const Source &source, int, int, const Pixels &to) { scene.draw(source, to.image()); });
    job.convert_for_output();
    job.write(options.output, job.image());
    job.finish();
    scene.finish();
}

void render_stmap(const Options &options) {
    require_map_output(options);
    if (options.two_d && !options.size) {
        throw UsageError("--2d with --stmap needs --size");
    }
    const ContextHandle context = start(options);
    Scene scene(options, context.get(), {1, 1});
    const Pixels map =
        options.budget().allocate(scene.frame().width, scene.frame().height, {TEXQ_TYPE_FLOAT, 4});
    scene.draw_map(context.get(), map.image());
    OutputFiles outputs;
    outputs.write(options.output, plain_image({map}), {.exr_compression = options.exr_compression});
    outputs.commit();
    scene.finish();
}

} // namespace

void run_render(const Options &options) {
    if (options.input.empty() && !options.stmap) {
        throw UsageError("render needs --texture, or --stmap for the coordinates alone");
    }
    if (!options.heights.empty() && !options.parallax && !options.displace) {
        throw UsageError("--heights needs --parallax or --displace");
    }
    Options as_in_obj = options;
    as_in_obj.sampler.flags |= TEXQ_SAMPLER_V_UP;
    (options.stmap ? render_stmap : render_picture)(as_in_obj);
}

} // namespace texq::cli
