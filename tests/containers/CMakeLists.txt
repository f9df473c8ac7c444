lasthit_test(containers
  SOURCES
    array_test.cpp
    crc_test.cpp
    enum_test.cpp
    fmt_test.cpp
    guid_test.cpp
    heap_test.cpp
    map_test.cpp
    multi_map_test.cpp
    set_test.cpp
    sparse_array_test.cpp
    string_test.cpp
  LIBRARIES lasthit::containers fmt::fmt)

find_package(rapidcheck REQUIRED)
lasthit_test(container_safety
  SOURCES elements_test.cpp misuse_test.cpp property_test.cpp unreal_spellings_test.cpp
  LIBRARIES lasthit::containers rapidcheck)
# elements_test.cpp counts the calls to malloc, realloc and both forms of operator new.
target_link_options(container_safety_test PRIVATE
  LINKER:--wrap=malloc,--wrap=realloc,--wrap=_Znwm,--wrap=_ZnwmSt11align_val_t)
# GCC notes an ABI change of version 4.6 wherever an over-aligned item is passed by value.
target_compile_options(container_safety_test PRIVATE -Wno-psabi)
