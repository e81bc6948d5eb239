# Every kernel. The build rules and each back end's dispatch table come from this list.
#
#   texq_kernel(NAME FIELD GENERATOR [PARAM=VALUE...])    FIELD is its place in texq::Kernels
#   texq_override(GENERATOR TYPE CHANNELS [srgb] [straight] [words])    `words` is GENERATOR_words
#   texq_gpu_kernel(FIELD TYPE GENERATOR [PARAM=VALUE...])    in texq::DeviceKernels

foreach(stage locate batch_points)
    texq_kernel(${stage}_float "${stage}[0]" ${stage} q16=false)
    texq_kernel(${stage}_q16 "${stage}[1]" ${stage} q16=true)
endforeach()

foreach(stage
        affine_steps affine_starts locate_affine locate_texels range_of project map_slopes centres trilinear_words
        drop_fourth_bytes add_word_probe finish_word_probes add_light_probe finish_light_probes
        footprint_of_lod footprint_of_slopes locate_points place locate_probe locate_neighbour
        texel_index premultiply unpremultiply add_blend add_cubic_row average_probes
        box_weights add_box_row add_tap_pair mend renormalise scale_alpha
        cover interpolate surface_points map_pixels
        blend_corners bend_normals diffuse slant follow_slant descend height_normals)
    texq_kernel(${stage} ${stage} ${stage})
endforeach()

texq_kernel(project_with_slopes project_with_slopes project slopes=true)

foreach(stage decode encode)
    foreach(type u8 u16 f16 f32)
        texq_kernel(${stage}_${type} "${stage}[codec_index(${type}, false)]" ${stage} type=${type})
    endforeach()
    foreach(type u8 u16)
        texq_kernel(${stage}_${type}_srgb "${stage}[codec_index(${type}, true)]" ${stage}
                    type=${type} srgb=true)
    endforeach()
endforeach()

# Bilinear taps arrive in slots, so four channels serve three as well.
foreach(type u8 u16 f16 f32)
    texq_override(bilinear ${type} 1)
    texq_override(halve ${type} 1)
    texq_override(halve ${type} 3)
endforeach()
texq_override(halve u8 4 words)
texq_override(bilinear u8 2)
texq_override(bilinear_in_place f32 4)
foreach(type u16 f16 f32)
    texq_override(bilinear ${type} 4)
    texq_override(halve ${type} 4)
endforeach()

texq_override(add_probe u8 1)
texq_override(finish_probes u8 4 srgb)
texq_override(finish_probes u8 4 srgb straight)

foreach(stage bilinear halve add_probe)
    texq_override(${stage} u8 1 srgb)
endforeach()
texq_override(halve u8 3 srgb)
foreach(channels 3 4)
    texq_override(bilinear_in_place u8 ${channels} words)
    texq_override(bilinear_in_place u8 ${channels} srgb words)
endforeach()
texq_override(bilinear_in_place u8 4 srgb straight words)
texq_override(halve u8 4 srgb words)
texq_override(halve u8 4 srgb straight words)
texq_override(add_probe u8 4 srgb)
texq_override(add_probe u8 4 srgb straight)

foreach(channels 1 3 4)
    texq_kernel(reduce_odd_u8x${channels} "reduce_odd[override_index(u8, ${channels}, false, false)]"
                reduce_odd channels=${channels})
    texq_kernel(halve_wide_u8x${channels} "halve_wide[override_index(u8, ${channels}, false, false)]"
                halve_wide channels=${channels})
endforeach()

texq_kernel(flag_range_8 "flag_range[0]" flag_range type=u8)
texq_kernel(flag_range_16 "flag_range[1]" flag_range type=u16)
texq_kernel(flag_range_32 "flag_range[2]" flag_range type=f32)

foreach(type u8 u16 f16 f32)
    texq_gpu_kernel(batch ${type} sample_on_device source=batch block_width=128 block_height=1)
    foreach(source warp remap)
        texq_gpu_kernel(${source} ${type} sample_on_device source=${source})
    endforeach()
    texq_gpu_kernel(copy ${type} copy_on_device)
    texq_gpu_kernel(reduce ${type} reduce_on_device)
    texq_gpu_kernel(warp_words ${type} warp_words)
    texq_gpu_kernel(halve_levels ${type} halve_levels)
endforeach()
foreach(type f16 f32)
    texq_gpu_kernel(mend ${type} mend_on_device)
endforeach()
