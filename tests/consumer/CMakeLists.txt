set(cases fetched installed_containers)
# A sanitized library links only into a sanitized program.
if(LASTHIT_INSTALL AND NOT LASTHIT_SANITIZE)
  list(APPEND cases installed_client installed_engine)
endif()

foreach(case IN LISTS cases)
  add_test(NAME consumer.${case}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${case} ${PROJECT_BINARY_DIR})
  set_tests_properties(consumer.${case} PROPERTIES
    TIMEOUT 600 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endforeach()

# Never built: it gives clang-tidy the flags for these files.
add_library(lasthit_consumer_sources OBJECT EXCLUDE_FROM_ALL
  project/use_client.cpp project/use_containers.cpp)
target_link_libraries(lasthit_consumer_sources PRIVATE lasthit::client)
set_target_properties(lasthit_consumer_sources PROPERTIES UNITY_BUILD OFF)
