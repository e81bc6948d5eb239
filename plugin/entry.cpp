#include <texq/texq.h>

texq_status texq_plugin_entry(uint32_t host_abi_version, const texq_api **api) {
    static constexpr texq_api table{
        .struct_size = sizeof(texq_api),
        .abi_version = TEXQ_ABI_VERSION,
        .version = texq_version,
        .last_error = texq_last_error,
        .backend_name = texq_backend_name,
        .context_create = texq_context_create,
        .context_destroy = texq_context_destroy,
        .context_backend = texq_context_backend,
        .convert = texq_convert,
        .texture_create = texq_texture_create,
        .texture_destroy = texq_texture_destroy,
        .texture_set_level = texq_texture_set_level,
        .texture_build_mips = texq_texture_build_mips,
        .texture_level_count = texq_texture_level_count,
        .texture_describe = texq_texture_describe,
        .texture_read_level = texq_texture_read_level,
        .sample = texq_sample,
        .warp = texq_warp,
        .rotation = texq_rotation,
        .corner_pin = texq_corner_pin,
        .remap = texq_remap,
        .identity_map = texq_identity_map,
        .reduce = texq_reduce,
        .find_nonfinite = texq_find_nonfinite,
        .fix_nonfinite = texq_fix_nonfinite,
        .render = texq_render,
        .render_stmap = texq_render_stmap,
        .look_at = texq_look_at,
        .displace = texq_displace,
        .normal_map = texq_normal_map,
        .context_release_scratch = texq_context_release_scratch,
        .bind_sampler = texq_bind_sampler,
        .bound_sampler_destroy = texq_bound_sampler_destroy,
        .sample_one = texq_sample_one,
        .sample_packet = texq_sample_packet,
        .plan_warp = texq_plan_warp,
        .plan_remap = texq_plan_remap,
        .plan_destroy = texq_plan_destroy,
        .plan_apply = texq_plan_apply,
        .plan_bytes = texq_plan_bytes,
        .resize = texq_resize,
        .composite = texq_composite,
        .plan_apply_with_border = texq_plan_apply_with_border,
        .reproject = texq_reproject,
        .plan_reproject = texq_plan_reproject,
        .arrange_cube = texq_arrange_cube,
        .prefilter = texq_prefilter,
        .harmonics = texq_harmonics,
        .brdf_table = texq_brdf_table,
        .copy_channel = texq_copy_channel,
        .measure = texq_measure,
        .bleed = texq_bleed,
        .compressed_bytes = texq_compressed_bytes,
        .compress = texq_compress,
        .decompress = texq_decompress,
    };
    if (api == nullptr || host_abi_version == 0) {
        return TEXQ_ERROR_ARGUMENT;
    }
    if (host_abi_version > TEXQ_ABI_VERSION) {
        return TEXQ_ERROR_UNSUPPORTED;
    }
    *api = &table;
    return TEXQ_OK;
}
