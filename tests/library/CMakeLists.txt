add_compile_definitions(LASTHIT_EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples")
lasthit_test(library SOURCES calls_test.cpp files_test.cpp
  LIBRARIES lasthit::engine lasthit_test_support Threads::Threads)

# A program of its own, since it replaces malloc.
if(NOT LASTHIT_SANITIZE)
  lasthit_test(library_memory SOURCES starved_test.cpp
    LIBRARIES lasthit::engine)
endif()
