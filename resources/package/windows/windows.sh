# Builds HoloLoupe for Windows, packs it and tests it under Wine. The script `make` sources this.
# shellcheck shell=bash disable=SC2154 # The variables that are not set here are those of `run` and `make`.

# shellcheck source=resources/package/windows/libraries.sh
source "$here/windows/libraries.sh"

# Puts the libraries that the programs load, and a font, into a folder that is laid out like an installation.
add_runtime() {
    local folder=$1 name
    mkdir -p "$folder"/bin/{platforms,imageformats}
    for name in libstdc++-6 libgcc_s_seh-1 libwinpthread-1 libssp-0; do
        $mingw-strip -o "$folder/bin/$name.dll" "$($mingw-g++-posix -print-file-name=$name.dll)"
    done
    for name in Core Gui Widgets OpenGL OpenGLWidgets Svg "${@:2}"; do
        $mingw-strip -o "$folder/bin/Qt6$name.dll" "$prefix/bin/Qt6$name.dll"
    done
    for name in platforms/qwindows imageformats/qjpeg; do
        $mingw-strip -o "$folder/bin/$name.dll" "$prefix/plugins/$name.dll"
    done
    install -D --mode 644 --target-directory "$folder/share/hololoupe/fonts" /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
}

configure_for_windows() {
    install_missing g++-mingw-w64-x86-64-posix wine wine64 fonts-wine nsis nasm make librsvg2-bin icoutils zip xvfb \
        automake libtool libltdl-dev libglib2.0-dev-bin iproute2
    export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:$prefix/share/pkgconfig PKG_CONFIG_PATH=
    export WINEPREFIX=$cache/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' # Wine then downloads nothing, and adds nothing to the desktop.
    build_windows_libraries
    build=$root/build-windows
    add_runtime "$build" Test
    # The static libraries need these in turn.
    configure "${for_windows[@]}" "-DQT_HOST_PATH=$cache/qt-tools" -DCMAKE_CROSSCOMPILING_EMULATOR=wine -DHOLOLOUPE_CUDA=OFF \
        -DPKG_CONFIG_ARGN=--static \
        "-DCMAKE_CXX_STANDARD_LIBRARIES=-L$prefix/lib -lturbojpeg -lzstd -ldeflate -lz -lshlwapi"
}

make_windows() {
    local name=hololoupe-$version-windows-x86_64
    configure_for_windows
    say "Building HoloLoupe in $build."
    compile hololoupe hololoupe-cli hololoupe_samples
    build_manual

    local files=$build/$name licences=$build/$name/share/doc/hololoupe/licences
    rm -rf "$files" "$packages/$name.zip"
    cmake --install "$build" --prefix "$files" --strip >/dev/null
    add_runtime "$files"
    cp -r "$prefix/licences" "$licences"
    for package in fonts-dejavu-core gcc-mingw-w64-base mingw-w64-common; do
        cp "/usr/share/doc/$package/copyright" "$licences/$package.txt"
    done
    cp -rL /usr/share/common-licenses "$licences" # The other files refer to these.
    (cd "$build" && zip --quiet --recurse-paths -9 "$packages/$name.zip" "$name")

    # shellcheck disable=SC2016 # This is the installer's variable.
    find "$files" -mindepth 1 -depth -type d -printf 'RMDir "$INSTDIR/%P"\n' -o -printf 'Delete "$INSTDIR/%P"\n' |
        tr / '\134' >"$build/removals.nsh"
    makensis -V2 -WX "-DVERSION=$version" "-DICON=$build/hololoupe.ico" "-DFILES=$files" "-DREMOVALS=$build/removals.nsh" \
        "-DOUTPUT=$packages/$name-setup.exe" "$here/windows/installer.nsi"
}

make_windows-tests() {
    configure_for_windows
    say "Building HoloLoupe and its tests in $build."
    compile all
    # Wine passes on a variable of Qt only with WINE before its name. Its server must not hold the first test's output.
    # shellcheck disable=SC2016
    WINEQT_FORCE_STDERR_LOGGING=1 "$root/tests/support/with-display" "$root/tests/support/offline" env --unset QT_QPA_PLATFORM \
        sh -c 'wineserver --persistent=20 && winecfg /v win10 && ctest --output-on-failure --test-dir "$0"' "$build"
}
