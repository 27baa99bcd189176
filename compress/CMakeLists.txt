tilewright_library(compress
  SOURCES
    jpeg_writer.cpp open_sea.cpp sea_colour.cpp sea_distance.cpp site_sink.cpp tile_encoder.cpp
    tile_survey.cpp tone.cpp
  PUBLIC tilewright::core
  PRIVATE JPEG::JPEG OpenCV::imgproc)
