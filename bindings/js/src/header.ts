// Made from the C header by `scripts/lint --fix`, and not to be edited.

export const constants = {
  ABI_VERSION: 1,
  MAX_SIDE: 262144,
  MAX_TEXELS: 2147483647,
  MAX_THREADS: 1024,
  MAX_CUBE_SIDE: 16384,
  MAX_TRIANGLES: 16777216,
  NEWEST_CODER: 1,
  MAX_TILE_TEXELS: 67108864,
  MESSAGE_BYTES: 1024,
  MAP_REACH: 2,
  MAX_PREFILTER_SIDE: 2048,
  MAX_VOXELS: 1099511627776,
  MAX_SHRINK: 1024,
  MAX_LABEL_SHRINK: 32768,
  MAX_LUT_SIDE: 256,
  MAX_SHAPER_LENGTH: 65536,
  OK: 0,
  ERROR_ARGUMENT: 1,
  ERROR_LIMIT: 2,
  ERROR_MEMORY: 3,
  ERROR_UNSUPPORTED: 4,
  ERROR_INTERNAL: 5,
  ERROR_DEVICE: 6,
  ERROR_LOAD: 7,
  LOG_ERROR: 0,
  LOG_INFO: 1,
  TYPE_U8: 0,
  TYPE_U16: 1,
  TYPE_HALF: 2,
  TYPE_FLOAT: 3,
  COLOR_LINEAR: 0,
  COLOR_SRGB: 1,
  ALPHA_DATA: 0,
  ALPHA_STRAIGHT: 1,
  ALPHA_PREMULTIPLIED: 2,
  MEMORY_HOST: 0,
  MEMORY_DEVICE: 1,
  ADDRESS_DEFAULT: 0,
  ADDRESS_WRAP: 1,
  ADDRESS_CLAMP: 2,
  ADDRESS_MIRROR: 3,
  ADDRESS_MIRROR_ONCE: 4,
  ADDRESS_BORDER: 5,
  ADDRESS_MIRROR_101: 6,
  KERNEL_BOX: 0,
  KERNEL_TRIANGLE: 1,
  KERNEL_MITCHELL: 2,
  KERNEL_LANCZOS3: 3,
  KERNEL_KAISER: 4,
  NORMALS_NONE: 0,
  NORMALS_BIASED: 1,
  NORMALS_SIGNED: 2,
  RESIZE_SHARP: 0,
  RESIZE_NEAREST: 1,
  RESIZE_BOX: 2,
  RESIZE_TRIANGLE: 3,
  RESIZE_MITCHELL: 4,
  RESIZE_LANCZOS3: 5,
  RESIZE_KAISER: 6,
  RESIZE_OPENCV_NEAREST: 7,
  RESIZE_OPENCV_LINEAR: 8,
  RESIZE_OPENCV_CUBIC: 9,
  RESIZE_OPENCV_AREA: 10,
  RESIZE_OPENCV_LANCZOS4: 11,
  BLOCK_BC1: 1,
  BLOCK_BC2: 2,
  BLOCK_BC3: 3,
  BLOCK_BC4: 4,
  BLOCK_BC4_SIGNED: 5,
  BLOCK_BC5: 6,
  BLOCK_BC5_SIGNED: 7,
  BLOCK_BC6H: 8,
  BLOCK_BC6H_SIGNED: 9,
  BLOCK_BC7: 10,
  BLOCK_ETC2_RGB: 11,
  BLOCK_ETC2_RGB_A1: 12,
  BLOCK_ETC2_RGBA: 13,
  BLOCK_EAC_R11: 14,
  BLOCK_EAC_R11_SIGNED: 15,
  BLOCK_EAC_RG11: 16,
  BLOCK_EAC_RG11_SIGNED: 17,
  EFFORT_DEFAULT: 0,
  EFFORT_FAST: 1,
  EFFORT_BEST: 2,
  COMPRESS_NORMAL_MAP: 1,
  STORAGE_COPY: 0,
  STORAGE_VIEW: 1,
  PROJECTION_FLAT: 0,
  PROJECTION_EQUIRECT: 1,
  PROJECTION_CUBE: 2,
  PROJECTION_EAC: 3,
  PROJECTION_OCTAHEDRAL: 4,
  PROJECTION_FISHEYE: 5,
  PROJECTION_DUAL_FISHEYE: 6,
  PROJECTION_VIEW: 7,
  TEXTURE_CORNER_ALIGNED: 1,
  TEXTURE_MIRRORED: 2,
  FILTER_DEFAULT: 0,
  FILTER_NEAREST: 1,
  FILTER_BILINEAR: 2,
  FILTER_TRILINEAR: 3,
  FILTER_BICUBIC: 4,
  FILTER_ANISOTROPIC: 5,
  FILTER_SHARP: 6,
  FILTER_OPENCV_CUBIC: 7,
  FILTER_OPENCV_LANCZOS4: 8,
  MIP_DEFAULT: 0,
  MIP_NONE: 1,
  MIP_NEAREST: 2,
  MIP_LINEAR: 3,
  SAMPLER_MIN_LOD: 1,
  SAMPLER_MAX_LOD: 2,
  SAMPLER_V_UP: 4,
  SAMPLER_CORNER_ALIGNED: 8,
  SAMPLER_TEXELS: 16,
  SAMPLER_NAN_OUTSIDE: 32,
  COMPARE_NONE: 0,
  COMPARE_LESS: 1,
  COMPARE_EQUAL: 2,
  COMPARE_LESS_EQUAL: 3,
  COMPARE_GREATER: 4,
  COMPARE_NOT_EQUAL: 5,
  COMPARE_GREATER_EQUAL: 6,
  COORDINATES_FLOAT: 0,
  COORDINATES_Q16: 1,
  RESULT_TEXEL: 0,
  RESULT_FLOAT: 1,
  RESULT_LOD: 2,
  RESULT_INDEX: 3,
  SOURCE_TO_DESTINATION: 0,
  DESTINATION_TO_SOURCE: 1,
  HORIZON_CENTRE: 0,
  HORIZON_CENTER: 0,
  HORIZON_POSITIVE: 1,
  HORIZON_BOTH: 2,
  CUBE_LAYOUT_COLUMN: 0,
  CUBE_LAYOUT_STRIP: 1,
  CUBE_LAYOUT_3X2: 2,
  CUBE_LAYOUT_CROSS: 3,
  CUBE_LAYOUT_VERTICAL_CROSS: 4,
  CUBE_LAYOUT_EAC: 5,
  CUBE_LAYOUT_EXR: 6,
  PREFILTER_GGX: 0,
  PREFILTER_IRRADIANCE: 1,
  SPACING_LINEAR: 0,
  SPACING_FILAMENT: 1,
  NORMAL_MAP_SIGNED: 2,
  NORMAL_MAP_GREEN_DOWN: 4,
  DISPLACE_KEEP_NORMALS: 1,
  VOXEL_U8: 0,
  VOXEL_U16: 1,
  VOXEL_I16: 2,
  VOXEL_FLOAT: 3,
  VOXEL_DOUBLE: 4,
  VOXEL_OPAQUE: 5,
  INTERPOLATION_LINEAR: 0,
  INTERPOLATION_NEAREST: 1,
  INTERPOLATION_CUBIC: 2,
  INTERPOLATION_B_SPLINE: 3,
  BOUNDARY_NEAREST: 0,
  BOUNDARY_CONSTANT: 1,
  BOUNDARY_GRID_CONSTANT: 2,
  BOUNDARY_MIRROR: 3,
  BOUNDARY_REFLECT: 4,
  BOUNDARY_WRAP: 5,
  BOUNDARY_GRID_WRAP: 6,
  RESAMPLE_ANTIALIAS: 1,
  RESAMPLE_LABELS: 2,
  RESAMPLE_PLANES: 4,
  LUT_TETRAHEDRAL: 0,
  LUT_TRILINEAR: 1,
};

