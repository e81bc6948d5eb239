// Vectors in a mesh's space. Only IEEE operations in a fixed order, for the same bits everywhere.
#pragma once

#include <cmath>

namespace texq {

struct Vector3 {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vector3 &) const = default;
    Vector3 operator+(const Vector3 &other) const {
        return {x + other.x, y + other.y, z + other.z};
    }
    Vector3 operator-(const Vector3 &other) const {
        return {x - other.x, y - other.y, z - other.z};
    }
    Vector3 operator*(double scale) const { return {x * scale, y * scale, z * scale}; }
    Vector3 &operator+=(const Vector3 &other) { return *this = *this + other; }
};

template <typename Floats> Vector3 as_vector(const Floats &xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

inline double dot(const Vector3 &a, const Vector3 &b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vector3 cross(const Vector3 &a, const Vector3 &b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A zero vector stays zero.
inline Vector3 unit(const Vector3 &vector) {
    const double square = dot(vector, vector);
    return square > 0 ? vector * (1 / std::sqrt(square)) : Vector3{};
}

inline double sign_of(double value) {
    return value < 0 ? -1 : 1;
}

} // namespace texq
