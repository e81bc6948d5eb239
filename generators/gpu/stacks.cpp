// What a GPU works out before it samples a texture that has layers or a projection.
#include "common/sphere_edges.h"
#include "generators/gpu/batch_generator.h"
#include "generators/sphere/projections.h"

namespace texq {
namespace {

using namespace Halide;
using namespace Halide::ConciseCasts;

// Four words for each apex (x) of each level (y).
class FindApexes : public DeviceGenerator<FindApexes> {
  public:
    static constexpr bool in_words = false;
    static constexpr bool writes_words = true;

    void generate() {
        const Expr is_cube = TEXQ_ARGUMENT(faces) == cube_faces;
        const Expr width = on_level(params().x(), y).size;
        const Expr height = on_level(params().y(), y).size;
        Func counted("counted");
        counted(x, y) = select(is_cube, 3, width);

        const Var tap("tap");
        const SphereTap corner = at_corner<Expr>(x % cube_corners, tap, width);
        const Expr row =
            select(is_cube, (x / cube_corners * cube_faces + corner.face) * height + corner.y,
                   x / equirect_poles * height + x % equirect_poles * (height - 1));
        const Expr start = of_level(offsetof(DeviceArguments, origins), y) +
                           row * of_level(offsetof(DeviceArguments, pitches), y) +
                           select(is_cube, corner.x, tap) * TEXQ_ARGUMENT(channels);
        Func taps("taps");
        taps(c, tap, x, y) = number_in(c, texels(anywhere(start + channel_in(c))), cast<bool>(1));

        RDom turn(0, 1 << 18);
        turn.where(turn.x < counted(x, y));
        const Expr number = taps(c, turn.x, x, y);
        Func sums("sums");
        sums(c, x, y) = {Expr(-0.0), Expr(-0.0)};
        sums(c, x, y) = {sums(c, x, y)[0] + number,
                         sums(c, x, y)[1] + weight_by_alpha(number, taps(3, turn.x, x, y))};
        const Expr scale = Expr(total_weight) / f64(counted(x, y));
        Func means("means");
        means(c, x, y) = {sums(c, x, y)[0] * scale, sums(c, x, y)[1] * scale};
        Func results("results");
        results(c, x, y) = stored(c, scaled(c, with_alpha_undone(means)), false);
        store(results, 32, {{counted, means}, {{sums, turn, {taps}}}});
    }
};

// A FoundSample for each of a batch's samples, or with `pixels` for each pixel of a reprojection. A
// batch's references are in `texels`, and its layers in `weight_table`.
class FindSamples : public BatchGenerator<FindSamples> {
  public:
    static constexpr bool in_words = true;
    GeneratorParam<bool> pixels{"pixels", false};

    void generate() {
        Func sight("sight");
        sight(x, y) = pixels ? pixel_sight() : as_tuple({given_direction()});
        const FuncRef seen = sight(x, y);
        const Direction direction = direction_from([&](int index) { return seen[index]; }, true);
        Tuple chosen = by_kind(TEXQ_ARGUMENT(lookup.kind), [&](ProjectionKind kind) {
            const auto [projected, face] = look_up(kind, TEXQ_ARGUMENTS(lookup),
                                                   {direction, seen[values_with_derivatives] != 0});
            return as_tuple(projected, face);
        });
        if (!pixels) {
            chosen = select(has_directions(), chosen, as_tuple(point_of_sample(), 0));
        }
        Func found("found");
        found(x, y) = chosen;

        const FuncRef kept = found(x, y);
        std::vector<Expr> words{kept[0], kept[1], kept[2], 0};
        for (int index = 0; index < 4; ++index) {
            words.push_back(reinterpret<int32_t>(kept[3 + index]));
        }
        if (!pixels) {
            const Expr layer = select(TEXQ_ARGUMENT(given_layers.step) == 0, 0,
                                      weight_table(given(TEXQ_ARGUMENTS(given_layers))));
            words[2] = slice_of(layer, TEXQ_ARGUMENT(layers), kept[2], TEXQ_ARGUMENT(faces));
            words[3] = reinterpret<int32_t>(texels(given(TEXQ_ARGUMENTS(references))));
            words[4] = select(has(Detail::lods), detail(0), words[4]);
        }
        const PixelThreads at = pixel_threads(static_cast<int>(words.size()));
        Func results("results");
        results(x, y) = Tuple(words);
        scatter(element_at(TEXQ_ARGUMENTS(output), at.x, at.y) + at.piece,
                reinterpret<uint32_t>(mux(at.piece, Tuple(results(at.x, at.y)).as_vector())));
        schedule_threads(get_pipeline(), at, {{sight, found, results}});
    }

  private:
    template <typename Rule> static Tuple by_kind(const Expr &kind, const Rule &rule) {
        Tuple chosen = rule(ProjectionKind::equirect);
        for (int each = static_cast<int>(ProjectionKind::cube); each < projection_kinds; ++each) {
            chosen = select(kind == each, rule(static_cast<ProjectionKind>(each)), chosen);
        }
        return chosen;
    }

    static Tuple as_tuple(const Sight &sight) {
        std::vector<Expr> values = values_of(sight.direction);
        values.push_back(select(sight.hidden, 1, 0));
        return Tuple(values);
    }
    static Tuple as_tuple(const Projected &projected, const Expr &face) {
        const auto &[point, found] = projected;
        return {point[0], point[1], face, found.ux, found.vx, found.uy, found.vy};
    }

    [[nodiscard]] Expr has_directions() const {
        return TEXQ_ARGUMENT(lookup.kind) != static_cast<int>(ProjectionKind::flat);
    }

    Tuple pixel_sight() {
        return by_kind(TEXQ_ARGUMENT(frame.kind), [&](ProjectionKind kind) {
            Sight sight = sight_of(kind, TEXQ_ARGUMENTS(frame), x, y + TEXQ_ARGUMENT(top));
            for (Dual &part : sight.direction) {
                part = either(has(Detail::derivatives), part, {part.value});
            }
            return as_tuple(sight);
        });
    }

    Direction given_direction() {
        const Expr has_slopes = has_directions() && has(Detail::derivatives);
        return tamed_direction(
            [&](int index) -> Expr {
                return index < direction_values
                           ? u(given(TEXQ_ARGUMENTS(u), select(has_directions(), index, 0)))
                           : select(has_slopes,
                                    detail(select(has_slopes, index - direction_values, 0)), 0);
            },
            true);
    }
};

} // namespace
} // namespace texq

HALIDE_REGISTER_GENERATOR(texq::FindApexes, find_apexes)
HALIDE_REGISTER_GENERATOR(texq::FindSamples, find_samples)
