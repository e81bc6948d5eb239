// Textures side by side, each a unit square: "UDIM sets" in docs/large-images.md.
#pragma once

#include "io/stream/streams.h"

#include <map>
#include <shared_mutex>

namespace texq {

bool names_udim_set(const std::filesystem::path &name);

// Any number of threads may use one.
class UdimSet {
  public:
    static constexpr int first_number = 1001;
    static constexpr int last_number = 9999;

    using Open = std::function<SharedTexture(const std::filesystem::path &)>;

    // It opens the lowest tile that has a file, which gives the set its format. Any other is opened
    // when it is first wanted.
    UdimSet(texq_context *context, std::filesystem::path pattern, Open open);

    [[nodiscard]] int lowest() const { return lowest_; }
    // Null if it has no file.
    [[nodiscard]] const texq_texture *tile(int number) const;
    // Those that were wanted, and have no file.
    [[nodiscard]] std::vector<int> missed() const;

    // Refuses a colour for missing tiles that could not be a border colour.
    void check_missing(const std::array<float, 4> &missing) const;
    // As texq_sample(), with v up.
    void sample(texq_sampler sampler, const std::array<float, 4> &missing, texq_batch batch) const;

  private:
    struct Tile {
        std::mutex opening;
        std::atomic<bool> is_known = false;
        SharedTexture texture;
    };

    [[nodiscard]] std::filesystem::path file_of(int number) const;
    [[nodiscard]] Tile &place_of(int number) const;
    void require_format(int number, const texq_texture *texture, int result_type) const;

    std::filesystem::path pattern_;
    std::filesystem::path folder_; // that it counts from
    Open open_;
    int lowest_ = first_number;
    TexelFormat format_;
    SharedTexture blank_;
    mutable std::shared_mutex mutex_;
    mutable std::map<int, Tile> tiles_;
};

} // namespace texq
