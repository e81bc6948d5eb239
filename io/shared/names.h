// The words for the library's constants that the command and the video effects take.
#pragma once

#include <ImfCompression.h>
#include <texq/texq.h>

#include <algorithm>
#include <string>
#include <vector>

namespace texq {

// A value's first name is the one that is printed.
using Names = std::vector<std::pair<std::string, int>>;

inline Names type_names() {
    return {{"u8", TEXQ_TYPE_U8},
            {"u16", TEXQ_TYPE_U16},
            {"half", TEXQ_TYPE_HALF},
            {"float", TEXQ_TYPE_FLOAT}};
}

inline Names lut_interpolation_names() {
    return {{"tetrahedral", TEXQ_LUT_TETRAHEDRAL}, {"trilinear", TEXQ_LUT_TRILINEAR}};
}

inline Names color_names() {
    return {{"srgb", TEXQ_COLOR_SRGB}, {"linear", TEXQ_COLOR_LINEAR}};
}

inline Names alpha_names() {
    return {{"straight", TEXQ_ALPHA_STRAIGHT},
            {"premultiplied", TEXQ_ALPHA_PREMULTIPLIED},
            {"data", TEXQ_ALPHA_DATA}};
}

inline Names effort_names() {
    return {
        {"fast", TEXQ_EFFORT_FAST}, {"default", TEXQ_EFFORT_DEFAULT}, {"best", TEXQ_EFFORT_BEST}};
}

inline Names filter_names() {
    return {{"nearest", TEXQ_FILTER_NEAREST},
            {"bilinear", TEXQ_FILTER_BILINEAR},
            {"bicubic", TEXQ_FILTER_BICUBIC},
            {"trilinear", TEXQ_FILTER_TRILINEAR},
            {"anisotropic", TEXQ_FILTER_ANISOTROPIC},
            {"sharp", TEXQ_FILTER_SHARP},
            {"opencv-cubic", TEXQ_FILTER_OPENCV_CUBIC},
            {"opencv-lanczos4", TEXQ_FILTER_OPENCV_LANCZOS4}};
}

inline Names first_of(Names names, std::size_t count) {
    names.resize(count);
    return names;
}

inline Names mip_filter_names() {
    return {{"none", TEXQ_MIP_NONE}, {"nearest", TEXQ_MIP_NEAREST}, {"linear", TEXQ_MIP_LINEAR}};
}

inline Names address_names() {
    return {{"wrap", TEXQ_ADDRESS_WRAP},
            {"repeat", TEXQ_ADDRESS_WRAP},
            {"clamp", TEXQ_ADDRESS_CLAMP},
            {"mirror", TEXQ_ADDRESS_MIRROR},
            {"mirror-once", TEXQ_ADDRESS_MIRROR_ONCE},
            {"border", TEXQ_ADDRESS_BORDER},
            {"mirror-101", TEXQ_ADDRESS_MIRROR_101}};
}

inline Names horizon_names() {
    return {{"centre", TEXQ_HORIZON_CENTRE},
            {"center", TEXQ_HORIZON_CENTRE},
            {"positive", TEXQ_HORIZON_POSITIVE},
            {"both", TEXQ_HORIZON_BOTH}};
}

inline Names kernel_names() {
    return {{"box", TEXQ_KERNEL_BOX},
            {"triangle", TEXQ_KERNEL_TRIANGLE},
            {"mitchell", TEXQ_KERNEL_MITCHELL},
            {"lanczos3", TEXQ_KERNEL_LANCZOS3},
            {"kaiser", TEXQ_KERNEL_KAISER}};
}

inline Names resize_kernel_names() {
    return {{"sharp", TEXQ_RESIZE_SHARP},
            {"nearest", TEXQ_RESIZE_NEAREST},
            {"box", TEXQ_RESIZE_BOX},
            {"triangle", TEXQ_RESIZE_TRIANGLE},
            {"mitchell", TEXQ_RESIZE_MITCHELL},
            {"lanczos3", TEXQ_RESIZE_LANCZOS3},
            {"kaiser", TEXQ_RESIZE_KAISER},
            {"opencv-nearest", TEXQ_RESIZE_OPENCV_NEAREST},
            {"opencv-linear", TEXQ_RESIZE_OPENCV_LINEAR},
            {"opencv-cubic", TEXQ_RESIZE_OPENCV_CUBIC},
            {"opencv-area", TEXQ_RESIZE_OPENCV_AREA},
            {"opencv-lanczos4", TEXQ_RESIZE_OPENCV_LANCZOS4}};
}

inline Names projection_names() {
    return {{"equirect", TEXQ_PROJECTION_EQUIRECT}, {"cube", TEXQ_PROJECTION_CUBE},
            {"eac", TEXQ_PROJECTION_EAC},           {"octahedral", TEXQ_PROJECTION_OCTAHEDRAL},
            {"fisheye", TEXQ_PROJECTION_FISHEYE},   {"dual-fisheye", TEXQ_PROJECTION_DUAL_FISHEYE},
            {"view", TEXQ_PROJECTION_VIEW}};
}

inline Names compare_names() {
    return {{"less", TEXQ_COMPARE_LESS},
            {"equal", TEXQ_COMPARE_EQUAL},
            {"less-equal", TEXQ_COMPARE_LESS_EQUAL},
            {"greater", TEXQ_COMPARE_GREATER},
            {"not-equal", TEXQ_COMPARE_NOT_EQUAL},
            {"greater-equal", TEXQ_COMPARE_GREATER_EQUAL}};
}

inline Names exr_compression_names() {
    return {{"none", Imf::NO_COMPRESSION},   {"rle", Imf::RLE_COMPRESSION},
            {"zips", Imf::ZIPS_COMPRESSION}, {"zip", Imf::ZIP_COMPRESSION},
            {"piz", Imf::PIZ_COMPRESSION},   {"pxr24", Imf::PXR24_COMPRESSION},
            {"b44", Imf::B44_COMPRESSION},   {"b44a", Imf::B44A_COMPRESSION},
            {"dwaa", Imf::DWAA_COMPRESSION}, {"dwab", Imf::DWAB_COMPRESSION}};
}

inline std::string name_of(int value, const Names &names) {
    return std::ranges::find(names, value, &Names::value_type::second)->first;
}

} // namespace texq
