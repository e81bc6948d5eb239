// Programs, command lines and files from a release, against today's texq.
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace texq::test {
namespace {

struct Release : Workspace {
    Release() {
        std::filesystem::copy(TEXQ_SOURCE "/tests/data/220dc44", folder,
                              std::filesystem::copy_options::recursive);
    }

    [[nodiscard]] std::vector<std::string> commands() const {
        std::vector<std::string> lines;
        std::ifstream in(folder / "commands.txt");
        for (std::string line; std::getline(in, line);) {
            lines.push_back("texq " + line);
        }
        return lines;
    }

    // Later releases may add keys.
    void check_info(const std::string &name, bool with_texels) const {
        const auto today = nlohmann::json::parse(succeed("texq info --json files/" + name));
        for (const auto &change : nlohmann::json::diff(recorded.at(name), today)) {
            const std::string path = change["path"];
            const bool new_key = change["op"] == "add" && !path.ends_with('-');
            BOOST_TEST((new_key || (!with_texels && path.ends_with("/sha256"))),
                       name << ": " << change);
        }
    }

    nlohmann::json recorded =
        nlohmann::json::parse(std::ifstream(TEXQ_SOURCE "/tests/data/220dc44/info.json"));
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(release, Release)

BOOST_AUTO_TEST_CASE(its_program_gets_the_same_bytes_from_the_library_and_the_plugin) {
    BOOST_TEST(succeed("every-call") == bytes_of("every_call.txt"));
    BOOST_TEST(succeed(R"(every-call "$TEXQ_BIN/../lib/texq-plugin.so")") ==
               bytes_of("every_call.txt"));
}

BOOST_AUTO_TEST_CASE(its_files_open_whole) {
    BOOST_TEST(recorded.size() == commands().size());
    for (const auto &file : recorded.items()) {
        check_info(file.key(), true);
    }
}

BOOST_AUTO_TEST_CASE(its_command_lines_give_the_same_files) {
    succeed("mv files released && mkdir files && cp released/source.png files");
    for (const std::string &command : commands()) {
        succeed("cd files && " + command);
    }
    for (const auto &file : recorded.items()) {
        const std::string &name = file.key();
        // The release multiplied these TIFFs' light by alpha, and other programs expect the codes.
        if (name == "premultiplied.tx" || name == "premultiplied-u16.tx" || name == "tilted.tif") {
            const Pixels released = open("released/" + name);
            const int type = released.format.type;
            Pixels codes = converted(best_context(), released,
                                     {type, 4, TEXQ_COLOR_SRGB, TEXQ_ALPHA_STRAIGHT});
            codes.format.color = TEXQ_COLOR_LINEAR;
            codes = converted(best_context(), codes,
                              {type, 4, TEXQ_COLOR_LINEAR, TEXQ_ALPHA_PREMULTIPLIED});
            codes.format.color = TEXQ_COLOR_SRGB;
            BOOST_TEST(same_texels(open("files/" + name), codes));
            continue;
        }
        // The release promised neither its blocks nor its compressed streams.
        const bool blocks = name.starts_with("bc") || name.starts_with("astc");
        check_info(name, !blocks);
        if (!blocks && (name.ends_with(".ktx2") || name.ends_with(".dds"))) {
            BOOST_TEST((bytes_of("files/" + name) == bytes_of("released/" + name)), name);
        }
    }
}

BOOST_AUTO_TEST_CASE(update_knows_that_its_files_are_current) {
    succeed("touch --date yesterday files/source.png");
    const std::string before = succeed("ls --inode --full-time files");
    for (const std::string &command : commands()) {
        if (command.starts_with("texq mip ")) {
            succeed("cd files && " + command + " --update");
        }
    }
    BOOST_TEST(succeed("ls --inode --full-time files") == before);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
