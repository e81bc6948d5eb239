// The reference's "Layers", "Edges" and "Comparisons".
#include "tests/reference/numbers.h"
#include "tests/reference/spheres.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace texq::reference {

namespace {

std::int64_t along(const Whole3 &a, const Whole3 &b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), std::int64_t{0});
}

int face_towards(const Whole3 &axis, std::int64_t sign) {
    int face = 0;
    while (along(face_frame(face)[0], axis) * sign <= 0) {
        ++face;
    }
    return face;
}

Texel mean_texel(const std::vector<Texel> &texels, const TexelFormat &format) {
    const Sum sum = [&](const Number &number) {
        double total = -0.0;
        for (const Texel &texel : texels) {
            total += number(texel);
        }
        return total * (0x1p24 / static_cast<double>(texels.size()));
    };
    return resolve(sum, format, format, Ties::to_even);
}

Texel compared(const Texel &texel, const TexelFormat &format, int compare, float reference) {
    const auto depth = static_cast<float>(value_of(texel[0], format.type) / full_of(format));
    reference = format.floating() ? reference : std::clamp(reference, 0.0F, 1.0F);
    const std::array passes{
        false, reference<depth, reference == depth, reference <= depth, reference> depth,
        reference != depth, reference >= depth};
    return {stored(passes[compare] ? full_of(format) : 0, format)};
}

std::vector<float> floats_in(const Pixels &array, int row) {
    std::vector<float> values(array.row_bytes() / sizeof(float));
    std::memcpy(values.data(), array.row(row), array.row_bytes());
    return values;
}

bool ignores_footprints(const texq_sampler &sampler) {
    const bool mipped =
        sampler.filter == TEXQ_FILTER_TRILINEAR || sampler.filter == TEXQ_FILTER_ANISOTROPIC;
    const int usual = mipped ? TEXQ_FILTER_BILINEAR : sampler.filter;
    const auto given = [](int value, int otherwise) { return value == 0 ? otherwise : value; };
    return sampler.filter != TEXQ_FILTER_SHARP && largest_anisotropy(sampler) == 1 &&
           given(sampler.mip_filter, mipped ? TEXQ_MIP_LINEAR : TEXQ_MIP_NONE) == TEXQ_MIP_NONE &&
           given(sampler.mag_filter, usual) == given(sampler.min_filter, usual);
}

void set_edges(texq_sampler &sampler, int projection, bool is_wide) {
    const int of_lens =
        projection == TEXQ_PROJECTION_DUAL_FISHEYE ? TEXQ_ADDRESS_CLAMP : TEXQ_ADDRESS_BORDER;
    sampler.address_v = sampler.address_u =
        projection <= TEXQ_PROJECTION_OCTAHEDRAL ? unaddressed : of_lens;
    if (projection == TEXQ_PROJECTION_EQUIRECT) {
        sampler.address_u = TEXQ_ADDRESS_WRAP;
        sampler.address_v = is_wide ? unaddressed : up_to_poles;
    }
}

} // namespace

Slices::Slices(const Stack &stack, Mips mips)
    : options_(stack.options), faces_(options_.projection == TEXQ_PROJECTION_CUBE ||
                                              options_.projection == TEXQ_PROJECTION_EAC
                                          ? 6
                                          : 1) {
    options_.layers = std::max(options_.layers, 1);
    const int height = stack.image.height / (faces_ * options_.layers);
    for (int top = 0; top < stack.image.height; top += height) {
        const Pixels slice = stack.image.rows(top, height);
        if (mips == Mips::none) {
            chains_.push_back({slice});
        } else {
            chains_.push_back(mips == Mips::own ? mip_chain(slice) : built_chain(slice, {}));
        }
    }
}

Texel Slices::cube_texel(int layer, int level, int face, const Whole3 &direction) const {
    const Pixels &texels = chains_[6 * layer + face][level];
    const std::int64_t last = texels.width - 1;
    const std::array frame = face_frame(face);
    const auto index = [&](const Whole3 &axis) {
        const std::int64_t major = along(direction, frame[0]);
        const std::int64_t outwards =
            std::min((std::abs(along(direction, axis)) + major) * texels.width / (2 * major), last);
        return static_cast<int>(along(direction, axis) < 0 ? last - outwards : outwards);
    };
    return load(texels, index(frame[1]), index(frame[2]));
}

