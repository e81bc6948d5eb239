// The command against other programs, from start to exit.
#include "contest.h"
#include "output_files.h"
#include "peer.h"
#include "scenes.h"
#include "temporary_folder.h"

namespace texq::bench {

namespace {

class Bench : public TemporaryFolder {
  public:
    void save(const char *name, const Pixels &pixels) const {
        OutputFiles files;
        files.write(folder / name, plain_image({pixels}), {});
        files.commit();
    }

    [[nodiscard]] Pictures levels(const char *name) const {
        return read_image(folder / name).picture().levels;
    }

    void run(const std::string &command) const {
        if (shell(command, TEXQ_BIN) != 0) {
            throw std::runtime_error(command + " failed");
        }
    }
};

// The tests hold the command to the scalar reference; here the slowest back end vouches for it.
constexpr const char *slowest_way = " --threads 1 --backend portable";

// With v down, as oiiotool has it.
Pixels keystone_map() {
    Pixels map(scenes::width, scenes::height, {TEXQ_TYPE_FLOAT, 3});
    auto *value = reinterpret_cast<float *>(map.data());
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            for (const double texels : scenes::project(scenes::keystone, x + 0.5, y + 0.5)) {
                *value++ = static_cast<float>(texels / scenes::side);
            }
            *value++ = 0;
        }
    }
    return map;
}

Contest remap(texq_context *context) {
    const auto bench = std::make_shared<Bench>();
    bench->save("in.exr", noise(context, scenes::side, {TEXQ_TYPE_HALF}));
    bench->save("map.exr", keystone_map());
    Contest contest;
    contest.ours = [=] { bench->run("texq remap in.exr map.exr ours.exr --v-down -q"); };
    if (has_peers()) {
        contest.peer = [=] {
            bench->run("oiiotool in.exr map.exr --st_warp -d half -o peers.exr");
        };
    }
    contest.results = [=] { return bench->levels("ours.exr"); };
    contest.expected = [=] {
        bench->run(std::string("texq remap in.exr map.exr expected.exr --v-down -q") + slowest_way);
        return bench->levels("expected.exr");
    };
    return contest;
}

// The photograph is mirrored to fill the size, and turned a little so that values use all of half's
// bits.
Contest mip(texq_context *context, const std::string &peer) {
    const auto bench = std::make_shared<Bench>();
    bench->run("texq warp '" TEXQ_PHOTOGRAPH
               "' in.exr --size 4096x4096 --rotate 3 --address mirror --filter bicubic -q");
    Contest contest;
    contest.ours = [=] { bench->run("texq mip in.exr ours.exr -q"); };
    if (has_peers()) {
        contest.peer = [=] { bench->run(peer); };
    }
    contest.results = [=] { return bench->levels("ours.exr"); };
    contest.expected = [=] {
        bench->run(std::string("texq mip in.exr expected.exr -q") + slowest_way);
        return bench->levels("expected.exr");
    };
    contest.check_peer = [=] {
        require_close(context, bench->levels("ours.exr").at(1), bench->levels("peers.exr").at(1));
    };
    return contest;
}

} // namespace

std::vector<Case> command_cases() {
    const auto mip_against = [](const std::string &peer) {
        return [=](texq_context *context) { return mip(context, peer); };
    };
    std::vector<Case> cases{{"command-remap", "half", 0, remap}};
    if (std::filesystem::exists(TEXQ_PHOTOGRAPH)) {
        cases.push_back({"command-mip", "exrmaketiled", 0,
                         mip_against("exrmaketiled -m -z zip in.exr peers.exr")});
        cases.push_back({"command-mip", "maketx", 0,
                         mip_against("maketx in.exr --compression zip -o peers.exr")});
    }
    return cases;
}

} // namespace texq::bench
