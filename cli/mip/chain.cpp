#include "cli/mip/chain.h"

#include "cli/bake/bake.h"
#include "cli/job/map_file.h"
#include "io/picture/channels.h"

#include <bit>
#include <span>

namespace texq::cli {

namespace {

int normals_of(Job &job, const JobLayer &each) {
    const Pixels &base = each.layer.levels.front();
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
    for (int axis = 0; axis < 3; ++axis) {
        copy_channel(job.context(), base, axis, base, axis, 0.5, 0.5);
    }
    job.remark("moved its normals from the range -1 to 1 to the range 0 to 1");
    return TEXQ_NORMALS_BIASED;
}

void point_sample(texq_context *context, const std::vector<Pixels> &levels) {
    const Pixels &base = levels.front();
    const TextureHandle texture = make_texture(context, base.image(), TEXQ_STORAGE_VIEW);
    const texq_sampler nearest = [] {
        auto sampler = tagged<texq_sampler>();
        sampler.filter = TEXQ_FILTER_NEAREST;
        sampler.address_u = sampler.address_v = TEXQ_ADDRESS_CLAMP;
        return sampler;
    }();
    const texq_warp_options inverse{sizeof inverse, TEXQ_DESTINATION_TO_SOURCE, 0, 0,
                                    TEXQ_HORIZON_CENTRE};
    for (const Pixels &level : std::span(levels).subspan(1)) {
        const std::array<double, 9> matrix{
            1.0 * base.width / level.width, 0, 0, 0, 1.0 * base.height / level.height, 0, 0, 0, 1};
        const texq_image destination = level.image();
        check(texq_warp(texture.get(), &nearest, matrix.data(), &inverse, &destination));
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

void reduce(Job &job, const JobLayer &each, const texq_mip_options &how) {
    for (int slice = 0; slice < each.part.stack.slices(); ++slice) {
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
    return static_cast<int>(std::bit_width(
        static_cast<unsigned>(std::max(part.data.width, part.data.height / part.stack.slices()))));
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
        const Window &size = each.part.data;
        const int slices = each.part.stack.slices();
        for (int level = 1; level < full_level_count(each.part) && level != options.levels;
             ++level) {
            each.layer.levels.push_back(job.budget().allocate(
                std::max(1, size.width >> level),
                std::int64_t{std::max(1, size.height / slices >> level)} * slices,
                each.layer.format()));
        }
        if (each.layer.ids) {
            point_sample(job.context(), each.layer.levels);
        } else {
            reduce(job, each, *how);
        }
        ++how;
    }
}

} // namespace texq::cli
