#include "bench/peer.h"

#include <GL/osmesa.h>

namespace texq::bench {

namespace {

std::shared_ptr<osmesa_context> start_texturing(const Pixels &source, const Pixels &output,
                                                int depth_bits) {
    setenv("LP_NUM_THREADS", "0", 1);
    std::shared_ptr<osmesa_context> context(
        OSMesaCreateContextExt(OSMESA_RGBA, depth_bits, 0, 0, nullptr), OSMesaDestroyContext);
    if (OSMesaMakeCurrent(context.get(), output.data(), GL_UNSIGNED_BYTE, output.width,
                          output.height) == 0) {
        throw std::runtime_error("OSMesa did not start");
    }
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, source.width, source.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, source.data());
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glEnable(GL_TEXTURE_2D);
    return context;
}

} // namespace

Action peer_trilinear(const Pixels &source, const std::array<double, 9> &matrix,
                      const Pixels &output) {
    const std::shared_ptr context = start_texturing(source, output, 0);
    glOrtho(0, output.width, 0, output.height, -1, 1);

    return [context, matrix, side = source.width, width = output.width, height = output.height] {
        glBegin(GL_QUADS);
        for (const auto &[x, y] : {std::pair(0, 0), {width, 0}, {width, height}, {0, height}}) {
            const auto row = [&](int first) {
                return matrix[first] * x + matrix[first + 1] * y + matrix[first + 2];
            };
            glTexCoord4d(row(0) / side, row(3) / side, 0, row(6));
            glVertex2i(x, y);
        }
        glEnd();
        glFinish();
    };
}

Action peer_mesh(const Pixels &source, const TriangleMesh &mesh, const CameraMatrix &camera,
                 const Pixels &output) {
    const std::shared_ptr context = start_texturing(source, output, 24);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    // OpenGL takes the first row for the bottom one.
    glFrontFace(GL_CW);
    glOrtho(0, output.width, 0, output.height, 0, -1);
    glMultTransposeMatrixd(camera.data());
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);

    return [context, mesh] {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glVertexPointer(3, GL_FLOAT, 0, mesh.positions.data());
        glTexCoordPointer(2, GL_FLOAT, 0, mesh.uvs.data());
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * mesh.triangles.size()),
                       GL_UNSIGNED_INT, mesh.triangles.data());
        glFinish();
    };
}

} // namespace texq::bench
