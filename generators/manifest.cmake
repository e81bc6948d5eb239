# Every kernel. The build rules and each back end's dispatch table come from this list.
#
#   texq_generators(SOURCE)    the file that holds the generators of the lines below
#   texq_kernel(NAME FIELD GENERATOR [PARAM=VALUE...])    FIELD is its place in texq::Kernels
#   texq_fast_path(GENERATOR TYPE CHANNELS [srgb] [straight] [words])    `words` is GENERATOR_words
#   texq_gpu_kernel(FIELD TYPE GENERATOR [PARAM=VALUE...])    in texq::DeviceKernels
#
# Users' tuning tables hold each NAME, so a released one stays even if its generator is renamed. If
# its kernel goes, it joins these, whose choices are passed over.
set(retired_kernels
    add_blend add_light_probe add_probe_u8x1 add_probe_u8x1_srgb add_probe_u8x4_srgb
    add_probe_u8x4_srgb_straight add_word_probe average_probes bilinear_f16x1 bilinear_f16x4
    bilinear_f32x1 bilinear_f32x4 bilinear_in_place_f32x4 bilinear_in_place_u8x3
    bilinear_in_place_u8x3_srgb bilinear_in_place_u8x4 bilinear_in_place_u8x4_srgb
    bilinear_in_place_u8x4_srgb_straight bilinear_u16x1 bilinear_u16x4 bilinear_u8x1
    bilinear_u8x1_srgb bilinear_u8x2 finish_light_probes finish_probes_u8x4_srgb
    finish_probes_u8x4_srgb_straight finish_word_probes locate_neighbour locate_probe place
    trilinear_words)
set(retired_choices hint_spacing large_tile_width)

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
texq_kernels(premultiply unpremultiply lay_over)
texq_kernel(drop_fourth_bytes "drop_fourth_channel[0]" drop_fourth_channel channel_bytes=1)
texq_kernel(drop_fourth_halves "drop_fourth_channel[1]" drop_fourth_channel channel_bytes=2)
texq_kernel(drop_fourth_words "drop_fourth_channel[2]" drop_fourth_channel channel_bytes=4)

texq_generators(image/srgb.cpp)
texq_kernel(to_linear "to_linear[0]" to_linear)
texq_kernel(to_linear_alpha "to_linear[1]" to_linear alpha=true)
texq_kernel(from_linear_1 "from_linear[0]" from_linear channels=1)
texq_kernel(from_linear_4 "from_linear[1]" from_linear channels=4)

texq_generators(image/numbers.cpp)
foreach(stage to_numbers from_numbers)
    foreach(type u8 u16 f16 f32)
        texq_kernel(${stage}_${type} "${stage}[codec_index(${type}, false)]" ${stage} type=${type})
    endforeach()
    texq_kernel(${stage}_u8_srgb "${stage}[codec_index(u8, true)]" ${stage} srgb=true)
    texq_kernel(${stage}_narrow "${stage}_narrow[0]" ${stage} narrow=true)
    texq_kernel(${stage}_narrow_srgb "${stage}_narrow[1]" ${stage} narrow=true srgb=true)
endforeach()
foreach(channels 2 4)
    texq_kernel(weight_numbers_${channels} "weight_numbers[${channels} / 4]" weight_numbers channels=${channels})
    texq_kernel(unweight_numbers_${channels} "unweight_numbers[${channels} / 4]" weight_numbers
                channels=${channels} undo=true)
endforeach()

texq_generators(image/nonfinite.cpp)
texq_kernel(flag_range_8 "flag_range[0]" flag_range type=u8)
texq_kernel(flag_range_16 "flag_range[1]" flag_range type=u16)
texq_kernel(flag_range_32 "flag_range[2]" flag_range type=f32)
texq_kernels(mend)

texq_generators(image/measures.cpp)
texq_kernels(scale_channel measure_row)

texq_generators(mip/box.cpp)
texq_kernels(box_weights add_box_row)
foreach(channels 1 3 4)
    texq_kernel(reduce_odd_u8x${channels} "reduce_odd[format_index(u8, ${channels}, false, false)]"
                reduce_odd channels=${channels})
endforeach()

texq_generators(mip/halve.cpp)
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

texq_generators(mip/wide.cpp)
texq_kernels(add_tap_pair)
foreach(channels 1 3 4)
    texq_kernel(halve_wide_u8x${channels} "halve_wide[format_index(u8, ${channels}, false, false)]"
                halve_wide channels=${channels})
