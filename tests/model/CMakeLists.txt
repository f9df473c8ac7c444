lasthit_test(model SOURCES model_test.cpp rollback_test.cpp walking_test.cpp
  LIBRARIES lasthit_test_support)
# The model is slow by design, so optimising pays here.
target_compile_options(model_test PRIVATE -O1)
lasthit_embed(model_test rules_lua ${CMAKE_CURRENT_SOURCE_DIR}/rules.lua)
