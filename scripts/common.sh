# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.tools/venv
PATH=$venv/bin:$PATH

# Runs a command and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        return 1
    }
}

# in_turn PATH COMMAND...: waits for other scripts that are using the same file or folder.
in_turn() {
    {
        flock 9
        "${@:2}" 9<&-
    } 9<"$1"
}

need_debian_packages() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    in_turn /etc/apt quietly "${as_root[@]}" apt-get update
    in_turn /etc/apt quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

# Takes the name of a requirements file in scripts/.
need_python_packages() {
    cmp -s "$root/scripts/$1" "$venv/$1" && return
    need_debian_packages ca-certificates python3-venv
    echo "Installing $(xargs <"$root/scripts/$1") into .tools" >&2
    # Halide's wheels are made for particular versions of Python, Debian's among them.
    [[ -x $venv/bin/pip ]] || in_turn "$root/scripts" /usr/bin/python3 -m venv "$venv"
    in_turn "$root/scripts" quietly "$venv/bin/pip" install -r "$root/scripts/$1"
    cp "$root/scripts/$1" "$venv/$1"
}

need_micromamba() {
    command -v micromamba >/dev/null && return
    echo "This needs micromamba on the path, for programs that only conda-forge has" >&2
    return 1
}

# need_conda_packages PLATFORM PACKAGE...: sets `conda` to a folder that has them, from conda-forge.
need_conda_packages() {
    conda=$root/.tools/conda/$(tr -c '[:alnum:].\n' - <<<"$*")
    [[ -f $conda.done ]] && return
    need_micromamba
    echo "Installing ${*:2} for $1 into .tools" >&2
    quietly micromamba create --yes --prefix "$conda" --platform "$1" --override-channels --channel conda-forge "${@:2}"
    touch "$conda.done"
}

need_build_tools() {
    need_debian_packages g++ libastcenc-dev libbenchmark-dev \
        libboost-test-dev libcli11-dev libcsv-dev libdeflate-dev libexif-dev libjpeg-dev liblcms2-dev \
        libwebp-dev libzstd-dev libopenexr-dev libpng-dev libstb-dev libtiff-dev nettle-dev nlohmann-json3-dev \
        libtinyobjloader-dev frei0r-plugins-dev opencl-c-headers
    need_python_packages build-requirements.txt
    export TEXQ_HALIDE
    TEXQ_HALIDE=$(echo "$venv"/lib/python3*/site-packages/halide)
}

# Programs that we did not write, for the tests to open our files and effects with.
need_readers() {
    need_debian_packages ffmpeg openexr openimageio-tools pkgconf
    need_python_packages test-requirements.txt
}

# configure FOLDER [CMAKE_OPTION...]: it brings in any GPU back ends that scripts/texq left out.
configure() {
    local folder=$1
    shift
    if grep -qsx TEXQ_DEFER_GPUS:BOOL=ON "$folder/CMakeCache.txt"; then
        set -- -DTEXQ_DEFER_GPUS=OFF "$@"
    fi
    if (($#)) || [[ ! -f $folder/build.ninja ]]; then
        mkdir -p "$folder"
        in_turn "$folder" quietly cmake -S "$root" -B "$folder" -G Ninja "$@"
    fi
}

# build FOLDER [TARGET...]: silent if there is nothing to do, and never on standard output.
build() {
    local folder=$1
    shift
    [[ $(in_turn "$folder" ninja -C "$folder" -n "$@") == *"no work to do"* ]] && return
    if [[ -t 2 ]]; then
        in_turn "$folder" ninja -C "$folder" "$@" >&2
    else
        in_turn "$folder" quietly ninja -C "$folder" "$@"
    fi
}
