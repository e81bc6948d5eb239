// The C boundary of libtexq-files.
#include "io/picture/channels.h"
#include "io/picture/multiplied_codes.h"
#include "io/picture/rearrange.h"
#include "io/read_image.h"
#include "io/stream/udim_set.h"
#include "runtime/core/arguments.h"

#include <boost/algorithm/string.hpp>
#include <texq/files.h>

struct texq_files {
    texq_context *context;
    std::shared_ptr<texq::Streams> streams;
};

struct texq_file {
    std::shared_ptr<texq::Streams> streams;
    texq::SharedTexture texture;
    std::optional<texq::UdimSet> set;
    std::array<float, 4> missing{};
};

namespace {

using namespace texq;

thread_local std::array<char, 2048> last_error{};

template <typename Body> texq_status guarded(const Body &body) noexcept {
    const auto report = [](texq_status status, const char *message) {
        std::snprintf(last_error.data(), last_error.size(), "%s", message);
        std::ranges::replace(last_error, '\n', ' ');
        return status;
    };
    try {
        body();
        return TEXQ_OK;
    } catch (const Refusal &refusal) {
        return report(refusal.status(), refusal.what());
    } catch (const Refused &refused) {
        return report(refused.status, refused.what());
    } catch (const std::bad_alloc &) {
        return report(TEXQ_ERROR_MEMORY, "out of memory");
    } catch (const std::exception &failure) {
        return report(TEXQ_ERROR_LOAD, failure.what());
    }
}

struct Opener {
    Opener(texq_files shared, const texq_file_options &options)
        : files(std::move(shared)), builds_mips((options.flags & TEXQ_FILE_NO_BUILT_MIPS) == 0) {
        check_flags(options.flags, TEXQ_FILE_COLOR | TEXQ_FILE_ALPHA | TEXQ_FILE_NO_BUILT_MIPS);
        const auto chosen = [&](std::uint32_t flag, int value, int most, const char *name) {
            if ((options.flags & flag) == 0 && value != 0) {
                refuse(TEXQ_ERROR_ARGUMENT, name, " is ", value, ", but its flag is not set");
            }
            return (options.flags & flag) == 0 ? std::nullopt
                                               : std::optional(in_range(value, 0, most, name));
        };
        color = chosen(TEXQ_FILE_COLOR, options.color, TEXQ_COLOR_SRGB, "color");
        alpha = chosen(TEXQ_FILE_ALPHA, options.alpha, TEXQ_ALPHA_PREMULTIPLIED, "alpha");
        if (options.channels != nullptr) {
            boost::split(channels, std::string(options.channels),
                         [](char letter) { return letter == ','; });
            for (std::string &name : channels) {
                boost::trim(name);
            }
        }
    }

    SharedTexture operator()(const std::filesystem::path &path) const {
        ImageFile image = read_image(
            path, {.channels = channels, .context = files.context, .streams = files.streams});
        Part &part = image.parts.front();
        Layer &layer = part.layers.front();
        if (layer.ids) {
            refuse(TEXQ_ERROR_UNSUPPORTED, path.string(), " holds IDs, which cannot be filtered");
        }
        TexelFormat format = layer.format();
        format.color = color.value_or(format.color);
        format.alpha = ends_with_alpha(layer.names) ? alpha.value_or(format.alpha) : format.alpha;
        read_layer_as(files.context, layer, format, alpha.has_value());
        if (part.data != part.display) {
            layer.levels = {
                rewindowed(layer.levels.front(), part.data, part.display, MemoryBudget())};
        }
        SharedTexture texture = texture_of(files.context, files.streams, layer.levels);
        if (builds_mips && layer.levels.size() == 1) {
            check(texq_texture_build_mips(texture.get(), nullptr));
        }
        return texture;
    }

    texq_files files;
    bool builds_mips;
    std::optional<int> color;
    std::optional<int> alpha;
    Strings channels;
};

} // namespace

const char *texq_files_last_error(void) {
    return last_error.data();
}

texq_status texq_files_create(texq_context *context, texq_cache *cache,
                              const texq_files_options *options, texq_files **files) {
    return guarded([&] {
        texq_files *&created = required(files, "files");
        require_pointer(context, "context");
        require_pointer(cache, "cache");
        const int limit = choice_or(Streams::usual_open_files,
                                    read_tagged(options, "texq_files_options").open_files,
                                    INT32_MAX, "open_files");
        const auto not_owned = [cache](std::uint64_t /*bytes*/) {
            return std::shared_ptr<texq_cache>(std::shared_ptr<void>(), cache);
        };
        created =
            new texq_files{context, std::make_shared<Streams>(not_owned, Streams::Settings{limit})};
    });
}

void texq_files_destroy(texq_files *files) {
    delete files;
}

texq_status texq_file_open(texq_files *files, const char *name, const texq_file_options *options,
                           texq_file **file) {
    return guarded([&] {
        texq_file *&created = required(file, "file");
        const texq_file_options known = read_tagged(options, "texq_file_options");
        const Opener open(required(files, "files"), known);
        auto opened = std::make_unique<texq_file>();
        opened->streams = files->streams;
        if (names_udim_set(&required(name, "name"))) {
            opened->missing = std::to_array(known.missing);
            opened->set.emplace(files->context, name, open).check_missing(opened->missing);
        } else {
            opened->texture = open(name);
        }
        created = opened.release();
    });
}

void texq_file_close(texq_file *file) {
    if (file != nullptr) {
        const std::shared_ptr<Streams> streams = file->streams;
        delete file;
        streams->files.close_unused();
    }
}

texq_status texq_file_texture(const texq_file *file, int32_t tile, const texq_texture **texture) {
    return guarded([&] {
        const texq_texture *&found = required(texture, "texture");
        if (const std::optional<UdimSet> &set = required(file, "file").set) {
            found = set->tile(
                tile == 0 ? set->lowest()
                          : in_range(tile, UdimSet::first_number, UdimSet::last_number, "tile"));
        } else if (tile == 0) {
            found = file->texture.get();
        } else {
            refuse(TEXQ_ERROR_ARGUMENT, "tile is ", tile, ", but the file is not a UDIM set");
        }
    });
}

texq_status texq_file_sample(const texq_file *file, const texq_sampler *sampler,
                             const texq_batch *batch) {
    return guarded([&] {
        const std::optional<UdimSet> &set = required(file, "file").set;
        if (!set) {
            check(texq_sample(file->texture.get(), sampler, batch));
            return;
        }
        require_pointer(batch, "batch");
        set->sample(read_tagged(sampler, "texq_sampler"), file->missing,
                    read_tagged(batch, "texq_batch"));
    });
}
