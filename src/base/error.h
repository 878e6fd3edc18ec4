// Reporting a failure to the caller.
#ifndef WBR_BASE_ERROR_H
#define WBR_BASE_ERROR_H

#include <wideberth/base.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

// A message too long for the error ends in "...", at a whole character.
void wbr_error_set(wbr_error *error, wbr_status status, const char *format, ...) PRINTF_LIKE(3, 4);

// Puts the place, and ": ", before the message that the error holds.
void wbr_error_prefix(wbr_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// Fills the error and evaluates to the status: `return FAIL(error, WBR_ERROR_FORMAT, "...")`.
#define FAIL(error, status, ...) (wbr_error_set(error, status, __VA_ARGS__), (status))

#define OUT_OF_MEMORY(error) FAIL(error, WBR_ERROR_MEMORY, "out of memory")
#define CANCELLED(error) FAIL(error, WBR_ERROR_CANCELLED, "cancelled")

// Returns from the calling function when `call` fails.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        wbr_status tried_ = (call);                                                                \
        if (tried_ != WBR_OK) return tried_;                                                       \
    } while (0)

// For public functions: these return from the caller when its argument is NULL. An array may be
// NULL when it is empty. An output is also emptied, so that any failure leaves it so.
#define REQUIRE_ARRAY(array, count)                                                                \
    TRY((array) || !(count) ? WBR_OK : FAIL(error, WBR_ERROR_ARGUMENT, "`%s` is NULL", #array))
#define REQUIRE(argument) REQUIRE_ARRAY(argument, 1)
#define CLEAR_OUTPUT(output)                                                                       \
    do {                                                                                           \
        REQUIRE(output);                                                                           \
        memset(output, 0, sizeof *(output));                                                       \
    } while (0)

#endif
