// test::Server reports through doctest, so a suite that starts one needs doctest without its main.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>
