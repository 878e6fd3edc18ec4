#include "base/simd.h"
#include "index/index.h"

// Three vectors hold a whole number of boxes, in 2D and in 3D.
enum { GROUP = 3 * LANES };

size_t KERNEL(wbr_count_sound_boxes)(const float *boxes, size_t count, uint32_t dimensions)
{
    // The lanes that hold a least coordinate. The greatest lies `dimensions` floats on.
    unsigned least = dimensions == 3 ? 0x1C71C7 : 0x333333;
    size_t floats = count * 2 * dimensions, at = 0;
    for (; at + GROUP + dimensions <= floats; at += GROUP) {
        unsigned sound = 0;
        for (size_t lane = 0; lane < GROUP; lane += LANES) {
            f8 min = f8_load(boxes + at + lane), max = f8_load(boxes + at + lane + dimensions);
            m8 finite = f8_at_most(f8_sub(max, min), f8_splat(FLT_MAX));
            sound |= m8_bits(m8_and(f8_at_most(min, max), finite)) << lane;
        }
        if ((sound & least) != least) break;
    }
    return at / (2 * dimensions);
}
