#include "console.h"
#include "data_maps.h"
#include "obj_file.h"
#include "shapes.h"
#include "source.h"
#include "view.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <cmath>

namespace texq::cli {

namespace {

constexpr Size default_size{1024, 768};
// A mesh warp has no depth, so the later triangle is in front.
constexpr CameraMatrix flat_camera{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};

// A normal or height map, if its flag was given.
class Map {
  public:
    Map(Options options, const std::filesystem::path &path, texq_context *context) {
        options.input = path;
        // These are about the texture.
        options.channels.clear();
        options.border.clear();
        options.background.clear();
        if (!path.empty()) {
            data_.emplace(std::move(options), context);
        }
    }

    // Its TEXQ_MAP_* flags.
    std::uint32_t take_as_normals() {
        if (!data_) {
            return 0;
        }
        Job &job = data_->job();
        if (data_->pixels().format.channels == 1) {
            throw std::runtime_error(job.options().input.string() +
                                     " is grey; `texq normals` makes a normal map from heights");
        }
        data_->drop_empty_blue();
        const bool is_signed = data_->pixels().format.floating() &&
                               holds_signed_normals(job.context(), data_->pixels());
        if (is_signed) {
            job.remark("took its normals to run from -1 to 1");
        }
        return (is_signed ? TEXQ_MAP_SIGNED : 0) |
               (job.options().green_down ? TEXQ_MAP_GREEN_DOWN : 0);
    }

    TextureHandle texture() {
        return data_ ? make_texture(data_->job().context(), data_->pixels().image(),
                                    TEXQ_STORAGE_VIEW)
                     : nullptr;
    }

    void finish() {
        if (data_) {
            data_->job().finish();
        }
    }

  private:
    std::optional<DataMap> data_;
};

MeshFile load_mesh(const Options &options, const Size &texture) {
    const std::string name = boost::to_lower_copy(options.mesh);
    if (name != "plane" && name != "cube" && name != "sphere") {
        return read_obj(options.mesh);
    }
    if (options.flat) {
        throw UsageError("--flat needs an OBJ file whose x and y are pixels");
    }
    if (name == "plane") {
        return {plane_mesh(static_cast<float>(1.0 * texture.height / texture.width))};
    }
    return {name == "cube" ? cube_mesh() : sphere_mesh()};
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
    modes[0] = boost::to_lower_copy(options.mesh) == "sphere" ? TEXQ_ADDRESS_WRAP : modes[0];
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
          normals_(options, options.normals, context), heights_(options, options.heights, context),
          map_flags_(normals_.take_as_normals()),
          size_(options.size.value_or(options.flat ? texture : default_size)),
          address_(default_address(options, file_.mesh)) {
        if (options.displace) {
            displace(*options.displace);
        }
    }

    [[nodiscard]] Window frame() const { return {0, 0, size_.width, size_.height}; }
    [[nodiscard]] const AddressModes &address() const { return address_; }

    void draw(const Source &source, const texq_image &destination) {
        const bool lit = !options_.unlit && !options_.flat && !source.from().layer.ids;
        const View view = this->view();
        const TextureHandle normals = lit ? normals_.texture() : nullptr;
        const TextureHandle heights = options_.parallax ? heights_.texture() : nullptr;
        texq_render_options how = view.render_options(lit);
        how.flags = map_flags_;
        std::ranges::copy(source.from().background, how.background);
        how.normal_map = normals.get();
        how.height_map = heights.get();
        how.parallax = options_.parallax.value_or(0);
        const texq_mesh mesh = file_.mesh.view();
        check(texq_render(source.texture(), &source.sampler(), &mesh, &how, &destination));
    }

    void draw_map(texq_context *context, const texq_image &map) const {
        const texq_mesh mesh = file_.mesh.view();
        check(texq_render_map(context, &mesh, view().camera.data(), &map));
    }

    void finish() {
        for (const std::string &text : options_.quiet ? Strings{} : file_.remarks) {
            say(options_.mesh + ": " + text);
        }
        for (const std::string &text : file_.warnings) {
            say("warning: " + options_.mesh + ": " + text);
        }
        normals_.finish();
        heights_.finish();
    }

  private:
    [[nodiscard]] View view() const {
        View view(file_.mesh, options_.view, size_);
        view.camera = options_.flat ? flat_camera : view.camera;
        return view;
    }

    void displace(double scale) {
        auto how = tagged<texq_displacement>();
        how.flags = options_.normals.empty() ? 0 : TEXQ_DISPLACE_KEEP_NORMALS;
        how.segments = segments_for(options_, file_.mesh);
        how.scale = static_cast<float>(scale);
        file_.mesh = displaced(heights_.texture().get(), flagged_sampler(options_, address_),
                               file_.mesh, how);
    }

    const Options &options_;
    MeshFile file_;
    Map normals_;
    Map heights_;
    std::uint32_t map_flags_;
    Size size_;
    AddressModes address_;
};

void render_picture(const Options &options) {
    output_container(options);
    const ContextHandle context = start(options);
    Job job(options, context.get());
    const Window &texture = job.image().parts.front().display;
    Scene scene(options, context.get(), {texture.width, texture.height});
    redraw(job, scene.address(), scene.frame(), scene.frame(),
           [&](const Source &source, const texq_image &to) { scene.draw(source, to); });
    job.convert_for_output();
    job.write(options.output, job.image());
    job.finish();
    scene.finish();
}

void render_map(const Options &options) {
    require_map_output(options);
    if (options.flat && !options.size) {
        throw UsageError("--flat with --stmap needs --size");
    }
    const ContextHandle context = start(options);
    Scene scene(options, context.get(), {1, 1});
    const Pixels map =
        MemoryBudget(options.max_memory)
            .allocate(scene.frame().width, scene.frame().height, {TEXQ_TYPE_FLOAT, 4});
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
    (options.stmap ? render_map : render_picture)(as_in_obj);
}

} // namespace texq::cli
