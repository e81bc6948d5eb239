// Runs docs/recipes.md as a reader would. The Python package's tests run its Python blocks.
#include "tests/support/manual.h"
#include "tests/support/workspace.h"

namespace texq::test {
namespace {

// A C block's first line is a comment that holds its file's name.
std::string file_named_by(const CodeBlock &block) {
    return block.text.substr(3, block.text.find(" */") - 3);
}

// A text block is what the shell block before it prints.
void follow(const ManualSection &recipe) {
    const Workspace workspace;
    std::optional<std::string> printed;
    for (const CodeBlock &block : recipe.blocks) {
        if (block.language == "sh") {
            printed = workspace.succeed("set -e\n" + block.text);
        } else if (block.language == "text") {
            BOOST_TEST(printed.value_or("") == block.text);
        } else if (block.language == "c") {
            workspace.save_bytes(file_named_by(block), block.text);
        } else {
            BOOST_TEST(block.language == "python");
        }
    }
    BOOST_TEST(printed.has_value());
}

} // namespace

BOOST_AUTO_TEST_SUITE(recipes)

BOOST_AUTO_TEST_CASE(each_runs_in_an_empty_folder) {
    setenv("PKG_CONFIG_PATH", TEXQ_PKG_CONFIG, 1);
    const std::vector<ManualSection> all = manual_sections("recipes.md");
    BOOST_TEST(all.size() >= 4);
    for (const ManualSection &recipe : all) {
        BOOST_TEST_CONTEXT(recipe.heading) {
            follow(recipe);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
