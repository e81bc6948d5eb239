#include "runtime/resize/resize.h"

#include "runtime/core/copy.h"
#include "runtime/image/address_mode.h"
#include "runtime/mip/mip_settings.h"
#include "runtime/mip/retouch.h"
#include "runtime/resize/passes.h"

#include <span>

namespace texq {

namespace {

void pick_texels(const AddressedImage &source, int row, std::span<const std::int32_t> columns,
                 std::byte *to) {
    const auto pick = [&](const auto &texel_at) {
        with_texel_bytes(source.format.texel_bytes(), [to, columns, texel_at,
                                                       border = source.border->data()](auto size) {
            for (std::byte *next = to; const int column : columns) {
                std::memcpy(next, column < 0 ? border : texel_at(column, size), size);
                next += size;
            }
        });
    };
    if (source.paged.pages == nullptr) {
        pick([from = source.row(row)](int column, std::ptrdiff_t size) {
            return from + column * size;
        });
        return;
    }
    PageReader reader(*source.paged.pages);
    const int stored = source.as_stored(Box::at(0, row, 1, 1)).y.least;
    pick([&](int column, std::ptrdiff_t /*size*/) {
        return reader.texel(source.paged.level, column, stored);
    });
}

void copy_nearest(Context &context, const AddressedImage &source, const Scaling &scaling,
                  const Image &destination) {
    Table<std::int32_t> columns(destination.width, context.allocator);
    for (int x = 0; x < destination.width; ++x) {
        columns[x] = addressed(nearest_texel(scaling, 0, x), source.width, source.mode_x);
    }
    const auto is_break = [](int column, int next) { return column < 0 || next != column + 1; };
    const bool is_run = columns[0] >= 0 && std::adjacent_find(columns.begin(), columns.end(),
                                                              is_break) == columns.end();
    const std::ptrdiff_t bytes = source.format.texel_bytes();
    context.for_each_band(destination.width, destination.height, [&](int first, int end) {
        for (int y = first, last_row = -1; y < end; ++y) {
            const int row = addressed(nearest_texel(scaling, 1, y), source.height, source.mode_y);
            std::byte *const to = destination.row(y);
            if (row < 0) {
                fill_items(source.border, bytes, to, destination.width);
            } else if (row == last_row) {
                std::memcpy(to, destination.row(y - 1), bytes * destination.width);
            } else if (is_run && source.paged.pages == nullptr) {
                std::memcpy(to, source.at(columns[0], row), bytes * destination.width);
            } else if (is_run) {
                source.copy_window(Box::at(columns[0], row, destination.width, 1), to);
            } else {
                pick_texels(source, row, columns, to);
            }
            last_row = row;
        }
    });
}

void check_retouching(const texq_resize_options &options, const AddressedImage &source,
                      const Image &destination) {
    if (options.coverage == 0 && options.normals == TEXQ_NORMALS_NONE) {
        return;
    }
    texq_mip_options as_for_mips{};
    as_for_mips.coverage = options.coverage;
    as_for_mips.normals = options.normals;
    mip_settings(as_for_mips, source.format);
    if (source.format != destination.format || source.on_device || destination.on_device) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "coverage and normals need two images of one format, in host memory");
    }
    if (options.coverage > 0 && source.paged.pages != nullptr) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "coverage cannot take a texture in tiles or pieces");
    }
    const std::array placing{options.origin[0], options.origin[1], options.step[0],
                             options.step[1]};
    if (options.coverage > 0 && placing != decltype(placing){}) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "coverage is the whole source's, so it takes no origin or step");
    }
}

} // namespace

void resize_on_cpu(Context &context, const AddressedImage &source, const Scaling &scaling,
                   const Image &destination) {
    if (destination.pixels == nullptr) {
        const auto reach = [&](int axis) {
            return AxisTaps(context.allocator, scaling, axis, source, destination).whole_reach;
        };
        source.note_window({reach(0), reach(1)});
    } else if (scaling.copies(source.format, destination.format)) {
        copy_nearest(context, source, scaling, destination);
    } else {
        filter_in_passes(context, source, scaling, destination);
    }
}

void resize(Context &context, const Image &image, const PagedLevel &paged,
            const texq_resize_options &options, const Image &destination) {
    check_result(image, "the source", destination);
    const Scaling scaling = Scaling::of(options, image, destination);
    const Texel border =
        texel_of(context.kernels, image.format, std::to_array(options.border), "border");
    AddressedImage source{image, address_mode(options.address_u, AddressMode::clamp, "address_u"),
                          address_mode(options.address_v, AddressMode::clamp, "address_v"),
                          &border};
    source.paged = paged;
    check_retouching(options, source, destination);
    if (context.gpu) {
        context.gpu->resize(source, scaling, destination);
    } else {
        resize_on_cpu(context, source, scaling, destination);
    }
    if (options.normals != TEXQ_NORMALS_NONE && destination.pixels != nullptr) {
        renormalise(context, destination, options.normals);
    }
    if (options.coverage > 0) {
        keep_coverage(context, source, std::array<Level, 1>{destination}, options.coverage, true);
    }
}

} // namespace texq
