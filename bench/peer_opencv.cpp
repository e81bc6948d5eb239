#include "bench/peer.h"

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

std::string_view opencv_version() {
    static const std::string version = cv::getVersionString();
    return version;
}

void set_peer_threads(int threads) {
    cv::setNumThreads(threads);
}

Action peer_warp(const Pixels &source, const std::array<double, 9> &matrix, const Pixels &output) {
    const auto shift = [](double by) { return cv::Matx33d(1, 0, by, 0, 1, by, 0, 0, 1); };
    const cv::Matx33d centred = shift(-0.5) * cv::Matx33d(matrix.data()) * shift(0.5);
    return [from = view(source), to = view(output), centred] {
        constexpr int flags = cv::INTER_LINEAR | cv::WARP_INVERSE_MAP;
        if (centred(2, 0) == 0 && centred(2, 1) == 0) {
            cv::warpAffine(from, to, centred.get_minor<2, 3>(0, 0), to.size(), flags,
                           cv::BORDER_WRAP);
        } else {
            cv::warpPerspective(from, to, centred, to.size(), flags, cv::BORDER_WRAP);
        }
    };
}

Action peer_remap(const Pixels &source, const std::vector<float> &u, const std::vector<float> &v,
                  const Pixels &output) {
    return [from = view(source), to = view(output), x = texel_map(u, source.width, output.height),
            y = texel_map(v, source.height, output.height)] {
        cv::remap(from, to, x, y, cv::INTER_LINEAR, cv::BORDER_WRAP);
    };
}

Action peer_chain(const Pixels &source, const std::vector<Pixels> &levels, int kernel) {
    std::vector<cv::Mat> chain{view(source)};
    for (const Pixels &level : levels) {
        chain.push_back(view(level));
    }
    return [chain, filter = kernel == TEXQ_KERNEL_BOX ? cv::INTER_AREA : cv::INTER_LANCZOS4] {
        for (std::size_t level = 1; level < chain.size(); ++level) {
            cv::resize(chain[level - 1], chain[level], chain[level].size(), 0, 0, filter);
        }
    };
}

} // namespace texq::bench
