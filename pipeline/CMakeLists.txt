tilewright_library(pipeline
  SOURCES
    capture_setup.cpp compress_stage.cpp crop_stage.cpp free_space.cpp input.cpp kept_masters.cpp leaf_plan.cpp
    inspections.cpp screenshot_remover.cpp site_folder.cpp stages.cpp surveys.cpp work_folder.cpp work_state.cpp
  PUBLIC tilewright::compress tilewright::crop tilewright::export tilewright::lod)
