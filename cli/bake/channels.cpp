#include "cli/bake/bake.h"

#include "cli/job/map_file.h"
#include "io/picture/channels.h"
#include "io/picture/curves.h"
#include "io/read_image.h"
#include "io/shared/numbers.h"

namespace texq::cli {

namespace {

class Rearranging {
  public:
    Rearranging(ImageFile &image, Options &options, texq_context *context,
                const MemoryBudget &budget)
        : image_(image), layer_(image.parts.front().layers.front()), options_(options),
          context_(context), budget_(budget) {
        if (layer_.ids) {
            throw std::runtime_error(options.input.string() +
                                     " holds IDs, and not colour channels");
        }
    }

    void swizzle(const std::string &letters) {
        const TexelFormat before = layer_.format();
        ChannelOrder order;
        for (const char letter : letters) {
            const auto place = static_cast<int>(std::string_view("rgba01").find(letter));
            order.push_back(place < 4 ? stored_place(before, place)
                                      : std::array{zero_channel, opaque_channel}[place - 4]);
        }
        TexelFormat format = before;
        format.channels = static_cast<int>(order.size());
        format.alpha =
            letters.substr(std::min<std::size_t>(3, letters.size())) == "a" && before.has_alpha()
                ? before.alpha
                : TEXQ_ALPHA_DATA;
        layer_.alpha_assumed = layer_.alpha_assumed && format.alpha != TEXQ_ALPHA_DATA;
        layer_.levels = {derived(
            layer_.levels.front(), format, budget_,
            [order](const Pixels &from, const Pixels &to) { copy_channels(from, order, to); })};
        layer_.names = usual_names(format.channels);
        if (letters.find('a') < 3) {
            mark_as_data();
        }
    }

    void pack() {
        Part &part = image_.parts.front();
        if (part.stack.slices() > 1) {
            throw std::runtime_error(
                options_.input.string() +
                " is a cube, an array or a 3D texture, which --pack cannot change");
        }
        if (part.data != part.display) {
            layer_.levels = {rewindowed(layer_.levels.front(), part.data, part.display, budget_)};
            image_.remarks.emplace_back("cropped or padded it to the display window");
            part.data = part.display;
        }
        const auto packs_alpha =
            std::ranges::count(options_.packed, alpha_place, &PackedChannel::channel);
        swizzle(packs_alpha > 0 || layer_.format().has_alpha() ? "rgba" : "rgb");
        const bool is_data = std::ssize(options_.packed) > packs_alpha;
        if (is_data) {
            mark_as_data();
        } else {
            free_colour_from_alpha();
        }
        for (const PackedChannel &each : options_.packed) {
            const std::optional<Pixels> source = source_of(each);
            const int from = source ? stored_place(source->format, each.from) : 0;
            if (from == opaque_channel) {
                throw std::runtime_error(each.file.string() + " has no alpha for --pack");
            }
            if (source && is_data) {
                deepen(source->format.type);
            }
            copy_channel(context_, source, from, layer_.levels.front(), each.channel, each.scale,
                         each.offset);
        }
    }

    void flip_green() {
        if (layer_.format().channels < 3) {
            throw std::runtime_error(options_.input.string() +
                                     " is grey, and has no green to flip");
        }
        mark_as_data();
        Pixels &normals = layer_.levels.front();
        const bool is_signed = normals.format.floating() && holds_signed_normals(context_, normals);
        change(normals, [context = context_, is_signed](const Pixels &texels) {
            copy_channel(context, texels, 1, texels, 1, -1, is_signed ? 0 : 1);
        });
    }

  private:
    // --color and --alpha still have the last word.
    void mark_as_data() {
        TexelFormat &format = layer_.levels.front().format;
        format = {format.type, format.channels};
        layer_.alpha_assumed = false;
        Tags &tags = image_.parts.front().tags;
        tags.curve = linear_curve();
        tags.icc_profile.clear();
        options_.color = options_.color.value_or(TEXQ_COLOR_LINEAR);
        if (options_.role.value_or(Role::color) == Role::color &&
            options_.color == TEXQ_COLOR_LINEAR) {
            options_.role = Role::data;
        }
    }

    // For a new alpha, which is straight.
    void free_colour_from_alpha() {
        Pixels &picture = layer_.levels.front();
        // An alpha that is 0 everywhere was never meant, and dividing by it would leave no colour.
        if (picture.format.alpha == TEXQ_ALPHA_PREMULTIPLIED &&
            measured(context_, picture).most[alpha_place] > 0) {
            const int color = picture.format.color;
            picture.format.color = layer_.multiplied_codes ? TEXQ_COLOR_LINEAR : color;
            picture = converted(context_, picture,
                                {picture.format.type, 4, picture.format.color, TEXQ_ALPHA_STRAIGHT},
                                budget_);
            picture.format.color = color;
        }
        picture.format.alpha = TEXQ_ALPHA_STRAIGHT;
        layer_.alpha_assumed = true;
        layer_.multiplied_codes = false;
    }

    // So that it holds a channel of another type whole.
    void deepen(int type) {
        Pixels &picture = layer_.levels.front();
        TexelFormat format = picture.format;
        if (type == format.type || type == TEXQ_TYPE_U8 || format.type == TEXQ_TYPE_FLOAT) {
            return;
        }
        format.type = format.type == TEXQ_TYPE_U8 ? type : TEXQ_TYPE_FLOAT;
        picture = converted(context_, picture, format, budget_);
    }

    // As raw data, at the picture's size.
    std::optional<Pixels> source_of(const PackedChannel &packed) {
        if (!packed.fault.empty()) {
            throw std::runtime_error(packed.fault);
        }
        if (packed.file.empty()) {
            return std::nullopt;
        }
        const ImageFile file = read_image(
            packed.file, {.budget = budget_, .stored_levels = false, .context = context_});
        if (file.picture().ids) {
            throw std::runtime_error(packed.file.string() + " holds IDs, which --pack cannot take");
        }
        for (const std::string &text : file.warnings) {
            image_.warnings.push_back(packed.file.string() + ": " + text);
        }
        const Part &part = file.parts.front();
        Pixels source = file.picture().levels.front();
        if (part.data != part.display) {
            source = rewindowed(source, part.data, part.display, budget_);
        }
        source.format = {source.format.type, source.format.channels};
        const Pixels &picture = layer_.levels.front();
        if (source.width == picture.width && source.height == picture.height) {
            return source;
        }
        auto how = tagged<texq_resize_options>();
        const AddressModes modes = options_.address_or(clamped);
        how.address_u = modes[0];
        how.address_v = modes[1];
        Pixels fitted = budget_.allocate(picture.width, picture.height, source.format);
        resize(context_, source, how, fitted);
        image_.remarks.push_back("resized " + packed.file.string() + " from " +
                                 size_text(source.width, source.height) + " to fit");
        return fitted;
    }

    ImageFile &image_;
    Layer &layer_;
    Options &options_;
    texq_context *context_;
    const MemoryBudget &budget_;
};

} // namespace

void rearrange_channels(ImageFile &image, Options &options, texq_context *context,
                        const MemoryBudget &budget) {
    if (!options.rearranges_channels()) {
        return;
    }
    Rearranging picture(image, options, context, budget);
    if (!options.swizzle.empty()) {
        picture.swizzle(options.swizzle);
    }
    if (!options.packed.empty()) {
        picture.pack();
    }
    if (options.flip_green) {
        picture.flip_green();
    }
}

} // namespace texq::cli
