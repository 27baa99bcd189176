tilewright_library(pipeline
  SOURCES
    capture_setup.cpp capture_status.cpp compress_stage.cpp coverage_map.cpp crop_stage.cpp deletion_order.cpp
    folder_watch.cpp free_space.cpp input.cpp inspections.cpp kept_masters.cpp leaf_plan.cpp reshoot_plan.cpp
    screenshot_remover.cpp site_folder.cpp stages.cpp stored_leaves.cpp surveys.cpp watch.cpp work_folder.cpp
    work_state.cpp
  PUBLIC tilewright::capture tilewright::compress tilewright::crop tilewright::export tilewright::lod)
