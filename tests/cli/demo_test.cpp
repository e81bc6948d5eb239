// `texq demo`, and the manual's pictures.
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

namespace texq::test {
namespace {

constexpr const char *manual_pictures = TEXQ_SOURCE "/docs/images";

} // namespace

BOOST_FIXTURE_TEST_SUITE(demo, Workspace)

BOOST_AUTO_TEST_CASE(it_makes_every_picture_in_the_manual) {
    int pictures = 0;
    for (const auto &file : std::filesystem::directory_iterator(manual_pictures)) {
        succeed("texq demo " + file.path().stem().string() + " out.png");
        BOOST_TEST(same_texels(open("out.png"), read_image(file).picture().levels.front()), file);
        ++pictures;
    }
    BOOST_TEST(pictures == 14);
    succeed("texq demo landscape out.png");
    BOOST_TEST(open("out.png").width == 640);
}

BOOST_AUTO_TEST_CASE(the_address_table_has_the_worked_values) {
    succeed("texq demo address out.png --table t.JSON && texq demo address out.png --table t.csv");
    std::map<std::string, std::vector<int>> addressed;
    std::string csv = "mode,u,index,addressed,red,green,blue\n";
    for (const auto &row : nlohmann::json::parse(bytes_of("t.JSON"))) {
        addressed[row["mode"]].push_back(row["addressed"]);
        BOOST_TEST(row["red"] == 17 * std::max(addressed[row["mode"]].back(), 0));
        csv += row["mode"].get<std::string>();
        for (const char *key : {"u", "index", "addressed", "red", "green", "blue"}) {
            csv += ',' + row[key].dump();
        }
        csv += '\n';
    }
    BOOST_TEST(addressed["wrap"] == std::vector({8, 0, 8, 0, 8, 15, 0, 8, 0, 0}));
    BOOST_TEST(addressed["clamp"] == std::vector({0, 0, 0, 0, 8, 15, 15, 15, 15, 15}));
    BOOST_TEST(addressed["mirror"] == std::vector({8, 15, 7, 0, 8, 15, 15, 7, 0, 15}));
    BOOST_TEST(addressed["mirror-once"] == std::vector({15, 15, 7, 0, 8, 15, 15, 15, 15, 15}));
    BOOST_TEST(addressed["border"] == std::vector({-1, -1, -1, 0, 8, 15, -1, -1, -1, -1}));
    BOOST_TEST(bytes_of("t.csv") == csv);
    BOOST_TEST(holds(csv, "\nwrap,-1.5,-24,8,"));
}

BOOST_AUTO_TEST_CASE(mistakes_are_named_and_write_nothing) {
    BOOST_TEST(fails("texq demo ceiling out.png", 2, "floor, address"));
    BOOST_TEST(fails("texq demo floor out.jpg", 2, ".png"));
    BOOST_TEST(fails("texq demo floor out.png --table t.csv", 2, "address"));
    BOOST_TEST(fails("texq demo address out.png --table t.xls", 2, ".csv or .json"));
    BOOST_TEST(fails("texq demo address out.png --table absent/t.csv", 1, "absent/t.csv"));
    BOOST_TEST(run("test -e out.png").status == 1);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
