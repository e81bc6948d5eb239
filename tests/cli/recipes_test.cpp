// Runs docs/recipes.md as a reader would. The Python package's tests run its Python blocks.
#include "tests/support/workspace.h"

#include <fstream>

namespace texq::test {
namespace {

struct CodeBlock {
    std::string language;
    std::string text;
};

struct Recipe {
    std::string heading;
    std::vector<CodeBlock> blocks;
};

std::vector<Recipe> manual_recipes() {
    std::vector<Recipe> found;
    std::ifstream page(TEXQ_SOURCE "/docs/recipes.md");
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("## ")) {
            found.push_back({line, {}});
        } else if (line.starts_with("```")) {
            CodeBlock block{line.substr(3), {}};
            while (std::getline(page, line) && line != "```") {
                block.text += line + '\n';
            }
            found.at(found.size() - 1).blocks.push_back(block);
        }
    }
    return found;
}

// A C block's first line is a comment that holds its file's name.
std::string file_named_by(const CodeBlock &block) {
    return block.text.substr(3, block.text.find(" */") - 3);
}

// A text block is what the shell block before it prints.
void follow(const Recipe &recipe) {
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
    const std::vector<Recipe> all = manual_recipes();
    BOOST_TEST(all.size() >= 4);
    for (const Recipe &recipe : all) {
        BOOST_TEST_CONTEXT(recipe.heading) {
            follow(recipe);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
