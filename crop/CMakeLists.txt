tilewright_library(crop
  SOURCES
    calibration.cpp camera_grid.cpp capture.cpp corrected_capture.cpp fingerprint.cpp frame_check.cpp
    ground_scales.cpp measure_pitch.cpp neighbour_fit.cpp ortho_source.cpp pair_pitch.cpp patch_match.cpp
    pitch_fit.cpp projection.cpp screenshot_source.cpp seam_map.cpp seams.cpp shot_library.cpp
    balance/balance.cpp balance/light_fit.cpp balance/light_survey.cpp balance/light_ties.cpp
    relief/camera_fit.cpp relief/detail_pyramid.cpp relief/fields.cpp relief/matched_relief.cpp relief/pair_match.cpp
    relief/rigid_buildings.cpp relief/terrain_relief.cpp relief/window_match.cpp
  PUBLIC tilewright::world
  PRIVATE Eigen3::Eigen OpenCV::imgproc)
