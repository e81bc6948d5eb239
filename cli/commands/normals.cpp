#include "cli/job/map_file.h"

namespace texq::cli {

void run_normals(const Options &options) {
    const Container container = output_container(options);
    const ContextHandle context = start(options);
    MapFile heights(options, context.get(), MapFile::Kind::heights);
    Job &job = heights.job();
    const TexelFormat format =
        output_format({heights.pixels().format.type, 3}, container, job.options());
    const Pixels normals =
        job.budget().allocate(heights.pixels().width, heights.pixels().height, format);

    auto how = tagged<texq_normal_options>();
    how.flags = heights.flags();
    how.address_u = job.options().address_or(clamped)[0];
    how.address_v = job.options().address_or(clamped)[1];
    how.border = job.layers().front().border[0];
    const texq_image from = heights.pixels().image();
    const texq_image to = normals.image();
    check(texq_normal_map(context.get(), &from, options.scale.value_or(0.02), &how, &to));
    WriteOptions writing{.container = container};
    writing.compressing.flags = TEXQ_COMPRESS_NORMAL_MAP;
    job.write(options.output, plain_image({normals}), writing);
    job.finish();
}

} // namespace texq::cli
