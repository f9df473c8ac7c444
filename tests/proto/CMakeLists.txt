lasthit_test(proto SOURCES binary_codec_test.cpp request_reader_test.cpp
  LIBRARIES lasthit_server_codec)
