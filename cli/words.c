// Comparing the words that people type.
#include "cli/session.h"

#include <ctype.h>

enum { LONGEST_WORD = 40 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

bool cli_starts_with(const char *text, const char *start)
{
    while (*start && same_letter(*text, *start)) text++, start++;
    return *start == 0;
}

bool cli_same_word(const char *a, const char *b)
{
    return strlen(a) == strlen(b) && cli_starts_with(a, b);
}

bool cli_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && cli_same_word(path + length - tail, extension);
}

const char *cli_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

wbr_status cli_append_choices(const char *const *choices, wbr_error *error)
{
    for (size_t i = 0; choices[i]; i++) {
        const char *joint = choices[i + 1] ? "," : " or";
        cli_set_error(error, "%s%s %s", error->message, i ? joint : "", choices[i]);
    }
    return WBR_ERROR_ARGUMENT;
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Edits between two words, where swapping neighbours is one edit (Damerau, 1964).
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t least = i + j;
            if (i > 0 && j > 0)
                least = lesser(lesser(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = lesser(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[a_length][b_length];
}

void cli_offer(cli_guess *guess, const char *candidate)
{
    size_t typed = strlen(guess->word), length = strlen(candidate);
    if (typed > LONGEST_WORD || length > LONGEST_WORD) return;
    size_t distance = edit_distance(guess->word, typed, candidate, length);
    bool near = distance <= (length + 1) / 3 || (typed >= 3 && strstr(candidate, guess->word));
    if (!near || (guess->best && distance >= guess->distance)) return;
    guess->best = candidate;
    guess->distance = distance;
}