/** In wasm32. A field has a kind and an offset, and an array a length too. */
export const structs = {
  context_options: {
    size: 40,
    fields: {
      struct_size: ["uint32_t", 0],
      threads: ["int32_t", 4],
      backend: ["text", 8],
      allocate: ["pointer", 12],
      release: ["pointer", 16],
      user: ["pointer", 20],
      device_context: ["pointer", 24],
      device_queue: ["pointer", 28],
      log: ["pointer", 32],
      run_tasks: ["pointer", 36],
    },
  },
  image: {
    size: 48,
    fields: {
      struct_size: ["uint32_t", 0],
      width: ["int32_t", 4],
      height: ["int32_t", 8],
      channels: ["int32_t", 12],
      type: ["int32_t", 16],
      color: ["int32_t", 20],
      alpha: ["int32_t", 24],
      memory: ["int32_t", 28],
      pitch: ["int64_t", 32],
      pixels: ["pointer", 40],
    },
  },
  measures: {
    size: 104,
    fields: {
      struct_size: ["uint32_t", 0],
      channels: ["int32_t", 4],
      least: ["double", 8, 4],
      most: ["double", 40, 4],
      mean_squared_error: ["double", 72, 4],
    },
  },
  nonfinite: {
    size: 24,
    fields: {
      struct_size: ["uint32_t", 0],
      x: ["int32_t", 4],
      y: ["int32_t", 8],
      channel: ["int32_t", 12],
      count: ["int64_t", 16],
    },
  },
  mip_options: {
    size: 44,
    fields: {
      struct_size: ["uint32_t", 0],
      levels: ["int32_t", 4],
      kernel: ["int32_t", 8],
      address_u: ["int32_t", 12],
      address_v: ["int32_t", 16],
      border: ["float", 20, 4],
      coverage: ["float", 36],
      normals: ["int32_t", 40],
    },
  },
  resize_options: {
    size: 80,
    fields: {
      struct_size: ["uint32_t", 0],
      kernel: ["int32_t", 4],
      address_u: ["int32_t", 8],
      address_v: ["int32_t", 12],
      border: ["float", 16, 4],
      origin: ["double", 32, 2],
      step: ["double", 48, 2],
      coverage: ["float", 64],
      normals: ["int32_t", 68],
      left: ["int32_t", 72],
      top: ["int32_t", 76],
    },
  },
  bleed_options: {
    size: 12,
    fields: {
      struct_size: ["uint32_t", 0],
      address_u: ["int32_t", 4],
      address_v: ["int32_t", 8],
    },
  },
  compress_options: {
    size: 20,
    fields: {
      struct_size: ["uint32_t", 0],
      effort: ["int32_t", 4],
      coder: ["int32_t", 8],
      flags: ["uint32_t", 12],
      coverage: ["float", 16],
    },
  },
  texture_options: {
    size: 28,
    fields: {
      struct_size: ["uint32_t", 0],
      storage: ["int32_t", 4],
      layers: ["int32_t", 8],
      projection: ["int32_t", 12],
      flags: ["uint32_t", 16],
      fov: ["float", 20],
      depth: ["int32_t", 24],
    },
  },
  tiling: {
    size: 40,
    fields: {
      struct_size: ["uint32_t", 0],
      width: ["int32_t", 4],
      height: ["int32_t", 8],
      channels: ["int32_t", 12],
      type: ["int32_t", 16],
      color: ["int32_t", 20],
      alpha: ["int32_t", 24],
      levels: ["int32_t", 28],
      tile_width: ["int32_t", 32],
      tile_height: ["int32_t", 36],
    },
  },
  piece: {
    size: 24,
    fields: {
      struct_size: ["uint32_t", 0],
      level: ["int32_t", 4],
      left: ["int32_t", 8],
      top: ["int32_t", 12],
      width: ["int32_t", 16],
      height: ["int32_t", 20],
    },
  },
  cache_counts: {
    size: 48,
    fields: {
      struct_size: ["uint32_t", 0],
      hits: ["uint64_t", 8],
      misses: ["uint64_t", 16],
      bytes_read: ["uint64_t", 24],
      bytes_held: ["uint64_t", 32],
      peak_bytes: ["uint64_t", 40],
    },
  },
  sampler: {
    size: 92,
    fields: {
      struct_size: ["uint32_t", 0],
      filter: ["int32_t", 4],
      address_u: ["int32_t", 8],
      address_v: ["int32_t", 12],
      border: ["float", 16, 4],
      mag_filter: ["int32_t", 32],
      min_filter: ["int32_t", 36],
      mip_filter: ["int32_t", 40],
      max_anisotropy: ["int32_t", 44],
      lod_bias: ["float", 48],
      min_lod: ["float", 52],
      max_lod: ["float", 56],
      flags: ["uint32_t", 60],
      mip_kernel: ["int32_t", 64],
      window: ["int32_t", 68, 4],
      compare: ["int32_t", 84],
      address_w: ["int32_t", 88],
    },
  },
  batch: {
    size: 152,
    fields: {
      struct_size: ["uint32_t", 0],
      coordinate_type: ["int16_t", 4],
      result_type: ["int16_t", 6],
      count: ["int64_t", 8],
      u: ["pointer", 16],
      v: ["pointer", 20],
      lod: ["pointer", 24],
      results: ["pointer", 28],
      u_stride: ["int64_t", 32],
      v_stride: ["int64_t", 40],
      lod_stride: ["int64_t", 48],
      result_stride: ["int64_t", 56],
      derivatives: ["pointer", 64],
      derivative_stride: ["int64_t", 72],
      memory: ["int64_t", 80],
      directions: ["pointer", 88],
      direction_stride: ["int64_t", 96],
      layers: ["pointer", 104],
      layer_stride: ["int64_t", 112],
      references: ["pointer", 120],
      reference_stride: ["int64_t", 128],
      w: ["pointer", 136],
      w_stride: ["int64_t", 144],
    },
  },
  warp_options: {
    size: 20,
    fields: {
      struct_size: ["uint32_t", 0],
      direction: ["int32_t", 4],
      left: ["int32_t", 8],
      top: ["int32_t", 12],
      horizon: ["int32_t", 16],
    },
  },
  reproject_options: {
    size: 40,
    fields: {
      struct_size: ["uint32_t", 0],
      projection: ["int32_t", 4],
      fov: ["double", 8],
      yaw: ["double", 16],
      pitch: ["double", 24],
      roll: ["double", 32],
    },
  },
  prefilter_options: {
    size: 12,
    fields: {
      struct_size: ["uint32_t", 0],
      kind: ["int32_t", 4],
      spacing: ["int32_t", 8],
    },
  },
  mesh: {
    size: 72,
    fields: {
      struct_size: ["uint32_t", 0],
      vertex_count: ["int32_t", 4],
      triangle_count: ["int64_t", 8],
      indices: ["pointer", 16],
      positions: ["pointer", 20],
      uvs: ["pointer", 24],
      normals: ["pointer", 28],
      tangents: ["pointer", 32],
      position_stride: ["int64_t", 40],
      uv_stride: ["int64_t", 48],
      normal_stride: ["int64_t", 56],
      tangent_stride: ["int64_t", 64],
    },
  },
  render_options: {
    size: 64,
    fields: {
      struct_size: ["uint32_t", 0],
      flags: ["uint32_t", 4],
      camera: ["pointer", 8],
      background: ["float", 12, 4],
      light: ["float", 28, 3],
      ambient: ["float", 40],
      normal_map: ["pointer", 44],
      height_map: ["pointer", 48],
      parallax: ["double", 56],
    },
  },
  displacement: {
    size: 56,
    fields: {
      struct_size: ["uint32_t", 0],
      flags: ["uint32_t", 4],
      segments: ["int32_t", 8],
      scale: ["float", 12],
      vertex_capacity: ["int64_t", 16],
      triangle_capacity: ["int64_t", 24],
      positions: ["pointer", 32],
      uvs: ["pointer", 36],
      normals: ["pointer", 40],
      tangents: ["pointer", 44],
      indices: ["pointer", 48],
    },
  },
  normal_options: {
    size: 20,
    fields: {
      struct_size: ["uint32_t", 0],
      flags: ["uint32_t", 4],
      address_u: ["int32_t", 8],
      address_v: ["int32_t", 12],
      border: ["float", 16],
    },
  },
  volume: {
    size: 64,
    fields: {
      struct_size: ["uint32_t", 0],
      type: ["int16_t", 4],
      opaque_bytes: ["int16_t", 6],
      shape: ["int64_t", 8, 3],
      strides: ["int64_t", 32, 3],
      voxels: ["pointer", 56],
    },
  },
  resample_options: {
    size: 56,
    fields: {
      struct_size: ["uint32_t", 0],
      interpolation: ["int32_t", 4],
      boundary: ["int32_t", 8],
      flags: ["uint32_t", 12],
      fill: ["double", 16],
      origin: ["double", 24, 3],
      opaque_fill: ["pointer", 48],
    },
  },
  lut_tables: {
    size: 68,
    fields: {
      struct_size: ["uint32_t", 0],
      side: ["int32_t", 4],
      shaper_length: ["int32_t", 8],
      domain: ["float", 12, 6],
      shaper_domain: ["float", 36, 6],
      cube: ["pointer", 60],
      shaper: ["pointer", 64],
    },
  },
} as const;

