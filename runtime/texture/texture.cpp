#include "runtime/texture/texture.h"

#include "runtime/image/convert.h"

namespace texq {

Texture::Texture(Context &context, const Image &image, bool view, const Arrangement &arrangement,
                 Home home)
    : context_(context), format_(image.format), view_(view), arrangement_(arrangement),
      base_shape_(image.sliced(slices())) {
    if (context.gpu && home == Home::back_end) {
        resident_ = context.gpu->resident_chain(image, slicing(), view);
    } else {
        apexes_ = Apexes(context, arrangement, most_levels());
    }
    if (!resident_ && !view) {
        base_storage_ = context.allocator.allocate(
            slices() * stored_bytes(level_shape(base_shape_, format_, 0)) +
            (slices() == 1 ? bytes_for_ribbons(image) : 0));
    }
    set_level(0, image);
}

Texture::Texture(std::unique_ptr<Paging> paging)
    : context_(paging->context()), format_(paging->tiling().base.format), view_(true),
      base_shape_(paging->tiling().base), ribbons_{base_shape_}, paging_(std::move(paging)) {
    set_paged_levels(paging_->tiling().levels);
}

void Texture::set_paged_levels(int count) {
    levels_ = shapes_of_chain(base_shape_);
    level_count_ = count;
    ++changes_;
}

Image Texture::stored(int level) {
    const Level shape = level_shape(base_shape_, format_, level);
    if (level == 0) {
        return {stored_at(shape, base_storage_.get()), format_};
    }
    const auto start = [&](int of) { return mip_start(base_shape_, format_, of, slicing()); };
    if (!mip_storage_) {
        mip_storage_ = context_.allocator.allocate(start(most_levels()));
    }
    return {stored_at(shape, mip_storage_.get() + start(level)), format_};
}

Image Texture::image(int level) const {
    return {levels_[in_range(level, 0, level_count_ - 1, "level")], format_};
}

Image Texture::picture() const {
    if (is_3d()) {
        refuse(TEXQ_ERROR_ARGUMENT, "the texture is 3D, and this call reads one flat picture");
    }
    if (slices() > 1) {
        refuse(TEXQ_ERROR_ARGUMENT,
               "the texture is a cube or an array, and this call reads one flat picture");
    }
    return image(0);
}

AddressedImage Texture::picture_on_cpu(int level) const {
    std::ignore = picture();
    if (resident_) {
        refuse(TEXQ_ERROR_UNSUPPORTED, "this call needs a CPU back end, not '",
               context_.backend.name, "'");
    }
    AddressedImage bare{image(level), AddressMode::clamp, AddressMode::clamp, nullptr};
    bare.paged = {paging_ ? &paging_->pages() : nullptr, level};
    return bare;
}

void Texture::require_whole(const char *what) const {
    if (paging_) {
        refuse(TEXQ_ERROR_UNSUPPORTED, what, " cannot take a texture in tiles or pieces");
    }
}

Image Texture::whole_shape(int level) const {
    const Image first = image(level);
    return {{nullptr, 0, first.width, first.height * slicing().on(level)}, format_};
}

void Texture::set_level(int level, const Image &image) {
    require_whole("texq_texture_set_level()");
    in_range(level, 0, std::min(level_count_, most_levels() - 1), "level");
    check_level({base_shape_, format_}, level, image, slicing());
    const Level given = image.sliced(slicing().on(level));
    if (resident_) {
        resident_->set_level(level, image);
        // The pointer only shows when a destination is the texture itself.
        levels_[level] = {view_ ? image.pixels : nullptr, 0, given.width, given.height};
    } else if (view_) {
        levels_[level] = given;
    } else {
        const Image copy = stored(level);
        for (int slice = 0; slice < slicing().on(level); ++slice) {
            convert(context_, {given.slice(slice), format_}, {copy.slice(slice), format_});
            fill_apron({copy.slice(slice), format_});
        }
        levels_[level] = copy;
    }
    if (level == 0 && !resident_) {
        const Image base{levels_[0], format_};
        ribbons_ = view_ || slices() > 1 || bytes_for_ribbons(base) == 0
                       ? Ribbons{base}
                       : copy_to_ribbons(context_, base, base_storage_.get() + stored_bytes(base));
    }
    level_count_ = level + 1;
    apexes_.find(context_.kernels, levels(), format_, level);
    ++changes_;
}

void Texture::build_mips(texq_mip_options options) {
    if (arrangement_.kind == ProjectionKind::equirect &&
        options.address_u == TEXQ_ADDRESS_DEFAULT) {
        options.address_u = TEXQ_ADDRESS_WRAP;
    }
    const MipSettings settings = mip_settings(options, format_);
    if (is_3d() && !settings.is_plain_box()) {
        refuse(TEXQ_ERROR_UNSUPPORTED,
               "a 3D texture's mips take the box kernel, with no coverage or normals");
    }
    const int count = std::min(settings.levels, most_levels());
    if (paging_) {
        paging_->build_mips(settings);
        set_paged_levels(count);
        return;
    }
    // Nothing fails once texels are being written, so a refusal leaves the old chain whole.
    Levels built{levels_[0]};
    for (int level = 1; level < count; ++level) {
        const Level shape = level_shape(base_shape_, format_, level);
        built[level] = resident_ ? Level{nullptr, 0, shape.width, shape.height} : stored(level);
    }
    if (resident_) {
        resident_->build_mips(count, settings);
    } else {
        build_chain(context_, std::span(built).first(count), format_, settings, slicing());
    }
    levels_ = built;
    level_count_ = count;
    apexes_.find(context_.kernels, levels(), format_);
    ++changes_;
}

void Texture::read_level(int level, const Image &destination) const {
    const Image source = image(level);
    if (resident_) {
        resident_->read_level(level, destination);
        return;
    }
    check_conversion(whole_shape(level), destination);
    if (paging_) {
        read_region(level, 0, 0, destination);
        return;
    }
    const int count = slicing().on(level);
    for (int slice = 0; slice < count; ++slice) {
        convert(context_, {source.slice(slice), format_},
                {destination.sliced(count).slice(slice), destination.format});
    }
}

void Texture::read_region(int level, int left, int top, const Image &destination) const {
    const Image source = picture_on_cpu(level);
    const Box box = check_place(source, left, top, destination, "destination");
    check_conversion({{nullptr, 0, box.width(), box.height()}, format_}, destination);
    if (paging_) {
        paging_->read(level, box, destination);
    } else {
        convert(context_, source.crop(left, top, box.width(), box.height()), destination);
    }
}

} // namespace texq
