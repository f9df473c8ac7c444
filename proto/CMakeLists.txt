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
)
target_link_libraries(lasthit_codec PUBLIC lasthit::proto PRIVATE fmt::fmt simdjson::simdjson)

# The server's half, which a client need not link.
add_library(lasthit_request_codec STATIC
  codec/line_survey.cpp
  codec/openrpc.cpp
  codec/parameter.cpp
  codec/request_decoder.cpp
  codec/request_line.cpp
)
target_link_libraries(lasthit_request_codec PUBLIC lasthit_codec
                      PRIVATE fmt::fmt simdjson::simdjson)

# Its many small steps are worth inlining.
target_compile_options(lasthit_request_codec PRIVATE $<$<CONFIG:Release>:-O3>)
lasthit_embed(lasthit_request_codec openrpc_text ${CMAKE_CURRENT_SOURCE_DIR}/openrpc.json)
