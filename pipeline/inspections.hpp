#pragma once

#include "pipeline/folders/stored_surfaces.hpp"
#include "pipeline/measure_capture.hpp"
