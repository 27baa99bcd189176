#!/usr/bin/env bash
# How each library of pins.txt is built. A recipe runs in the library's unpacked source, and installs a static library
# into $prefix. packaging/libraries reads this file.

: "${target:?}" "${prefix:?}" "${toolchain:?}" "${tools?}"

with_cmake() {
  cmake -S . -B .build -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib "$@"
  cmake --build .build --parallel "$(nproc)"
  cmake --install .build
}

# archive NAME OPTIONS SOURCE...: for a library that is a few files, and whose own build cannot cross-compile.
archive() {
  local name=$1 options source objects=()
  read -ra options <<<"$2"
  for source in "${@:3}"; do
    objects+=("$source.o")
    "${tools}gcc" -c -O2 -DNDEBUG -ffp-contract=off -fno-ipa-ra -Wa,-muse-unaligned-vector-move "${options[@]}" "$source" -o "$source.o"
  done
  "${tools}ar" rcs "$prefix/lib/lib$name.a" "${objects[@]}"
}

# describe MODULE VERSION LIBS [CFLAGS]: writes a file for pkg-config.
describe() {
  printf '%s\n' "prefix=$prefix" "Name: $1" "Description: $1" "Version: $2" "includedir=\${prefix}/include" \
    "Libs: -L\${prefix}/lib $3" "Cflags: -I\${includedir} ${4:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

build_zlib() {
  archive z '-DHAVE_UNISTD_H' ./*.c
  cp zlib.h zconf.h "$prefix/include"
}

build_agg() {
  archive agg -Iinclude src/agg_vcgen_{dash,stroke}.cpp
  cp include/agg_*.h "$prefix/include"
  describe libagg 2.7 -lagg
}

build_cpp-httplib() {
  cp httplib.h "$prefix/include"
  describe cpp-httplib 0.11 "$([[ $target == linux ]] || echo -lws2_32)"
}

build_fmtlib() { with_cmake -DFMT_TEST=OFF -DFMT_DOC=OFF; }

build_geos() {
  with_cmake -DBUILD_TESTING=OFF -DBUILD_DOCUMENTATION=OFF -DBUILD_BENCHMARKS=OFF -DBUILD_GEOSOP=OFF \
    -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG'
  describe geos 3.11 '-lgeos_c -lgeos'
}

build_libcsv() {
  archive csv -I. libcsv.c
  cp csv.h "$prefix/include"
}

build_libdeflate() {
  archive deflate -I. lib/*.c lib/x86/*.c
  cp libdeflate.h "$prefix/include"
  describe libdeflate 1.14 -ldeflate
}

build_libisal() {
  # On Windows, this version saves the caller's 16-byte registers 8 bytes apart, and so gives them back damaged.
  sed -i -E 's/(xmm_save_mem_offset \+ [0-9]+)\*8/\1*16/' igzip/encode_df_0[46].asm
  local system=()
  [[ $target == linux ]] || system=(arch=mingw AS=nasm)
  make -f Makefile.unx -j "$(nproc)" lib units='crc igzip' DEBUG= DEBUG_nasm= CC="${tools}gcc" "${system[@]}"
  cp bin/isa-l.a "$prefix/lib/libisal.a"
  install -D -t "$prefix/include/isa-l" include/*.h
  describe libisal 2.30 -lisal
}

build_libjpeg-turbo() {
  with_cmake -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON -DCMAKE_INSTALL_LIBDIR="$prefix/lib" \
    -DCMAKE_INSTALL_BINDIR="$prefix/bin"
  cp jpegint.h "$prefix/include" # As Debian does.
}

build_libstb() {
  local part
  for part in image image_write truetype; do
    printf '#define STB_%s_IMPLEMENTATION\n#include "stb_%s.h"\n' "${part^^}" "$part" >"$part.c"
    cp "stb_$part.h" "$prefix/include"
  done
  archive stb '-fwrapv -DSTBI_WINDOWS_UTF8 -DSTBIW_WINDOWS_UTF8' image.c image_write.c truetype.c
  describe stb 0 -lstb
}

build_mimalloc() {
  if [[ $target == linux ]]; then rm "$prefix/licences/mimalloc.txt" && return; fi
  archive mimalloc '-Iinclude -DMI_STATIC_LIB' src/static.c
  cp include/mimalloc{,-new-delete}.h "$prefix/include"
  describe mimalloc 2.0 '-lmimalloc -lbcrypt -lpsapi'
}

build_opencv() {
  local unused=(WITH_{1394,ADE,EIGEN,FFMPEG,GSTREAMER,GTK,IMGCODEC_HDR,IPP,ITT,JASPER,JPEG,LAPACK,OPENCL,OPENEXR}
    WITH_{OPENJPEG,PNG,PROTOBUF,PTHREADS_PF,QUIRC,TIFF,V4L,VA,VA_INTEL,VTK,WEBP,DIRECTX,DSHOW,MSMF,WIN32UI}
    BUILD_{DOCS,EXAMPLES,JAVA,PERF_TESTS,TESTS,ZLIB,opencv_apps} CV_TRACE ENABLE_PRECOMPILED_HEADERS)
  unused=("${unused[@]/#/-D}")
  with_cmake -DBUILD_LIST=core,imgproc "${unused[@]/%/=OFF}" -DCPU_BASELINE=SSE2 -DCPU_DISPATCH='SSE4_1;AVX2' \
    -DZLIB_LIBRARY="$prefix/lib/libz.a" -DZLIB_INCLUDE_DIR="$prefix/include" -DOPENCV_DLLVERSION= \
    -DOPENCV_LIB_ARCHIVE_INSTALL_PATH=lib -DOPENCV_INCLUDE_INSTALL_PATH=include/opencv4
}

build_pugixml() { with_cmake; }

build_sqlite3() {
  ./configure --disable-tcl
  make sqlite3.c
  archive sqlite3 -DSQLITE_OMIT_LOAD_EXTENSION sqlite3.c
  cp sqlite3.h "$prefix/include"
}

build_xxhash() {
  archive xxhash -O3 xxhash.c xxh_x86dispatch.c
  cp xxhash.h xxh_x86dispatch.h "$prefix/include"
  describe libxxhash 0.8 -lxxhash
}

build_googletest() { with_cmake; }

copy_headers() { cp -R usr/include usr/share "$prefix"; }
build_libcli11-dev() { copy_headers; }
build_libeigen3-dev() { copy_headers; }
build_libnanoflann-dev() { copy_headers; }
build_nlohmann-json3-dev() { copy_headers; }

# Debian's CMake file names a shared library, which the headers can do without.
build_libtomlplusplus-dev() {
  copy_headers
  mkdir -p "$prefix/lib/cmake/tomlplusplus"
  echo "add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
target_include_directories(tomlplusplus::tomlplusplus INTERFACE \"$prefix/include\")" \
    >"$prefix/lib/cmake/tomlplusplus/tomlplusplusConfig.cmake"
}

# The headers are one package, and the library for each system another.
build_sharp-libvips-dev() {
  fetch_npm "@img/sharp-libvips-${target/windows/win32}-x64" "$1" binary
  cp -R include/vips include/glib-2.0/* binary/lib/glib-2.0/include/* "$prefix/include"
  if [[ $target == windows ]]; then
    install -D binary/lib/libvips-42.dll "$prefix/runtime/libvips-42.dll"
    cp binary/lib/libvips.lib "$prefix/lib/libvips.dll.a"
  else
    install -D -t "$prefix/runtime" binary/lib/libvips-cpp.so.*
    ln -sf "$prefix"/runtime/libvips-cpp.so.* "$prefix/lib/libvips.so"
  fi
  describe vips 8.18 -lvips
  { cat binary/README.md && printf '\n## Versions\n\n' && cat binary/versions.json; } >"$prefix/licences/libvips-build.txt"
  # That table only names the licences. Debian's packages of the same libraries have their texts and their authors.
  local package
  for package in libaom3 libarchive13 libcairo2 libcgif0 libexif12 libexpat1 libffi8 fontconfig-config libfreetype6 \
    libfribidi0 libglib2.0-0 libharfbuzz0b libheif1 libhwy1 liblcms2-2 libpango-1.0-0 libpixman-1-0 libpng16-16 \
    librsvg2-2 libtiff6 libvips42 libwebp7 libxml2; do
    copyright_of "$package" >"$prefix/licences/$package.txt"
  done
}

# This MinGW reads a std::string that becomes a path as Latin-1, although it writes one as UTF-8.
# This mended copy of its header is found before the original.
mend_path_header() {
  local original copy=$prefix/include/bits/fs_path.h
  original=$(dirname "$("${tools}g++-posix" -print-libgcc-file-name)")/include/c++/bits/fs_path.h
  [[ $original -nt $copy ]] || return 0
  mkdir -p "${copy%/*}"
  sed 's/struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/struct _UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
    "$original" >"$copy"
}
