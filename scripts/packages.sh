# shellcheck shell=bash
# Sourced by the scripts that make a release's files, in place of common.sh. Each make_ function
# takes the folder to put its file in.

# shellcheck source=scripts/cross.sh
source "$(dirname "${BASH_SOURCE[0]}")/cross.sh"

version=$(sed -n 's/^project(texq VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# read_parts [PART...] [CMAKE_OPTION...]: sets `parts`, by default to all, and `options`.
read_parts() {
    local word all=("${!systems[@]}" source deb npm)
    parts=() options=()
    for word; do
        if [[ $word == -D* ]]; then
            options+=("$word")
        elif [[ " ${all[*]} " == *" $word "* ]]; then
            parts+=("$word")
        else
            echo "There is no part '$word'; choose from ${all[*]}" >&2
            exit 2
        fi
    done
    ((${#parts[@]})) || parts=("${all[@]}")
}

# add_mingw_notice FOLDER SYSTEM: Windows builds hold some of its runtime.
add_mingw_notice() {
    [[ $2 != windows-* ]] || install -D -m 644 "$(zig_folder)/lib/libc/mingw/COPYING" "$1/mingw-w64.txt"
}

# make_wheel FOLDER SYSTEM, after build_for
make_wheel() {
    local tree=$scratch/wheel-$2 platform library
    read -r _ platform _ <<<"${systems[$2]}"
    mkdir -p "$tree"
    (cd "$root" && cp -r --parents pyproject.toml LICENSE docs/python.md bindings/python/texq "$tree")
    library=$(find "$root/build/$2"/{bin,lib} -name 'libtexq-for-wheel.*' -not -name '*.a')
    cp "$library" "$tree/bindings/python/texq/libtexq.${library##*.}"
    add_mingw_notice "$tree/bindings/python/texq/notices" "$2"
    quietly "$venv/bin/python" -m build --wheel --no-isolation --outdir "$1" "$tree" \
        -Cwheel.cmake=false -Cwheel.platlib=true -Cwheel.tags="py3-none-$platform"
}

# make_zip FOLDER SYSTEM, after build_for
make_zip() {
    local name=texq-$version-$2
    local notices=$scratch/$name/share/doc/texq/notices
    quietly cmake --install "$root/build/$2" --prefix "$scratch/$name"
    # What texq-check has built in.
    install -D -m 644 /usr/share/doc/libcli11-dev/copyright "$notices/cli11.txt"
    [[ $2 != linux-* ]] || cp /usr/share/doc/nettle-dev/copyright "$notices/nettle.txt"
    add_mingw_notice "$notices" "$2"
    (cd "$scratch" && cmake -E tar cf "$1/$name.zip" --format=zip "$name")
}

make_source() {
    need_python_packages release-requirements.txt
    quietly "$venv/bin/python" -m build --sdist --no-isolation --outdir "$1" "$root"
}

make_deb() {
    need_build_tools
    need_debian_packages dpkg-dev file
    configure "$root/build"
    build "$root/build"
    quietly cpack --config "$root/build/CPackConfig.cmake" -G DEB -B "$scratch/deb"
    cp "$scratch"/deb/*.deb "$1"
}

# After build_wasm.
make_npm() {
    (cd "$1" && quietly npm pack "$root/build/wasm/package")
}
