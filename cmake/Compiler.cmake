set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(MSVC)
  add_compile_options(/W4 /utf-8 $<$<BOOL:${TILEWRIGHT_WARNINGS_AS_ERRORS}>:/WX>)
else()
  # Fused multiply-adds would give arm64 other pixels than x86-64.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${TILEWRIGHT_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises both falsely, inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

if(TILEWRIGHT_SANITIZERS)
  add_compile_options(-fsanitize=${TILEWRIGHT_SANITIZERS} -fno-sanitize-recover=all -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${TILEWRIGHT_SANITIZERS})
endif()
if(TILEWRIGHT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# One folder's library. Headers are included by their path from the project's root.
function(tilewright_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(tilewright_${name} STATIC ${arg_SOURCES})
  add_library(tilewright::${name} ALIAS tilewright_${name})
  target_include_directories(tilewright_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(tilewright_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
