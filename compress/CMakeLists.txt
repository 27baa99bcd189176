tilewright_library(compress
  SOURCES
    jpeg_writer.cpp open_sea.cpp sea_colour.cpp sea_distance.cpp shade.cpp shade_maps.cpp site_sink.cpp
    tile_encoder.cpp tile_survey.cpp tone.cpp
  PUBLIC tilewright::world
  PRIVATE JPEG::JPEG OpenCV::imgproc)
