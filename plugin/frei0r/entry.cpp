// frei0r's functions, for the effect that is linked beside this.
#include "io/shared/memory_budget.h"
#include "plugin/frei0r/effect.h"

extern "C" {
#include <frei0r.h>
}

#include <cmath>
#include <cstdio>
#include <set>

namespace {

using namespace texq;
using namespace texq::frei0r;

constexpr TexelFormat frame_format{TEXQ_TYPE_U8, 4, TEXQ_COLOR_SRGB, TEXQ_ALPHA_STRAIGHT};

class Instance {
  public:
    Instance(int width, int height) : width_(width), height_(height) {}

    Parameter *parameter(int index) {
        return index >= 0 && index < std::ssize(parameters_) ? &parameters_[index] : nullptr;
    }

    void update(const std::uint32_t *input, std::uint32_t *output) {
        const Pixels destination = frame_at(output);
        Pixels source = frame_at(input);
        try {
            if (input == output) {
                spare_.assign(input, input + std::ptrdiff_t{width_} * height_);
                source = frame_at(spare_.data());
            }
            const texq_image image = source.image();
            if (view_) {
                check(texq_texture_set_level(view_.get(), 0, &image));
            } else {
                view_ = make_texture(context_.get(), image, input_options());
            }
            const Complain tell = [this](const std::string &text) { complain(text); };
            draw_(parameters_, {context_.get(), source, view_.get(),
                                sampler_from(parameters_, tell), destination, plans_, tell});
        } catch (const std::exception &failure) {
            complain(failure.what());
            std::memmove(output, source.data(), source.size());
        }
    }

  private:
    [[nodiscard]] Pixels frame_at(const std::uint32_t *pixels) const {
        auto *const bytes = reinterpret_cast<std::byte *>(const_cast<std::uint32_t *>(pixels));
        return {width_, height_, frame_format, {std::shared_ptr<void>(), bytes}};
    }

    // frei0r has no way to report an error, and each frame would repeat it.
    void complain(const std::string &text) {
        if (said_.insert(text).second) {
            std::fprintf(stderr, "%s: %s\n", effect().name, text.c_str());
        }
    }

    int width_;
    int height_;
    Parameters parameters_ = effect().defaults;
    ContextHandle context_ = make_context(nullptr, 0);
    TextureHandle view_;
    PlanCache plans_{1};
    Draw draw_ = effect().start();
    std::vector<std::uint32_t> spare_;
    std::set<std::string> said_;
};

} // namespace

int f0r_init() {
    return 1;
}

void f0r_deinit() {}

void f0r_get_plugin_info(f0r_plugin_info_t *info) {
    *info = {effect().name,
             "texq",
             F0R_PLUGIN_TYPE_FILTER,
             F0R_COLOR_MODEL_RGBA8888,
             FREI0R_MAJOR_VERSION,
             TEXQ_MAJOR,
             TEXQ_MINOR,
             static_cast<int>(effect().defaults.size()),
             effect().explanation};
}

void f0r_get_param_info(f0r_param_info_t *info, int param_index) {
    constexpr std::array types{F0R_PARAM_BOOL, F0R_PARAM_DOUBLE, F0R_PARAM_STRING};
    if (param_index >= 0 && param_index < std::ssize(effect().defaults)) {
        const Parameter &parameter = effect().defaults[param_index];
        *info = {parameter.name, types[parameter.value.index()], parameter.explanation};
    }
}

f0r_instance_t f0r_construct(unsigned width, unsigned height) {
    try {
        check_image_size(width, height);
        return new Instance(static_cast<int>(width), static_cast<int>(height));
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s: %s\n", effect().name, failure.what());
        return nullptr;
    }
}

void f0r_destruct(f0r_instance_t instance) {
    delete static_cast<Instance *>(instance);
}

void f0r_set_param_value(f0r_instance_t instance, f0r_param_t param, int param_index) {
    Parameter *const parameter = static_cast<Instance *>(instance)->parameter(param_index);
    if (parameter == nullptr || param == nullptr) {
        return;
    }
    if (auto *const text = std::get_if<std::string>(&parameter->value)) {
        const char *const given = *static_cast<f0r_param_string *>(param);
        *text = given == nullptr ? "" : given;
    } else if (auto *const flag = std::get_if<bool>(&parameter->value)) {
        *flag = *static_cast<f0r_param_bool *>(param) >= 0.5;
    } else if (const double given = *static_cast<f0r_param_double *>(param); std::isfinite(given)) {
        parameter->value = given;
    }
}

void f0r_get_param_value(f0r_instance_t instance, f0r_param_t param, int param_index) {
    Parameter *const parameter = static_cast<Instance *>(instance)->parameter(param_index);
    if (parameter == nullptr || param == nullptr) {
        return;
    }
    if (auto *const text = std::get_if<std::string>(&parameter->value)) {
        *static_cast<f0r_param_string *>(param) = text->data();
    } else if (const bool *const flag = std::get_if<bool>(&parameter->value)) {
        *static_cast<f0r_param_bool *>(param) = *flag ? 1 : 0;
    } else {
        *static_cast<f0r_param_double *>(param) = parameter->number();
    }
}

void f0r_update(f0r_instance_t instance, double /*time*/, const std::uint32_t *inframe,
                std::uint32_t *outframe) {
    static_cast<Instance *>(instance)->update(inframe, outframe);
}
