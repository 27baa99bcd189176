find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

if(WIN32)
  set(system windows)
  set(other_system posix)
else()
  set(system posix)
  set(other_system windows)
endif()

add_library(faults MODULE support/${system}/faults.cpp)
target_link_libraries(faults PRIVATE ${CMAKE_DL_LIBS})
# It is loaded before a sanitizer's runtime, so it must not use one.
set_target_properties(faults PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "" UNITY_BUILD OFF)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
list(FILTER tests EXCLUDE REGEX "/tests/${other_system}/")
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
file(GLOB unbatched unit/jpeg_writer_test.cpp ${system}/*.cpp support/${system}/process.cpp)
set_property(SOURCE ${unbatched} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(tilewright_tests ${tests} ${support} support/${system}/process.cpp)
target_link_libraries(tilewright_tests PRIVATE
  tilewright::pipeline GTest::gmock_main JPEG::JPEG OpenCV::imgproc PkgConfig::stb PkgConfig::vips ZLIB::ZLIB)
target_compile_definitions(tilewright_tests PRIVATE
  TILEWRIGHT_PROGRAM="$<TARGET_FILE:tilewright>"
  TILEWRIGHT_FAULTS="$<TARGET_FILE:faults>"
  TILEWRIGHT_SOURCE="${PROJECT_SOURCE_DIR}")
set_property(SOURCE docs/reference_test.cpp PROPERTY COMPILE_DEFINITIONS
  TILEWRIGHT_REFERENCE="${PROJECT_BINARY_DIR}/manual/reference")
# Optimising the tests would take longer than running them.
target_compile_options(tilewright_tests PRIVATE -O0 -U_FORTIFY_SOURCE)
add_dependencies(tilewright_tests tilewright faults)

set(program "$<TARGET_FILE:tilewright>")
set(suites Browser Commands Docs Interop)
if(WIN32)
  set(program "${PROJECT_BINARY_DIR}/wine/tilewright")
  foreach(name run tilewright)
    configure_file(support/windows/wine.in "${PROJECT_BINARY_DIR}/wine/${name}" @ONLY)
  endforeach()
  set_target_properties(tilewright_tests PROPERTIES CROSSCOMPILING_EMULATOR "${PROJECT_BINARY_DIR}/wine/run")
  # The browser does not care which system wrote a site, and the manual's examples are for a shell.
  set(suites Commands Interop)
  # Windows finds programs and libraries that are beside the one that asks for them.
  add_executable(vips support/windows/vips_command.cpp)
  target_link_libraries(vips PRIVATE PkgConfig::vips)
  add_library(bcryptprimitives MODULE support/windows/process_prng.cpp)
  set_target_properties(bcryptprimitives PROPERTIES PREFIX "")
  set_target_properties(tilewright_tests vips PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_dependencies(tilewright_tests vips bcryptprimitives)
  # The reference is generated only where the build can run its own programs.
  set_property(SOURCE docs/reference_test.cpp PROPERTY HEADER_FILE_ONLY ON)
  target_compile_options(tilewright_tests PRIVATE -Wa,-mbig-obj)
endif()
set(test_seconds 300)
if(TILEWRIGHT_SANITIZERS STREQUAL thread)
  set(test_seconds 1500) # The thread sanitizer slows work on pixels many times over.
endif()
gtest_discover_tests(tilewright_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 300
  NO_PRETTY_VALUES PROPERTIES TIMEOUT ${test_seconds})

find_program(NODE NAMES node nodejs REQUIRED)
foreach(suite IN LISTS suites)
  string(TOLOWER ${suite} folder)
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*.test.js)
  foreach(file IN LISTS scripts)
    get_filename_component(name "${file}" NAME_WE)
    add_test(NAME ${suite}.${name} COMMAND "${NODE}" "${file}")
    set_tests_properties(${suite}.${name} PROPERTIES ENVIRONMENT "TILEWRIGHT=${program}" TIMEOUT 900)
  endforeach()
endforeach()

if(NOT WIN32)
  add_test(NAME Installed.ThePackageBuildsAMap
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/interop/installed_test.sh" "${CMAKE_CPACK_COMMAND}" "${PROJECT_BINARY_DIR}" $<CONFIG>)
endif()
