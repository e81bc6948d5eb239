# shellcheck shell=bash
# Sourced by the scripts that build for other systems, in place of common.sh.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Each system of a release: Zig's target, the wheel's platform, and the back ends.
declare -A systems=(
    [linux-x86_64]="x86_64-linux-gnu.2.28 manylinux_2_28_x86_64 portable;avx2;avx512;opencl;cuda"
    [linux-arm64]="aarch64-linux-gnu.2.28 manylinux_2_28_aarch64 neon"
    [windows-x86_64]="x86_64-windows-gnu win_amd64 portable;avx2;avx512;opencl;cuda"
    [macos-arm64]="aarch64-macos.13.0 macosx_13_0_arm64 neon"
    [macos-x86_64]="x86_64-macos.13.0 macosx_13_0_x86_64 portable;avx2"
)

# cross_build FOLDER TOOLCHAIN [CMAKE_OPTION...]: the generators are those in build/.
cross_build() {
    configure "$root/build"
    build "$root/build" texq-generators
    configure "$1" --toolchain "$2" -DTEXQ_BUILD_TOOLS=OFF -DTEXQ_GENERATORS="$root/build/generators" "${@:3}"
    build "$1"
}

zig_folder() {
    echo "$venv"/lib/python3*/site-packages/ziglang
}

# Prints the path of Debian's static Nettle for a Linux system.
static_nettle() {
    if [[ $1 == linux-x86_64 ]]; then
        echo /usr/lib/x86_64-linux-gnu/libnettle.a
        return
    fi
    local packages=$root/.tools/arm64 action words
    if [[ ! -d $packages/usr ]]; then
        mkdir -p "$packages/lists/partial"
        cd "$packages" || return
        # With package lists of its own, so that the system gains no architecture.
        for action in update "download nettle-dev"; do
            read -ra words <<<"$action"
            quietly apt-get -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
                -o Dir::State::Lists="$packages/lists" -o Dir::State::Status=/dev/null \
                -o Dir::Cache="$packages" "${words[@]}" || return
        done
        dpkg-deb --extract nettle-dev_*.deb . || return
    fi
    echo "$packages/usr/lib/aarch64-linux-gnu/libnettle.a"
}

# build_for SYSTEM [CMAKE_OPTION...]: the library, the plugin and texq-check, in build/SYSTEM.
build_for() {
    local system=$1 folder=$root/build/$1 headers=$root/.tools/headers target backends own=()
    shift
    read -r target _ backends <<<"${systems[$system]}"
    need_build_tools
    need_python_packages release-requirements.txt
    # These suit any system, unlike their neighbours in /usr/include.
    mkdir -p "$headers"
    ln -sf /usr/include/{CL,CLI,nettle} "$headers"
    if [[ $system == linux-* ]]; then
        own+=(-DTEXQ_STATIC_NETTLE="$(static_nettle "$system")")
    elif [[ $system == macos-* ]]; then
        need_debian_packages lld-19
    else
        need_debian_packages llvm-19
        own+=(-DCMAKE_OBJCOPY=/usr/bin/llvm-objcopy-19)
    fi
    if [[ $system == linux-x86_64 ]]; then
        configure "$root/build"
        build "$root/build" texq-kernels texq-kernels-{portable,avx2,avx512,opencl,cuda}
        own+=(-DTEXQ_PREBUILT_KERNELS="$root/build/kernels")
    fi
    # A static library would need Zig's C++ library, which its user does not have.
    cross_build "$folder" "$root/cmake/toolchains/zig.cmake" -DTEXQ_ZIG_TARGET="$target" \
        -DTEXQ_ZIG="$(zig_folder)/zig" -DTEXQ_BACKENDS="$backends" \
        -DTEXQ_{CLI11,OPENCL}_HEADERS="$headers" -DTEXQ_BUILD_{CHECK,PLUGIN}=ON -DTEXQ_INSTALL_STATIC=OFF \
        "${own[@]}" "$@"
    build "$folder" texq-for-wheel
}

# build_wasm [CMAKE_OPTION...]: the npm package and the playground's parts, in build/wasm.
build_wasm() {
    need_build_tools
    need_debian_packages emscripten node-typescript
    command -v npm >/dev/null || need_debian_packages npm
    # Debian's Emscripten needs Debian's modules, which a Node from elsewhere does not look for.
    export NODE_PATH=/usr/share/nodejs
    cross_build "$root/build/wasm" "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" "$@"
}
