#include "peer.h"

#include <opencv2/imgproc.hpp>

namespace texq::bench {

namespace {

cv::Mat view(const Pixels &pixels) {
    constexpr std::array depths{CV_8U, CV_16U, CV_16F, CV_32F};
    return {pixels.height, pixels.width,
            CV_MAKETYPE(depths[pixels.format.type], pixels.format.channels), pixels.data()};
}

// OpenCV puts pixel centres on whole numbers.
cv::Mat texel_map(const std::vector<float> &normalised, int side, int rows) {
    cv::Mat map;
    cv::Mat(normalised).reshape(1, rows).convertTo(map, CV_32F, side, -0.5);
    return map;
}

} // namespace

std::string peer_name() {
    return "OpenCV " + cv::getVersionString();
}

void set_peer_threads(int threads) {
    cv::setNumThreads(threads);
}

Action peer_warp(const Pixels &source, const std::array<double, 9> &matrix, const Pixels &output) {
    const auto &m = matrix;
    const cv::Matx23d centred(m[0], m[1], m[2] + (m[0] + m[1] - 1) / 2, m[3], m[4],
                              m[5] + (m[3] + m[4] - 1) / 2);
    return [from = view(source), to = view(output), centred] {
        cv::warpAffine(from, to, centred, to.size(), cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                       cv::BORDER_WRAP);
    };
}

Action peer_remap(const Pixels &source, const std::vector<float> &u, const std::vector<float> &v,
                  const Pixels &output) {
    return [from = view(source), to = view(output), x = texel_map(u, source.width, output.height),
            y = texel_map(v, source.height, output.height)] {
        cv::remap(from, to, x, y, cv::INTER_LINEAR, cv::BORDER_WRAP);
    };
}

Action peer_chain(const Pixels &source, const std::vector<Pixels> &levels) {
    std::vector<cv::Mat> chain{view(source)};
    for (const Pixels &level : levels) {
        chain.push_back(view(level));
    }
    return [chain] {
        for (std::size_t level = 1; level < chain.size(); ++level) {
            cv::resize(chain[level - 1], chain[level], chain[level].size(), 0, 0, cv::INTER_AREA);
        }
    };
}

} // namespace texq::bench
