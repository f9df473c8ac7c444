# CPack runs this to add the files that only the Debian package has. They are not install() rules,
# because `cmake --install` must write nothing outside its prefix.
set(stage ${CPACK_TEMPORARY_DIRECTORY})
set(here ${CMAKE_CURRENT_LIST_DIR})

file(COPY ${here}/lasthit.service DESTINATION ${stage}/lib/systemd/system NO_SOURCE_PERMISSIONS)
file(COPY ${here}/../README.md ${here}/../docs DESTINATION ${stage}/usr/share/doc/lasthit
     NO_SOURCE_PERMISSIONS)
# The settings may hold a token.
file(COPY ${here}/default/lasthit DESTINATION ${stage}/etc/default
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE)
