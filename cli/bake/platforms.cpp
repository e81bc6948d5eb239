// "Formats for a platform" in docs/engines.md gives the reasons for these choices.
#include "cli/bake/bake.h"

namespace texq::cli {

namespace {

Role guessed_role(const Layer &picture, const Options &options) {
    if (picture.format().floating()) {
        return Role::hdr;
    }
    return input_format(picture, options).color == TEXQ_COLOR_LINEAR ? Role::data : Role::color;
}

// An alpha that is 0 everywhere was never meant.
bool needs_alpha(const Layer &picture, texq_context *context) {
    const int last = picture.format().channels - 1;
    if (!picture.format().has_alpha()) {
        return false;
    }
    const texq_measures found = measured(context, picture.levels.front());
    return found.least[last] != found.most[last] ||
           (found.most[last] != 0 && found.most[last] != 1);
}

BlockFormat blocks_for(Platform platform, Role role, const Layer &picture, texq_context *context) {
    using enum BlockCodec;
    if (role == Role::hdr) {
        return platform == Platform::desktop && !needs_alpha(picture, context) ? four_by_four(bc6h)
                                                                               : BlockFormat{};
    }
    if (platform == Platform::desktop) {
        return four_by_four(role == Role::normal ? bc5 : bc7);
    }
    return platform == Platform::mobile ? four_by_four(astc) : BlockFormat{};
}

} // namespace

void check_platform(const Options &options) {
    if (!options.platform) {
        return;
    }
    const Container container = output_container(options);
    if (options.platform == Platform::desktop ? !is_for_gpus(container)
                                              : container != Container::ktx2) {
        throw UsageError("--for needs a KTX2 output, or for desktop a DDS one");
    }
}

void choose_for_platform(const ImageFile &image, Options &options, texq_context *context) {
    if (!options.platform) {
        return;
    }
    const Layer &picture = image.picture();
    const Role role = options.role.value_or(guessed_role(picture, options));
    const int type = role == Role::hdr ? TEXQ_TYPE_HALF : TEXQ_TYPE_U8;
    if (!options.blocks_are_given && options.type.value_or(type) == type) {
        options.blocks = blocks_for(*options.platform, role, picture, context);
    }
    if (!options.blocks.compressed() && !options.type) {
        options.type = type;
    }
    options.zstd = options.zstd || options.platform == Platform::web;
}

} // namespace texq::cli
