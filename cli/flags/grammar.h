// The flags that subcommands share.
#pragma once

#include "cli/flags/values.h"
#include "io/shared/library.h"

#include <CLI/CLI.hpp>

namespace texq::cli {

class Grammar {
  public:
    Grammar(CLI::App &subcommand, Options &options) : app(subcommand), options_(options) {}

    // Calls read(text) each time that the flag is given.
    CLI::Option *flag(const std::string &name, const std::string &form, const std::string &help,
                      const std::function<void(const FlagText &)> &read) {
        return app.add_option(name, CLI::callback_t(), help)
            ->type_name(form)
            ->each([=](const std::string &text) { read({name, text}); });
    }

    template <typename Field>
    CLI::Option *choice(const std::string &name, const Names &names, const std::string &help,
                        Field &field) {
        return flag(name, list_of(names, "|"), help,
                    [&field, names](const FlagText &text) { field = text.choice(names); });
    }

    CLI::Option *file(const char *name) {
        return app
            .add_option(name, options_.input,
                        "A PNG, JPEG, WebP, TIFF, TGA, HDR, EXR, KTX2 or DDS file")
            ->type_name("");
    }

    void input(const char *name) {
        file(name)->required();
        reading();
        running();
    }

    void reading() {
        choice("--color", color_names(), "How to read colour; by default, as the file says",
               options_.color);
        choice("--alpha", alpha_names(), "How to read alpha; by default, as the file says",
               options_.alpha);
        channels();
    }

    void channels() {
        flag("--channels", "NAME[,NAME...]", "The channels, layers or parts to read",
             [&options = options_](const FlagText &text) { options.channels = text.names(); });
    }

    void backend(const char *help) {
        std::vector<std::string> known{"auto"};
        known.insert(known.end(), known_backends.begin(), known_backends.end());
        app.add_option("--backend", options_.backend, help)
            ->type_name("NAME")
            ->transform(CLI::IsMember(known, CLI::ignore_case).description(""));
    }

    void running() {
        backend("See `texq backends`; all give the same bytes");
        app.add_option("--threads", options_.threads, "0, the default, uses every allowed CPU")
            ->type_name("N")
            ->check(CLI::Range(0, TEXQ_MAX_THREADS).description(""));
        app.add_option(
               "--max-memory", options_.max_memory,
               "The most for texels, such as 2GB; by default the machine's. mip, resize, warp and "
               "remap work on a larger EXR or TIFF in pieces")
            ->type_name("SIZE")
            ->transform(CLI::AsSizeValue(false).description(""));
        app.add_flag("-q,--quiet", options_.quiet, "Do not say what was assumed or converted");
    }

    void compressing(const char *help) {
        flag("--compress", "FORMAT", help, [&options = options_](const FlagText &text) {
            options.blocks = text.block_format();
            options.blocks_are_given = true;
        });
        choice("--effort", effort_names(), "How long to search for blocks, and for zstd's matches",
               options_.effort);
        app.add_flag("--zstd,!--no-zstd", options_.zstd, "Supercompress a KTX2 file");
    }

    void writing() {
        choice("--type", type_names(), "The output's type; by default the input's, if it can be",
               options_.type);
        choice("--compression", exr_compression_names(),
               "For EXR; by default zip. Those from pxr24 on are lossy", options_.exr_compression);
        compressing("For GPUs: bc1, bc3, bc4, bc5, bc6h, bc6h-signed or bc7 in KTX2 and DDS, or "
                    "astc-4x4 to astc-12x12 and astc-hdr-4x4 to astc-hdr-12x12 in KTX2");
        flag("--quality", "N",
             "For JPEG and WebP, from 1 to 100; by default 90. At 100, WebP is lossless",
             [&options = options_](const FlagText &text) {
                 options.quality = text.whole_number(1, 100);
             });
        const auto metadata_flag = [&](const char *name, MetadataChoice choice, const char *help) {
            return app.add_flag_callback(
                name, [&options = options_, choice] { options.metadata = choice; }, help);
        };
        metadata_flag("--strip", MetadataChoice::strip,
                      "Leave out EXIF, XMP, the ICC profile and the resolution")
            ->excludes(metadata_flag("--keep-metadata", MetadataChoice::keep,
                                     "Carry EXIF, XMP and the resolution into PNG and TIFF too"));
    }

    void reducing() {
        choice("--kernel", kernel_names(), "The filter that makes mip levels; by default box",
               options_.kernel);
        nonfinite();
    }

    void nonfinite() {
        const auto way_flag = [&](const char *name, Nonfinite way, const char *help) {
            return app.add_flag_callback(
                name, [&options = options_, way] { options.nonfinite = way; }, help);
        };
        way_flag("--fix-nonfinite", Nonfinite::fix,
                 "Replace NaN and infinity with the mean of their neighbours")
            ->excludes(
                way_flag("--keep-nonfinite", Nonfinite::keep, "Let NaN and infinity through"));
    }

