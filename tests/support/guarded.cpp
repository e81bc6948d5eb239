#include "tests/support/guarded.h"

#include <boost/test/unit_test.hpp>
#include <sys/mman.h>

#include <algorithm>

namespace texq::test {

namespace {

constexpr std::size_t page = 4096;
constexpr std::byte canary{0xC5};

} // namespace

Guarded::Guarded(const Pixels &content, Random &random)
    : format_(content.format), image_(content.image()) {
    const std::size_t pitch = content.row_bytes() + random.among({0, 0, 1, 4, 7, 64});
    const std::size_t extent = pitch * (content.height - 1) + content.row_bytes();
    usable_ = (extent + page - 1) / page * page;
    mapping_ = static_cast<std::byte *>(
        mmap(nullptr, usable_ + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    BOOST_REQUIRE(mprotect(mapping_ + page, usable_, PROT_READ | PROT_WRITE) == 0);
    std::fill_n(mapping_ + page, usable_, canary);

    std::byte *const lowest = mapping_ + page + (random.below(3) == 0 ? 0 : usable_ - extent);
    const bool bottom_up = random.below(3) == 0;
    image_.pixels = bottom_up ? lowest + pitch * (content.height - 1) : lowest;
    image_.pitch = static_cast<std::int64_t>(pitch) * (bottom_up ? -1 : 1);
    for (int y = 0; y < content.height; ++y) {
        std::copy_n(content.data() + y * content.row_bytes(), content.row_bytes(), row(y));
    }
}

Guarded::~Guarded() {
    munmap(mapping_, usable_ + 2 * page);
}

std::byte *Guarded::row(int y) const {
    return static_cast<std::byte *>(image_.pixels) + y * image_.pitch;
}

Pixels Guarded::content() const {
    Pixels packed(image_.width, image_.height, format_);
    std::vector<std::byte> outside(mapping_ + page, mapping_ + page + usable_);
    for (int y = 0; y < packed.height; ++y) {
        std::copy_n(row(y), packed.row_bytes(), packed.data() + y * packed.row_bytes());
        std::fill_n(&outside[row(y) - (mapping_ + page)], packed.row_bytes(), canary);
    }
    BOOST_TEST(std::ranges::count(outside, canary) == std::ssize(outside));
    return packed;
}

} // namespace texq::test
