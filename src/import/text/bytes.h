// Little-endian numbers at any alignment, on any processor.
#ifndef WBR_IMPORT_BYTES_H
#define WBR_IMPORT_BYTES_H

#include <wideberth/base.h>

static inline uint32_t load_u16(const char *at)
{
    return (uint32_t)(unsigned char)at[0] | (uint32_t)(unsigned char)at[1] << 8;
}

static inline uint32_t load_u32(const char *at)
{
    return load_u16(at) | load_u16(at + 2) << 16;
}

static inline double load_f32(const char *at)
{
    uint32_t bits = load_u32(at);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
