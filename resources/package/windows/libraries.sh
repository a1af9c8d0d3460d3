# Builds Qt and the other libraries for Windows from the source packages of Debian 13.
# They are kept outside the checkout, and each is built again only when its function here changes.
# shellcheck shell=bash disable=SC2154 # The variables that are not set here are those of `run`.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/hololoupe-windows
prefix=$cache/prefix
mingw=x86_64-w64-mingw32
for_windows=(--toolchain "$root/resources/cmake/MinGW.cmake" "-DCMAKE_FIND_ROOT_PATH=$prefix")

# These build the library whose source is the current folder.
cmake_library() {
    cmake -S . -B cross -G Ninja "${for_windows[@]}" --install-prefix "$prefix" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_INSTALL_LIBDIR:STRING=lib \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
    cmake --build cross --parallel "$(parallel_jobs)" --target install
}

autoconf_library() {
    ./configure --host $mingw --prefix "$prefix" --disable-shared CC=$mingw-gcc-posix \
        CFLAGS='-O2 -Wa,-muse-unaligned-vector-move' "$@"
    make --jobs "$(parallel_jobs)" install
}

# GLib needs a newer Meson than Debian 12 has.
meson_library() {
    python3 -m venv "$cache/meson"
    "$cache/meson/bin/pip" install --quiet --disable-pip-version-check 'meson==1.7.*'
    local meson=$cache/meson/bin/meson
    "$meson" setup cross --cross-file "$root/resources/package/windows/mingw.ini" --prefix "$prefix" --libdir lib \
        --optimization 1 --default-library static --auto-features disabled --wrap-mode nodownload \
        -D{c,cpp}"_args=-I$prefix/include" -D{c,cpp}"_link_args=-L$prefix/lib" -Ddebug=false -Dtests=false "$@"
    "$meson" compile -C cross --jobs "$(parallel_jobs)"
    "$meson" install -C cross
}

build_zlib() {
    CHOST=$mingw CC=$mingw-gcc-posix ./configure --static --prefix "$prefix"
    make install
}

build_libdeflate() {
    cmake_library -DLIBDEFLATE_BUILD_SHARED_LIB=OFF -DLIBDEFLATE_BUILD_GZIP=OFF
}

build_libzstd() {
    cd build/cmake || return
    cmake_library -DZSTD_BUILD_{SHARED,PROGRAMS,TESTS,DICTBUILDER}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
}

build_libpng1.6() {
    cmake_library -DPNG_{SHARED,TESTS,TOOLS}=OFF
}

build_libjpeg-turbo() {
    cmake_library -DENABLE_SHARED=OFF -DREQUIRE_SIMD=ON
}

build_tiff() {
    cmake_library -Dtiff-{tools,tests,contrib,docs,opengl}=OFF -Dcxx=OFF
}

build_libzip() {
    cmake_library -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF -DENABLE_{WINDOWS_CRYPTO,ZSTD}=OFF
}

build_pugixml() {
    cmake_library
}

build_fmtlib() {
    cmake_library -DFMT_{TEST,DOC}=OFF
}

build_libmd() {
    autoconf_library
}

build_fftw3() {
    autoconf_library --enable-{float,sse2,avx2} --disable-{fortran,doc} --with-our-malloc
}

build_hdf5() {
    cmake_library -DCMAKE_CROSSCOMPILING_EMULATOR=wine -DHDF5_BUILD_{TOOLS,UTILS,EXAMPLES,HL_LIB}=OFF \
        -DHDF5_ENABLE_{SZIP_SUPPORT,NONSTANDARD_FEATURE_FLOAT16}=OFF -DHDF5_ENABLE_Z_LIB_SUPPORT=ON
}

