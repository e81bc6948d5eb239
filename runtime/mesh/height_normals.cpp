#include "runtime/mesh/height_normals.h"

#include "runtime/core/copy.h"
#include "runtime/image/address_mode.h"
#include "runtime/image/general_route.h"

namespace texq {

namespace {

// So that a texel on each side fits the same span.
constexpr int most_columns = span_samples - block_samples;

class NormalMapper {
  public:
    NormalMapper(const Kernels &kernels, const Image &heights, const texq_normal_options &options)
        : kernels_(kernels), heights_(heights), codec_(kernels, channel(), channel()),
          border_(texel_of(kernels, channel(), {options.border}, "border")),
          mode_x_(address_mode(options.address_u, AddressMode::clamp, "address_u")),
          mode_y_(address_mode(options.address_v, AddressMode::clamp, "address_v")),
          green_down_((options.flags & TEXQ_NORMAL_MAP_GREEN_DOWN) != 0) {}

    void fill_columns(const Image &normals, double scale, int left, int top, int end) const {
        const int count = std::min(most_columns, normals.width - left);
        const int padded = whole_blocks(count);
        const Format &format = normals.format;
        const ChannelCodec to(kernels_, format, format);
        const double gain = scale * heights_.width / (8 * codec_.unit(0));
        std::array<ChannelSpan, 3> rows;
        const auto row = [&](int y) -> ChannelSpan & { return rows[(y + 1) % 3]; };
        std::array<ChannelSpan, 4> channels;
        channels[3].fill(to.unit(0));
        for (int y = top; y < end; ++y) {
            for (int next = y == top ? y - 1 : y + 1; next <= y + 1; ++next) {
                read_row(left, count, next, row(next));
            }
            kernels_.height_normals(Arg(row(y - 1)), Arg(row(y)), Arg(row(y + 1)), -gain,
                                    green_down_ ? -gain : gain, to.unit(0) / 2,
                                    Arg(channels[0], padded), Arg(channels[1]), Arg(channels[2]));
            SpanOf<std::byte, largest_texel_bytes> texels;
            for (int channel = 0; channel < format.channels; ++channel) {
                to.encode(channels[channel].data(), 1, Ties::to_even, channel, padded,
                          texels.data());
            }
            copy_items(texels.data(), format.slot_bytes(), normals.at(left, y),
                       format.texel_bytes(), format.texel_bytes(), count);
        }
    }

  private:
    [[nodiscard]] Format channel() const { return {heights_.format.type, 1}; }

    // From one texel left of the columns to one right of them.
    void read_row(int left, int count, int y, ChannelSpan &numbers) const {
        const std::ptrdiff_t bytes = channel().texel_bytes();
        const int row = addressed(y, heights_.height, mode_y_);
        const auto texel = [&](int x) {
            const int column = addressed(x, heights_.width, mode_x_);
            return row < 0 || column < 0 ? border_.data() : heights_.at(column, row);
        };
        SpanOf<std::byte, sizeof(float)> values{};
        std::memcpy(values.data(), texel(left - 1), bytes);
        copy_items(texel(left), row < 0 ? 0 : heights_.format.texel_bytes(), &values[bytes], bytes,
                   bytes, count);
        std::memcpy(&values[(count + 1) * bytes], texel(left + count), bytes);
        codec_.decode(values.data(), 0, span_samples, numbers.data());
    }

    const Kernels &kernels_;
    Image heights_;
    ChannelCodec codec_;
    Texel border_;
    AddressMode mode_x_;
    AddressMode mode_y_;
    bool green_down_;
};

} // namespace

void normals_from_heights(Context &context, const Image &heights, double scale,
                          const texq_normal_options &options, const Image &destination) {
    check_flags(options.flags, TEXQ_NORMAL_MAP_GREEN_DOWN);
    require_finite(static_cast<float>(scale), "scale");
    if (destination.width != heights.width || destination.height != heights.height ||
        destination.format.channels < 2) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination is ", destination.width, "x", destination.height,
               " with ", destination.format.channels, " channels; it must be ", heights.width, "x",
               heights.height, " with at least 2");
    }
    if (destination.pixels == heights.pixels) {
        refuse(TEXQ_ERROR_ARGUMENT, "destination has the same pixels as the heights");
    }
    const NormalMapper mapper(context.kernels, heights, options);
    context.for_each_band(heights.width, heights.height, [&](int first, int end) {
        for (int left = 0; left < heights.width; left += most_columns) {
            mapper.fill_columns(destination.as_raw_data(), scale, left, first, end);
        }
    });
}

} // namespace texq