    void output() {
        app.add_option("OUT", options_.output, "A PNG, JPEG, WebP, EXR, TIFF, KTX2 or DDS file")
            ->type_name("")
            ->required();
        writing();
    }

    // For a warp or a remap.
    void drawn_output() {
        output();
        reducing();
        frames();
    }

    CLI::Option *scale() {
        return flag("--scale", "S", "Multiply the size",
                    [&options = options_](const FlagText &text) {
                        options.scale = text.finite_number();
                        if (options.scale <= 0) {
                            text.refuse("a number above 0");
                        }
                    });
    }

    CLI::Option *format(const char *help) {
        return flag("--format", "EXT", help, [&options = options_](const FlagText &text) {
            options.format = text.extension();
        });
    }

    CLI::Option *frames() {
        return flag(
            "--frames", "A-B",
            "Do it for each of these numbers, in place of #### or %04d in the names",
            [&options = options_](const FlagText &text) { options.frames = text.frames(); });
    }

    void addressing(const std::string &default_address, bool has_w = false) {
        flag("--address", has_w ? "MODE[,MODE[,MODE]]" : "MODE[,MODE]",
             list_of(address_names(), ", ") + "; two modes are across and down" +
                 (has_w ? ", and a third is for W" : "") + ". By default " + default_address,
             [&options = options_, has_w](const FlagText &text) {
                 options.address = text.choices(address_names(), has_w ? 3 : 2);
             });
        border();
    }

    void border() {
        flag(
            "--border", "V[,V...]",
            "The border colour in the input's units, such as 0 to 255: one value for all channels, "
            "or one each. By default 0",
            [&options = options_](const FlagText &text) { options.border = text.colour(); });
    }

    void sampler(const char *filter_help, const std::string &default_address, bool has_w = false) {
        choice("--filter", filter_names(), filter_help, options_.sampler.filter);
        addressing(default_address, has_w);
        fine_controls();
    }

    CLI::Option *sampler_flag(const char *name, std::uint32_t bit, const char *help) {
        return app.add_flag_callback(
            name, [&flags = options_.sampler.flags, bit] { flags |= bit; }, help);
    }

    void coordinate_units() {
        sampler_flag("--texels", TEXQ_SAMPLER_TEXELS,
                     "Coordinates count texels, with centres at +0.5");
        sampler_flag("--corner-aligned", TEXQ_SAMPLER_CORNER_ALIGNED,
                     "0 is the first texel's centre and, without --texels, 1 the last one's");
        sampler_flag("--nan-outside", TEXQ_SAMPLER_NAN_OUTSIDE,
                     "A NaN coordinate lies in the border, and not at 0");
    }

    CLI::App &app;

  private:
    void fine_controls() {
        texq_sampler &sampler = options_.sampler;
        const auto lod = [&](const char *name, const char *help, float &field, std::uint32_t bit) {
            return flag(name, "LOD", help, [&sampler, &field, bit](const FlagText &text) {
                field = static_cast<float>(text.finite_number());
                sampler.flags |= bit;
            });
        };
        for (CLI::Option *option :
             {choice("--mag-filter", first_of(filter_names(), 3), "Where the image is enlarged",
                     sampler.mag_filter),
              choice("--min-filter", first_of(filter_names(), 2),
                     "Within a level, where it is shrunk", sampler.min_filter),
              choice("--mip-filter", mip_filter_names(), "Between levels", sampler.mip_filter),
              flag("--max-anisotropy", "N", "The most probes for a pixel, from 1 to 16",
                   [&sampler](const FlagText &text) {
                       sampler.max_anisotropy = text.whole_number(1, 16);
                   }),
              lod("--lod-bias", "Added to the LOD; below 0 sharpens", sampler.lod_bias, 0),
              lod("--min-lod", "The lowest LOD, after the bias", sampler.min_lod,
                  TEXQ_SAMPLER_MIN_LOD),
              lod("--max-lod", "The highest LOD, after the bias", sampler.max_lod,
                  TEXQ_SAMPLER_MAX_LOD)}) {
            option->group("Finer control than --filter");
        }
    }

    Options &options_;
};

// In bake_arguments.cpp: the flags of `mip` that a rule may set too.
void define_mip_file(Grammar &grammar, Options &options);
// In geometry_arguments.cpp.
void define_resize(Grammar grammar, Options &options);
void define_warp(Grammar grammar, Options &options);
// In sphere_arguments.cpp. The first gives the flags that mean nothing without directions.
std::vector<CLI::Option *> define_panorama(Grammar &grammar, Options &options);
void define_reproject(Grammar grammar, Options &options);
void define_prefilter(Grammar grammar, Options &options);
// In surface_arguments.cpp.
void define_render(Grammar grammar, Options &options);
void define_normals(Grammar grammar, Options &options);
// In volume_arguments.cpp.
void define_resample(Grammar grammar, Options &options);
void define_lut(Grammar grammar, Options &options);

} // namespace texq::cli
