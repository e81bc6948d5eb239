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
        files.write(folder / name, Container::exr, {&pixels, 1}, {}, false);
        files.commit();
    }

    [[nodiscard]] Pixels open(const char *name) const {
        return std::move(read_image(folder / name).levels.front());
    }

    void run(const std::string &command) const {
        if (shell(command, TEXQ_BIN) != 0) {
            throw std::runtime_error(command + " failed");
        }
    }
};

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
    contest.verify = [=] {
        bench->run("texq remap in.exr map.exr expected.exr --v-down -q --threads 1 --backend " +
                   slowest_backend_name());
        require_same(bench->open("ours.exr"), bench->open("expected.exr"));
    };
    return contest;
}

} // namespace

std::vector<Case> command_cases() {
    return {{"command-remap", "half", 0, remap}};
}

} // namespace texq::bench