endforeach()

texq_generators(mip/retouch.cpp)
texq_kernels(renormalise scale_alpha)

texq_generators(resize/lines.cpp)
texq_kernel(filter_float_lines "filter_lines[0]" filter_lines)
texq_kernel(filter_narrow_lines "filter_lines[1]" filter_lines narrow=true)
texq_kernel(filter_code_lines "filter_lines[2]" filter_lines narrow=true codes=true)
texq_kernel(transpose_32 "transpose[0]" transpose bits=32)
texq_kernel(transpose_16 "transpose[1]" transpose bits=16)

texq_generators(sample/locate.cpp)
foreach(stage locate batch_points)
    texq_kernel(${stage}_float "${stage}[0]" ${stage} q16=false)
    texq_kernel(${stage}_q16 "${stage}[1]" ${stage} q16=true)
endforeach()
texq_kernels(locate_texels locate_one)

texq_generators(sample/footprints.cpp)
texq_kernel(footprint_of_lod "footprint_of_lod[0]" footprint_of_lod)
texq_kernel(sharp_footprint_of_lod "footprint_of_lod[1]" footprint_of_lod sharp=true)
texq_kernel(round_footprints "footprint_of_derivatives[0]" footprint_of_derivatives oblong=false)
texq_kernel(footprint_of_slopes "footprint_of_derivatives[1]" footprint_of_derivatives)
texq_kernel(sharp_footprints "footprint_of_derivatives[2]" footprint_of_derivatives sharp=true)

texq_generators(sample/ranges.cpp)
texq_kernel(range_of range_of range_of values.size=1)
texq_kernel(box_of box_of range_of values.size=2)
texq_kernels(range_of_halves)

texq_generators(sample/probes.cpp)
texq_kernels(locate_points place_probes address tap_offsets texel_index)
texq_kernel(place_probes_apart place_probes_apart place_probes apart=true)

texq_generators(sample/depth.cpp)
texq_kernels(place_slices add_share)

texq_generators(sample/general_blends.cpp)
texq_kernel(blend_channel "blend_channel[0]" blend_channel)
texq_kernel(blend_channel_binary32 "blend_channel[1]" blend_channel binary32=true)
texq_kernels(add_cubic_row compare_taps add_up)

# One kernel for a span of single probes, and one for any span. Small texels have one for permutes too.
macro(texq_blends generator type channels)
    string(COMPARE EQUAL "${ARGN}" straight is_straight)
    string(JOIN _ format ${type}x${channels} ${ARGN})
    set(index "format_index(${type}, ${channels}, false, ${is_straight})")
    set(params ${generator} type=${type} channels=${channels})
    if(is_straight)
        list(APPEND params straight=true)
    endif()
    texq_kernel(blend_one_${format} "blend_one[${index}]" ${params} single=true)
    if(format MATCHES "^(u8x1|u8x3|u8x4|f32x1)$")
        texq_kernel(blend_permuted_${format} "blend_permuted[${index}]" ${params} single=true permuted=true)
    endif()
    texq_kernel(blend_many_${format} "blend_many[${index}]" ${params})
endmacro()

texq_generators(sample/integer_blends.cpp)
foreach(channels 1 3 4)
    texq_blends(blend_integers u8 ${channels})
    texq_blends(blend_integers u16 ${channels})
endforeach()
texq_blends(blend_integers u8 2)
texq_blends(blend_integers u16 4 straight)
texq_kernel(blend_cut_out blend_cut_out blend_integers type=u16 channels=4 straight=true cut_out=true)

texq_generators(sample/float_blends.cpp)
foreach(channels 1 3 4)
    texq_blends(blend_floats f16 ${channels})
    texq_blends(blend_floats f32 ${channels})
endforeach()

texq_generators(filter/squares.cpp)
foreach(side 4 6 8)
    texq_kernel(sum_squares_${side} "sum_squares[${side} / 2 - 2]" sum_squares side=${side})
endforeach()
texq_kernel(sum_bicubic_integers "sum_bicubic[0]" sum_bicubic)
texq_kernel(sum_bicubic_floats "sum_bicubic[1]" sum_bicubic floating=true)
texq_kernel(sum_bicubic_codes "sum_bicubic[2]" sum_bicubic_codes)
texq_kernels(bound_squares settle_sums)

texq_generators(filter/ellipses.cpp)
texq_kernels(place_ellipses add_ellipse)

