#include "cli/mip/chain.h"

#include "cli/bake/bake.h"
#include "cli/job/map_file.h"
#include "cli/job/source.h"
#include "io/picture/channels.h"

#include <bit>

namespace texq::cli {

namespace {

int normals_of(Job &job, const JobLayer &each) {
    Pixels &base = each.layer.levels.front();
    if (!job.options().is_normal_map() || base.format.channels < 3) {
        return TEXQ_NORMALS_NONE;
    }
    if (!base.format.floating() || !holds_signed_normals(job.context(), base)) {
        return TEXQ_NORMALS_BIASED;
    }
    if (each.written_as.floating() && !job.options().blocks.is_unsigned_hdr()) {
        job.remark("took its normals to run from -1 to 1");
        return TEXQ_NORMALS_SIGNED;
    }
    change(base, [context = job.context()](const Pixels &texels) {
        for (int axis = 0; axis < 3; ++axis) {
            copy_channel(context, texels, axis, texels, axis, 0.5, 0.5);
        }
    });
    job.remark("moved its normals from the range -1 to 1 to the range 0 to 1");
    return TEXQ_NORMALS_BIASED;
}

void point_sample(const Job &job, const JobLayer &each, int count) {
    std::vector<Pixels> &levels = each.layer.levels;
    const Pixels base = levels.front();
    const SharedTexture texture = texture_of(job.context(), job.options().streams, {base});
    auto nearest = tagged<texq_sampler>();
    nearest.filter = TEXQ_FILTER_NEAREST;
    nearest.address_u = nearest.address_v = TEXQ_ADDRESS_CLAMP;
    for (int level = 1; level < count; ++level) {
        const int width = std::max(1, base.width >> level);
        const int height = std::max(1, base.height >> level);
        const std::array<double, 9> matrix{
            1.0 * base.width / width, 0, 0, 0, 1.0 * base.height / height, 0, 0, 0, 1};
        levels.push_back(
            drawn(job, width, height, base.format, [=](int left, int top, const Pixels &to) {
                const texq_warp_options inverse{sizeof inverse, TEXQ_DESTINATION_TO_SOURCE, left,
                                                top, TEXQ_HORIZON_CENTRE};
                const texq_image destination = to.image();
                check(texq_warp(texture.get(), &nearest, matrix.data(), &inverse, &destination));
            }));
    }
}

texq_mip_options chain_options(Job &job, const JobLayer &each) {
    auto how = tagged<texq_mip_options>();
    how.kernel = job.options().kernel.value_or(TEXQ_KERNEL_BOX);
    how.address_u = job.options().address_or(clamped)[0];
    how.address_v = job.options().address_or(clamped)[1];
    std::ranges::copy(each.border, how.border);
    how.coverage = has_coverage(job, each.layer) ? job.options().coverage : 0;
    how.normals = normals_of(job, each);
    return how;
}

// Each level is made from the one before as it is written, and waits on disk for the next.
void reduce_in_pieces(Streams &streams, std::vector<Pixels> &levels, texq_mip_options how,
                      int count) {
    if (how.coverage > 0) {
        throw NotHeld();
    }
    how.levels = 2;
    for (int level = 0; level < count; ++level) {
        const SharedTexture texture = streams.texture({levels[level]});
        levels[level] = level_of(texture, 0);
        if (level + 1 < count) {
            check(texq_texture_build_mips(texture.get(), &how));
            levels.push_back(streams.spilled(level_of(texture, 1)));
        }
    }
}

void reduce_in_depth(Job &job, const JobLayer &each, texq_mip_options how, int count) {
    std::vector<Pixels> &levels = each.layer.levels;
    auto options = tagged<texq_texture_options>();
    options.depth = each.part.stack.depth;
    const TextureHandle texture = view_of(job.context(), levels, options);
    how.levels = count;
    check(texq_texture_build_mips(texture.get(), &how));
    for (int level = 1; level < count; ++level) {
        const texq_image shape = shape_of(texture.get(), level);
        levels.push_back(job.budget().allocate(shape.width, shape.height, each.layer.format()));
        const texq_image to = levels.back().image();
        check(texq_texture_read_level(texture.get(), level, &to));
    }
}

void reduce(Job &job, const JobLayer &each, const texq_mip_options &how, int count) {
    const Window &size = each.part.data;
    const int slices = each.part.stack.slices();
    for (int level = 1; level < count; ++level) {
        each.layer.levels.push_back(
            job.budget().allocate(std::max(1, size.width >> level),
                                  std::int64_t{std::max(1, size.height / slices >> level)} * slices,
                                  each.layer.format()));
    }
    for (int slice = 0; slice < slices; ++slice) {
        std::vector<Pixels> own;
        own.reserve(each.layer.levels.size());
        for (const Pixels &level : each.layer.levels) {
            own.push_back(slice_of(level, each.part.stack, slice));
        }
        const ImageList list(own);
        check(texq_reduce(job.context(), list.pointers.data(), list.count(), &how));
    }
}

} // namespace

bool has_coverage(const Job &job, const Layer &layer) {
    return !layer.ids && (ends_with_alpha(layer.names) || layer.names == Strings{"A"} ||
                          (layer.names.size() == 1 && job.layers().size() == 1));
}

int full_level_count(const Part &part) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(
        std::max({part.data.width, part.data.height / part.stack.slices(), part.stack.depth}))));
}

void build_chains(Job &job) {
    const Options &options = job.options();
    const auto any_layer = [&](const auto &fits) {
        return std::ranges::any_of(job.layers(),
                                   [&](const JobLayer &each) { return fits(each.layer); });
    };
    if (options.is_normal_map() &&
        !any_layer([](const Layer &layer) { return layer.names.size() >= 3; })) {
        throw std::runtime_error(options.input.string() + ": --normal-map needs three channels");
    }
    if (options.coverage > 0 &&
        !any_layer([&](const Layer &layer) { return has_coverage(job, layer); })) {
        job.remark("it has no alpha for --coverage to keep");
    }
    std::vector<texq_mip_options> ways;
    for (const JobLayer &each : job.layers()) {
        ways.push_back(chain_options(job, each));
    }
    fit_size(job, ways);
    for (auto how = ways.begin(); const JobLayer &each : job.layers()) {
        const int whole = full_level_count(each.part);
        const int count = options.levels == 0 ? whole : std::min(options.levels, whole);
        if (each.layer.ids) {
            point_sample(job, each, count);
        } else if (each.part.stack.depth > 0) {
            reduce_in_depth(job, each, *how, count);
        } else if (each.layer.levels.front().is_held()) {
            reduce(job, each, *how, count);
        } else {
            reduce_in_pieces(*options.streams, each.layer.levels, *how, count);
        }
        ++how;
    }
}

} // namespace texq::cli
