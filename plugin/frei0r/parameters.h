#pragma once

#include "io/shared/library.h"
#include "io/shared/names.h"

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

using Complain = std::function<void(const std::string &)>;

// It complains of a word that it does not know, and takes 0 in its place.
int choice_in(const Parameter &parameter, const Names &names, const Complain &complain);

// An effect that samples ends with a filter. One for flat frames has an address mode before that.
Parameters with_sampling(Parameters own);
texq_sampler sampler_from(const Parameters &parameters, const Complain &complain);

} // namespace texq::frei0r
