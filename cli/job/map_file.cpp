#include "cli/job/map_file.h"

namespace texq::cli {

namespace {

Options as_raw_data(Options options) {
    options.color = TEXQ_COLOR_LINEAR;
    options.alpha = TEXQ_ALPHA_DATA;
    options.output.clear();
    return options;
}

// How far a texel is from a unit vector, if `zero` stands for 0. Two channels may be any shorter.
double length_error(const float *texel, int channels, double zero) {
    double excess = -1;
    for (int axis = 0; axis < std::min(channels, 3); ++axis) {
        const double component = (texel[axis] - zero) / (1 - zero);
        excess += component * component;
    }
    return channels == 2 ? std::max(excess, 0.0) : std::abs(excess);
}

} // namespace

MapFile::MapFile(Options options, texq_context *context, Kind kind)
    : options_(as_raw_data(std::move(options))), job_(options_, context, Job::Levels::first_only),
      flags_(options_.green_down ? TEXQ_NORMAL_MAP_GREEN_DOWN : 0) {
    if (job_.image().picture().ids) {
        throw std::runtime_error(options_.input.string() + " holds IDs, not heights or normals");
    }
    job_.warn_of_nonfinite("they spoil the texels near them");
    job_.place_on_display();
    if (kind == Kind::normals) {
        settle_normals();
    } else if (pixels().format.channels > 2 && !is_grey()) {
        job_.remark("it is not grey, so its first channel gives the heights");
    }
}

TextureHandle MapFile::texture() const {
    return make_texture(job_.context(), pixels().image(), TEXQ_STORAGE_VIEW);
}

Pixels MapFile::channels(const ChannelOrder &order) const {
    const Pixels picked = job_.budget().allocate(
        pixels().width, pixels().height, {pixels().format.type, static_cast<int>(order.size())});
    copy_channels(pixels(), order, picked);
    return picked;
}

// Two channels may be x and y, so they do not count.
bool MapFile::is_grey() const {
    const int count = pixels().format.channels;
    return count == 1 || (count > 2 && channels({0, 1}) == channels({1, 2}));
}

void MapFile::settle_normals() {
    if (pixels().format.channels > 2 && channels({2}) == channels({zero_channel})) {
        job_.layers().front().layer.levels = {channels({0, 1})};
        job_.remark("it has no blue, so z comes from x and y");
    }
    if (is_grey()) {
        throw std::runtime_error(options_.input.string() +
                                 " is grey; `texq normals` makes a normal map from heights");
    }
    if (pixels().format.floating() && holds_signed_normals(job_.context(), pixels())) {
        flags_ |= TEXQ_NORMAL_MAP_SIGNED;
        job_.remark("took its normals to run from -1 to 1");
    }
}

// No tag says which. The reading under which the vectors are nearer to unit length was meant.
bool holds_signed_normals(texq_context *context, const Pixels &pixels) {
    constexpr int rows_read = 16;
    const int channels = pixels.format.channels;
    int votes = 0;
    for (int turn = 0; turn < rows_read; ++turn) {
        const int y = pixels.height * (2 * turn + 1) / (2 * rows_read);
        const std::vector<float> row =
            channel_values(context, piece_of(pixels, {0, y, pixels.width, 1}));
        for (std::size_t first = 0; first < row.size(); first += channels) {
            const float *const texel = &row[first];
            const double as_signed = length_error(texel, channels, 0);
            const double as_biased = length_error(texel, channels, 0.5);
            const bool background = channels > 2 && std::count(texel, texel + 3, 0) == 3;
            if (!background && as_signed != as_biased) {
                votes += as_signed < as_biased ? 1 : -1;
            }
        }
    }
    return votes > 0;
}

} // namespace texq::cli
