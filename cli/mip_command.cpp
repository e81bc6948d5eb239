#include "job.h"

#include <regex>

namespace texq::cli {

namespace {

// %d or %02d in a file's name. Any other text, other per cent signs included, stays as it is.
class LevelPattern {
  public:
    explicit LevelPattern(const std::filesystem::path &path) : text_(path.string()) {
        const std::regex last_placeholder("(.*)%(?:0([1-9]))?d(.*)");
        std::regex_match(text_, match_, last_placeholder);
    }

    [[nodiscard]] bool found() const { return !match_.empty(); }

    [[nodiscard]] std::string name(int level) const {
        std::string number = std::to_string(level);
        const std::size_t digits = match_[2].matched ? std::stoul(match_[2]) : 1;
        number.insert(0, digits - std::min(digits, number.size()), '0');
        return match_.str(1) + number + match_.str(3);
    }

  private:
    std::string text_;
    std::smatch match_;
};

} // namespace

void run_mip(const Options &options) {
    const LevelPattern pattern(options.output);
    if (!pattern.found() && container_for(options.output) == Container::png) {
        throw UsageError("a PNG holds one level; name an EXR, or a pattern such as out_%d.png");
    }
    Job job(options);
    const TextureHandle texture = job.texture();
    check(texq_texture_build_mips(texture.get(), nullptr));
    std::vector<Pixels> chain;
    chain.push_back(job.take_base_level());
    for (int level = 1; level < texq_texture_level_count(texture.get()); ++level) {
        chain.push_back(read_level(texture.get(), level));
    }
    if (pattern.found()) {
        for (int level = 0; level < std::ssize(chain); ++level) {
            job.write(pattern.name(level), std::span(chain).subspan(level, 1), false);
        }
    } else {
        job.write(options.output, chain, true);
    }
    job.finish();
}

} // namespace texq::cli
