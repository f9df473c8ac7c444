# Joins the page into one document, since a browser could not send the token for separate files.
# The modules come each after those that it imports, and share one scope once they are joined.
set(modules errors.js history.js link.js outbox.js writer.js streams.js motion.js views.js
    client.js websocket.js)
list(TRANSFORM modules PREPEND ${PROJECT_SOURCE_DIR}/client/js/src/)
list(APPEND modules draw.js query.js camera.js walkers.js map_paint.js map.js map_controls.js
     lists.js heap.js charts.js feed.js event_log.js combat_log.js script_log.js monster.js
     inspection.js visit.js worlds.js login.js main.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS style.css ${modules})

file(READ style.css style)
set(script "")
foreach(module IN LISTS modules)
  file(READ ${module} text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "${text}")
endforeach()
configure_file(index.html index.html @ONLY)
