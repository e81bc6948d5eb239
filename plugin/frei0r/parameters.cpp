#include "plugin/frei0r/parameters.h"

#include <boost/algorithm/string.hpp>

namespace texq::frei0r {

Parameters with_sampling(Parameters own) {
    own.push_back({"Address", "border, wrap, mirror, mirror-once, mirror-101 or clamp",
                   std::string("border")});
    own.push_back({"Filter", "anisotropic, sharp, trilinear, bicubic, bilinear or nearest",
                   std::string("anisotropic")});
    return own;
}

int choice_in(const Parameter &parameter, const Names &names, const Complain &complain) {
    const std::string word = boost::trim_copy(parameter.text());
    for (const auto &[name, value] : names) {
        if (boost::iequals(word, name)) {
            return value;
        }
    }
    if (!word.empty()) {
        complain(std::string(parameter.name) + " is '" + word + "'; choose from " +
                 parameter.explanation);
    }
    return 0;
}

texq_sampler sampler_from(const Parameters &parameters, const Complain &complain) {
    auto sampler = tagged<texq_sampler>();
    for (const Parameter &parameter : parameters) {
        if (parameter.name == std::string_view("Address")) {
            sampler.address_u = sampler.address_v = choice_in(parameter, address_names(), complain);
        } else if (parameter.name == std::string_view("Filter")) {
            sampler.filter = choice_in(parameter, filter_names(), complain);
        }
    }
    return sampler;
}

} // namespace texq::frei0r
