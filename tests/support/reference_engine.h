// The scalar reference, as an engine for the corpus's jobs.
#pragma once

#include "corpus/jobs.h"

namespace texq::test {

std::unique_ptr<corpus::Engine> reference_engine();

} // namespace texq::test
