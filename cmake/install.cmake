include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lasthit)

# lasthit_export(COMPONENT NAME...) installs each library lasthit_NAME as lasthit::NAME. A component
# has a file of its own, so that one loads without the dependencies of another.
function(lasthit_export component)
  foreach(name IN LISTS ARGN)
    set_target_properties(lasthit_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS lasthit_${name} EXPORT lasthit-${component}
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(EXPORT lasthit-${component} NAMESPACE lasthit:: DESTINATION ${package_folder})
endfunction()

install(DIRECTORY containers/include/ TYPE INCLUDE)
lasthit_export(containers containers)

set(architecture ARCH_INDEPENDENT)
if(TARGET lasthit_static)
  set(architecture "")
  install(FILES server/library/include/lasthit.h TYPE INCLUDE)
  install(TARGETS lasthit_shared lasthit_static EXPORT lasthit-engine
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT lasthit-engine NAMESPACE lasthit:: DESTINATION ${package_folder})
  get_target_property(static_flags lasthit_static INTERFACE_LINK_LIBRARIES)
  list(JOIN static_flags " " static_flags)
  file(RELATIVE_PATH prefix_from_pkgconfig /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
  configure_file(server/library/lasthit.pc.in lasthit.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/lasthit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

if(LASTHIT_BUILD_PROGRAMS)
  install(TARGETS lasthit lasthit-server)
  find_program(HELP2MAN help2man)
  foreach(program IN ITEMS lasthit lasthit-server)
    install(FILES packaging/completion.bash RENAME ${program}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    if(HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
      install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
        [[${PROJECT_SOURCE_DIR}/packaging/man-pages.sh]] [[$<TARGET_FILE:${program}>]]
        \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_MANDIR}/man1\")")
    endif()
  endforeach()
  install(DIRECTORY client/include/ proto/include/ ${PROJECT_BINARY_DIR}/proto/include/
          TYPE INCLUDE)
  lasthit_export(client client codec proto)
endif()

configure_file(cmake/lasthitConfig.cmake.in package/lasthitConfig.cmake @ONLY)
write_basic_package_version_file(package/lasthitConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ${architecture})
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})

if(LASTHIT_BUILD_PROGRAMS AND PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()
