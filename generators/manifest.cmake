# Every kernel. The build rules and each back end's dispatch table come from this list.
#
#   texq_generators(SOURCE)    the file that holds the generators of the lines below
#   texq_kernel(NAME FIELD GENERATOR [PARAM=VALUE...])    FIELD is its place in texq::Kernels
#   texq_fast_path(GENERATOR TYPE CHANNELS [srgb] [straight] [words])    `words` is GENERATOR_words
#   texq_gpu_kernel(FIELD TYPE GENERATOR [PARAM=VALUE...])    in texq::DeviceKernels
#
# Users' tuning tables hold each NAME, so a released one stays even if its generator is renamed.

# For generators whose kernel and field have the generator's own name.
macro(texq_kernels)
    foreach(stage ${ARGN})
        texq_kernel(${stage} ${stage} ${stage})
    endforeach()
endmacro()

texq_generators(image/channels.cpp)
foreach(stage decode encode)
    foreach(type u8 u16 f16 f32)
        texq_kernel(${stage}_${type} "${stage}[codec_index(${type}, false)]" ${stage} type=${type})
    endforeach()
    foreach(type u8 u16)
        texq_kernel(${stage}_${type}_srgb "${stage}[codec_index(${type}, true)]" ${stage}
                    type=${type} srgb=true)
    endforeach()
endforeach()
texq_kernels(premultiply unpremultiply drop_fourth_bytes)

texq_generators(image/nonfinite.cpp)
texq_kernel(flag_range_8 "flag_range[0]" flag_range type=u8)
texq_kernel(flag_range_16 "flag_range[1]" flag_range type=u16)
texq_kernel(flag_range_32 "flag_range[2]" flag_range type=f32)
texq_kernels(mend)

texq_generators(mip/box.cpp)
texq_kernels(box_weights add_box_row)
foreach(channels 1 3)
    foreach(type u8 u16 f16 f32)
        texq_fast_path(halve ${type} ${channels})
    endforeach()
    texq_fast_path(halve u8 ${channels} srgb)
endforeach()
foreach(type u16 f16 f32)
    texq_fast_path(halve ${type} 4)
endforeach()
texq_fast_path(halve u8 4 words)
texq_fast_path(halve u8 4 srgb words)
texq_fast_path(halve u8 4 srgb straight words)
foreach(channels 1 3 4)
    texq_kernel(reduce_odd_u8x${channels} "reduce_odd[format_index(u8, ${channels}, false, false)]"
                reduce_odd channels=${channels})
endforeach()

texq_generators(mip/wide.cpp)
texq_kernels(add_tap_pair)
foreach(channels 1 3 4)
    texq_kernel(halve_wide_u8x${channels} "halve_wide[format_index(u8, ${channels}, false, false)]"
                halve_wide channels=${channels})
endforeach()

texq_generators(mip/retouch.cpp)
texq_kernels(renormalise scale_alpha)

texq_generators(sample/locate.cpp)
foreach(stage locate batch_points)
    texq_kernel(${stage}_float "${stage}[0]" ${stage} q16=false)
    texq_kernel(${stage}_q16 "${stage}[1]" ${stage} q16=true)
endforeach()
texq_kernels(locate_texels)

texq_generators(sample/footprints.cpp)
texq_kernels(range_of footprint_of_lod)
texq_kernel(footprint_of_slopes footprint_of_derivatives footprint_of_derivatives)

texq_generators(sample/probes.cpp)
texq_kernels(locate_points place locate_probe locate_neighbour texel_index)

texq_generators(sample/blends.cpp)
texq_kernels(add_blend add_cubic_row average_probes)

texq_generators(sample/fast_blends.cpp)
texq_kernels(add_word_probe finish_word_probes)
texq_kernel(add_light_probe add_srgb_probe add_srgb_probe)
texq_kernel(finish_light_probes finish_srgb_probes finish_srgb_probes)
texq_fast_path(add_probe u8 1)
texq_fast_path(add_probe u8 1 srgb)
foreach(stage add_probe finish_probes)
    texq_fast_path(${stage} u8 4 srgb)
    texq_fast_path(${stage} u8 4 srgb straight)
endforeach()

# Gathered taps arrive in slots, so four channels serve three as well.
texq_generators(sample/bilinear.cpp)
texq_fast_path(bilinear u8 1)
texq_fast_path(bilinear u8 1 srgb)
texq_fast_path(bilinear u8 2)
foreach(type u16 f16 f32)
    texq_fast_path(bilinear ${type} 1)
    texq_fast_path(bilinear ${type} 4)
endforeach()
foreach(channels 3 4)
    texq_fast_path(bilinear_in_place u8 ${channels} words)
    texq_fast_path(bilinear_in_place u8 ${channels} srgb words)
endforeach()
texq_fast_path(bilinear_in_place u8 4 srgb straight words)
texq_fast_path(bilinear_in_place f32 4)
texq_kernels(trilinear_words)

texq_generators(warp/affine.cpp)
texq_kernels(affine_steps affine_starts locate_affine)

texq_generators(warp/mappings.cpp)
texq_kernels(project centres)
texq_kernel(project_with_slopes project_with_derivatives project derivatives=true)
texq_kernel(map_slopes map_derivatives map_derivatives)

texq_generators(mesh/raster.cpp)
texq_kernels(cover interpolate surface_points map_pixels)

texq_generators(mesh/surface.cpp)
texq_kernels(blend_corners bend_normals diffuse slant follow_slant descend height_normals)

texq_generators(gpu/sampling.cpp)
foreach(type u8 u16 f16 f32)
    texq_gpu_kernel(batch ${type} sample_on_device source=batch block_width=128 block_height=1)
    foreach(source warp remap)
        texq_gpu_kernel(${source} ${type} sample_on_device source=${source})
    endforeach()
    texq_gpu_kernel(warp_words ${type} warp_words)
endforeach()

texq_generators(gpu/levels.cpp)
foreach(type u8 u16 f16 f32)
    texq_gpu_kernel(copy ${type} copy_on_device)
    texq_gpu_kernel(reduce ${type} reduce_on_device)
    texq_gpu_kernel(halve_levels ${type} halve_levels)
endforeach()
foreach(type f16 f32)
    texq_gpu_kernel(mend ${type} mend_on_device)
endforeach()
