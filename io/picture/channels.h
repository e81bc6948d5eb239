// Channels by name: which the user wants, and which belong together.
#pragma once

#include "io/picture/image_file.h"

#include <set>

namespace texq {

// Y; Y, A; R, G, B; or R, G, B, A.
Strings usual_names(int channels);

// Whether the last of two or four is named as alpha.
bool ends_with_alpha(const Strings &names);

// Splits channels into groups of up to four that share a prefix, with colour in R, G, B, A order.
// The group that is most likely the picture comes first.
std::vector<Strings> group_channels(const Strings &names);

// The channels of one picture: all in their order if `as_given` and they fit, else the first group.
// An empty name is a channel of zeros, which keeps two colours from passing for grey and alpha.
Strings picture_channels(const Strings &names, bool as_given);

class ChannelChoice {
  public:
    // Each names a channel, a layer or a part. None stands for everything.
    explicit ChannelChoice(Strings wanted) : wanted_(std::move(wanted)) {}

    // The wanted ones of a part's channels, in the order that they were asked for.
    Strings among(const Strings &stored, const std::string &part);
    void require_all_found() const;

  private:
    Strings wanted_;
    std::set<std::string> found_;
    Strings offered_;
};

} // namespace texq