Texel Slices::cube_tap(int slice, int level, std::int64_t x, std::int64_t y) const {
    const std::int64_t side = chains_[slice][level].width;
    const auto [out, across, down] = face_frame(slice % 6);
    const std::int64_t s = 2 * x + 1 - side;
    const std::int64_t t = 2 * y + 1 - side;
    Whole3 direction{};
    for (int axis = 0; axis < 3; ++axis) {
        direction[axis] = out[axis] * side + across[axis] * s + down[axis] * t;
    }
    if (std::abs(s) != side + 1 || std::abs(t) != side + 1) {
        return cube_texel(slice / 6, level,
                          std::abs(s) >= std::abs(t) ? face_towards(across, s)
                                                     : face_towards(down, t),
                          direction);
    }
    std::vector<Texel> three;
    three.reserve(3);
    std::ranges::transform(direction, direction.begin(),
                           [](std::int64_t part) { return part < 0 ? -1 : 1; });
    for (int axis = 0; axis < 3; ++axis) {
        three.push_back(
            cube_texel(slice / 6, level, 2 * axis + (direction[axis] < 0 ? 1 : 0), direction));
    }
    return mean_texel(three, first().format);
}

Texel Slices::tap(int slice, int level, std::int64_t x, std::int64_t y, bool is_wide) const {
    const Pixels &texels = chains_[slice][level];
    const bool is_equirect = options_.projection == TEXQ_PROJECTION_EQUIRECT;
    const auto is_past = [](std::int64_t index, int side) { return index < 0 || index >= side; };
    if (faces_ == 6 && (is_past(x, texels.width) || is_past(y, texels.height))) {
        return cube_tap(slice, level, x, y);
    }
    if (is_equirect && !is_wide && is_past(y, texels.height)) {
        std::vector<Texel> row(texels.width);
        for (int column = 0; Texel &texel : row) {
            texel = load(texels, column++, y < 0 ? 0 : texels.height - 1);
        }
        return mean_texel(row, texels.format);
    }
    bool is_over = false;
    for (; is_past(y, texels.height); is_over = !is_over) {
        y = (y < 0 ? -1 : 2 * texels.height - 1) - y;
    }
    if (is_over) {
        x = is_equirect ? x + texels.width / 2 : texels.width - 1 - x;
    }
    while (!is_equirect && is_past(x, texels.width)) {
        x = (x < 0 ? -1 : 2 * texels.width - 1) - x;
        y = texels.height - 1 - y;
    }
    return load(texels, static_cast<int>(address(x, texels.width, TEXQ_ADDRESS_WRAP)),
                static_cast<int>(y));
}

Texel Slices::by_direction(texq_sampler sampler, const Query &query, int result_type,
                           const TexelFormat &result) const {
    const std::optional<Landing> landing = query.ray
                                               ? landing_of(options_, first().width, first().height,
                                                            largest_anisotropy(sampler), *query.ray)
                                               : std::nullopt;
    const int slice = query.layer * faces_ + (landing ? landing->face : 0);
    const Chain &chain = chains_[slice];
    Plan plan = plan_for(chain, sampler,
                         query.lod ? Detail(*query.lod) : landing.value_or(Landing()).derivatives);
    if (result_type == TEXQ_RESULT_LOD) {
        return {std::bit_cast<std::uint32_t>(static_cast<float>(plan.lod) / 256)};
    }
    const bool is_whole = options_.projection <= TEXQ_PROJECTION_OCTAHEDRAL;
    const bool is_wide = plan.filter >= TEXQ_FILTER_BICUBIC;
    set_edges(sampler, options_.projection, is_wide);
    if (result_type == TEXQ_RESULT_INDEX) {
        if (!landing) {
            return {~0U, ~0U};
        }
        const std::int64_t column =
            address(landing->u * first().width >> 29, first().width, sampler.address_u);
        const std::int64_t row =
            address(landing->v * first().height >> 29, first().height, sampler.address_v);
        return {
            static_cast<std::uint32_t>(column),
            static_cast<std::uint32_t>(row < 0 ? -1 : row + std::int64_t{slice} * first().height)};
    }
    plan.texel_at = [&](const Pixels &level, std::int64_t x, std::int64_t y) {
        const Texel texel = is_whole && landing
                                ? tap(slice, static_cast<int>(&level - chain.data()), x, y, is_wide)
                                : fetch(level, sampler, {landing ? x : -1, 0}, {y, 0});
        return query.reference ? compared(texel, level.format, sampler.compare, *query.reference)
                               : texel;
    };
    return filter(
        chain, sampler, plan,
        [&](const Pixels &level) {
            return landing ? Position({Huge{8} * landing->u * level.width,
                                       Huge{8} * landing->v * level.height})
                           : Position();
        },
        result);
}

