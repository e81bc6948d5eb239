// Textures and images that are larger than memory.
#include "bench/peer.h"
#include "bench/shared/contest.h"
#include "bench/shared/workbench.h"
#include "corpus/inputs.h"
#include "corpus/scenes.h"

#include <texq/files.h>

namespace texq::bench {

namespace {

std::shared_ptr<std::vector<Lookup>> floor_lookups() {
    auto lookups = std::make_shared<std::vector<Lookup>>();
    for (int y = 0; y < scenes::height; ++y) {
        for (int x = 0; x < scenes::width; ++x) {
            const auto at = [&](double across, double down) {
                const auto [u, v] = scenes::project(scenes::floor, x + across, y + down);
                return std::array{static_cast<float>(u / scenes::side),
                                  static_cast<float>(v / scenes::side)};
            };
            const auto [u, v] = at(0.5, 0.5);
            const auto [right, below] = std::array{at(1.5, 0.5), at(0.5, 1.5)};
            lookups->push_back({u, v, {right[0] - u, right[1] - v, below[0] - u, below[1] - v}});
        }
    }
    return lookups;
}

// A batch for each row of the picture.
void sample_rows(const texq_texture *texture, const std::vector<Lookup> &lookups,
                 const Pixels &output) {
    const texq_sampler sampler =
        corpus::make_sampler(TEXQ_FILTER_ANISOTROPIC, TEXQ_ADDRESS_WRAP, TEXQ_ADDRESS_WRAP);
    auto batch = tagged<texq_batch>();
    batch.result_type = output.format.floating() ? TEXQ_RESULT_FLOAT : TEXQ_RESULT_TEXEL;
    batch.count = output.width;
    batch.u_stride = batch.v_stride = batch.derivative_stride = sizeof(Lookup);
    for (int y = 0; y < output.height; ++y) {
        const Lookup &first = lookups[std::size_t{1} * y * output.width];
        batch.u = &first.u;
        batch.v = &first.v;
        batch.derivatives = first.derivatives.data();
        batch.results = output.row(y);
        check(texq_sample(texture, &sampler, &batch));
    }
}

struct CachedFile {
    CachedFile(texq_context *context, const std::filesystem::path &path, std::uint64_t budget)
        : cache(make_cache(context, budget)) {
        if (texq_files_create(context, cache.get(), nullptr, &files) != TEXQ_OK ||
            texq_file_open(files, path.c_str(), nullptr, &file) != TEXQ_OK ||
            texq_file_texture(file, 0, &texture) != TEXQ_OK) {
            throw std::runtime_error(texq_files_last_error());
        }
    }
    ~CachedFile() {
        texq_file_close(file);
        texq_files_destroy(files);
    }
    CachedFile(const CachedFile &) = delete;
    CachedFile &operator=(const CachedFile &) = delete;

    CacheHandle cache;
    texq_files *files = nullptr;
    texq_file *file = nullptr;
    const texq_texture *texture = nullptr;
};

// The cache holds one in `share` of the tiles that are touched.
Contest cached(texq_context *context, int type, int share) {
    const auto bench = std::make_shared<Workbench>();
    const Pixels source = noise(context, scenes::side, corpus::rgba8);
    bench->save("noise.tif", source, Container::tiff);
    bench->run("texq mip noise.tif floor.tx -q");
    const std::filesystem::path path = bench->folder / "floor.tx";
    const auto lookups = floor_lookups();
    const Pixels output(scenes::width, scenes::height, {type});
    auto file = std::make_shared<CachedFile>(context, path, 0);
    sample_rows(file->texture, *lookups, output);
    auto touched = tagged<texq_cache_counts>();
    check(texq_cache_count(file->cache.get(), &touched));
    if (share > 1) {
        file = std::make_shared<CachedFile>(context, path, touched.peak_bytes / share);
    }

    Contest contest;
    contest.ours = [=, kept = bench] { sample_rows(file->texture, *lookups, output); };
    contest.results = [=] { return Pictures{output}; };
    contest.expected = [=] {
        const Pixels whole(output.width, output.height, output.format);
        sample_rows(mipped_texture(context, source).get(), *lookups, whole);
        return Pictures{whole};
    };
    const Pixels peers(output.width, output.height, {TEXQ_TYPE_FLOAT});
    contest.peer =
        peer_texture_system(path, share > 1 ? touched.peak_bytes / share : 1 << 28, lookups, peers);
    // Its ellipses weigh the texels in another way, and on noise that shows.
    contest.check_peer = [=] { require_close(context, output, peers, 0.03); };
    return contest;
}

// The photograph is mirrored to fill the size.
Contest large_warp(texq_context *context) {
    const auto bench = std::make_shared<Workbench>();
    bench->run("texq warp '" TEXQ_PHOTOGRAPH
               "' in.tif --size 32768x16384 --rotate 3 --address mirror "
               "--filter bilinear --max-memory 512MB -q");
    const std::string turn = " --rotate 30 --filter bilinear --color linear -q";
    const auto middle_of = [=](const std::string &name) {
        bench->run("texq warp " + name +
                   " part.tif --rotate 0 --color linear --region 15000,7000,2000,2000 -q");
        return bench->levels("part.tif");
    };
    Contest contest;
    contest.ours = [=] { bench->run("texq warp in.tif ours.tif --max-memory 512MB" + turn); };
    if (has_peers()) {
        contest.peer = [=] {
            bench->run("vips affine in.tif 'peers.tif[tile,compression=deflate]' "
                       "'0.8660254037844386 0.5 -0.5 0.8660254037844386' --oarea '0 0 32768 16384' "
                       "--idx=-16383.5 --idy=-8191.5 --odx 16383.5 --ody 8191.5");
        };
    }
    contest.results = [=] { return bench->levels("ours.tif"); };
    contest.expected = [=] {
        bench->run("texq warp in.tif expected.tif" + turn + slowest_way);
        return bench->levels("expected.tif");
    };
    contest.check_peer = [=] {
        require_close(context, middle_of("ours.tif").at(0), middle_of("peers.tif").at(0));
    };
    return contest;
}

} // namespace

std::vector<Case> large_cases() {
    std::vector<Case> cases;
    for (const auto &[row, share] : {std::pair("cached", 1), std::pair("cached-small", 8)}) {
        for (const auto &[variant, type] :
             {std::pair("texels", TEXQ_TYPE_U8), std::pair("floats", TEXQ_TYPE_FLOAT)}) {
            cases.push_back({row, variant, 1, [type = type, share = share](texq_context *context) {
                                 return cached(context, type, share);
                             }});
        }
    }
    if (std::filesystem::exists(TEXQ_PHOTOGRAPH)) {
        cases.push_back({"large-warp", "rgb8", 0, large_warp});
    }
    return cases;
}

} // namespace texq::bench
