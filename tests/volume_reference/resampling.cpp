// The reference's "Volumes".
#include "tests/volume_reference/volumes.h"

#include <cmath>
#include <map>
#include <numeric>

namespace texq::reference {

namespace {

using Place = std::array<double, 3>;
using Index = Voxels::Shape;

double number_in(const Voxels &voxels, std::int64_t index) {
    const auto read = [&](auto number) {
        std::memcpy(&number, voxels.at(index), sizeof number);
        return static_cast<double>(number);
    };
    switch (voxels.type) {
    case TEXQ_VOXEL_U8:
        return read(std::uint8_t{});
    case TEXQ_VOXEL_U16:
        return read(std::uint16_t{});
    case TEXQ_VOXEL_I16:
        return read(std::int16_t{});
    case TEXQ_VOXEL_FLOAT:
        return read(float{});
    default:
        return read(double{});
    }
}

template <typename Real> void write_number(const Voxels &voxels, std::int64_t index, Real number) {
    if (voxels.type >= TEXQ_VOXEL_FLOAT) {
        voxels.set(index, std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number);
        return;
    }
    const double least = voxels.type == TEXQ_VOXEL_I16 ? -32768 : 0;
    const double most = std::array{255, 65535, 32767}[voxels.type];
    const Real away = number < 0 ? number - Real(0.5) : number + Real(0.5);
    voxels.set(index, std::isnan(number) ? 0 : std::clamp<double>(std::trunc(away), least, most));
}

std::int64_t flat_index(const Index &index, const Index &shape) {
    return (index[0] * shape[1] + index[1]) * shape[2] + index[2];
}

Index index_in(std::int64_t flat, const Index &shape) {
    return {flat / shape[2] / shape[1], flat / shape[2] % shape[1], flat % shape[2]};
}

// Positions and boundaries, which know nothing of what voxels hold.
class Geometry {
  public:
    explicit Geometry(const Resample &given)
        : job(given), boundary(job.options.boundary),
          first_axis((job.options.flags & TEXQ_RESAMPLE_PLANES) != 0 ? 1 : 0) {
        for (int axis = first_axis; axis < 3; ++axis) {
            origin[axis] = job.matrix ? job.options.origin[axis] : 0.5;
            offsets[axis] = job.matrix ? (*job.matrix)[4 * axis + 3] : -0.5;
            steps[axis][axis] = static_cast<double>(job.source.shape[axis]) /
                                static_cast<double>(job.destination.shape[axis]);
            for (int along = first_axis; job.matrix && along < 3; ++along) {
                steps[axis][along] = (*job.matrix)[4 * axis + along];
            }
        }
        for (int along = first_axis; along < 3; ++along) {
            for (const Place &row : steps) {
                lengths[along] += row[along] * row[along];
            }
            lengths[along] = std::sqrt(lengths[along]);
            if ((job.options.flags & TEXQ_RESAMPLE_ANTIALIAS) != 0) {
                probes[along] = std::max(1LL, std::llrint(std::ceil(lengths[along] - 0x1p-10)));
            }
        }
    }

    // On a grid that is `finer`, and is `moved` by a part of a voxel.
    [[nodiscard]] Place position(const Index &index, const Index &finer = {1, 1, 1},
                                 const Place &moved = {}) const {
        Place place{static_cast<double>(index[0])};
        for (int axis = first_axis; axis < 3; ++axis) {
            if (!job.coordinates.empty()) {
                place[axis] =
                    number_in(job.coordinates[axis], flat_index(index, job.destination.shape));
                continue;
            }
            place[axis] = offsets[axis];
            for (int along = first_axis; along < 3; ++along) {
                const auto times = static_cast<double>(finer[along]);
                place[axis] +=
                    (static_cast<double>(index[along]) + (origin[along] * times + moved[along])) *
                    (steps[axis][along] / times);
            }
        }
        return place;
    }

