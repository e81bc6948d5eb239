// The text after a flag, to its value. Failures are usage errors that name the flag.
#pragma once

#include "cli/job/options.h"
#include "io/shared/names.h"

namespace texq::cli {

struct FlagText {
    std::string flag;
    std::string text;

    // In any letter case.
    [[nodiscard]] int choice(const Names &names) const;
    [[nodiscard]] std::vector<int> choices(const Names &names, std::size_t most) const;
    // Between commas. They may be nan or inf.
    [[nodiscard]] std::vector<double> numbers(const std::vector<std::size_t> &counts,
                                              const std::string &form) const;
    [[nodiscard]] std::vector<double> finite_numbers(std::size_t count,
                                                     const std::string &form) const;
    [[nodiscard]] double finite_number() const;
    // From 0 to 1.
    [[nodiscard]] double share() const;
    [[nodiscard]] Triple triple() const;
    [[nodiscard]] std::vector<double> colour() const;
    [[nodiscard]] int whole_number(int least, int most) const;
    [[nodiscard]] Size size() const;
    [[nodiscard]] std::array<int, 3> volume_size() const;
    // One number is the width of a picture that is `aspect` times as wide as it is high.
    [[nodiscard]] Size size_or_width(int aspect = 1) const;
    [[nodiscard]] Region region() const;
    [[nodiscard]] Frames frames() const;
    [[nodiscard]] BlockFormat block_format() const;
    // Of a format that can be written, in lower case and with no dot.
    [[nodiscard]] std::string extension() const;
    // Between commas, and none empty.
    [[nodiscard]] std::vector<std::string> names() const;

    [[noreturn]] void refuse(const std::string &wanted) const;
};

std::string list_of(const Names &names, const char *between);

} // namespace texq::cli
