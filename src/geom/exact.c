// The determinant is a sum of products of three doubles. Each is multiplied out in integers and
// added to a fixed-point number wide enough for any exponents (Kulisch's long accumulator), so
// that, unlike with floating-point expansions, nothing can overflow or underflow.
#include "geom/exact.h"

enum {
    PRODUCT_DIGITS = 7,                          // of 32 bits: three mantissas and a shift
    SUM_DIGITS = 3 * 2047 / 32 + PRODUCT_DIGITS, // the exponents of three doubles
    MAX_TERMS = 6 * 8                            // six permutations of entries in two parts
};

// mantissa * 2^exponent, up to a factor that all share.
typedef struct factor {
    uint64_t mantissa;
    int exponent;
    int sign;
} factor;

// A difference, as the sum of up to two factors that are not zero.
typedef struct entry {
    factor parts[2];
    int count;
} entry;

typedef struct term {
    uint32_t digits[PRODUCT_DIGITS];
    int place; // of the first digit in the sum
    int sign;
} term;

static void add_part(entry *to, double value)
{
    if (value == 0) return;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7FF);
    uint64_t mantissa = bits & 0xFFFFFFFFFFFFFu;
    if (exponent > 0) mantissa |= (uint64_t)1 << 52;
    to->parts[to->count++] = (factor){mantissa, exponent > 0 ? exponent : 1, value < 0 ? -1 : 1};
}

// Knuth's two-sum: the rounded difference, and what the rounding lost.
static entry difference(double a, double b)
{
    double rounded = a - b, b_seen = a - rounded, a_seen = rounded + b_seen;
    entry result = {0};
    add_part(&result, rounded);
    add_part(&result, (a - a_seen) + (b_seen - b));
    return result;
}

// Multiplies `count` digits, and writes two more.
static void multiply(uint32_t *digits, int count, uint64_t mantissa)
{
    uint64_t low = mantissa & UINT32_MAX, high = mantissa >> 32, carry = 0;
    for (int i = 0; i < count; i++) {
        uint64_t digit = digits[i], sum = digit * low + (carry & UINT32_MAX);
        digits[i] = (uint32_t)sum;
        carry = (sum >> 32) + (carry >> 32) + digit * high;
    }
    digits[count] = (uint32_t)carry;
    digits[count + 1] = (uint32_t)(carry >> 32);
}

static term product(factor a, factor b, factor c, int sign)
{
    int exponent = a.exponent + b.exponent + c.exponent;
    term result = {{1u << exponent % 32}, exponent / 32, sign * a.sign * b.sign * c.sign};
    multiply(result.digits, 1, a.mantissa);
    multiply(result.digits, 3, b.mantissa);
    multiply(result.digits, 5, c.mantissa);
    return result;
}

static int expand(const entry *a, const entry *b, const entry *c, int sign, term *terms)
{
    int count = 0;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            for (int k = 0; k < c->count; k++)
                terms[count++] = product(a->parts[i], b->parts[j], c->parts[k], sign);
    return count;
}

static int sign_of_sum(const term *terms, int count)
{
    if (count == 0) return 0;
    int first = terms[0].place, last = first;
    for (int i = 1; i < count; i++) {
        if (terms[i].place < first) first = terms[i].place;
        if (terms[i].place > last) last = terms[i].place;
    }
    int length = last - first + PRODUCT_DIGITS;
    int64_t sum[SUM_DIGITS];
    memset(sum, 0, (size_t)length * sizeof *sum);
    for (int i = 0; i < count; i++)
        for (int k = 0; k < PRODUCT_DIGITS; k++)
            sum[terms[i].place - first + k] += terms[i].sign * (int64_t)terms[i].digits[k];

    // With the carries passed up no digit is negative, so the last carry holds the sign.
    int64_t carry = 0, any = 0;
    for (int k = 0; k < length; k++) {
        int64_t total = sum[k] + carry, digit = total & UINT32_MAX;
        any |= digit;
        carry = (total - digit) / ((int64_t)1 << 32);
    }
    return carry < 0 ? -1 : carry > 0 || any != 0;
}

int wbr_exact_determinant_sign(const vec3 to[3], const vec3 from[3])
{
    entry m[3][3];
    for (int row = 0; row < 3; row++)
        for (int axis = 0; axis < 3; axis++)
            m[row][axis] = difference(v3_axis(to[row], axis), v3_axis(from[row], axis));

    term terms[MAX_TERMS];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        count += expand(&m[0][i], &m[1][j], &m[2][k], 1, terms + count);
        count += expand(&m[0][i], &m[1][k], &m[2][j], -1, terms + count);
    }
    return sign_of_sum(terms, count);
}
