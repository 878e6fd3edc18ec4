// What every test includes: cmocka, a few assertions, and seeded random numbers.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "support/random.h"

#include <wideberth/base.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// Runs a call that fills `error`, and shows the message if it fails: assert_ok(f(x, &error)).
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        wbr_error error = {0};                                                                     \
        if ((call) != WBR_OK) {                                                                    \
            fail_msg("%s: %s", #call, error.message);                                              \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

// The call must fail with this status, and its message must hold these words.
#define assert_fails(call, expected, words)                                                        \
    do {                                                                                           \
        wbr_error error = {0};                                                                     \
        assert_int_equal(call, expected);                                                          \
        if (!strstr(error.message, words)) fail_msg("\"%s\" lacks \"%s\"", error.message, words);  \
    } while (0)

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        double value_ = (value), expected_ = (expected);                                           \
        if (!(fabs(value_ - expected_) <= (tolerance)))                                            \
            fail_msg("%s is %.17g, expected %.17g", #value, value_, expected_);                    \
    } while (0)

#endif
