#include "runtime/texture/texture.h"

#include "runtime/image/convert.h"

namespace texq {

Texture::Texture(Context &context, const Image &image, bool view)
    : context_(context), format_(image.format), view_(view), base_shape_(image) {
    if (context.gpu) {
        resident_ = context.gpu->resident_chain(image, view);
    } else if (!view) {
        base_storage_ = context.allocator.allocate(stored_bytes(level_shape(image, format_, 0)) +
                                                   bytes_for_ribbons(image));
    }
    set_level(0, image);
}

Image Texture::stored(int level) {
    const Level shape = level_shape(base_shape_, format_, level);
    if (level == 0) {
        return {stored_at(shape, base_storage_.get()), format_};
    }
    if (!mip_storage_) {
        mip_storage_ =
            context_.allocator.allocate(mip_start(base_shape_, format_, full_chain(base_shape_)));
    }
    return {stored_at(shape, mip_storage_.get() + mip_start(base_shape_, format_, level)), format_};
}

Image Texture::image(int level) const {
    return {levels_[in_range(level, 0, level_count_ - 1, "level")], format_};
}

void Texture::set_level(int level, const Image &image) {
    in_range(level, 0, std::min(level_count_, full_chain(base_shape_) - 1), "level");
    check_level({base_shape_, format_}, level, image);
    if (resident_) {
        resident_->set_level(level, image);
        // The pointer only shows when a destination is the texture itself.
        levels_[level] = {view_ ? image.pixels : nullptr, 0, image.width, image.height};
    } else if (view_) {
        levels_[level] = image;
    } else {
        const Image copy = stored(level);
        convert(context_, image, copy);
        fill_apron(copy);
        levels_[level] = copy;
    }
    if (level == 0 && !resident_) {
        const Image base{levels_[0], format_};
        ribbons_ = view_ || bytes_for_ribbons(base) == 0
                       ? Ribbons{base}
                       : copy_to_ribbons(context_, base, base_storage_.get() + stored_bytes(base));
    }
    level_count_ = level + 1;
    ++changes_;
}

void Texture::build_mips(const MipSettings &settings) {
    const int count = std::min(settings.levels, full_chain(base_shape_));
    // Nothing fails once texels are being written, so a refusal leaves the old chain whole.
    Levels built{levels_[0]};
    for (int level = 1; level < count; ++level) {
        const Level shape = level_shape(base_shape_, format_, level);
        built[level] = resident_ ? Level{nullptr, 0, shape.width, shape.height} : stored(level);
    }
    if (resident_) {
        resident_->build_mips(count, settings);
    } else {
        build_chain(context_, std::span(built).first(count), format_, settings);
    }
    levels_ = built;
    level_count_ = count;
    ++changes_;
}

void Texture::read_level(int level, const Image &destination) const {
    const Image source = image(level);
    if (resident_) {
        resident_->read_level(level, destination);
    } else {
        convert(context_, source, destination);
    }
}

} // namespace texq
