// For finding the vertices of a mesh that coincide.
#ifndef WBR_IMPORT_POINT_HASH_H
#define WBR_IMPORT_POINT_HASH_H

#include "base/map.h"

static inline uint64_t hash_point(wbr_vec3 point)
{
    double xyz[3] = {point.x + 0.0, point.y + 0.0, point.z + 0.0}; // -0 becomes 0
    uint64_t bits[3];
    memcpy(bits, xyz, sizeof bits);
    return hash_mix(hash_mix(hash_mix(bits[0]) + bits[1]) + bits[2]);
}

#endif
