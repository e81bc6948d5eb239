#include "io/stream/udim_set.h"

#include <boost/algorithm/string.hpp>

#include <bit>
#include <cmath>
#include <span>

namespace texq {

namespace {

constexpr const char *udim_token = "<UDIM>";
constexpr int tiles_across = 10;
constexpr int no_tile = 0;

// A sample, as its own tile sees it.
struct Lookup {
    int tile;
    int index;                          // among those that were sorted together
    std::array<std::uint32_t, 2> place; // floats, or Q16.16
    std::array<float, 4> detail;        // a LOD, or derivatives
    float reference;
};

template <typename Value>
Value item_of(const void *array, std::int64_t stride, std::int64_t index) {
    Value value{};
    if (array != nullptr) {
        const std::int64_t step = stride == 0 ? std::int64_t{sizeof value} : stride;
        std::memcpy(&value, static_cast<const std::byte *>(array) + index * step, sizeof value);
    }
    return value;
}

// Takes the whole part from a coordinate, which is exact, and gives it. It is -1 if it is no
// tile's.
int take_whole(std::uint32_t &bits, bool is_q16, bool nan_is_outside) {
    if (is_q16) {
        return std::max(static_cast<std::int32_t>(std::exchange(bits, bits & 0xFFFF)) >> 16, -1);
    }
    const auto given = std::bit_cast<float>(bits);
    const float value = std::isnan(given) && !nan_is_outside ? 0 : given;
    if (!(value >= 0 && value < UdimSet::last_number)) {
        return -1;
    }
    bits = std::bit_cast<std::uint32_t>(value - std::floor(value));
    return static_cast<int>(value);
}

Lookup lookup_of(const texq_batch &batch, std::int64_t first, int index, bool nan_is_outside) {
    const std::int64_t at = first + index;
    Lookup own{no_tile,
               index,
               {item_of<std::uint32_t>(batch.u, batch.u_stride, at),
                item_of<std::uint32_t>(batch.v, batch.v_stride, at)},
               item_of<std::array<float, 4>>(batch.derivatives, batch.derivative_stride, at),
               item_of<float>(batch.references, batch.reference_stride, at)};
    if (batch.lod != nullptr) {
        own.detail[0] = item_of<float>(batch.lod, batch.lod_stride, at);
    }
    const bool is_q16 = batch.coordinate_type == TEXQ_COORDINATES_Q16;
    const int column = take_whole(own.place[0], is_q16, nan_is_outside);
    const int row = take_whole(own.place[1], is_q16, nan_is_outside);
    const int number = UdimSet::first_number + column + tiles_across * row;
    if (column >= 0 && column < tiles_across && row >= 0 && number <= UdimSet::last_number) {
        own.tile = number;
    }
    return own;
}

// The same kind of batch as `given`.
texq_batch batch_of(const texq_batch &given, std::span<const Lookup> lookups, void *results) {
    texq_batch batch = given;
    const Lookup &first = lookups.front();
    batch.struct_size = sizeof batch;
    batch.count = std::ssize(lookups);
    batch.u = first.place.data();
    batch.v = &first.place[1];
    batch.lod = given.lod == nullptr ? nullptr : first.detail.data();
    batch.derivatives = given.derivatives == nullptr ? nullptr : first.detail.data();
    batch.references = given.references == nullptr ? nullptr : &first.reference;
    batch.u_stride = batch.v_stride = batch.lod_stride = batch.derivative_stride =
        batch.reference_stride = sizeof first;
    batch.layers = nullptr;
    batch.results = results;
    batch.result_stride = 0;
    return batch;
}

std::int64_t result_bytes(const TexelFormat &format, const texq_sampler &sampler, int result_type) {
    constexpr std::int64_t word = 4;
    if (result_type >= TEXQ_RESULT_LOD) {
        return result_type == TEXQ_RESULT_LOD ? word : 2 * word;
    }
    return result_type == TEXQ_RESULT_FLOAT || sampler.compare != TEXQ_COMPARE_NONE
               ? word * format.channels
               : static_cast<std::int64_t>(format.texel_bytes());
}

texq_sampler all_border(const std::array<float, 4> &colour) {
    auto sampler = tagged<texq_sampler>();
    sampler.filter = TEXQ_FILTER_NEAREST;
    sampler.address_u = sampler.address_v = TEXQ_ADDRESS_BORDER;
    std::ranges::copy(colour, sampler.border);
    return sampler;
}

void check_udim_call(const texq_sampler &sampler, const texq_batch &batch, std::int64_t bytes) {
    const auto require = [](bool holds, const char *fault) {
        if (!holds) {
            throw Refused(TEXQ_ERROR_ARGUMENT, fault);
        }
    };
    require((sampler.flags & TEXQ_SAMPLER_TEXELS) == 0 && sampler.window[2] == 0,
            "a UDIM set's coordinates count tiles, so they cannot count texels or have a window");
    require(batch.directions == nullptr && batch.memory == TEXQ_MEMORY_HOST,
            "a UDIM set takes u and v, in host memory");
    require(batch.count >= 0, "count is negative");
    require(batch.count == 0 ||
                (batch.u != nullptr && batch.v != nullptr && batch.results != nullptr),
            "u, v or results is null");
    require(batch.result_stride >= bytes || batch.result_stride <= -bytes,
            "result_stride is shorter than a result");
}

} // namespace

bool names_udim_set(const std::filesystem::path &name) {
    return boost::icontains(name.native(), udim_token);
}

UdimSet::UdimSet(texq_context *context, std::filesystem::path pattern, Open open)
    : pattern_(std::move(pattern)), folder_(std::filesystem::current_path()),
      open_(std::move(open)) {
    while (!exists(symlink_status(file_of(lowest_)))) {
        if (++lowest_ > last_number) {
            throw std::runtime_error("cannot read " + pattern_.string() +
                                     ": no file has that name with a number from 1001 to 9999");
        }
    }
    format_ = format_of(shape_of(tile(lowest_), 0));
    const Pixels zero(1, 1, format_);
    std::memset(zero.data(), 0, zero.size());
    blank_ = texture_of(context, nullptr, {zero});
}

std::filesystem::path UdimSet::file_of(int number) const {
    const std::filesystem::path name =
        boost::ireplace_all_copy(pattern_.native(), udim_token, std::to_string(number));
    std::error_code gone;
    return std::filesystem::current_path(gone) == folder_ ? name : folder_ / name;
}

UdimSet::Tile &UdimSet::place_of(int number) const {
    {
        const std::shared_lock reading(mutex_);
        if (const auto found = tiles_.find(number); found != tiles_.end()) {
            return found->second;
        }
    }
    const std::scoped_lock writing(mutex_);
    return tiles_[number];
}

const texq_texture *UdimSet::tile(int number) const {
    if (number < first_number || number > last_number) {
        return nullptr;
    }
    Tile &own = place_of(number);
    if (!own.is_known) {
        const std::scoped_lock lock(own.opening);
        // A link to nothing is a fault, and not a gap in the set.
        if (const std::filesystem::path file = file_of(number);
            !own.is_known && exists(symlink_status(file))) {
            own.texture = open_(file);
        }
        own.is_known = true;
    }
    return own.texture.get();
}

std::vector<int> UdimSet::missed() const {
    const std::shared_lock reading(mutex_);
    std::vector<int> numbers;
    for (const auto &[number, own] : tiles_) {
        if (own.is_known && !own.texture) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

void UdimSet::require_format(int number, const texq_texture *texture, int result_type) const {
    const TexelFormat own = format_of(shape_of(texture, 0));
    const bool has_same_channels = own.channels == format_.channels && own.alpha == format_.alpha;
    if (result_type == TEXQ_RESULT_TEXEL ? own != format_
                                         : result_type == TEXQ_RESULT_FLOAT && !has_same_channels) {
        throw Refused(TEXQ_ERROR_UNSUPPORTED,
                      file_of(number).string() + " has " +
                          (has_same_channels ? "another type or colour space than "
                                             : "other channels or another kind of alpha than ") +
                          file_of(lowest_).string() +
                          (has_same_channels ? "; float results can come from both" : ""));
    }
}

void UdimSet::check_missing(const std::array<float, 4> &missing) const {
    const texq_sampler outside = all_border(missing);
    const auto empty = tagged<texq_batch>();
    if (const texq_status status = texq_sample(blank_.get(), &outside, &empty)) {
        throw Refused(
            status, boost::replace_first_copy(std::string(texq_last_error()), "border", "missing"));
    }
}

void UdimSet::sample(texq_sampler sampler, const std::array<float, 4> &missing,
                     texq_batch batch) const {
    constexpr std::int64_t most_at_once = 1 << 17;
    const std::int64_t bytes = result_bytes(format_, sampler, batch.result_type);
    batch.result_stride = batch.result_stride == 0 ? bytes : batch.result_stride;
    check_udim_call(sampler, batch, bytes);
    sampler.struct_size = sizeof sampler;
    sampler.flags |= TEXQ_SAMPLER_V_UP;
    texq_sampler outside = all_border(missing);
    outside.compare = sampler.compare;
    const std::uint32_t minus_one = batch.coordinate_type == TEXQ_COORDINATES_Q16
                                        ? 0xFFFF0000
                                        : std::bit_cast<std::uint32_t>(-1.0F);

    for (std::int64_t first = 0; first < batch.count; first += most_at_once) {
        std::vector<Lookup> lookups(std::min(most_at_once, batch.count - first));
        for (int index = 0; Lookup &each : lookups) {
            each =
                lookup_of(batch, first, index++, (sampler.flags & TEXQ_SAMPLER_NAN_OUTSIDE) != 0);
        }
        if (!std::ranges::is_sorted(lookups, {}, &Lookup::tile)) {
            std::ranges::stable_sort(lookups, {}, &Lookup::tile);
        }
        std::vector<std::byte> results(lookups.size() * bytes);
        for (auto start = lookups.begin(); start != lookups.end();) {
            const std::span group(
                start, std::ranges::upper_bound(lookups, start->tile, {}, &Lookup::tile));
            const texq_batch own =
                batch_of(batch, group, &results[(start - lookups.begin()) * bytes]);
            if (const texq_texture *const texture = tile(start->tile)) {
                require_format(start->tile, texture, batch.result_type);
                check(texq_sample(texture, &sampler, &own));
            } else {
                for (Lookup &each : group) {
                    each.place = {minus_one, minus_one};
                }
                check(texq_sample(blank_.get(), &outside, &own));
            }
            start += std::ssize(group);
        }
        for (const std::byte *result = results.data(); const Lookup &each : lookups) {
            std::memcpy(static_cast<std::byte *>(batch.results) +
                            (first + each.index) * batch.result_stride,
                        std::exchange(result, result + bytes), bytes);
        }
    }
}

} // namespace texq
