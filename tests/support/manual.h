// The examples on a page of the manual.
#pragma once

#include <fstream>
#include <string>
#include <vector>

namespace texq::test {

struct CodeBlock {
    std::string language;
    std::string text;
};

struct ManualSection {
    std::string heading; // empty for examples above the first
    std::vector<CodeBlock> blocks;
};

inline std::vector<ManualSection> manual_sections(const std::string &name) {
    std::vector<ManualSection> found;
    std::ifstream page(TEXQ_SOURCE "/docs/" + name);
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("## ")) {
            found.push_back({line, {}});
        } else if (line.starts_with("```")) {
            CodeBlock block{line.substr(3), {}};
            while (std::getline(page, line) && line != "```") {
                block.text += line + '\n';
            }
            (found.empty() ? found.emplace_back() : found.back()).blocks.push_back(block);
        }
    }
    return found;
}

} // namespace texq::test
