// Disjoint sets in an array of parents. A set's root is its least member, whatever the order in
// which it was joined.
#ifndef WBR_CLASH_SETS_H
#define WBR_CLASH_SETS_H

#include <stddef.h>
#include <stdint.h>

static inline void sets_reset(uint32_t *parent, size_t count)
{
    for (size_t i = 0; i < count; i++) parent[i] = (uint32_t)i;
}

static inline uint32_t sets_root(uint32_t *parent, uint32_t member)
{
    while (parent[member] != member) member = parent[member] = parent[parent[member]];
    return member;
}

static inline void sets_join(uint32_t *parent, uint32_t a, uint32_t b)
{
    a = sets_root(parent, a);
    b = sets_root(parent, b);
    parent[a > b ? a : b] = a > b ? b : a;
}

#endif
