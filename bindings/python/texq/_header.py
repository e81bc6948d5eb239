"""Made from the C header by `scripts/lint --fix`, and not to be edited."""

import ctypes as c

ABI_VERSION = 1
MAX_SIDE = 262144
MAX_TEXELS = 2147483647
MAX_THREADS = 1024
MAX_CUBE_SIDE = 16384
MAX_TRIANGLES = 16777216
NEWEST_CODER = 1
MAX_TILE_TEXELS = 67108864
MESSAGE_BYTES = 1024
MAP_REACH = 2
MAX_PREFILTER_SIDE = 2048
MAX_VOXELS = 1099511627776
MAX_SHRINK = 1024
MAX_LABEL_SHRINK = 32768
MAX_LUT_SIDE = 256
MAX_SHAPER_LENGTH = 65536
OK = 0
ERROR_ARGUMENT = 1
ERROR_LIMIT = 2
ERROR_MEMORY = 3
ERROR_UNSUPPORTED = 4
ERROR_INTERNAL = 5
ERROR_DEVICE = 6
ERROR_LOAD = 7
LOG_ERROR = 0
LOG_INFO = 1
TYPE_U8 = 0
TYPE_U16 = 1
TYPE_HALF = 2
TYPE_FLOAT = 3
COLOR_LINEAR = 0
COLOR_SRGB = 1
ALPHA_DATA = 0
ALPHA_STRAIGHT = 1
ALPHA_PREMULTIPLIED = 2
MEMORY_HOST = 0
MEMORY_DEVICE = 1
ADDRESS_DEFAULT = 0
ADDRESS_WRAP = 1
ADDRESS_CLAMP = 2
ADDRESS_MIRROR = 3
ADDRESS_MIRROR_ONCE = 4
ADDRESS_BORDER = 5
ADDRESS_MIRROR_101 = 6
KERNEL_BOX = 0
KERNEL_TRIANGLE = 1
KERNEL_MITCHELL = 2
KERNEL_LANCZOS3 = 3
KERNEL_KAISER = 4
NORMALS_NONE = 0
NORMALS_BIASED = 1
NORMALS_SIGNED = 2
RESIZE_SHARP = 0
RESIZE_NEAREST = 1
RESIZE_BOX = 2
RESIZE_TRIANGLE = 3
RESIZE_MITCHELL = 4
RESIZE_LANCZOS3 = 5
RESIZE_KAISER = 6
RESIZE_OPENCV_NEAREST = 7
RESIZE_OPENCV_LINEAR = 8
RESIZE_OPENCV_CUBIC = 9
RESIZE_OPENCV_AREA = 10
RESIZE_OPENCV_LANCZOS4 = 11
BLOCK_BC1 = 1
BLOCK_BC2 = 2
BLOCK_BC3 = 3
BLOCK_BC4 = 4
BLOCK_BC4_SIGNED = 5
BLOCK_BC5 = 6
BLOCK_BC5_SIGNED = 7
BLOCK_BC6H = 8
BLOCK_BC6H_SIGNED = 9
BLOCK_BC7 = 10
BLOCK_ETC2_RGB = 11
BLOCK_ETC2_RGB_A1 = 12
BLOCK_ETC2_RGBA = 13
BLOCK_EAC_R11 = 14
BLOCK_EAC_R11_SIGNED = 15
BLOCK_EAC_RG11 = 16
BLOCK_EAC_RG11_SIGNED = 17
EFFORT_DEFAULT = 0
EFFORT_FAST = 1
EFFORT_BEST = 2
COMPRESS_NORMAL_MAP = 1
STORAGE_COPY = 0
STORAGE_VIEW = 1
PROJECTION_FLAT = 0
PROJECTION_EQUIRECT = 1
PROJECTION_CUBE = 2
PROJECTION_EAC = 3
PROJECTION_OCTAHEDRAL = 4
PROJECTION_FISHEYE = 5
PROJECTION_DUAL_FISHEYE = 6
PROJECTION_VIEW = 7
TEXTURE_CORNER_ALIGNED = 1
TEXTURE_MIRRORED = 2
FILTER_DEFAULT = 0
FILTER_NEAREST = 1
FILTER_BILINEAR = 2
FILTER_TRILINEAR = 3
FILTER_BICUBIC = 4
FILTER_ANISOTROPIC = 5
FILTER_SHARP = 6
FILTER_OPENCV_CUBIC = 7
FILTER_OPENCV_LANCZOS4 = 8
MIP_DEFAULT = 0
MIP_NONE = 1
MIP_NEAREST = 2
MIP_LINEAR = 3
SAMPLER_MIN_LOD = 1
SAMPLER_MAX_LOD = 2
SAMPLER_V_UP = 4
SAMPLER_CORNER_ALIGNED = 8
SAMPLER_TEXELS = 16
SAMPLER_NAN_OUTSIDE = 32
COMPARE_NONE = 0
COMPARE_LESS = 1
COMPARE_EQUAL = 2
COMPARE_LESS_EQUAL = 3
COMPARE_GREATER = 4
COMPARE_NOT_EQUAL = 5
COMPARE_GREATER_EQUAL = 6
COORDINATES_FLOAT = 0
COORDINATES_Q16 = 1
RESULT_TEXEL = 0
RESULT_FLOAT = 1
RESULT_LOD = 2
RESULT_INDEX = 3
SOURCE_TO_DESTINATION = 0
DESTINATION_TO_SOURCE = 1
HORIZON_CENTRE = 0
HORIZON_CENTER = 0
HORIZON_POSITIVE = 1
HORIZON_BOTH = 2
CUBE_LAYOUT_COLUMN = 0
CUBE_LAYOUT_STRIP = 1
CUBE_LAYOUT_3X2 = 2
CUBE_LAYOUT_CROSS = 3
CUBE_LAYOUT_VERTICAL_CROSS = 4
CUBE_LAYOUT_EAC = 5
CUBE_LAYOUT_EXR = 6
PREFILTER_GGX = 0
PREFILTER_IRRADIANCE = 1
SPACING_LINEAR = 0
SPACING_FILAMENT = 1
NORMAL_MAP_SIGNED = 2
NORMAL_MAP_GREEN_DOWN = 4
DISPLACE_KEEP_NORMALS = 1
VOXEL_U8 = 0
VOXEL_U16 = 1
VOXEL_I16 = 2
VOXEL_FLOAT = 3
VOXEL_DOUBLE = 4
VOXEL_OPAQUE = 5
INTERPOLATION_LINEAR = 0
INTERPOLATION_NEAREST = 1
INTERPOLATION_CUBIC = 2
INTERPOLATION_B_SPLINE = 3
BOUNDARY_NEAREST = 0
BOUNDARY_CONSTANT = 1
BOUNDARY_GRID_CONSTANT = 2
BOUNDARY_MIRROR = 3
BOUNDARY_REFLECT = 4
BOUNDARY_WRAP = 5
BOUNDARY_GRID_WRAP = 6
RESAMPLE_ANTIALIAS = 1
RESAMPLE_LABELS = 2
RESAMPLE_PLANES = 4
LUT_TETRAHEDRAL = 0
LUT_TRILINEAR = 1


