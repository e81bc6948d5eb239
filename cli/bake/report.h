// The pages that --report writes.
#pragma once

#include "cli/job/job.h"

#include <map>
#include <mutex>

namespace texq::cli {

// Any thread may add to them.
class Reports {
  public:
    // Compares the job's level 0 with what the first of its output files holds.
    void add(const Job &job, const std::vector<std::filesystem::path> &files);
    void add_failure(const Options &options, const std::string &cause);
    void write() const;

  private:
    struct Row {
        double psnr;
        std::string cells;
    };

    void set(const Options &options, Row row);

    std::mutex lock_;
    // By page, and then by output. A job that starts again for want of memory replaces its row.
    std::map<std::filesystem::path, std::map<std::filesystem::path, Row>> pages_;
};

} // namespace texq::cli
