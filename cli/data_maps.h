// Normal and height maps: files whose numbers are not colours, whatever their tags say.
#pragma once

#include "job.h"

namespace texq::cli {

// Level 0 of one picture. Stored levels may have been filtered as colour, so they are not read.
class DataMap {
  public:
    DataMap(Options options, texq_context *context);

    // A blue channel of zeros only pads a map of x and y.
    void drop_empty_blue();

    [[nodiscard]] Job &job() { return job_; }
    [[nodiscard]] const Pixels &pixels() const { return job_.image().picture().levels.front(); }

  private:
    Options options_;
    Job job_;
};

// Whether a half or float normal map runs from -1 to 1, and not from 0 to 1.
bool holds_signed_normals(texq_context *context, const Pixels &pixels);

} // namespace texq::cli
