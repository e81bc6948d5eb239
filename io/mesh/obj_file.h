// Wavefront OBJ: "Meshes" in docs/files.md. Failures are exceptions that name the file.
#pragma once

#include "io/mesh/triangle_mesh.h"

#include <filesystem>
#include <string>

namespace texq {

struct MeshFile {
    TriangleMesh mesh; // with v up
    std::vector<std::string> remarks{};
    std::vector<std::string> warnings{};
};

MeshFile read_obj(const std::filesystem::path &path);

} // namespace texq
