// The reference's "Lighting".
#include "tests/reference/numbers.h"
#include "tests/reference/spheres.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>

namespace texq::reference {

namespace {

template <typename Real> using Triple = std::array<Real, 3>;
using Rows = std::array<std::array<float, 4>, 4>;

template <typename Real> Real inner(const Triple<Real> &a, const Triple<Real> &b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <typename Real> Real squared_distance(const Triple<Real> &a, const Triple<Real> &b) {
    const Triple<Real> apart{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return inner(apart, apart);
}

template <typename Real> Real reciprocal_length(const Triple<Real> &a) {
    return 1 / std::max<Real>(std::sqrt(inner(a, a)), 0x1p-30);
}

template <typename Real> Triple<Real> normalised(const Triple<Real> &a) {
    const Real r = reciprocal_length(a);
    return {a[0] * r, a[1] * r, a[2] * r};
}

Triple<float> values_in(const Ray &ray) {
    return {ray[0].value, ray[1].value, ray[2].value};
}

Ray unturned_ray(int projection, int width, int height, int x, int y) {
    texq_reproject_options options{};
    options.projection = projection;
    return ray_of_pixel(options, width, height, x, y).value_or(Ray());
}

void store_floats(const Pixels &image, int x, int y, const std::array<float, 4> &values) {
    const Numbers numbers{linear_float(image.format), image.format};
    Texel texel{};
    for (int channel = 0; channel < image.format.channels; ++channel) {
        texel[channel] = numbers.write(values[channel], 1, channel, Ties::to_even);
    }
    store(image, x, y, texel);
}

class Patches {
  public:
    explicit Patches(const Stack &sky) : options_(sky.options), slices_(sky, Slices::Mips::none) {
        const int shared = (options_.flags & TEXQ_TEXTURE_CORNER_ALIGNED) != 0 ? 1 : 0;
        sides_ = {std::max(slices_.first().width - shared, 1),
                  std::max(slices_.first().height - shared, 1)};
        const std::array<std::array<int, 2>, 5> laps{{{}, {1, 2}, {3, 3}, {3, 3}, {2, 2}}};
        girths = {sides_[0] * laps[options_.projection][0],
                  sides_[1] * laps[options_.projection][1]};
    }

    // visit(direction, light, face, x, y), with x and y in texels of a cube with that side.
    template <typename Visit>
    void for_each(int steps, int filter, int side, const Visit &visit) const {
        const auto count = [&](int axis) {
            int parts = 1;
            while (parts * girths[axis] < steps ||
                   ((options_.flags & TEXQ_TEXTURE_CORNER_ALIGNED) != 0 && parts % 2 != 0)) {
                ++parts;
            }
            return parts * sides_[axis];
        };
        const bool is_cube = options_.projection == TEXQ_PROJECTION_CUBE ||
                             options_.projection == TEXQ_PROJECTION_EAC;
        const int width = count(0);
        const int height = count(1) * (is_cube ? 6 : 1);
        for (int index = 0; index < width * height; ++index) {
            Ray ray =
                unturned_ray(options_.projection, width, height, index % width, index / width);
            if ((options_.flags & TEXQ_TEXTURE_MIRRORED) != 0) {
                ray[0] = {-ray[0].value, {-ray[0].slopes[0], -ray[0].slopes[1]}};
            }
            const FacePlace place = place_on_cube(ray);
            const float half = static_cast<float>(side) / 2;
            visit(values_in(ray), light_of(ray, filter), place.face, (place.s.value + 1) * half,
                  (place.t.value + 1) * half);
        }
    }

    std::array<int, 2> girths{};

  private:
    [[nodiscard]] std::array<float, 4> light_of(const Ray &ray, int filter) const {
        Triple<float> cross{};
        for (int axis = 0; axis < 3; ++axis) {
            const auto &next = ray[(axis + 1) % 3].slopes;
            const auto &last = ray[(axis + 2) % 3].slopes;
            cross[axis] = next[0] * last[1] - last[0] * next[1];
        }
        const float r = reciprocal_length(values_in(ray));
        const float solid_angle = std::abs(inner(values_in(ray), cross)) * (r * r * r);
        const TexelFormat &format = slices_.first().format;
        const Numbers numbers{format, linear_float(format)};
        const Texel texel = slices_.toward(ray, filter);
        std::array light{0.0F, 0.0F, 0.0F, solid_angle};
        for (int channel = 0; channel < 3; ++channel) {
            const double value =
                numbers.read(texel, format.channels < 3 ? 0 : channel) * (1 / numbers.unit(0));
            light[channel] = std::clamp(static_cast<float>(value), 0.0F, 0x1p100F) * solid_angle;
        }
        return light;
    }

    texq_texture_options options_;
    Slices slices_;
    std::array<int, 2> sides_{};
};

void mirror(const Stack &sky, const Pixels &level) {
    const int side = level.width;
    const bool is_same = sky.options.projection == TEXQ_PROJECTION_CUBE &&
                         sky.image.width == side &&
                         (sky.options.flags & TEXQ_TEXTURE_CORNER_ALIGNED) == 0;
    std::vector<std::array<double, 4>> sums(std::size_t{6} * side * side);
    const Patches patches(sky);
    const bool is_bilinear = sky.options.projection != TEXQ_PROJECTION_EQUIRECT ||
                             patches.girths[0] < 3 * side || patches.girths[1] < 3 * side;
    const int steps = is_same ? 1 : std::max(std::min(48 * side, 2304), 18 * side);
    const int filter = is_bilinear ? TEXQ_FILTER_BILINEAR : TEXQ_FILTER_NEAREST;
    patches.for_each(
        steps, filter, side, [&](const auto &, const auto &light, int face, float x, float y) {
            const auto two = [&](float along) {
                const float first = std::floor(along + 0.5F) - 1;
                const float second = std::clamp((along - first) * 2 - 1.5F, 0.0F, 1.0F);
                const auto inside = [&](float index) {
                    return std::clamp(static_cast<int>(index), 0, side - 1);
                };
                return std::array{std::pair(inside(first), 1 - second),
                                  std::pair(inside(first + 1), second)};
            };
            for (const auto &[row, down] : two(y)) {
                for (const auto &[column, across] : two(x)) {
                    for (int channel = 0; channel < 4; ++channel) {
                        sums[(face * side + row) * side + column][channel] +=
                            light[channel] * (across * down);
                    }
                }
            }
        });
    for (int index = 0; const auto &[red, green, blue, total] : sums) {
        store_floats(level, index++, 0,
                     {static_cast<float>(red / total), static_cast<float>(green / total),
                      static_cast<float>(blue / total), 1});
    }
}

Triple<double> on_face(double x, double y, int side) {
    return {x * 2 / side - 1, y * 2 / side - 1, 1};
}

// From the axes of one face, in the order across, down and out, to those of another.
Triple<double> carried(const Triple<double> &point, int from, int to) {
    Triple<double> made{};
    for (int term = 0; term < 27; ++term) {
        const int own = term % 3;
        const int other = term / 3 % 3;
        made[other] += point[own] * static_cast<double>(face_frame(from)[(own + 1) % 3][term / 9] *
                                                        face_frame(to)[(other + 1) % 3][term / 9]);
    }
    return made;
}

class Cells {
  public:
    Cells(const Stack &sky, double alpha) {
        const Patches patches(sky);
        while (finest < 512 && (finest * alpha < 4 ||
                                finest * 64 < std::max(patches.girths[0], patches.girths[1]))) {
            finest *= 2;
        }
        std::vector<Rows> moments(std::size_t{6} * finest * finest);
        patches.for_each(8 * finest, TEXQ_FILTER_NEAREST, finest,
                         [&](const auto &direction, const auto &light, int face, float x, float y) {
                             const auto inside = [&](float along) {
                                 return std::clamp(static_cast<int>(along), 0, finest - 1);
                             };
                             Rows &cell = moments[(face * finest + inside(y)) * finest + inside(x)];
                             for (int number = 0; number < 16; ++number) {
                                 cell[number / 4][number % 4] +=
                                     light[number / 4] *
                                     (number % 4 == 3 ? 1 : normalised(direction)[number % 4]);
                             }
                         });
        for (int side = finest; side >= 16; side /= 2) {
            std::ranges::transform(moments, std::back_inserter(lights[side]), as_lights);
            moments = joined(moments, side);
        }
    }

    void filter(double alpha, const Pixels &level) const {
        const int side = level.width;
        const auto sharpness = static_cast<float>((1 - alpha * alpha) / (4 * alpha * alpha));
        std::map<std::array<int, 3>, std::vector<const Rows *>> lists;
        for (int index = 0; index < 6 * side * side; ++index) {
            const int x = index % side;
            const int y = index / side % side;
            const int face = index / side / side;
            std::vector<const Rows *> &list = lists[{face, x / 8, y / 8}];
            if (list.empty()) {
                list = listed(face, x, y, side, alpha);
            }
            const Triple<float> normal = normalised(
                values_in(unturned_ray(TEXQ_PROJECTION_CUBE, side, 6 * side, x, index / side)));
            std::array<float, 4> means{0, 0, 0, 1};
            for (int channel = 0; channel < 3; ++channel) {
                float total = 0;
                for (const Rows *const cell : list) {
                    const auto [lx, ly, lz, energy] = (*cell)[channel];
                    const float q = squared_distance(normal, {lx, ly, lz});
                    const float weight =
                        std::max(2 - q, 0.0F) / ((1 + sharpness * q) * (1 + sharpness * q));
                    means[channel] += weight * energy;
                    total += weight * (*cell)[3][3];
                }
                means[channel] /= total;
            }
            store_floats(level, index, 0, means);
        }
    }

    int finest = 16;
    std::map<int, std::vector<Rows>> lights; // by their side

  private:
    static Rows as_lights(const Rows &moments) {
        Rows made{};
        for (int row = 0; row < 4; ++row) {
            const auto [x, y, z, energy] = moments[moments[row][3] > 0x1p-100F ? row : 3];
            const float r = 1 / std::max(energy, 0x1p-100F);
            const Triple<float> centre = normalised<float>({x * r, y * r, z * r});
            made[row] = {centre[0], centre[1], centre[2], moments[row][3]};
        }
        return made;
    }

    static std::vector<Rows> joined(const std::vector<Rows> &finer, int side) {
        std::vector<Rows> coarser(finer.size() / 4);
        for (int index = 0; index < std::ssize(coarser) * 16; ++index) {
            const int first = index / 16 / (side / 2) * 2 * side + index / 16 % (side / 2) * 2;
            const auto part = [&](int offset) {
                return finer[first + offset][index / 4 % 4][index % 4];
            };
            coarser[index / 16][index / 4 % 4][index % 4] =
                (part(0) + part(1)) + (part(side) + part(side + 1));
        }
        return coarser;
    }

    [[nodiscard]] std::vector<const Rows *> listed(int face, int left, int top, int side,
                                                   double alpha) const {
        const double right = std::min(left + 8, side);
        const double bottom = std::min(top + 8, side);
        const Triple<double> centre =
            normalised(on_face((left + right) / 2, (top + bottom) / 2, side));
        double reach = 0;
        for (const auto &[x, y] : {std::pair(left + 0.5, top + 0.5),
                                   {right - 0.5, top + 0.5},
                                   {left + 0.5, bottom - 0.5},
                                   {right - 0.5, bottom - 0.5}}) {
            reach = std::max(reach,
                             std::sqrt(squared_distance(normalised(on_face(x, y, side)), centre)));
        }
        std::vector<const Rows *> list;
        // The side of a cell's cube, its row through all the faces, and its column.
        std::vector<std::array<int, 3>> waiting;
        for (int root = 6 * 16 * 16; root-- > 0;) {
            waiting.push_back({16, root / 16, root % 16});
        }
        while (!waiting.empty()) {
            const auto [own, row, column] = waiting.back();
            waiting.pop_back();
            const Triple<double> middle = on_face(column + 0.5, row % own + 0.5, own);
            const double size = 2 * reciprocal_length(middle) / own;
            const double gap = std::max(
                std::sqrt(squared_distance(normalised(middle), carried(centre, face, row / own))) -
                    reach - size,
                0.0);
            const bool is_small = own == finest || 9 * size * size <= 4 * alpha * alpha + gap * gap;
            if (gap * gap <= 2 && is_small) {
                list.push_back(&lights.at(own)[row * own + column]);
            }
            for (int child = 3; gap * gap <= 2 && !is_small && child >= 0; --child) {
                waiting.push_back({2 * own, 2 * row + child / 2, 2 * column + child % 2});
            }
        }
        return list;
    }
};

std::array<float, 2> split_sum(float nv, float alpha) {
    const auto lambda = [&](float cosine) {
        return std::sqrt(alpha * alpha + (1 - alpha * alpha) * (cosine * cosine));
    };
    const float sv = std::sqrt(1 - nv * nv);
    std::array<float, 2> sums{};
    for (int index = 0; index < 2048; ++index) {
        const int bearing = index / 64;
        const auto [cosine, sine] = on_circle({(static_cast<float>(bearing) + 0.5F) / 64});
        const float rise = (static_cast<float>(index % 64) + 0.5F) / 64 * (1 + nv / lambda(nv));
        const float z = rise - nv / lambda(nv);
        const float r = std::sqrt(std::max(1 - z * z, 0.0F));
        const Triple<float> h = normalised<float>(
            {alpha * (r * cosine.value + alpha * sv / lambda(nv)), alpha * (r * sine.value), rise});
        const float vh = sv * h[0] + nv * h[2];
        const float nl = std::max(2 * vh * h[2] - nv, 0.0F);
        const float weight = nl * (nv + lambda(nv)) / (nl * lambda(nv) + nv * lambda(nl));
        const float g = std::max(1 - vh, 0.0F);
        const float fresnel = (g * g) * (g * g) * g;
        sums = {sums[0] + weight * (1 - fresnel), sums[1] + weight * fresnel};
    }
    return {sums[0] / 2048, sums[1] / 2048};
}

} // namespace

void prefilter(const Stack &sky, const texq_prefilter_options &options, const Pictures &levels) {
    std::optional<Cells> cells;
    for (int index = 0; index < std::ssize(levels); ++index) {
        if (index == 0 && options.kind != TEXQ_PREFILTER_IRRADIANCE) {
            mirror(sky, levels[0]);
            continue;
        }
        const double t = options.kind == TEXQ_PREFILTER_IRRADIANCE
                             ? 1
                             : index / static_cast<double>(levels.size() - 1);
        const double roughness = options.spacing == TEXQ_SPACING_LINEAR ? t : 1 - std::sqrt(1 - t);
        if (!cells) {
            cells.emplace(sky, roughness * roughness);
        }
        cells->filter(roughness * roughness, levels[index]);
    }
}

std::array<double, 27> harmonics(const Stack &sky) {
    const Cells cells(sky, 1.0 / 16);
    std::array<double, 27> sums{};
    double sphere = 0;
    for (const Rows &cell : cells.lights.at(cells.finest)) {
        sphere += cell[3][3];
        for (int index = 0; index < 27; ++index) {
            const double x = cell[index % 3][0];
            const double y = cell[index % 3][1];
            const double z = cell[index % 3][2];
            const std::array basis{1.0, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y};
            sums[index] += cell[index % 3][3] * basis[index / 3];
        }
    }
    constexpr std::array squares{4, 12, 12, 12, 60, 60, 5, 60, 15};
    for (int index = 0; index < 27; ++index) {
        sums[index] = sums[index] / sphere * std::sqrt(squares[index / 3] * std::numbers::pi);
    }
    return sums;
}

void brdf_table(const Pixels &table) {
    const auto centre = [](int index, int side) {
        return (static_cast<float>(index) + 0.5F) / static_cast<float>(side);
    };
    for (int y = 0; y < table.height; ++y) {
        for (int x = 0; x < table.width; ++x) {
            const auto [scale, bias] = split_sum(centre(x, table.width),
                                                 centre(y, table.height) * centre(y, table.height));
            store_floats(as_raw_data(table), x, y, {scale, bias, 0, 1});
        }
    }
}

} // namespace texq::reference
