if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# A fused multiply-add rounds differently, and distances must be the same on every machine.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
                    -Wno-missing-field-initializers)
if(LASTHIT_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(LASTHIT_SANITIZE)
  add_compile_options(-fsanitize=${LASTHIT_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LASTHIT_SANITIZE})
endif()
if(LASTHIT_SANITIZE STREQUAL "thread")
  # TSan cannot follow Asio's fences. Its queues take a mutex as well, which TSan does follow.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()

# The server and the shared library are made of the same objects, in which no name is replaceable.
if(NOT WIN32 AND NOT EMSCRIPTEN)
  add_compile_options(-fPIC -fno-semantic-interposition -fvisibility-inlines-hidden)
endif()

# clang-tidy stops at these flags of GCC's.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT LASTHIT_FOR_CLANG_TOOLS)
  add_compile_options(-fno-gnu-unique) # Such names could not be made local in the static library.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    # It would clear and copy each request's structs with `rep`, which is slow to start.
    add_compile_options(-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign
                        -mmemcpy-strategy=libcall:-1:noalign)
  endif()
endif()

# Private headers are included by their path from the root.
include_directories(${PROJECT_SOURCE_DIR})

# Reading the same headers and instantiating the same templates is most of the work on any one file,
# so each target's files are compiled together. Names that are private to a file must therefore
# differ within its target.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# GCC takes an included .cpp file for a header, in which private types would be a mistake.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# By default GCC spends a tenth of its time on collecting its own garbage.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=400000>)

# For the target with the inner loops. In so large a unit, GCC would stop inlining too soon.
function(lasthit_in_a_hurry target)
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150 --param=early-inlining-insns=20>)
endfunction()

# For targets that spend their time waiting, or in other targets' code.
function(lasthit_in_no_hurry)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    set_target_properties(${target} PROPERTIES LASTHIT_IN_NO_HURRY ON)
  endforeach()
endfunction()

# For a target that takes far longer to optimise than to run. Link it after the others: of the
# copies of an inline function, the linker keeps the first.
function(lasthit_runs_once target)
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endfunction()
