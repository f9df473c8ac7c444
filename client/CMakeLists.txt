add_library(lasthit_client STATIC address.cpp client.cpp death_cursor.cpp death_stream.cpp
  event_stream.cpp exchange.cpp fleet.cpp history.cpp line_socket.cpp link.cpp live_data.cpp live_view.cpp
  lookup.cpp outbox.cpp zones.cpp)
add_library(lasthit::client ALIAS lasthit_client)
target_include_directories(lasthit_client PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lasthit_client PUBLIC lasthit::proto
                      PRIVATE lasthit_codec Threads::Threads $<BUILD_INTERFACE:asio>)

add_subdirectory(cli)
