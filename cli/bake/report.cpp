#include "cli/bake/report.h"

#include "cli/job/source.h"
#include "io/picture/codecs.h"
#include "io/picture/rearrange.h"
#include "io/read_image.h"
#include "io/shared/names.h"
#include "io/shared/numbers.h"

#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <nettle/base64.h>

#include <cmath>
#include <iomanip>
#include <numeric>

namespace texq::cli {

namespace {

namespace fs = std::filesystem;

constexpr const char *page_start = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>Baked textures</title>
<style>
body { font-family: sans-serif; margin: 2em }
table { border-collapse: collapse }
th, td { padding: 0.4em 1em; border-bottom: 1px solid #ccc; text-align: left }
.number { text-align: right; white-space: nowrap }
.failed { color: #b00 }
img { display: block; background: repeating-conic-gradient(#999 0 25%, #ccc 0 50%) 0 0 / 16px 16px }
</style>
<h1>Baked textures</h1>
<p>The worst come first. PSNR compares level 0 before and after it was stored. Colour counts as far as
its alpha shows it, and HDR counts as it looks on a display at several exposures.</p>
<table>
<tr><th>Picture<th>Output and source<th>Format<th class="number">Texels<th class="number">Bytes<th class="number">PSNR
)";

std::string as_html(const std::string &text) {
    return boost::property_tree::xml_parser::encode_char_entities(text);
}

std::string as_data_url(const Pixels &picture) {
    std::ostringstream file;
    write_png(file, plain_image({picture}), {.container = Container::png, .threads = 1});
    const std::string bytes = file.str();
    std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
    base64_encode_raw(text.data(), bytes.size(),
                      reinterpret_cast<const std::uint8_t *>(bytes.data()));
    return "data:image/png;base64," + text;
}

// Floats become what a display shows.
TexelFormat shown_as(TexelFormat format, int type) {
    format.color = format.floating() ? TEXQ_COLOR_SRGB : format.color;
    format.type = type;
    return format;
}

Pixels thumbnail(texq_context *context, const Pixels &picture) {
    const double scale = std::min(128.0 / std::max(picture.width, picture.height), 1.0);
    const Size size = scaled_size({picture.width, picture.height}, scale, "--report");
    const Pixels small(size.width, size.height, picture.format);
    resize(context, picture, tagged<texq_resize_options>(), small);
    TexelFormat format = shown_as(small.format, TEXQ_TYPE_U8);
    format.alpha = format.alpha == TEXQ_ALPHA_DATA ? format.alpha : TEXQ_ALPHA_STRAIGHT;
    Pixels shown = converted(context, small, format);
    // A browser would take data in alpha for opacity, and would brighten linear codes.
    if (format.has_alpha() && format.alpha == TEXQ_ALPHA_DATA) {
        copy_channel(context, std::nullopt, 0, shown, format.channels - 1, 1, 1);
    }
    shown.format.color = TEXQ_COLOR_SRGB;
    return shown;
}

// Where `own` keeps each channel that a texture's `source` and what is `stored` of it both have.
ChannelOrder shared_channels(const TexelFormat &own, const TexelFormat &source,
                             const TexelFormat &stored, const BlockFormat &blocks) {
    if (!blocks.holds_colour()) {
        return same_channels(std::min(blocks.traits().channels, source.channels));
    }
    return rgba_channels(own, source.has_alpha() && stored.has_alpha() ? 4 : 3);
}

// Floats are multiplied by `exposure` first.
double error_of(texq_context *context, const Pixels &source, const Pixels &stored,
                const BlockFormat &blocks, double exposure) {
    const auto comparable = [&](const Pixels &band) {
        const ChannelOrder order =
            shared_channels(band.format, source.format, stored.format, blocks);
        Pixels picked(band.width, band.height, {band.format.type, static_cast<int>(order.size())});
        copy_channels(band, order, picked);
        if (picked.format.floating()) {
            for (int channel = 0; channel < std::min(picked.format.channels, 3); ++channel) {
                copy_channel(context, picked, channel, picked, channel, exposure);
            }
            picked = converted(context, picked, shown_as(picked.format, TEXQ_TYPE_U16));
        }
        const bool hides = order.size() == 4 && source.format.alpha == TEXQ_ALPHA_STRAIGHT;
        picked.format.color = TEXQ_COLOR_LINEAR;
        picked.format.alpha = hides ? TEXQ_ALPHA_STRAIGHT : TEXQ_ALPHA_DATA;
        return converted(
            context, picked,
            {TEXQ_TYPE_FLOAT, picked.format.channels, TEXQ_COLOR_LINEAR, TEXQ_ALPHA_PREMULTIPLIED});
    };
    const int rows = std::max(1, (1 << 18) / source.width);
    double mean = 0;
    for (int top = 0; top < source.height; top += rows) {
        const Pixels band = comparable(source.rows(top, rows));
        const texq_measures found = measured(context, band, comparable(stored.rows(top, rows)));
        mean += std::reduce(found.mean_squared_error, found.mean_squared_error + found.channels) /
                found.channels * band.height / source.height;
    }
    return mean;
}

// Floats are looked at under exposures that between them clip nothing, and negated if any is
// negative.
double psnr_of(texq_context *context, const Pixels &source, const Pixels &stored,
               const BlockFormat &blocks) {
    std::vector<double> errors{error_of(context, source, stored, blocks, 1)};
    // Integers have nothing above white or below black.
    const texq_measures range =
        source.format.floating() ? measured(context, source) : texq_measures{};
    const double peak = std::ranges::max(range.most);
    const double depth = -std::ranges::min(range.least);
    for (int stops = 4; std::ldexp(1, stops - 4) < peak; stops += 4) {
        errors.push_back(error_of(context, source, stored, blocks, std::ldexp(1, -stops)));
    }
    // A slight dip below black is not worth a view of its own.
    if (depth > peak / 8) {
        errors.push_back(error_of(context, source, stored, blocks, -1 / std::max(depth, 1.0)));
    }
    return -10 * std::log10(std::reduce(errors.begin(), errors.end()) /
                            static_cast<double>(errors.size()));
}

std::string format_name(const Part &part, const Options &options) {
    const TexelFormat &format = part.layers.front().format();
    return (part.blocks.compressed() ? part.blocks.name()
                                     : std::to_string(format.channels) + " &times; " +
                                           name_of(format.type, type_names())) +
           (format.color == TEXQ_COLOR_SRGB ? ", sRGB" : ", linear") +
           (options.zstd ? ", zstd" : "");
}

} // namespace

void Reports::add(const Job &job, const std::vector<fs::path> &files) {
    const ImageFile file =
        read_image(files.front(), {.budget = job.budget(),
                                   .all_layers = job.container() == Container::exr,
                                   .stored_levels = false,
                                   .stacks = true,
                                   .context = job.context()});
    const Part &part = file.parts.front();
    const Pixels &stored = file.picture().levels.front();
    const Pixels first = slice_of(stored, part.stack, 0);
    const double psnr =
        psnr_of(job.context(), job.image().picture().levels.front(), stored, part.blocks);
    std::uint64_t bytes = 0;
    for (const fs::path &path : files) {
        bytes += fs::file_size(path);
    }
    std::ostringstream cells;
    cells << R"(<td><img alt="" src=")" << as_data_url(thumbnail(job.context(), first)) << "\"><td>"
          << as_html(files.front()) << "<br><small>" << as_html(job.options().input)
          << "</small><td>" << format_name(part, job.options()) << R"(<td class="number">)"
          << size_text(first.width, first.height)
          << (part.stack.slices() > 1 ? " &times; " + std::to_string(part.stack.slices()) : "")
          << R"(<td class="number">)" << bytes << R"(<td class="number">)";
    if (std::isinf(psnr)) {
        cells << "exact";
    } else {
        cells << std::fixed << std::setprecision(2) << psnr << " dB";
    }
    set(job.options(), {psnr, cells.str()});
}

void Reports::add_failure(const Options &options, const std::string &cause) {
    if (!options.report.empty()) {
        set(options, {-std::numeric_limits<double>::infinity(),
                      "<td><td>" + as_html(options.input) + R"(<td class="failed" colspan="4">)" +
                          as_html(cause)});
    }
}

void Reports::set(const Options &options, Row row) {
    const std::scoped_lock held(lock_);
    pages_[options.report.lexically_normal()][options.output] = std::move(row);
}

void Reports::write() const {
    OutputFiles outputs;
    for (const auto &[path, by_output] : pages_) {
        std::multimap<double, const std::string *> worst_first;
        for (const auto &[output, row] : by_output) {
            worst_first.emplace(row.psnr, &row.cells);
        }
        std::string page = page_start;
        for (const auto &[psnr, cells] : worst_first) {
            page += "<tr>" + *cells + '\n';
        }
        fs::create_directories(fs::absolute(path).parent_path());
        outputs.write_text(path, page + "</table>\n");
    }
    outputs.commit();
}

} // namespace texq::cli