    [[nodiscard]] bool is_outside(const Place &place) const {
        for (int axis = 0; axis < 3; ++axis) {
            const bool is_past =
                place[axis] < 0 || place[axis] > static_cast<double>(job.source.shape[axis] - 1);
            if (std::isnan(place[axis]) || (is_past && boundary == TEXQ_BOUNDARY_CONSTANT)) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool repeats() const { return boundary >= TEXQ_BOUNDARY_MIRROR; }

    [[nodiscard]] double folded(double p, int axis, double margin) const {
        const auto n = static_cast<double>(job.source.shape[axis]);
        if (boundary == TEXQ_BOUNDARY_CONSTANT || (repeats() && n == 1)) {
            return std::clamp(p, 0.0, n - 1);
        }
        if (!repeats()) {
            return std::clamp(p, -3 - margin, n + 2 + margin);
        }
        p = std::clamp(p, -0x1p30, 0x1p30);
        if (p >= 0 && p <= n - 1) {
            return p;
        }
        const double period =
            std::array{2 * n - 2, 2 * n, n - 1, n}[boundary - TEXQ_BOUNDARY_MIRROR];
        const double rest = p - period * std::trunc(p / period);
        if (boundary >= TEXQ_BOUNDARY_WRAP) {
            return p < 0 ? rest + period : rest;
        }
        const double edge = boundary == TEXQ_BOUNDARY_REFLECT ? 1 : 0;
        if (p < 0) {
            return rest < 1 - n - edge ? rest + period : -edge - rest;
        }
        return rest < n ? rest : period - rest - edge;
    }

    // Its voxel, and its fraction in 2^-32.
    [[nodiscard]] std::pair<std::int64_t, std::uint32_t> split(double p, int axis,
                                                               double margin = 0) const {
        const std::int64_t fixed = std::llrint(folded(p, axis, margin) * 0x1p32);
        return {fixed >> 32, static_cast<std::uint32_t>(fixed)};
    }

    [[nodiscard]] Index nearest(const Place &place) const {
        Index index{};
        for (int axis = 0; axis < 3; ++axis) {
            index[axis] = std::llrint(std::floor(folded(place[axis], axis, 0) + 0.5));
        }
        return index;
    }

    [[nodiscard]] int mode() const {
        return std::array{TEXQ_ADDRESS_CLAMP,      TEXQ_ADDRESS_MIRROR_101, TEXQ_ADDRESS_BORDER,
                          TEXQ_ADDRESS_MIRROR_101, TEXQ_ADDRESS_MIRROR,     TEXQ_ADDRESS_MIRROR_101,
                          TEXQ_ADDRESS_WRAP}[boundary];
    }

    // -1 for the fill.
    [[nodiscard]] std::int64_t tap(Index index, const Index &shape) const {
        for (int axis = 0; axis < 3; ++axis) {
            index[axis] = address(index[axis], shape[axis], mode());
        }
        return std::ranges::min(index) < 0 ? -1 : flat_index(index, shape);
    }

    const Resample &job;
    int boundary;
    int first_axis;
    std::array<Place, 3> steps{};
    Place offsets{};
    Place origin{};
    Place lengths{};
    Index probes{1, 1, 1};
};

template <typename Real> class Field : public Geometry {
  public:
    explicit Field(const Resample &given)
        : Geometry(given), fill_(static_cast<Real>(job.options.fill)), shape_(job.source.shape) {
        const bool has_spline = job.options.interpolation == TEXQ_INTERPOLATION_CUBIC;
        const bool is_flat_outside = mode() == TEXQ_ADDRESS_CLAMP || mode() == TEXQ_ADDRESS_BORDER;
        for (int axis = first_axis; axis < 3 && has_spline && is_flat_outside; ++axis) {
            margins_[axis] = 12;
            shape_[axis] += 24;
        }
        numbers_.resize(shape_[0] * shape_[1] * shape_[2]);
        for (std::int64_t flat = 0; Real &number : numbers_) {
            Index index = index_in(flat++, shape_);
            std::ranges::transform(index, margins_, index.begin(), std::minus());
            const std::int64_t voxel = tap(index, job.source.shape);
            number = voxel < 0 ? fill_ : static_cast<Real>(number_in(job.source, voxel));
        }
        for (int axis = 2; axis >= first_axis && has_spline; --axis) {
            find_coefficients(axis);
        }
    }

    void write(std::int64_t flat) const {
        const Index index = index_in(flat, job.destination.shape);
        const bool is_fill = is_outside(position(index));
        if (probes == Index{1, 1, 1}) {
            write_number(job.destination, flat, is_fill ? fill_ : value_at(position(index)));
        } else {
            write_number(job.destination, flat, is_fill ? job.options.fill : mean_at(index));
        }
    }

  private:
    void find_coefficients(int axis) {
        const auto pole = static_cast<Real>(-0.2679491924311227);
        const std::int64_t run_in = sizeof(Real) * 4;
        const std::int64_t length = shape_[axis];
        const std::vector<Real> given = numbers_;
        for (std::int64_t flat = 0; flat < std::ssize(given); ++flat) {
            const Index start = index_in(flat, shape_);
            const auto place = [&](std::int64_t along) {
                Index index = start;
                index[axis] = address(along, length,
                                      mode() == TEXQ_ADDRESS_BORDER ? TEXQ_ADDRESS_CLAMP : mode());
                return flat_index(index, shape_);
            };
            std::vector<Real> forward{0};
            for (std::int64_t i = -run_in; start[axis] == 0 && i < length + run_in; ++i) {
                const Real own = given[place(i)];
                forward.push_back(((given[place(i - 1)] - own) + (given[place(i + 1)] - own)) +
                                  pole * forward.back());
            }
            Real backward = 0;
            for (std::int64_t i = length + run_in - 1; start[axis] == 0 && i >= 0; --i) {
                backward = pole * (backward - forward[i + run_in + 1]);
                if (i < length) {
                    numbers_[place(i)] = given[place(i)] - backward;
                }
            }
        }
    }

    [[nodiscard]] Real number_at(const Index &index) const {
        const std::int64_t flat = tap(index, shape_);
        return flat < 0 ? fill_ : numbers_[flat];
    }

    template <typename Tap> [[nodiscard]] Real blend(std::uint32_t fraction, const Tap &at) const {
        const Real f = sizeof(Real) == 4 ? static_cast<Real>(fraction >> 8) * Real(0x1p-24)
                                         : static_cast<Real>(fraction) * Real(0x1p-32);
        const Real own = at(0);
        if (job.options.interpolation == TEXQ_INTERPOLATION_LINEAR) {
            return own + f * (at(1) - own);
        }
        const Real g = 1 - f;
        const auto sixth = static_cast<Real>(1.0 / 6);
        const Real before = g * g * (g * sixth) * (at(-1) - own);
        const Real after = (g * g * (g / 2 - 1) + static_cast<Real>(2.0 / 3)) * (at(1) - own);
        return own + ((before + after) + f * f * (f * sixth) * (at(2) - own));
    }

    [[nodiscard]] Real value_at(const Place &place) const {
        if (job.options.interpolation == TEXQ_INTERPOLATION_NEAREST) {
            return number_at(nearest(place));
        }
        Index voxel{};
        std::array<std::uint32_t, 3> fractions{};
        for (int axis = 0; axis < 3; ++axis) {
            std::tie(voxel[axis], fractions[axis]) =
                split(place[axis], axis, static_cast<double>(margins_[axis]));
            voxel[axis] += margins_[axis];
        }
        return blend(fractions[2], [&](int x) {
            return blend(fractions[1], [&](int y) {
                const auto at = [&](int z) {
                    return number_at({voxel[0] + z, voxel[1] + y, voxel[2] + x});
                };
                return first_axis == 0 ? blend(fractions[0], at) : at(0);
            });
        });
    }

    [[nodiscard]] double mean_at(const Index &index) const {
        std::array<std::map<int, double>, 3> tents;
        Index finer{};
        for (int axis = 0; axis < 3; ++axis) {
            const double length = lengths[axis];
            const double radius = probes[axis] == 1 ? 1
                                                    : static_cast<double>(probes[axis]) *
                                                          std::sqrt(1 - 1 / (length * length));
            double total = 0;
            for (int probe = 1 - static_cast<int>(std::ceil(radius)); probe < radius; ++probe) {
                total += tents[axis][probe] = radius - std::abs(probe);
            }
            for (auto &[probe, weight] : tents[axis]) {
                weight /= total;
            }
            finer[axis] = radius > 1 ? probes[axis] : 1;
        }
        const auto along = [&](int axis, const auto &at) {
            double sum = 0;
            for (const auto &[probe, weight] : tents[axis]) {
                sum += weight * at(index[axis] * finer[axis] + probe);
            }
            return sum;
        };
        return along(2, [&](std::int64_t x) {
            return along(1, [&](std::int64_t y) {
                return along(0,
                             [&](std::int64_t z) { return value_at(position({z, y, x}, finer)); });
            });
        });
    }

    Real fill_;
    Index shape_;
    Index margins_{};
    std::vector<Real> numbers_;
};

std::uint64_t winning_label(const Geometry &at, const Index &index, const std::byte *fill) {
    const Voxels &source = at.job.source;
    std::map<std::uint64_t, double> weights;
    for (std::int64_t probe = 0; probe < at.probes[0] * at.probes[1] * at.probes[2]; ++probe) {
        Place moved{};
        for (int axis = 0; axis < 3; ++axis) {
            moved[axis] =
                static_cast<double>(2 * index_in(probe, at.probes)[axis] + 1 - at.probes[axis]) /
                static_cast<double>(2 * at.probes[axis]);
        }
        const Place place = at.position(index, {1, 1, 1}, moved);
        for (int corner = 0; corner < (at.first_axis == 0 ? 8 : 4); ++corner) {
            Index voxel = index_in(corner, {2, 2, 2});
            double weight = 1;
            for (int axis = 0; axis < 3; ++axis) {
                const auto [whole, fraction] = at.split(place[axis], axis);
                weight *= voxel[axis] == 0 ? 1 - fraction * 0x1p-32 : fraction * 0x1p-32;
                voxel[axis] += whole;
            }
            const std::int64_t tap = at.tap(voxel, source.shape);
            std::uint64_t label = 0;
            std::memcpy(&label, tap < 0 ? fill : source.at(tap), source.voxel_bytes);
            weights[label] += weight;
        }
    }
    return std::ranges::max_element(weights, {}, [](const auto &each) { return each.second; })
        ->first;
}

template <typename Real> void write_all(const Resample &job) {
    const Field<Real> field(job);
    for (std::int64_t flat = 0; flat < job.destination.count(); ++flat) {
        field.write(flat);
    }
}

} // namespace

void resample(const Resample &job) {
    const Geometry at(job);
    const Voxels &made = job.destination;
    const bool labels = (job.options.flags & TEXQ_RESAMPLE_LABELS) != 0;
    const bool is_wide =
        labels || job.source.type == TEXQ_VOXEL_DOUBLE || made.type == TEXQ_VOXEL_DOUBLE;
    const bool copies = job.options.interpolation == TEXQ_INTERPOLATION_NEAREST &&
                        job.source.type == made.type && at.probes == Index{1, 1, 1};
    if (!labels && !copies) {
        (is_wide ? write_all<double> : write_all<float>)(job);
        return;
    }
    const Voxels fill({1, 1, 1}, made.type, made.voxel_bytes);
    std::memset(fill.at(0), 0, fill.voxel_bytes);
    if (job.options.opaque_fill != nullptr) {
        std::memcpy(fill.at(0), job.options.opaque_fill, fill.voxel_bytes);
    } else if (made.type != TEXQ_VOXEL_OPAQUE) {
        is_wide ? write_number(fill, 0, job.options.fill)
                : write_number(fill, 0, static_cast<float>(job.options.fill));
    }
    for (std::int64_t flat = 0; flat < made.count(); ++flat) {
        const Index index = index_in(flat, made.shape);
        const Place place = at.position(index);
        if (labels && !at.is_outside(place)) {
            const std::uint64_t label = winning_label(at, index, fill.at(0));
            std::memcpy(made.at(flat), &label, made.voxel_bytes);
            continue;
        }
        const std::int64_t tap =
            at.is_outside(place) ? -1 : at.tap(at.nearest(place), job.source.shape);
        std::memcpy(made.at(flat), tap < 0 ? fill.at(0) : job.source.at(tap), made.voxel_bytes);
    }
}

} // namespace texq::reference
