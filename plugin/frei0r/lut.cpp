#include "io/read_lut.h"
#include "plugin/frei0r/effect.h"

namespace texq::frei0r {

namespace {

enum Index : std::uint8_t { table_file, interpolation };

class Grade {
  public:
    void operator()(const Parameters &parameters, const Frame &frame) {
        // Hosts set every parameter for every frame.
        if (const std::string &name = parameters[table_file].text(); name != name_) {
            name_ = name;
            lut_.reset();
            if (!name.empty()) {
                lut_ = read_lut(frame.context, name);
            }
        }
        const int way =
            choice_in(parameters[interpolation], lut_interpolation_names(), frame.complain);
        if (lut_) {
            apply_lut(lut_.get(), way, frame.pixels, frame.output);
        } else {
            convert(frame.context, frame.pixels, frame.output);
        }
    }

  private:
    std::string name_;
    std::shared_ptr<texq_lut> lut_;
};

} // namespace

const Effect &effect() {
    static const Effect lut{
        "texq_lut",
        "Grades the frame by a colour table",
        {{"Table", "A .cube file", std::string()},
         {"Interpolation", "tetrahedral or trilinear", std::string("tetrahedral")}},
        [] { return Draw(Grade()); }};
    return lut;
}

} // namespace texq::frei0r
