/*
 * SHA-256's compression function (FIPS 180-4). This file is compiled for each back end, whose
 * vectors take a message in each lane, and once more for x86's SHA instructions.
 */
#include <string.h>

#include "api/sha256.h"
#include "simd/simd.h"

/* The first 32 bits of the fractions of the primes' cube roots. */
static const uint32_t round_constants[64] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
};

#ifdef SHA_NI
#include <immintrin.h>

#define LOAD(from) _mm_loadu_si128((const void *)(from))

/* Each round waits for the last, so the rounds of two messages take turns. */
SIMD_INLINE void compress(struct sha256_lane *lanes, unsigned count)
{
    const __m128i big_endian = _mm_set_epi64x(0x0C0D0E0F08090A0B, 0x0405060700010203);
    __m128i abef[2], cdgh[2], w[2][4];

    UNROLLED_FOR (m, count) {
        const __m128i low = LOAD(lanes[m].state), high = LOAD(lanes[m].state + 4);
        abef[m] = _mm_shuffle_epi32(_mm_unpacklo_epi64(low, high), 0x1B);
        cdgh[m] = _mm_shuffle_epi32(_mm_unpackhi_epi64(low, high), 0x1B);
    }
    UNROLLED_FOR (i, 16) {
        UNROLLED_FOR (m, count) {
            const __m128i *const x = w[m];
            w[m][i % 4] =
                i < 4 ? _mm_shuffle_epi8(LOAD(lanes[m].block + i * sizeof *x), big_endian)
                      : _mm_sha256msg2_epu32(
                            _mm_add_epi32(_mm_sha256msg1_epu32(x[i % 4], x[(i + 1) % 4]),
                                          _mm_alignr_epi8(x[(i + 3) % 4], x[(i + 2) % 4], 4)),
                            x[(i + 3) % 4]);

            const __m128i sum = _mm_add_epi32(x[i % 4], LOAD(round_constants + (size_t)4 * i));
            cdgh[m] = _mm_sha256rnds2_epu32(cdgh[m], abef[m], sum);
            abef[m] = _mm_sha256rnds2_epu32(abef[m], cdgh[m], _mm_shuffle_epi32(sum, 0x0E));
        }
    }
    UNROLLED_FOR (m, count) {
        const __m128i x = _mm_shuffle_epi32(abef[m], 0x1B), y = _mm_shuffle_epi32(cdgh[m], 0x1B);
        uint32_t *const low = lanes[m].state, *const high = low + 4;
        _mm_storeu_si128((void *)low, _mm_add_epi32(LOAD(low), _mm_unpacklo_epi64(x, y)));
        _mm_storeu_si128((void *)high, _mm_add_epi32(LOAD(high), _mm_unpackhi_epi64(x, y)));
    }
}

void sha256_rounds_shani(struct sha256_lane lanes[SHA256_LANES], size_t count)
{
    for (size_t first = 0; first + 1 < count; first += 2)
        compress(lanes + first, 2);
    if (count % 2)
        compress(lanes + count - 1, 1);
}

#else
SIMD_INLINE vu32 rotated(vu32 x, unsigned bits)
{
    return x >> bits | x << (32 - bits);
}

static void compress(struct sha256_lane lanes[LANES32])
{
    uint32_t columns[8 + 16][LANES32], word;
    vu32 v[8], w[16];

    for (size_t lane = 0; lane < LANES32; lane++) {
        UNROLLED_FOR (k, 8)
            columns[k][lane] = lanes[lane].state[k];
        UNROLLED_FOR (i, 16) {
            memcpy(&word, lanes[lane].block + i * sizeof word, sizeof word);
            columns[8 + i][lane] = __builtin_bswap32(word);
        }
    }
    memcpy(v, columns, sizeof v);
    memcpy(w, columns + 8, sizeof w);
    for (unsigned round = 0; round < 64; round += 16) {
        UNROLLED_FOR (i, 16) {
            if (round > 0) {
                const vu32 x = w[(i + 1) % 16], y = w[(i + 14) % 16];
                w[i] += (rotated(x, 7) ^ rotated(x, 18) ^ x >> 3) + w[(i + 9) % 16] +
                        (rotated(y, 17) ^ rotated(y, 19) ^ y >> 10);
            }

            /* The standard moves each variable along by one. Here their names move instead. */
            const vu32 a = v[(16 - i) % 8], b = v[(17 - i) % 8], c = v[(18 - i) % 8],
                       e = v[(20 - i) % 8], f = v[(21 - i) % 8], g = v[(22 - i) % 8];
            vu32 *const d = &v[(19 - i) % 8], *const h = &v[(23 - i) % 8];

            *h += (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + (g ^ (e & (f ^ g))) +
                  round_constants[round + i] + w[i];
            *d += *h;
            *h += (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + (b ^ ((a ^ b) & (b ^ c)));
        }
    }
    memcpy(columns, v, sizeof v);
    for (size_t lane = 0; lane < LANES32; lane++) {
        UNROLLED_FOR (k, 8)
            lanes[lane].state[k] += columns[k][lane];
    }
}

sha256_rounds PER_BACKEND(sha256_rounds);

void PER_BACKEND(sha256_rounds)(struct sha256_lane lanes[SHA256_LANES], size_t count)
{
    _Static_assert(SHA256_LANES % LANES32 == 0, "raise SHA256_LANES");
    for (size_t first = 0; first < count; first += LANES32)
        compress(lanes + first);
}
#endif
