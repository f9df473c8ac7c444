lasthit_test(client_parts
  SOURCES address_test.cpp arguments_test.cpp codec_test.cpp death_cursor_test.cpp
          load_run_test.cpp rates_test.cpp render_test.cpp roster_test.cpp service_token_test.cpp
          table_test.cpp text_test.cpp
  LIBRARIES lasthit_commands lasthit_test_support)
