#include "io/read_image.h"
#include "plugin/frei0r/effect.h"

#include <cmath>

namespace texq::frei0r {

namespace {

enum Index : std::uint8_t { map_file, v_down };

// The part of a map that lies in the frame.
struct PlacedMap {
    Pixels coordinates;
    int left;
    int top;
};

// Hosts preview at a smaller size, so the map's display window is stretched over the frame.
PlacedMap place(const ImageFile &file, const Frame &frame) {
    const Window &data = file.parts.front().data;
    const Window &display = file.parts.front().display;
    const double across = static_cast<double>(display.width) / frame.output.width;
    const double down = static_cast<double>(display.height) / frame.output.height;
    const double left = static_cast<double>(data.left) - display.left;
    const double top = static_cast<double>(data.top) - display.top;
    const auto pixel = [](double at, int side) {
        return static_cast<int>(std::lround(std::clamp<double>(at, 0, side)));
    };
    const texq_warp_options region{sizeof region, TEXQ_DESTINATION_TO_SOURCE,
                                   pixel(left / across, frame.output.width),
                                   pixel(top / down, frame.output.height), TEXQ_HORIZON_CENTRE};
    const int width = pixel((left + data.width) / across, frame.output.width) - region.left;
    const int height = pixel((top + data.height) / down, frame.output.height) - region.top;
    if (width == 0 || height == 0) {
        throw std::runtime_error("the map's data window lies outside the frame");
    }

    Pixels raw = file.picture().levels.front();
    raw.format = {raw.format.type, raw.format.channels};
    const Pixels coordinates(width, height, {TEXQ_TYPE_FLOAT, raw.format.channels});
    const std::array matrix{across, 0.0, -left, 0.0, down, -top, 0.0, 0.0, 1.0};
    auto sampler = tagged<texq_sampler>();
    sampler.filter = TEXQ_FILTER_BILINEAR;
    sampler.address_u = sampler.address_v = TEXQ_ADDRESS_CLAMP;
    const texq_image destination = coordinates.image();
    check(texq_warp(make_texture(frame.context, raw.image(), TEXQ_STORAGE_VIEW).get(), &sampler,
                    matrix.data(), &region, &destination));
    return {coordinates, region.left, region.top};
}

class StMap {
  public:
    void operator()(const Parameters &parameters, const Frame &frame) {
        // Hosts set every parameter for every frame.
        if (const std::string &name = parameters[map_file].text(); name != name_) {
            name_ = name;
            map_.reset();
            frame.plans.forget();
            if (!name.empty()) {
                map_ = place(read_st_map(name, MemoryBudget()), frame);
            }
        }
        texq_image destination = frame.output.image();
        if (!map_) {
            check(texq_texture_read_level(frame.input, 0, &destination));
            return;
        }
        const texq_image map = map_->coordinates.image();
        if (map.width != destination.width || map.height != destination.height) {
            std::memset(frame.output.data(), 0, frame.output.size());
            destination.width = map.width;
            destination.height = map.height;
            destination.pitch = static_cast<std::int64_t>(frame.output.row_bytes());
            destination.pixels =
                frame.output.row(map_->top) + map_->left * frame.output.format.texel_bytes();
        }
        texq_sampler sampler = frame.sampler;
        sampler.flags = parameters[v_down].flag() ? 0 : TEXQ_SAMPLER_V_UP;
        check(frame.plans.remap(frame.context, frame.input, sampler, map, destination));
    }

  private:
    std::string name_;
    std::optional<PlacedMap> map_;
};

} // namespace

const Effect &effect() {
    static const Effect stmap{
        "texq_stmap", "Draws the frame through an ST-map, with mip-mapped filtering",
        with_sampling(
            {{"Map", "An EXR or PNG file whose red and green are coordinates", std::string()},
             {"V down", "Green counts from the top edge", false}}),
        [] { return Draw(StMap()); }};
    return stmap;
}

} // namespace texq::frei0r