build_libmatio() {
    sed --in-place 's/<Windows.h>/<windows.h>/' src/*.c
    cmake_library -DCMAKE_CROSSCOMPILING_EMULATOR=wine -DMATIO_{SHARED,BUILD_TESTING}=OFF -DHDF5_USE_STATIC_LIBRARIES=ON
}

build_libffi() {
    autoreconf --install
    autoconf_library --disable-{docs,multi-os-directory}
}

build_pcre2() {
    cmake_library -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
}

build_gettext() {
    cd gettext-runtime/intl || return
    touch ../config.h # The makefile asks for that of the programs, which the library does not read.
    autoconf_library
}

build_glib2.0() {
    meson_library -Dglib_debug=disabled
}

build_libxml2() {
    cmake_library -DLIBXML2_WITH_{FTP,HTTP,ICONV,LZMA,MODULES,PROGRAMS,PYTHON,TESTS,ZLIB}=OFF
}

build_libusb-1.0() {
    autoconf_library
}

build_aravis() {
    meson_library -Dusb=enabled
}

# Qt needs newer headers for screen readers than Debian 12 has.
build_mingw-w64() {
    install -D --mode 644 --target-directory "$cache/newer-headers" mingw-w64-headers/include/uiautomation*.h
}

# Debian has taken the driver for tablets out of the source, and the list of contents would look for it.
qt_options=(-DFEATURE_{network,sql,dbus,concurrent,printsupport,vulkan,zstd,tabletevent}"=OFF" -DQT_UNITY_BUILD=ON
    -DQT_GENERATE_SBOM=OFF)

# Qt's code generators must run on this system, and be of the version that is built. They are used where they are
# built, since Qt cannot install them alone.
make_qt_tools() {
    cmake --fresh -S . -B "$cache/qt-tools" -G Ninja --install-prefix "$cache/qt-tools" -DCMAKE_BUILD_TYPE=Release "${qt_options[@]}" \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE=-O0 -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DFEATURE_{icu,glib,xcb}=OFF -DINPUT_opengl=no
    cmake --build "$cache/qt-tools" --parallel "$(parallel_jobs)" --target host_tools
    touch "$cache/qt-tools/built"
}

# The protection against stack clashes crashes this compiler (its bug 90458).
build_qt6-base() {
    [[ -f $cache/qt-tools/built ]] || make_qt_tools
    CPATH=$cache/newer-headers cmake_library -DBUILD_SHARED_LIBS=ON "-DQT_HOST_PATH=$cache/qt-tools" "${qt_options[@]}" \
        -DFEATURE_stack_clash_protection=OFF -DFEATURE_{pkg_config,direct2d1_1,system_zlib,system_png,system_jpeg,system_pcre2}=OFF
}

build_qt6-svg() {
    cmake_library -DBUILD_SHARED_LIBS=ON "-DQT_HOST_PATH=$cache/qt-tools" -DQT_UNITY_BUILD=ON -DQT_GENERATE_SBOM=OFF \
        "-DCMAKE_CXX_STANDARD_LIBRARIES=$prefix/lib/libz.a"
}

build_library() {
    local name=$1 recipe
    recipe=$(declare -f "build_$name")
    [[ ! -f $cache/$name.built || $(<"$cache/$name.built") != "$recipe" ]] || return 0
    say "Building $name for Windows."
    fetch_debian_source "$name" "$cache/source"
    install -D --mode 644 "$cache/source/$name/debian/copyright" "$prefix/licences/$name.txt"
    # Bash ignores failures inside a command whose result is tested, so the result is waited for.
    (cd "$cache/source/$name" && set -e && "build_$name") &>"$cache/$name.log" &
    wait $! || fail "$name could not be built: see $cache/$name.log."
    echo "$recipe" >"$cache/$name.built"
    rm -rf "${cache:?}/source/$name"
}

# These libraries are headers alone, and Debian's own serve any system.
add_headers() {
    local package
    for package in libeigen3-dev nlohmann-json3-dev libcli11-dev libnanoflann-dev libvkfft-dev opencl-c-headers opencl-clhpp-headers; do
        dpkg --listfiles $package | sed -nE '\,^/usr/(include/|.*/cmake/),s,^/usr/,,p' |
            tar --create --directory /usr --no-recursion --files-from - | tar --extract --directory "$prefix"
        cp "/usr/share/doc/$package/copyright" "$prefix/licences/${package%-dev}.txt"
    done
}

# The GPU's driver brings OpenCL.dll. The linker needs only the names of its functions.
add_opencl() {
    [[ ! -f $prefix/lib/libOpenCL.a ]] || return 0
    { echo EXPORTS && grep --only-matching --perl-regexp '^cl[A-Z]\w+' "$prefix/include/CL/cl.h" | sort --unique; } >"$cache/OpenCL.def"
    $mingw-dlltool --dllname OpenCL.dll --input-def "$cache/OpenCL.def" --output-lib "$prefix/lib/libOpenCL.a"
}

build_windows_libraries() {
    local name
    for name in zlib libdeflate libzstd libpng1.6 libjpeg-turbo tiff libzip pugixml fmtlib libmd fftw3 hdf5 libmatio \
        libffi pcre2 gettext glib2.0 libxml2 libusb-1.0 aravis mingw-w64 qt6-base qt6-svg; do
        build_library $name
    done
    add_headers
    add_opencl
}
