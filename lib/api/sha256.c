/*
 * SHA-256 (FIPS 180-4) of many texts at once, one in each lane. A lane takes the next text as soon
 * as its own has ended, so their lengths need not be alike.
 */
#include <string.h>

#include "api/backend.h"
#include "simd/simd.h"

enum {
    BLOCK_BYTES = 64,
    LENGTH_BYTES = 8
};

/* The first 32 bits of the fractions of the primes' square roots, and of their cube roots. */
static const uint32_t first_state[8] = {
    0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19,
};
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

/* What every message begins with: the state after its whole blocks, and the bytes left over. */
struct prefix {
    vu32 state[8];
    size_t length, left_over;
    unsigned char block[BLOCK_BYTES];
};

SIMD_INLINE vu32 rotated(vu32 x, unsigned bits)
{
    return x >> bits | x << (32 - bits);
}

static void compress(vu32 state[8], unsigned char blocks[LANES32][BLOCK_BYTES])
{
    uint32_t columns[16][LANES32], word;
    vu32 w[16], v[8];

    for (size_t lane = 0; lane < LANES32; lane++) {
        UNROLLED_FOR (i, 16) {
            memcpy(&word, blocks[lane] + i * sizeof word, sizeof word);
            columns[i][lane] = __builtin_bswap32(word);
        }
    }
    UNROLLED_FOR (i, 16)
        w[i] = u32_load(columns[i]);
    UNROLLED_FOR (k, 8)
        v[k] = state[k];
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
    UNROLLED_FOR (k, 8)
        state[k] += v[k];
}

static void absorb_label(struct prefix *prefix, const rngd_text *label,
                         unsigned char blocks[LANES32][BLOCK_BYTES])
{
    size_t done = 0;

    *prefix = (struct prefix){0};
    for (size_t k = 0; k < 8; k++)
        prefix->state[k] = u32_splat(first_state[k]);
    if (!label)
        return;
    for (; label->length - done >= BLOCK_BYTES; done += BLOCK_BYTES) {
        for (size_t lane = 0; lane < LANES32; lane++)
            memcpy(blocks[lane], label->bytes + done, BLOCK_BYTES);
        compress(prefix->state, blocks);
    }
    memcpy(prefix->block, label->bytes + done, label->length - done);
    prefix->length = label->length + 1;
    prefix->left_over = prefix->length - done;
}

/* Writes the padded message's block that is `done` bytes past the prefix's. True if it is last. */
static bool write_block(unsigned char block[BLOCK_BYTES], const struct prefix *prefix,
                        rngd_text text, size_t done)
{
    const size_t end = prefix->left_over + text.length, from = done ? done : prefix->left_over;
    const size_t to = end < done + BLOCK_BYTES ? end : done + BLOCK_BYTES;
    const uint64_t bits = __builtin_bswap64((uint64_t)(prefix->length + text.length) * 8);

    if (done == 0)
        memcpy(block, prefix->block, BLOCK_BYTES);
    else
        memset(block, 0, BLOCK_BYTES);
    if (from < to)
        memcpy(block + (from - done), text.bytes + (from - prefix->left_over), to - from);
    if (end >= done && end < done + BLOCK_BYTES)
        block[end - done] = 0x80;
    if (end + 1 + LENGTH_BYTES > done + BLOCK_BYTES)
        return false;
    memcpy(block + BLOCK_BYTES - LENGTH_BYTES, &bits, LENGTH_BYTES);
    return true;
}

text_hashing PER_BACKEND(sha256_texts);

void PER_BACKEND(sha256_texts)(uint64_t *out, const rngd_text *label, const rngd_text *texts,
                               size_t count)
{
    unsigned char blocks[LANES32][BLOCK_BYTES] = {0};
    size_t index[LANES32], done[LANES32] = {0}, next = LANES32;
    uint32_t has_ended[LANES32] = {0}, first[LANES32], second[LANES32];
    struct prefix prefix;
    vu32 state[8];

    absorb_label(&prefix, label, blocks);
    memcpy(state, prefix.state, sizeof state);
    for (size_t lane = 0; lane < LANES32; lane++)
        index[lane] = lane;
    while (next - LANES32 < count) {
        for (size_t lane = 0; lane < LANES32; lane++) {
            has_ended[lane] =
                -(uint32_t)(index[lane] < count &&
                            write_block(blocks[lane], &prefix, texts[index[lane]], done[lane]));
            done[lane] += BLOCK_BYTES;
        }
        compress(state, blocks);
        u32_store(first, state[0]);
        u32_store(second, state[1]);
        for (size_t lane = 0; lane < LANES32; lane++) {
            if (!has_ended[lane])
                continue;
            out[index[lane]] = __builtin_bswap64((uint64_t)first[lane] << 32 | second[lane]);
            index[lane] = next++;
            done[lane] = 0;
        }
        UNROLLED_FOR (k, 8)
            state[k] ^= (state[k] ^ prefix.state[k]) & u32_load(has_ended);
    }
}
