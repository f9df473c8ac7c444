// Unreal-style containers that need nothing but the standard library.
#pragma once

#include <lasthit/containers/array.hpp>
#include <lasthit/containers/crc.hpp>
#include <lasthit/containers/enum.hpp>
#include <lasthit/containers/guid.hpp>
#include <lasthit/containers/heap_picture.hpp>
#include <lasthit/containers/map.hpp>
#include <lasthit/containers/multi_map.hpp>
#include <lasthit/containers/set.hpp>
#include <lasthit/containers/sparse_array.hpp>
#include <lasthit/containers/string.hpp>