export type FunctionName =
  | "version"
  | "last_error"
  | "backend_name"
  | "context_create"
  | "context_destroy"
  | "context_backend"
  | "context_release_scratch"
  | "convert"
  | "composite"
  | "copy_channel"
  | "measure"
  | "find_nonfinite"
  | "fix_nonfinite"
  | "reduce"
  | "resize"
  | "bleed"
  | "compressed_bytes"
  | "compress"
  | "decompress"
  | "texture_create"
  | "texture_destroy"
  | "texture_set_level"
  | "texture_build_mips"
  | "texture_level_count"
  | "texture_describe"
  | "texture_read_level"
  | "texture_read_region"
  | "resize_texture"
  | "cache_create"
  | "cache_destroy"
  | "cache_count"
  | "texture_create_tiled"
  | "texture_create_partial"
  | "texture_add_piece"
  | "texture_create_survey"
  | "texture_take_need"
  | "sample"
  | "bind_sampler"
  | "bound_sampler_destroy"
  | "sample_one"
  | "sample_packet"
  | "warp"
  | "remap"
  | "identity_map"
  | "corner_pin"
  | "rotation"
  | "reproject"
  | "arrange_cube"
  | "prefilter"
  | "harmonics"
  | "brdf_table"
  | "plan_warp"
  | "plan_remap"
  | "plan_reproject"
  | "plan_destroy"
  | "plan_apply"
  | "plan_apply_with_border"
  | "plan_bytes"
  | "render"
  | "render_stmap"
  | "look_at"
  | "displace"
  | "normal_map"
  | "resample"
  | "resample_at"
  | "lut_create"
  | "lut_parse"
  | "lut_destroy"
  | "lut_describe"
  | "lut_apply";
