#pragma once

#include "io/shared/library.h"

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace texq::frei0r {

struct Parameter {
    const char *name;
    const char *explanation;
    std::variant<bool, double, std::string> value;

    [[nodiscard]] bool flag() const { return std::get<bool>(value); }
    [[nodiscard]] double number() const { return std::get<double>(value); }
    [[nodiscard]] const std::string &text() const { return std::get<std::string>(value); }
};

using Parameters = std::vector<Parameter>;

// Every effect ends with a filter. One for flat frames has an address mode before that.
Parameters with_sampling(Parameters own);
// Gives `complain` any word that it does not know, and takes the default in its place.
texq_sampler sampler_from(const Parameters &parameters,
                          const std::function<void(const std::string &)> &complain);

} // namespace texq::frei0r
