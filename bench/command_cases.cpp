// The command against other programs, from start to exit.
#include "bench/peer.h"
#include "bench/shared/contest.h"
#include "bench/shared/workbench.h"
#include "corpus/scenes.h"

namespace texq::bench {

namespace {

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

Contest remap(texq_context *context, const std::string &flags) {
    const auto bench = std::make_shared<Workbench>();
    bench->save("in.exr", noise(context, scenes::side, {TEXQ_TYPE_HALF}));
    bench->save("map.exr", keystone_map());
    Contest contest;
    contest.ours = [=] { bench->run("texq remap in.exr map.exr ours.exr --v-down -q" + flags); };
    if (has_peers()) {
        contest.peer = [=] {
            bench->run("oiiotool in.exr map.exr --st_warp -d half -o peers.exr");
        };
    }
    contest.results = [=] { return bench->levels("ours.exr"); };
    contest.expected = [=] {
        bench->run("texq remap in.exr map.exr expected.exr --v-down -q" + flags + slowest_way);
        return bench->levels("expected.exr");
    };
    return contest;
}

// The photograph is mirrored to fill the size, and turned a little so that values use all of half's
// bits.
Contest mip(texq_context *context, const std::string &peer) {
    const auto bench = std::make_shared<Workbench>();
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

// The top edge is pinched to half its width. One frame is repeated, so that no decoder is timed.
Contest video(texq_context * /*context*/) {
    const auto bench = std::make_shared<Workbench>();
    bench->run("ffmpeg -v error -f lavfi -i testsrc2=1920x1080 -frames:v 1 -pix_fmt rgba in.png");
    const auto through = [=](const std::string &effect) {
        return [=] {
            bench->run(
                R"(FREI0R_PATH="$TEXQ_BIN/../lib/frei0r-1" ffmpeg -v error -y -i in.png -vf 'loop=119:1,frei0r=)" +
                effect +
                ":0.41666666666666667|0.333333|0.58333333333333333|0.333333,trim=start_frame=119' "
                "-frames:v 1 -c:v targa -rle 0 " +
                effect + ".tga");
        };
    };
    Contest contest;
    contest.ours = through("texq_cornerpin");
    if (has_peers()) {
        contest.peer = through("c0rners");
    }
    contest.results = [=] { return bench->levels("texq_cornerpin.tga"); };
    contest.expected = [=] {
        bench->run(std::string(
                       "texq warp in.png expected.png --corners 480,0,1440,0,1920,1080,0,1080 -q") +
                   slowest_way);
        return bench->levels("expected.png");
    };
    return contest;
}

} // namespace

std::vector<Case> command_cases() {
    const auto mip_against = [](const std::string &peer) {
        return [=](texq_context *context) { return mip(context, peer); };
    };
    const auto remap_with = [](const std::string &flags) {
        return [=](texq_context *context) { return remap(context, flags); };
    };
    std::vector<Case> cases{{"command-remap", "half", 0, remap_with("")},
                            {"sharp-remap", "half", 0, remap_with(" --filter sharp")}};
    if (std::filesystem::exists(TEXQ_PHOTOGRAPH)) {
        cases.push_back({"command-mip", "exrmaketiled", 0,
                         mip_against("exrmaketiled -m -z zip in.exr peers.exr")});
        cases.push_back({"command-mip", "maketx", 0,
                         mip_against("maketx in.exr --compression zip -o peers.exr")});
    }
    cases.push_back({"video", "rgba8", 1, video});
    cases.push_back({"video-threads", "rgba8", 0, video});
    return cases;
}

} // namespace texq::bench
