# CPack runs this to add the files that only the Debian package has. They are not install() rules,
# because `cmake --install` must write nothing outside its prefix.
set(stage ${CPACK_TEMPORARY_DIRECTORY})
set(here ${CMAKE_CURRENT_LIST_DIR})

# Debian 12 wants units in /lib, and Debian 13 forbids a package to put anything there. Bash's own
# package made the same move, so it tells which kind of release this is.
execute_process(COMMAND dpkg-query --search /usr/bin/bash RESULT_VARIABLE status
                OUTPUT_QUIET ERROR_QUIET)
if(status EQUAL 0)
  set(units usr/lib/systemd/system)
else()
  set(units lib/systemd/system)
endif()

file(COPY ${here}/lasthit.service DESTINATION ${stage}/${units} NO_SOURCE_PERMISSIONS)
file(COPY ${here}/start-service.sh DESTINATION ${stage}/usr/libexec/lasthit
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                      WORLD_READ WORLD_EXECUTE)
file(COPY ${here}/../README.md ${here}/../CHANGELOG.md ${here}/../CONTRIBUTING.md ${here}/../docs
     DESTINATION ${stage}/usr/share/doc/lasthit NO_SOURCE_PERMISSIONS)
# The settings may hold a token.
file(COPY ${here}/default/lasthit DESTINATION ${stage}/etc/default
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE)
