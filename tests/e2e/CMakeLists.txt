lasthit_test(e2e
  SOURCES
    cli_test.cpp
    library_test.cpp
    methods_test.cpp
    refusals_test.cpp
    startup_test.cpp
    transport_test.cpp
  LIBRARIES lasthit_test_support lasthit::client)
