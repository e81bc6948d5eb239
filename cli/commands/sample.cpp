#include "cli/job/console.h"
#include "cli/job/pieces.h"
#include "cli/sphere/panorama.h"
#include "io/coordinates_file.h"
#include "io/shared/input_file.h"
#include "io/shared/numbers.h"
#include "io/stream/udim_set.h"

#include <boost/algorithm/string/join.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <deque>
#include <iostream>
#include <span>

namespace texq::cli {

namespace {

struct Point {
    std::uint32_t u; // a float's bits, or Q16.16
    std::uint32_t v;
    bool has_derivatives;
    std::array<float, 6> detail;      // a LOD, or derivatives
    std::array<float, 3> direction{}; // in place of u and v
    std::int32_t layer = 0;
    float reference = 0;
    int place = 0; // among those that are answered together
    std::uint32_t w = 0;
};

std::uint32_t coordinate_bits(double value, std::size_t line, const Options &options) {
    if (!options.q16) {
        return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    }
    if (value >= INT32_MIN && value <= INT32_MAX && value == std::floor(value)) {
        return static_cast<std::int32_t>(value);
    }
    const std::string problem = "--q16 takes 32-bit integers, not " + shortest(value);
    if (options.coordinates.empty()) {
        throw UsageError(problem);
    }
    throw std::runtime_error(options.coordinates.string() + " line " + std::to_string(line) + ": " +
                             problem);
}

// Those of the flags, or a table's, which come some at a time.
class Points {
  public:
    explicit Points(const Options &options) : options_(options) {
        if (!options.coordinates.empty()) {
            file_ =
                naming_failures(options.coordinates, [&] { return opened(options.coordinates); });
            return;
        }
        if (options.points.empty() && options.directions.empty()) {
            throw UsageError("sample needs --at, --at3, --coords or --direction");
        }
        for (const std::vector<double> &each : options.directions) {
            Point &point = add({0, 0, {each.begin() + 3, each.end()}});
            std::transform(each.begin(), each.begin() + 3, point.direction.begin(), as_float);
        }
        for (const std::vector<double> &each : options.points) {
            add({each[0],
                 each[1],
                 {each.begin() + (options.has_w ? 3 : 2), each.end()},
                 0,
                 options.has_w ? each[2] : 0});
        }
    }

    // A table's columns depend on the texture.
    void start(bool has_w) {
        has_w_ = has_w;
        if (options_.address.size() > 1 && options_.address.size() != (has_w ? 3 : 2)) {
            throw UsageError(has_w ? "in a 3D texture, --address takes one mode or three"
                                   : "a third mode of --address is for a 3D texture");
        }
        if (file_.is_open() && !table_) {
            table_.emplace(file_, has_w);
            read_more();
        }
    }
    [[nodiscard]] bool has_w() const { return has_w_; }

    // Empty once there are no more.
    [[nodiscard]] const std::vector<Point> &some() const { return points_; }

    void read_more() {
        constexpr std::size_t at_once = 1 << 16;
        points_.clear();
        if (table_) {
            for (const Coordinate &each :
                 naming_failures(options_.coordinates, [&] { return table_->next(at_once); })) {
                add(each);
            }
        }
    }

  private:
    static float as_float(double value) { return static_cast<float>(value); }

    Point &add(const Coordinate &given) {
        Point &point = points_.emplace_back(Point{coordinate_bits(given.u, given.line, options_),
                                                  coordinate_bits(given.v, given.line, options_),
                                                  given.detail.size() > 1,
                                                  {},
                                                  {},
                                                  options_.layer.value_or(0),
                                                  options_.reference,
                                                  static_cast<int>(points_.size()),
                                                  coordinate_bits(given.w, given.line, options_)});
        std::ranges::transform(given.detail, point.detail.begin(), as_float);
        return point;
    }