class Tagged(c.Structure):
    def __init__(self, *first: object, **named: object) -> None:
        c.Structure.__init__(self, c.sizeof(self), *first, **named)


class ContextOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("threads", c.c_int32),
        ("backend", c.c_char_p),
        ("allocate", c.c_void_p),
        ("release", c.c_void_p),
        ("user", c.c_void_p),
        ("device_context", c.c_void_p),
        ("device_queue", c.c_void_p),
        ("log", c.c_void_p),
        ("run_tasks", c.c_void_p),
    )


class Image(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("width", c.c_int32),
        ("height", c.c_int32),
        ("channels", c.c_int32),
        ("type", c.c_int32),
        ("color", c.c_int32),
        ("alpha", c.c_int32),
        ("memory", c.c_int32),
        ("pitch", c.c_int64),
        ("pixels", c.c_void_p),
    )


class Measures(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("channels", c.c_int32),
        ("least", c.c_double * 4),
        ("most", c.c_double * 4),
        ("mean_squared_error", c.c_double * 4),
    )


class Nonfinite(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("x", c.c_int32),
        ("y", c.c_int32),
        ("channel", c.c_int32),
        ("count", c.c_int64),
    )


class MipOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("levels", c.c_int32),
        ("kernel", c.c_int32),
        ("address_u", c.c_int32),
        ("address_v", c.c_int32),
        ("border", c.c_float * 4),
        ("coverage", c.c_float),
        ("normals", c.c_int32),
    )


class ResizeOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("kernel", c.c_int32),
        ("address_u", c.c_int32),
        ("address_v", c.c_int32),
        ("border", c.c_float * 4),
        ("origin", c.c_double * 2),
        ("step", c.c_double * 2),
        ("coverage", c.c_float),
        ("normals", c.c_int32),
        ("left", c.c_int32),
        ("top", c.c_int32),
    )


class BleedOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("address_u", c.c_int32),
        ("address_v", c.c_int32),
    )


class CompressOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("effort", c.c_int32),
        ("coder", c.c_int32),
        ("flags", c.c_uint32),
        ("coverage", c.c_float),
    )


class TextureOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("storage", c.c_int32),
        ("layers", c.c_int32),
        ("projection", c.c_int32),
        ("flags", c.c_uint32),
        ("fov", c.c_float),
        ("depth", c.c_int32),
    )


class Tiling(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("width", c.c_int32),
        ("height", c.c_int32),
        ("channels", c.c_int32),
        ("type", c.c_int32),
        ("color", c.c_int32),
        ("alpha", c.c_int32),
        ("levels", c.c_int32),
        ("tile_width", c.c_int32),
        ("tile_height", c.c_int32),
    )


class Piece(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("level", c.c_int32),
        ("left", c.c_int32),
        ("top", c.c_int32),
        ("width", c.c_int32),
        ("height", c.c_int32),
    )


class CacheCounts(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("hits", c.c_uint64),
        ("misses", c.c_uint64),
        ("bytes_read", c.c_uint64),
        ("bytes_held", c.c_uint64),
        ("peak_bytes", c.c_uint64),
    )


class Sampler(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("filter", c.c_int32),
        ("address_u", c.c_int32),
        ("address_v", c.c_int32),
        ("border", c.c_float * 4),
        ("mag_filter", c.c_int32),
        ("min_filter", c.c_int32),
        ("mip_filter", c.c_int32),
        ("max_anisotropy", c.c_int32),
        ("lod_bias", c.c_float),
        ("min_lod", c.c_float),
        ("max_lod", c.c_float),
        ("flags", c.c_uint32),
        ("mip_kernel", c.c_int32),
        ("window", c.c_int32 * 4),
        ("compare", c.c_int32),
        ("address_w", c.c_int32),
    )


class Batch(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("coordinate_type", c.c_int16),
        ("result_type", c.c_int16),
        ("count", c.c_int64),
        ("u", c.c_void_p),
        ("v", c.c_void_p),
        ("lod", c.c_void_p),
        ("results", c.c_void_p),
        ("u_stride", c.c_int64),
        ("v_stride", c.c_int64),
        ("lod_stride", c.c_int64),
        ("result_stride", c.c_int64),
        ("derivatives", c.c_void_p),
        ("derivative_stride", c.c_int64),
        ("memory", c.c_int64),
        ("directions", c.c_void_p),
        ("direction_stride", c.c_int64),
        ("layers", c.c_void_p),
        ("layer_stride", c.c_int64),
        ("references", c.c_void_p),
        ("reference_stride", c.c_int64),
        ("w", c.c_void_p),
        ("w_stride", c.c_int64),
    )


class WarpOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("direction", c.c_int32),
        ("left", c.c_int32),
        ("top", c.c_int32),
        ("horizon", c.c_int32),
    )


class ReprojectOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("projection", c.c_int32),
        ("fov", c.c_double),
        ("yaw", c.c_double),
        ("pitch", c.c_double),
        ("roll", c.c_double),
    )


class PrefilterOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("kind", c.c_int32),
        ("spacing", c.c_int32),
    )


class Mesh(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("vertex_count", c.c_int32),
        ("triangle_count", c.c_int64),
        ("indices", c.c_void_p),
        ("positions", c.c_void_p),
        ("uvs", c.c_void_p),
        ("normals", c.c_void_p),
        ("tangents", c.c_void_p),
        ("position_stride", c.c_int64),
        ("uv_stride", c.c_int64),
        ("normal_stride", c.c_int64),
        ("tangent_stride", c.c_int64),
    )


class RenderOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("flags", c.c_uint32),
        ("camera", c.c_void_p),
        ("background", c.c_float * 4),
        ("light", c.c_float * 3),
        ("ambient", c.c_float),
        ("normal_map", c.c_void_p),
        ("height_map", c.c_void_p),
        ("parallax", c.c_double),
    )


class Displacement(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("flags", c.c_uint32),
        ("segments", c.c_int32),
        ("scale", c.c_float),
        ("vertex_capacity", c.c_int64),
        ("triangle_capacity", c.c_int64),
        ("positions", c.c_void_p),
        ("uvs", c.c_void_p),
        ("normals", c.c_void_p),
        ("tangents", c.c_void_p),
        ("indices", c.c_void_p),
    )


class NormalOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("flags", c.c_uint32),
        ("address_u", c.c_int32),
        ("address_v", c.c_int32),
        ("border", c.c_float),
    )


class Volume(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("type", c.c_int16),
        ("opaque_bytes", c.c_int16),
        ("shape", c.c_int64 * 3),
        ("strides", c.c_int64 * 3),
        ("voxels", c.c_void_p),
    )


class ResampleOptions(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("interpolation", c.c_int32),
        ("boundary", c.c_int32),
        ("flags", c.c_uint32),
        ("fill", c.c_double),
        ("origin", c.c_double * 3),
        ("opaque_fill", c.c_void_p),
    )


class LutTables(Tagged):
    _fields_ = (
        ("struct_size", c.c_uint32),
        ("side", c.c_int32),
        ("shaper_length", c.c_int32),
        ("domain", c.c_float * 6),
        ("shaper_domain", c.c_float * 6),
        ("cube", c.c_void_p),
        ("shaper", c.c_void_p),
    )


def declare(library: c.CDLL) -> None:
    """Leaves out what ctypes assumes, since each type that it is given slows a call."""
    library.texq_version.restype = c.c_char_p
    library.texq_last_error.restype = c.c_char_p
    library.texq_backend_name.restype = c.c_char_p
    library.texq_context_backend.restype = c.c_char_p
    library.texq_copy_channel.argtypes = [
        c.c_void_p,
        c.c_void_p,
        c.c_int32,
        c.c_double,
        c.c_double,
        c.c_void_p,
        c.c_int32,
    ]
    library.texq_compressed_bytes.restype = c.c_uint64
    library.texq_compress.argtypes = [
        c.c_void_p,
        c.c_void_p,
        c.c_int32,
        c.c_void_p,
        c.c_void_p,
        c.c_size_t,
    ]
    library.texq_decompress.argtypes = [
        c.c_void_p,
        c.c_int32,
        c.c_void_p,
        c.c_size_t,
        c.c_void_p,
    ]
    library.texq_cache_create.argtypes = [
        c.c_void_p,
        c.c_uint64,
        c.c_void_p,
    ]
    library.texq_sample_one.argtypes = [
        c.c_void_p,
        c.c_float,
        c.c_float,
        c.c_void_p,
        c.c_void_p,
        c.c_void_p,
    ]
    library.texq_corner_pin.argtypes = [
        c.c_double,
        c.c_double,
        c.c_void_p,
        c.c_void_p,
    ]
    library.texq_rotation.argtypes = [
        c.c_double,
        c.c_double,
        c.c_double,
        c.c_double,
        c.c_double,
        c.c_void_p,
    ]
    library.texq_plan_bytes.restype = c.c_size_t
    library.texq_look_at.argtypes = [
        c.c_void_p,
        c.c_void_p,
        c.c_void_p,
        c.c_double,
        c.c_double,
        c.c_double,
        c.c_double,
        c.c_void_p,
    ]
    library.texq_normal_map.argtypes = [
        c.c_void_p,
        c.c_void_p,
        c.c_double,
        c.c_void_p,
        c.c_void_p,
    ]
    library.texq_lut_parse.argtypes = [
        c.c_void_p,
        c.c_char_p,
        c.c_size_t,
        c.c_void_p,
    ]
