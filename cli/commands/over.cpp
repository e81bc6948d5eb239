#include "cli/commands/over.h"

#include "cli/commands/placement.h"
#include "cli/job/source.h"

#include <cmath>

namespace texq::cli {

namespace {

constexpr TexelFormat mask_format{TEXQ_TYPE_U8, 1};

// What draws any region of the picture's outline, from a white card with about one texel to a
// pixel. The picture's own edge would be as soft as one of its texels is wide.
std::function<void(texq_warp_options, const Pixels &)>
outline_of(const Job &job, const Size &box, const Matrix &to_plate, const AddressModes &address) {
    constexpr double largest_card = 4096;
    const auto corner = [&](int across, int down) {
        const double x = across * box.width;
        const double y = down * box.height;
        const auto row = [&](int first) {
            return to_plate[first] * x + to_plate[first + 1] * y + to_plate[first + 2];
        };
        return std::array{row(0) / row(6), row(3) / row(6)};
    };
    const auto side = [&](int across, int down) {
        double longest = 1;
        for (const int other : {0, 1}) {
            const auto [x0, y0] = corner(other * down, other * across);
            const auto [x1, y1] = corner(other * down + across, other * across + down);
            const double length = std::sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
            longest = std::max(longest, length < largest_card ? std::round(length) : largest_card);
        }
        return static_cast<int>(longest);
    };
    const Pixels card = job.budget().allocate(side(1, 0), side(0, 1), mask_format);
    std::memset(card.data(), 0xFF, card.size());
    Matrix from_card = to_plate;
    for (const int row : {0, 3, 6}) {
        from_card[row] *= static_cast<double>(box.width) / card.width;
        from_card[row + 1] *= static_cast<double>(box.height) / card.height;
    }
    auto sampler = tagged<texq_sampler>();
    sampler.address_u = address[0];
    sampler.address_v = address[1];
    return [=, texture = texture_of(job.context(), nullptr, {card})](texq_warp_options region,
                                                                     const Pixels &mask) {
        region.direction = TEXQ_SOURCE_TO_DESTINATION;
        const texq_image destination = mask.image();
        check(texq_warp(texture.get(), &sampler, from_card.data(), &region, &destination));
    };
}

void require_opacity(const Options &options, const TexelFormat &format) {
    if (format.has_alpha() && format.alpha == TEXQ_ALPHA_DATA) {
        throw std::runtime_error(
            options.input.string() +
            ": its alpha is data, which --over cannot lay on or under anything");
    }
}

// An EXR's channels of different types are different layers.
void require_own_alpha(const Options &options, const JobLayer &plate) {
    const std::string &colour = plate.layer.names.front();
    const std::string alpha = colour.substr(0, colour.rfind('.') + 1) + 'A';
    for (const Layer &other : plate.part.layers) {
        if (&other != &plate.layer && std::ranges::count(other.names, alpha) != 0) {
            throw std::runtime_error(options.over.string() + ": its channels " + colour + " and " +
                                     alpha +
                                     " have different types, and --over needs them to have one");
        }
    }
}

} // namespace

void warp_over(const Options &options, texq_context *context, PlanCache &plans) {
    Options of_plate = options;
    of_plate.input = options.over;
    of_plate.channels.clear();
    of_plate.color = of_plate.alpha = std::nullopt;
    Job plate(of_plate, context, Job::Levels::first_only);
    const JobLayer &under = plate.layers().front();
    if (plate.container() != Container::exr || !under.part.has_overscan()) {
        plate.place_on_display();
    }
    const Window &data = under.part.data;
    const Window &display = under.part.display;
    plate.check_fits_output(display);

    // The outline ends the picture, so its colour runs on past its edges.
    Options of_input = options;
    of_input.output.clear();
    of_input.size = {display.width, display.height};
    const AddressModes address = options.address_or(bordered);
    of_input.address.assign(address.begin(), address.end());
    std::ranges::replace(of_input.address, +TEXQ_ADDRESS_BORDER, +TEXQ_ADDRESS_CLAMP);
    Job input(of_input, context, Job::Levels::stored, plate.budget());
    input.warn_of_nonfinite("they stay out of the mips");
    const JobLayer &top = input.layers().front();
    require_opacity(of_input, top.layer.format());
    require_opacity(of_plate, under.layer.format());
    require_own_alpha(options, under);
    if (top.part.tags.chromaticities != under.part.tags.chromaticities ||
        top.part.tags.icc_profile != under.part.tags.icc_profile) {
        input.remark(
            "the plate's primaries or profile differ from its own, and colours are not converted");
    }
    if (top.layer.format().channels > 2 && under.layer.format().channels <= 2) {
        throw std::runtime_error(options.over.string() +
                                 " is grey, and cannot take a picture in colour");
    }

    const Size frame{top.part.display.width, top.part.display.height};
    const Placement placed = place(of_input, frame);
    const Source source(input, top, clamped);
    const bool reverses = placed.direction == TEXQ_DESTINATION_TO_SOURCE;
    const auto draw_outline = outline_of(
        plate, frame, reverses ? reversed(near_one(placed.matrix)) : placed.matrix, address);
    Pixels &result = under.layer.levels.front();
    result = cached(options.streams, result);
    look_when_read(result, [&](const Pixels &piece, int left, int row) {
        const texq_warp_options region{
            sizeof region, placed.direction, data.left - display.left + left,
            data.top - display.top + row, options.horizon.value_or(TEXQ_HORIZON_CENTRE)};
        const Pixels picture =
            plate.budget().allocate(piece.width, piece.height, top.layer.format());
        check(plans.warp(context, source.texture(), source.sampler(), placed.matrix, region,
                         picture.image()));
        const Pixels mask = plate.budget().allocate(piece.width, piece.height, mask_format);
        draw_outline(region, mask);
        composite(context, picture, mask, piece);
    });

    plate.convert_for_output();
    plate.write(options.output, plate.image());
    input.finish();
    plate.finish();
}

} // namespace texq::cli
