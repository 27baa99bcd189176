tilewright_library(cli
  EXCEPT manual/describe.cpp main.cpp
  PUBLIC tilewright::capture tilewright::pipeline
  PRIVATE CLI11::CLI11 tomlplusplus::tomlplusplus)
target_compile_definitions(tilewright_cli PUBLIC TILEWRIGHT_VERSION="${PROJECT_VERSION}")

add_executable(tilewright main.cpp $<$<PLATFORM_ID:Windows>:utf8.manifest>)
target_link_libraries(tilewright PRIVATE tilewright::cli)
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS tilewright)

# The manual page and the completion come from the commands' own descriptions, so they cannot go stale.
if(UNIX AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_executable(tilewright_describe manual/describe.cpp)
  target_link_libraries(tilewright_describe PRIVATE tilewright::cli)
  set(page "${CMAKE_CURRENT_BINARY_DIR}/tilewright.1")
  set(completion "${CMAKE_CURRENT_BINARY_DIR}/tilewright.bash")
  add_custom_command(OUTPUT "${page}" "${completion}"
    COMMAND tilewright_describe "${page}" "${completion}"
    DEPENDS tilewright_describe
    COMMENT "Writing the manual page and the completion"
    VERBATIM)
  add_custom_target(tilewright_manual DEPENDS "${page}" "${completion}")
  add_dependencies(tilewright tilewright_manual)
  install(FILES "${page}" DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES "${completion}" DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME tilewright)
  tilewright_embed(tilewright_describe completion_script "${CMAKE_CURRENT_SOURCE_DIR}/manual/completion.bash")
endif()
