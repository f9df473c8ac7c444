configure_file(version.hpp.in include/lasthit/proto/version.hpp)

add_library(lasthit_proto INTERFACE)
add_library(lasthit::proto ALIAS lasthit_proto)
target_link_libraries(lasthit_proto INTERFACE lasthit::containers)
target_include_directories(lasthit_proto INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)

add_library(lasthit_codec STATIC
  codec/json_writer.cpp
  codec/line_buffer.cpp
  codec/reply_reader.cpp
  codec/request_writer.cpp
  codec/token.cpp
  schema/bad_member.cpp
  schema/checks.cpp
)
target_link_libraries(lasthit_codec PUBLIC lasthit::proto PRIVATE fmt::fmt simdjson::simdjson)

# The server's half, which a client need not link.
add_library(lasthit_server_codec STATIC
  codec/binary_codec.cpp
  codec/canonical_json.cpp
  codec/params_reader.cpp
  codec/parse_failure.cpp
  codec/quick_reader.cpp
  codec/request_reader.cpp
  codec/short_forms.cpp
)
target_link_libraries(lasthit_server_codec PUBLIC lasthit_codec
  PRIVATE fmt::fmt simdjson::simdjson)
# Its many small steps are worth inlining.
set_source_files_properties(codec/quick_reader.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