Texel Slices::by_coordinates(const Batch &batch, int index, const Query &query) const {
    const auto coordinate = [&](int axis) {
        const std::uint32_t bits = load(batch.coordinates, 0, index)[axis];
        return batch.q16 ? from_q16(static_cast<std::int32_t>(bits))
                         : from_float(std::bit_cast<float>(bits));
    };
    const Detail detail =
        query.lod ? Detail(*query.lod) : std::bit_cast<Derivatives>(load(batch.details, 0, index));
    const Chain &chain = chains_[query.layer];
    if (query.reference && batch.result_type < TEXQ_RESULT_LOD) {
        return reference::sample(
            chain, batch.sampler, coordinate(0), coordinate(1), detail, batch.results.format,
            [&](const Pixels &level, std::int64_t x, std::int64_t y) {
                return compared(fetch(level, batch.sampler, {x, 0}, {y, 0}), level.format,
                                batch.sampler.compare, *query.reference);
            });
    }
    Texel result =
        answer(chain, batch.sampler, coordinate(0), coordinate(1), detail, batch.result_type);
    if (batch.result_type == TEXQ_RESULT_INDEX && result[1] != UINT32_MAX) {
        result[1] += query.layer * first().height;
    }
    return result;
}

void Slices::sample(const Batch &batch) const {
    for (int index = 0; index < batch.results.height; ++index) {
        std::vector<float> values = floats_in(batch.coordinates, index);
        const std::vector<float> details = floats_in(batch.details, index);
        const bool has_direction = values.size() == 3;
        Query query;
        if (details.size() == 1) {
            query.lod = details[0];
        } else {
            values.insert(values.end(), details.begin(), details.end());
        }
        if (batch.layers) {
            query.layer = std::clamp(static_cast<std::int32_t>(load(*batch.layers, 0, index)[0]), 0,
                                     options_.layers - 1);
        }
        if (batch.references) {
            query.reference = floats_in(*batch.references, index)[0];
        }
        if (has_direction) {
            query.ray = tamed_ray(values);
        }
        store(batch.results, 0, index,
              has_direction
                  ? by_direction(batch.sampler, query, batch.result_type, batch.results.format)
                  : by_coordinates(batch, index, query));
    }
}

void Slices::reproject(const texq_sampler &sampler, const texq_reproject_options &options,
                       const Pixels &destination) const {
    for (int y = 0; y < destination.height; ++y) {
        for (int x = 0; x < destination.width; ++x) {
            Query query{ray_of_pixel(options, destination.width, destination.height, x, y), {}};
            for (int axis = 0; query.ray && ignores_footprints(sampler) && axis < 3; ++axis) {
                (*query.ray)[axis].slopes = {};
            }
            store(destination, x, y,
                  by_direction(sampler, query, TEXQ_RESULT_TEXEL, destination.format));
        }
    }
}

Texel Slices::toward(const Ray &ray, int filter) const {
    return by_direction(make_sampler(filter, 0, 0), {ray, 0.0F}, TEXQ_RESULT_TEXEL, first().format);
}

} // namespace texq::reference