texq_generators(warp/affine.cpp)
texq_kernels(affine_steps affine_starts locate_affine)

texq_generators(warp/mappings.cpp)
texq_kernels(project project_tamely split_map centres)
texq_kernel(project_tamely_with_derivatives project_tamely_with_derivatives project_tamely derivatives=true)
texq_kernel(project_with_slopes project_with_derivatives project derivatives=true)
texq_kernel(map_slopes map_derivatives map_derivatives)

texq_generators(sphere/directions.cpp)
texq_kernels(stack_slices)
texq_kernel(tame_directions tame_directions tame_directions)
texq_kernel(tame_directions_with_derivatives tame_directions_with_derivatives tame_directions derivatives=true)
foreach(kind equirect cube eac octahedral fisheye dual_fisheye view)
    set(index "[static_cast<int>(ProjectionKind::${kind})]")
    foreach(stage pixel_directions look_up)
        texq_kernel(${stage}_${kind} ${stage}${index} ${stage} kind=${kind})
        texq_kernel(${stage}_${kind}_with_derivatives ${stage}_with_derivatives${index} ${stage}
                    kind=${kind} derivatives=true)
    endforeach()
endforeach()

texq_generators(sphere/lighting.cpp)
texq_kernels(add_to_cells add_to_mirror mirror_means join_cells cell_lights gather_light sum_harmonics split_sum)

texq_generators(mesh/raster.cpp)
texq_kernels(cover interpolate surface_points map_pixels)

texq_generators(mesh/surface.cpp)
texq_kernels(blend_corners bend_normals diffuse slant follow_slant descend height_normals)

# Each of these has a kernel for binary32 numbers, and one for binary64.
macro(texq_voxel_kernels name field)
    texq_kernel(${name}_32 "voxels[0].${field}" ${ARGN})
    texq_kernel(${name}_64 "voxels[1].${field}" ${ARGN} wide=true)
endmacro()

texq_generators(volume/positions.cpp)
texq_voxel_kernels(locate_by_matrix locate[0] locate_voxels)
texq_voxel_kernels(locate_given locate[1] locate_voxels given=true)
texq_voxel_kernels(locate_inside locate_inside locate_inside)
texq_kernels(voxel_offsets)

texq_generators(volume/sums.cpp)
foreach(taps 2 4)
    foreach(axes 1 2 3)
        texq_voxel_kernels(sum_${taps}_taps_on_${axes} "sum[${taps} / 4][${axes} - 1]" sum_voxels taps=${taps} axes=${axes})
    endforeach()
    texq_voxel_kernels(blend_${taps}_lines "blend_lines[${taps} / 4]" blend_lines taps=${taps})
endforeach()
texq_voxel_kernels(weigh_lines weigh_lines weigh_lines)
texq_voxel_kernels(spline_lines spline_lines spline_lines)

texq_generators(volume/numbers.cpp)
foreach(type u8 u16 i16 f32)
    set(index "[static_cast<int>(VoxelType::${type})]")
    texq_voxel_kernels(store_${type} store${index} store_voxels type=${type})
    texq_voxel_kernels(load_${type} load${index} load_voxels type=${type})
endforeach()
texq_kernel(load_f64_64 "voxels[1].load[static_cast<int>(VoxelType::f64)]" load_voxels type=f64 wide=true)
texq_kernel(store_f64_64 "voxels[1].store[static_cast<int>(VoxelType::f64)]" store_voxels type=f64 wide=true)

texq_generators(volume/labels.cpp)
texq_kernels(label_weights tally_label)

texq_generators(lut/colours.cpp)
foreach(channels 3 4)
    foreach(way tetrahedral trilinear curves)
        texq_kernel(grade_${way}_${channels} "grade[static_cast<int>(LookUp::${way})][${channels} - 3]" grade
                    way=${way} channels=${channels})
    endforeach()
endforeach()

texq_generators(block/texels.cpp)
texq_kernels(byte_texels half_texels next_partition weigh_subset)
foreach(channels 3 4)
    texq_kernel(score_partitions_${channels} "score_partitions[${channels} - 3]" score_partitions channels=${channels})
endforeach()

macro(texq_kernels_by_channels stage)
    texq_kernel(${stage}_rgba "${stage}[0]" ${stage} channels=15)
    texq_kernel(${stage}_rgb "${stage}[1]" ${stage} channels=7)
    texq_kernel(${stage}_alpha "${stage}[2]" ${stage} channels=8)
endmacro()