    const Options &options_;
    std::ifstream file_;
    std::optional<CoordinateReader> table_;
    bool has_w_ = false;
    std::vector<Point> points_;
};

using Sample = std::function<void(std::span<const Point>, const texq_batch &)>;

template <typename Number> void print(std::span<const Number> values, int on_a_line) {
    std::string text;
    for (std::size_t index = 1; const Number value : values) {
        text += shortest(value);
        text += index++ % on_a_line == 0 ? '\n' : ',';
    }
    std::cout << text;
}

// The points all have derivatives, or none has.
texq_batch batch_of(std::span<const Point> points, const Options &options) {
    auto batch = tagged<texq_batch>();
    batch.coordinate_type = options.q16 ? TEXQ_COORDINATES_Q16 : TEXQ_COORDINATES_FLOAT;
    batch.count = std::ssize(points);
    if (options.directions.empty()) {
        batch.u = &points[0].u;
        batch.v = &points[0].v;
    } else {
        batch.directions = points[0].direction.data();
    }
    batch.layers = &points[0].layer;
    batch.references = options.sampler.compare == 0 ? nullptr : &points[0].reference;
    batch.direction_stride = batch.layer_stride = batch.reference_stride = sizeof(Point);
    (points[0].has_derivatives ? batch.derivatives : batch.lod) = points[0].detail.data();
    batch.u_stride = batch.v_stride = batch.w_stride = batch.lod_stride = batch.derivative_stride =
        sizeof(Point);
    return batch;
}

// Going down the texture, a scattered table needs only one row of tiles at a time.
Pixels results_of(std::vector<Point> points, bool has_w, const Sample &sample,
                  const Options &options, int result_type, const TexelFormat &format) {
    std::ranges::sort(points, {},
                      [](const Point &point) { return std::pair(point.has_derivatives, point.v); });
    const int count = static_cast<int>(points.size());
    const Pixels sorted(1, count, format);
    const std::span all(points);
    const auto plain = std::ranges::count(points, false, &Point::has_derivatives);
    for (const std::span some : {all.first(plain), all.subspan(plain)}) {
        if (!some.empty()) {
            texq_batch batch = batch_of(some, options);
            batch.w = has_w ? &some[0].w : nullptr;
            batch.result_type = static_cast<std::int16_t>(result_type);
            batch.results = sorted.row(static_cast<int>(some.data() - all.data()));
            sample(some, batch);
        }
    }
    Pixels results(1, count, format);
    for (int index = 0; index < count; ++index) {
        std::memcpy(results.row(points[index].place), sorted.row(index), format.texel_bytes());
    }
    return results;
}

void answer_all(const Job &job, const Sample &sample, Points &given) {
    const Options &options = job.options();
    const Layer &layer = job.image().picture();
    const bool as_float = (options.type || options.sampler.compare != 0) && !layer.ids;
    const int result_type =
        options.query.value_or(as_float ? TEXQ_RESULT_FLOAT : TEXQ_RESULT_TEXEL);
    // In the order of TEXQ_RESULT_*; an index is as wide as two floats.
    const std::array formats{layer.format(), TexelFormat{TEXQ_TYPE_FLOAT, layer.format().channels},
                             TexelFormat{TEXQ_TYPE_FLOAT, 1}, TexelFormat{TEXQ_TYPE_FLOAT, 2}};
    for (; !given.some().empty() && std::cout; given.read_more()) {
        const Pixels results = results_of(given.some(), given.has_w(), sample, options, result_type,
                                          formats[result_type]);
        const std::size_t count = results.height;
        if (result_type == TEXQ_RESULT_INDEX) {
            print<std::int32_t>({reinterpret_cast<const std::int32_t *>(results.data()), 2 * count},
                                2);
        } else if (layer.ids && !options.query) {
            print<std::uint32_t>({reinterpret_cast<const std::uint32_t *>(results.data()), count},
                                 1);
        } else {
            print<float>(channel_values(job.context(), results), results.format.channels);
        }
    }
}

void answer_from(const Job &job, texq_texture *texture, const texq_sampler &sampler,
                 Points &given) {
    const auto sample = [&](std::span<const Point> points, const texq_batch &batch) {
        const bool has_detail = std::ranges::any_of(
            points, [](const Point &point) { return point.detail != std::array<float, 6>{}; });
        if ((has_detail || sampler.lod_bias > 0 || sampler.min_lod > 0) &&
            texq_texture_level_count(texture) == 1) {
            check(texq_texture_build_mips(texture, nullptr));
        }
        check(texq_sample(texture, &sampler, &batch));
    };
    answer_all(job, sample, given);
}

void sample_udim_set(const Options &options, texq_context *context, Points &points) {
    if (!options.directions.empty() || options.has_w || options.layer ||
        (options.sampler.flags & TEXQ_SAMPLER_TEXELS) != 0) {
        throw UsageError("a UDIM set takes no --direction, --at3, --layer or --texels");
    }
    points.start(false);
    const MemoryBudget budget = options.budget();
    std::deque<Options> files;
    std::deque<Job> jobs;
    const UdimSet set(context, options.input, [&](const std::filesystem::path &path) {
        Options &own = files.emplace_back(options);
        own.input = path;
        if (!jobs.empty()) {
            own.missing.clear();
        }
        Job &job = jobs.emplace_back(own, context, Job::Levels::stored, budget);
        job.place_on_display();
        SharedTexture texture = texture_of(context, options.streams, job.image().picture().levels);
        if (job.image().picture().levels.size() == 1) {
            check(texq_texture_build_mips(texture.get(), nullptr));
        }
        return texture;
    });
    const JobLayer &first = jobs.front().layers().front();
    const texq_sampler sampler = sampler_for(jobs.front(), first, clamped);
    answer_all(
        jobs.front(),
        [&](std::span<const Point> /*points*/, const texq_batch &batch) {
            set.sample(sampler, first.missing, batch);
        },
        points);
    for (Job &job : jobs) {
        job.finish();
    }
    Strings missed;
    std::ranges::transform(set.missed(), std::back_inserter(missed),
                           [](int number) { return std::to_string(number); });
    if (!missed.empty() && options.missing.empty() && !options.quiet) {
        say(options.input.string() + ": it has no file for " + boost::join(missed, " ") +
            ", which gave zeros; --missing sets that colour");
    }
}

void sample_file(const Options &options, texq_context *context, Points &points) {
    Job job(options, context);
    const JobLayer &from = job.layers().front();
    if (options.has_w && from.part.stack.slices() == 1) {
        job.place_on_display();
        from.part.stack.depth = 1;
    }
    const bool is_3d = from.part.stack.depth > 0;
    if (options.coordinates.empty() && options.has_w != is_3d) {
        throw std::runtime_error(options.input.string() +
                                 (is_3d ? " is a 3D texture, so its samples need --at3"
                                        : " is a cube or an array, and --at3 is for a 3D texture"));
    }
    points.start(is_3d);
    if (options.layer) {
        chosen_layer(job);
    } else if (from.part.stack.layers > 1) {
        job.remark("read layer 0 of " + std::to_string(from.part.stack.layers));
    }
    if (!options.directions.empty()) {
        const Panorama source(job, from, Keep::directions, std::nullopt);
        answer_from(job, source.texture(), sampler_for(job, from, clamped), points);
    } else if (from.part.stack.faces > 1) {
        throw std::runtime_error(options.input.string() +
                                 " is a cube, so its samples need --direction");
    } else {
        const Source source(job, from, clamped);
        answer_from(job, source.texture(), source.sampler(), points);
    }
    job.finish();
}

} // namespace

void run_sample(const Options &options) {
    const bool is_set = names_udim_set(options.input) && !exists(options.input);
    if (!is_set && !options.missing.empty()) {
        throw UsageError("--missing is for a name with <UDIM> in it");
    }
    Points points(options);
    const ContextHandle context = start(options);
    // A table may well come back to every tile, so it keeps them all if it can.
    const Options reading =
        options.directions.empty() && !options.has_w
            ? reading_tiles(options, context.get(),
                            options.coordinates.empty() ? small_cache : UINT64_MAX)
            : options;
    if (is_set) {
        sample_udim_set(reading, context.get(), points);
        return;
    }
    const auto work = [&](const Options &own) { sample_file(own, context.get(), points); };
    // A 3D texture has no tiles.
    options.has_w ? work(for_panoramas(reading))
                  : whole_or_in_pieces(for_panoramas(reading), context.get(), work);
}

} // namespace texq::cli
