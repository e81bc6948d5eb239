#include "plugin/frei0r/parameters.h"

#include "io/shared/names.h"

#include <boost/algorithm/string.hpp>

namespace texq::frei0r {

Parameters with_sampling(Parameters own) {
    own.push_back({"Address", "border, wrap, mirror, mirror-once, mirror-101 or clamp",
                   std::string("border")});
    own.push_back({"Filter", "anisotropic, sharp, trilinear, bicubic, bilinear or nearest",
                   std::string("anisotropic")});
    return own;
}

texq_sampler sampler_from(const Parameters &parameters,
                          const std::function<void(const std::string &)> &complain) {
    const auto named = [&](const Parameter &parameter, const Names &names) {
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
    };
    auto sampler = tagged<texq_sampler>();
    if (const Parameter &address = parameters.end()[-2];
        address.name == std::string_view("Address")) {
        sampler.address_u = sampler.address_v = named(address, address_names());
    }
    sampler.filter = named(parameters.back(), filter_names());
    return sampler;
}

} // namespace texq::frei0r
