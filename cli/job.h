// What every command does round its own work: read the input as the flags say, settle the formats
// by docs/files.md, write outputs, and say what was assumed.
#pragma once

#include "options.h"
#include "output_files.h"

namespace texq::cli {

class Job {
  public:
    explicit Job(const Options &options);

    [[nodiscard]] const std::vector<Pixels> &levels() const { return file_.levels; }
    [[nodiscard]] const TexelFormat &format() const { return levels().front().format; }
    [[nodiscard]] texq_context *context() const { return context_.get(); }

    // A view of the input, with the levels that it stores.
    [[nodiscard]] TextureHandle texture() const;
    // The flags' sampler, with its border colour in format().
    [[nodiscard]] texq_sampler sampler(int default_address) const;

    // Takes pixels in format(), and may convert them in place.
    void write(const std::filesystem::path &path, std::span<Pixels> levels, bool chain);
    // Hands over level 0, which a texture() goes on viewing.
    Pixels take_base_level() { return std::move(file_.levels.front()); }
    Tags &tags() { return file_.tags; }

    // Puts the outputs in place and prints the line about assumptions.
    void finish();

  private:
    void apply_overrides();
    void plan_output();
    [[nodiscard]] std::array<float, 4> border() const;

    const Options &options_;
    std::optional<Container> container_;
    ContextHandle context_;
    ImageFile file_;
    TexelFormat read_as_;
    TexelFormat written_as_;
    OutputFiles outputs_;
    std::vector<std::string> remarks_;
};

// Such as "u8 with sRGB colour and straight alpha".
std::string describe(const TexelFormat &format);

// Each channel's stored number: a code for integer types.
std::vector<float> channel_values(texq_context *context, const Pixels &pixels);

} // namespace texq::cli
