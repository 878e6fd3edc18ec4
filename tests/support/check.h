// What every test includes: cmocka, a few assertions, and seeded random numbers.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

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

// SplitMix64 (Steele, Lea and Flood, 2014).
static inline uint64_t random_bits(uint64_t *seed)
{
    uint64_t z = *seed += 0x9E3779B97F4A7C15u;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

static inline double random_between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * (double)(random_bits(seed) >> 11) * 0x1p-53;
}

#endif
