#define BOOST_TEST_MODULE texq
#include <boost/test/unit_test.hpp>
