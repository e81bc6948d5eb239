#include "io/read_stack.h"

#include "io/picture/rearrange.h"
#include "io/read_image.h"
#include "io/shared/names.h"
#include "io/shared/numbers.h"

namespace texq {

namespace {

std::string shape_of(const ImageFile &image) {
    const Part &part = image.parts.front();
    const TexelFormat &format = image.picture().format();
    return (part.stack.faces > 1 ? "a cube of " : "") +
           size_text(part.display.width, part.display.height / part.stack.slices()) + " with " +
           std::to_string(format.channels) +
           (format.channels == 1 ? " channel of " : " channels of ") +
           name_of(format.color, color_names()) + " " +
           (image.picture().ids ? "uint" : name_of(format.type, type_names())) +
           (format.has_alpha() ? " and " + name_of(format.alpha, alpha_names()) + " alpha" : "");
}

} // namespace

ImageFile read_stack(const std::vector<std::filesystem::path> &paths, ReadOptions options) {
    options.all_layers = options.stored_levels = false;
    std::vector<ImageFile> files;
    std::int64_t rows = 0;
    for (const std::filesystem::path &path : paths) {
        const ImageFile &file = files.emplace_back(read_image(path, options));
        if (envmap_of(file.parts.front().tags) == TEXQ_PROJECTION_CUBE) {
            throw std::runtime_error(path.string() +
                                     " is an EXR cube; write it as a KTX2 one first");
        }
        if (file.parts.front().stack.depth > 0) {
            throw std::runtime_error(path.string() +
                                     " is a 3D texture, and not a face, a layer or a slice");
        }
        if (shape_of(file) != shape_of(files.front())) {
            throw std::runtime_error("faces, layers and slices must match, but " + path.string() +
                                     " is " + shape_of(file) + ", and " + paths.front().string() +
                                     " is " + shape_of(files.front()));
        }
        rows += file.parts.front().display.height;
    }
    ImageFile image = files.front();
    Part &whole = image.parts.front();
    const Pixels texels =
        options.budget.allocate(whole.display.width, rows, image.picture().format());
    whole.stack.layers = 0;
    for (int top = 0; const ImageFile &file : files) {
        const Part &part = file.parts.front();
        copy_window(file.picture().levels.front(), part.data, texels.rows(top, part.display.height),
                    part.display);
        top += part.display.height;
        whole.stack.layers += part.stack.layers;
        whole.has_unread_levels |= part.has_unread_levels;
        if (&file != &files.front()) {
            image.remarks.insert(image.remarks.end(), file.remarks.begin(), file.remarks.end());
            image.warnings.insert(image.warnings.end(), file.warnings.begin(), file.warnings.end());
        }
    }
    whole.layers.front().levels = {texels};
    whole.data = whole.display = {0, 0, texels.width, texels.height};
    return image;
}

} // namespace texq
