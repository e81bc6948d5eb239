// What every command does round its own work on one file: read it as the flags say, write outputs,
// and say what was assumed.
#pragma once

#include "cli/job/formats.h"

#include <span>

namespace texq::cli {

// The context and threads that all of a command's jobs share.
ContextHandle start(const Options &options);

struct JobLayer {
    Part &part;
    Layer &layer; // in the format that it is filtered in
    TexelFormat written_as;
    std::array<float, 4> border; // these three are in the layer's format
    std::array<float, 4> background;
    std::array<float, 4> missing;
    bool multiplies_codes = false; // by straight alpha, after they are `written_as`
};

class Job {
  public:
    enum class Levels : std::uint8_t { stored, first_only };

    // It may change the file that was read, and the options, before any texel is converted.
    using Prepare = std::function<void(ImageFile &image, const MemoryBudget &budget)>;

    // A job that helps another shares its budget.
    Job(const Options &options, texq_context *context, Levels levels = Levels::stored,
        const std::optional<MemoryBudget> &budget = {}, const Prepare &prepare = {});

    [[nodiscard]] const Options &options() const { return options_; }
    [[nodiscard]] texq_context *context() const { return context_; }
    [[nodiscard]] const MemoryBudget &budget() const { return budget_; }
    [[nodiscard]] std::optional<Container> container() const { return container_; }
    [[nodiscard]] const ImageFile &image() const { return image_; }
    [[nodiscard]] const std::vector<JobLayer> &layers() const { return layers_; }

    // These two repair or keep NaN and infinity if a flag says to. Otherwise the first refuses
    // them, with a message that ends with `more`.
    void require_finite(const std::string &more);
    void warn_of_nonfinite(const std::string &outcome);
    // Crops or pads level 0 to the display window, for outputs that have just one window.
    void place_on_display();

    // Refuses a size that the output's format cannot hold.
    void check_fits_output(const Window &size) const;
    // For floats that are about to be stored as `type`, and in the blocks that the flags name.
    void warn_of_clipping(std::vector<Pixels> &levels, int type, const BlockFormat &blocks);
    // Gives the layers their output formats, which ends filtering.
    void convert_for_output();
    // Its texels have the output formats.
    void write(const std::filesystem::path &path, ImageFile image, WriteOptions how = {});
    void write_text(const std::filesystem::path &path, const std::string &text) {
        outputs_.write_text(path, text);
    }

    void remark(const std::string &text);
    // Printed even with --quiet.
    void warn(const std::string &text) { warnings_.push_back(text); }
    // For what look_when_read() finds: it is called now, or by finish() if levels may be deferred.
    void once_read(const std::function<void()> &tell);
    // Puts the outputs in place, and prints the remarks and warnings.
    void finish();

  private:
    // tell() gets a description of those that stay. An urgent one does not wait for them to be
    // read.
    void settle_nonfinite(bool is_urgent, const std::function<void(const std::string &)> &tell);
    void repair_nonfinite(const JobLayer &each) const;
    // Calls tell(least, most), of the finite values in all channels, and 0.
    void with_range(std::span<Pixels> levels, const std::function<void(float, float)> &tell);
    void read_as_flagged(Tags &tags, Layer &layer);
    void add_layer(Part &part, Layer &layer);

    const Options &options_;
    texq_context *context_;
    std::optional<Container> container_;
    MemoryBudget budget_;
    ImageFile image_;
    std::vector<JobLayer> layers_;
    OutputFiles outputs_;
    Strings remarks_;
    Strings warnings_;
    std::vector<std::function<void()>> once_read_;
};

// For when the codes change their meaning. The note names what is lost.
void forget_curve(Tags &tags);

// One texel, from the values of the flag `name`.
Pixels given_texel(const Job &job, const TexelFormat &format, const std::string &name,
                   const std::vector<double> &given);

// Each channel's stored number: a code for integer types.
std::vector<float> channel_values(texq_context *context, const Pixels &pixels);

} // namespace texq::cli
