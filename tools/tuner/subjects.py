"""What can be tuned, and the benchmark case that judges it."""

from dataclasses import dataclass

Choices = dict[str, int]
Table = dict[str, Choices]

# The loops that the runtime puts round the kernels: runtime/core/traversal.h.
TRAVERSAL = "traversal"

# Those of generators/base/kernel_generator.h.
KERNEL_KNOBS = {
    "registers": (1, 2, 4),
    "strip": (16, 32, 64),
    "prefetch": (0, 512, 1024, 2048, 4096),
}


@dataclass(frozen=True)
class Subject:
    name: str  # a kernel of generators/manifest.cmake, or TRAVERSAL
    case: str  # of texq-bench
    knobs: dict[str, tuple[int, ...]]


def kernel(name: str, case: str, *knobs: str) -> Subject:
    return Subject(name, case, {knob: KERNEL_KNOBS[knob] for knob in ("registers", *knobs)})


CPU_SUBJECTS = (
    Subject(
        TRAVERSAL,
        "affine/rgba8",
        {"tile_width": (16, 32, 64, 128), "patch_width": (256, 512, 1024, 2048)},
    ),
    Subject(TRAVERSAL, "perspective/rgba8", {"permutes": (0, 1)}),
    Subject(TRAVERSAL, "anisotropic/rgba8", {"footprint_tile_width": (16, 32, 64, 128)}),
    Subject(TRAVERSAL, "mip/rgba8", {"levels_per_pass": (1, 2, 3, 4, 5)}),
    kernel("blend_one_u8x4", "affine/rgba8"),
    kernel("blend_one_u16x4_straight", "affine-srgb/rgba8"),
    kernel("to_linear_alpha", "affine-srgb/rgba8"),
    kernel("from_linear_4", "affine-srgb/rgba8"),
    kernel("blend_one_u8x3", "affine-formats/rgb8"),
    kernel("blend_one_f32x4", "affine-formats/float"),
    kernel("blend_one_u8x1", "affine-formats/grey8"),
    kernel("blend_one_u16x4", "affine-formats/rgba16"),
    kernel("blend_one_f16x4", "affine-formats/half"),
    kernel("locate_affine", "affine/rgba8"),
    kernel("locate_float", "batch/rgba8", "prefetch"),
    kernel("project_tamely", "perspective/rgba8"),
    kernel("project_tamely_with_derivatives", "trilinear/rgba8"),
    kernel("footprint_of_slopes", "anisotropic/rgba8"),
    kernel("place_probes", "anisotropic/rgba8"),
    kernel("blend_many_u8x4", "anisotropic/rgba8"),
    kernel("halve_u8x4", "mip/rgba8", "prefetch"),
    kernel("halve_u16x4", "mip/rgba16", "prefetch"),
    kernel("halve_f16x4", "mip/half", "prefetch"),
    kernel("halve_f32x4", "mip/float", "prefetch"),
    kernel("halve_u8x4_srgb_straight", "mip-srgb/rgba8", "strip", "prefetch"),
    kernel("reduce_odd_u8x4", "mip-odd/rgba8", "strip", "prefetch"),
    kernel("halve_wide_u8x4", "mip-lanczos/rgba8", "strip", "prefetch"),
)

# Those of generators/gpu/device_generator.h.
BLOCK_KNOBS = {"block_width": (8, 16, 32, 64), "block_height": (1, 2, 4, 8, 16)}

GPU_SUBJECTS = (
    Subject("warp_words_u8", "gpu-rot/rgba8", BLOCK_KNOBS),
    *(
        Subject(f"halve_levels_{texel}", f"mip/{variant}", {"block_width": (8, 16, 32)})
        for texel, variant in (
            ("u8", "rgba8"),
            ("u16", "rgba16"),
            ("f16", "half"),
            ("f32", "float"),
        )
    ),
    Subject("reduce_u8", "mip-odd/rgba8", BLOCK_KNOBS),
    Subject("warp_u8", "gpu-anisotropic/rgba8", BLOCK_KNOBS),
    Subject("batch_u8", "batch/rgba8", {"block_width": (32, 64, 128, 256)}),
)

GPU_BACKENDS = ("cuda", "opencl")


def subjects_of(backend: str) -> tuple[Subject, ...]:
    return GPU_SUBJECTS if backend in GPU_BACKENDS else CPU_SUBJECTS
