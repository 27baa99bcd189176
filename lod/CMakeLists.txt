tilewright_library(lod
  SOURCES master_file.cpp master_store.cpp merge.cpp picture_source.cpp shard.cpp tree_source.cpp walk.cpp
  PUBLIC tilewright::core
  PRIVATE OpenCV::imgproc)