texq_generators(block/lines.cpp)
texq_kernels(seed_ends)
texq_kernels_by_channels(fit_ends)
foreach(steps 3 4 8 16)
    texq_kernel(try_ends_${steps} "try_ends[0][search::palette_index(${steps})]" try_ends steps=${steps})
endforeach()
foreach(steps 4 6 8)
    texq_kernel(try_alpha_ends_${steps} "try_ends[1][search::palette_index(${steps})]" try_ends
                steps=${steps} is_alpha=true)
endforeach()
foreach(steps 4 6 8 16)
    texq_kernel(try_ends_${steps}_with_cutoff "try_ends[2][search::palette_index(${steps})]" try_ends
                steps=${steps} has_cutoff=true)
endforeach()

texq_generators(block/rounding.cpp)
texq_kernels(round_half_ends)
texq_kernels_by_channels(round_ends)

texq_generators(block/packing.cpp)
texq_kernels(store_bptc_line store_s3tc_line store_differences join_indices keep_block)

# NAME is that of a TEXQ_BLOCK_ value.
macro(texq_decoder name)
    string(TOUPPER ${name} format)
    texq_kernel(decode_${name} "decode_blocks[TEXQ_BLOCK_${format} - 1]" ${ARGN})
endmacro()

texq_generators(block/s3tc_decoders.cpp)
foreach(number 1 2 3 4 5)
    texq_decoder(bc${number} decode_s3tc number=${number})
endforeach()
texq_decoder(bc4_signed decode_s3tc number=4 is_signed=true)
texq_decoder(bc5_signed decode_s3tc number=5 is_signed=true)

texq_generators(block/bptc_decoders.cpp)
texq_decoder(bc6h decode_bc6h)
texq_decoder(bc6h_signed decode_bc6h is_signed=true)
texq_decoder(bc7 decode_bc7)

texq_generators(block/etc_decoders.cpp)
texq_decoder(etc2_rgb decode_etc2)
texq_decoder(etc2_rgb_a1 decode_etc2 alpha_bits=1)
texq_decoder(etc2_rgba decode_etc2 alpha_bits=8)
texq_decoder(eac_r11 decode_eac)
texq_decoder(eac_r11_signed decode_eac is_signed=true)
texq_decoder(eac_rg11 decode_eac channels=2)
texq_decoder(eac_rg11_signed decode_eac channels=2 is_signed=true)

texq_generators(gpu/sampling.cpp)
foreach(type u8 u16 f16 f32)
    texq_gpu_kernel(batch ${type} sample_on_device source=batch block_width=128 block_height=1)
    foreach(source warp remap stack)
        texq_gpu_kernel(${source} ${type} sample_on_device source=${source})
    endforeach()
    texq_gpu_kernel(warp_words ${type} warp_words)
endforeach()

texq_generators(gpu/wide_filters.cpp)
foreach(type u8 u16 f16 f32)
    texq_gpu_kernel(wide_batch ${type} filter_wide_on_device source=batch block_width=128 block_height=1)
    foreach(source warp remap stack)
        texq_gpu_kernel(wide_${source} ${type} filter_wide_on_device source=${source})
    endforeach()
endforeach()

texq_generators(gpu/stacks.cpp)
foreach(type u8 u16 f16 f32)
    texq_gpu_kernel(find_apexes ${type} find_apexes)
endforeach()
texq_gpu_kernel(find_batch f32 find_samples block_width=128 block_height=1)
texq_gpu_kernel(find_pixels f32 find_samples pixels=true)

texq_generators(gpu/depth.cpp)
foreach(type u8 u16 f16 f32)
    texq_gpu_kernel(batch_3d ${type} sample_in_depth block_width=128 block_height=1)
endforeach()

texq_generators(gpu/resizing.cpp)
foreach(type u8 u16 f16 f32)
    foreach(pass resize_down resize_across)
        texq_gpu_kernel(${pass} ${type} ${pass})
    endforeach()
endforeach()

texq_generators(gpu/levels.cpp)
foreach(type u8 u16 f16 f32)
    texq_gpu_kernel(copy ${type} copy_on_device)
    texq_gpu_kernel(reduce ${type} reduce_on_device)
    texq_gpu_kernel(reduce_3d ${type} reduce_on_device in_depth=true)
    texq_gpu_kernel(halve_levels ${type} halve_levels)
endforeach()
foreach(type f16 f32)
    texq_gpu_kernel(mend ${type} mend_on_device)
endforeach()
