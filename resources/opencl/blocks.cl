// Each work-item keeps an M0 x N0 block of the product in registers, and walks k in steps of K0.
// RESHAPED_LHS and RESHAPED_RHS choose among the three families. Matrices are row-major.

typedef JOIN(SUM, N0) Row;
#define READ_INTO(to, width, from) STORE(width)(WIDENED(width, from), 0, to)

// A reshaped block is made of lines, which run along k for exactly one of the two operands.
#if TRANSPOSE_RHS
#define LHS_LINES M0
#define LHS_LINE K0
#define RHS_LINES N0
#define RHS_LINE K0
#else
#define LHS_LINES K0
#define LHS_LINE M0
#define RHS_LINES K0
#define RHS_LINE N0
#endif

// Where a block starts. Its group lies together for each step of k, back to back or alternating line by line.
long block_start(long block, long blocks, long batch, long k, long group, int width, int line, int interleaved) {
    const long row = batch * ((blocks + group - 1) / group) + block / group;
    return row * ((k + K0 - 1) / K0) * width * K0 * group + block % group * (interleaved ? line : width * K0);
}

// One work-item for each block. What lies outside the matrix becomes zero.
void reshape(global const IN *given, global IN *reshaped, long size, long k, long group, long stride, long k_stride,
             const int width, const int interleaved) {
    const long step = get_global_id(0), block = get_global_id(1), batch = get_global_id(2);
    if (step * K0 >= k || block * width >= size) return;
    const int line = TRANSPOSE_RHS ? K0 : width;
    const long pitch = interleaved ? line * group : line;
    given += batch * size * k;
    reshaped += block_start(block, (size + width - 1) / width, batch, k, group, width, line, interleaved);
    reshaped += step * width * K0 * group;
    for (int i = 0; i < width; i++) {
        for (int d = 0; d < K0; d++) {
            const long index = block * width + i, depth = step * K0 + d;
            const IN value = index < size && depth < k ? given[index * stride + depth * k_stride] : 0;
            reshaped[TRANSPOSE_RHS ? i * pitch + d : d * pitch + i] = value;
        }
    }
}

kernel void reshape_lhs(global const IN *given, global IN *reshaped, long m, long k, long v0) {
    reshape(given, reshaped, m, k, v0, k, 1, M0, INTERLEAVE_LHS);
}

kernel void reshape_rhs(global const IN *given, global IN *reshaped, long n, long k, long h0) {
    reshape(given, reshaped, n, k, h0, 1, n, N0, INTERLEAVE_RHS);
}

// One row of the block of an RHS that is as it was given.
Row given_row(global const IN *from, long columns) {
    if (columns >= N0) return WIDENED(N0, from);
    SUM some[N0];
    UNROLLED for (int j = 0; j < N0; j++) some[j] = j < columns ? WIDENED(1, from + j) : 0;
    return LOAD(N0)(0, some);
}

// The K0 rows of a block of the RHS.
void read_rhs(Row *rows, global const IN *from, long pitch, long columns) {
#if !RESHAPED_RHS
    UNROLLED for (int d = 0; d < K0; d++) rows[d] = given_row(from + d * pitch, columns);
#elif !TRANSPOSE_RHS
    UNROLLED for (int d = 0; d < K0; d++) rows[d] = WIDENED(N0, from + d * pitch);
#else
    SUM lines[N0][K0], row[N0];
    UNROLLED for (int j = 0; j < N0; j++) READ_INTO(lines[j], K0, from + j * pitch);
    UNROLLED for (int d = 0; d < K0; d++) {
        UNROLLED for (int j = 0; j < N0; j++) row[j] = lines[j][d];
        rows[d] = LOAD(N0)(0, row);
    }
#endif
}

kernel void multiply(global const IN *lhs, global const IN *rhs, global SUM *out, long m, long n, long k,
                     long batches, long v0, long h0) {
    const long x = get_global_id(0), y = get_global_id(1), batch = get_global_id(2), columns = n - x * N0;
    if (columns <= 0 || y * M0 >= m || batch >= batches) return;
#if RESHAPED_LHS
    const long top = y * M0, rows = min(m - top, (long)M0);
    const long lhs_pitch = INTERLEAVE_LHS ? LHS_LINE * v0 : LHS_LINE, lhs_step = M0 * K0 * v0;
    lhs += block_start(y, (m + M0 - 1) / M0, batch, k, v0, M0, LHS_LINE, INTERLEAVE_LHS);
#else
    // The first work-item has the short block, so that every read of M0 rows stays inside the matrix.
    const long spare = (M0 - m % M0) % M0, top = max(0L, y * M0 - spare), rows = y ? M0 : M0 - spare;
    const long lhs_pitch = k, lhs_step = K0;
    lhs += (batch * m + top) * k;
#endif
#if RESHAPED_RHS
    const long rhs_pitch = INTERLEAVE_RHS ? RHS_LINE * h0 : RHS_LINE, rhs_step = N0 * K0 * h0;
    rhs += block_start(x, (n + N0 - 1) / N0, batch, k, h0, N0, RHS_LINE, INTERLEAVE_RHS);
#else
    const long rhs_pitch = n, rhs_step = K0 * n;
    rhs += batch * k * n + x * N0;
#endif
    Row sums[M0], right[K0];
    UNROLLED for (int i = 0; i < M0; i++) sums[i] = 0;

    // Two reshaped operands are both padded with zeros, so they leave no remainder.
    for (long step = (RESHAPED_LHS ? k + K0 - 1 : k) / K0; step > 0; step--, lhs += lhs_step, rhs += rhs_step) {
        read_rhs(right, rhs, rhs_pitch, columns);
#if RESHAPED_LHS && !TRANSPOSE_RHS
        UNROLLED for (int d = 0; d < K0; d++) {
            SUM left[M0];
            READ_INTO(left, M0, lhs + d * lhs_pitch);
            UNROLLED for (int i = 0; i < M0; i++) sums[i] += left[i] * right[d];
        }
#else
        UNROLLED for (int i = 0; i < M0; i++) {
            SUM left[K0];
            READ_INTO(left, K0, lhs + i * lhs_pitch);
            UNROLLED for (int d = 0; d < K0; d++) sums[i] += left[d] * right[d];
        }
#endif
    }
#if !RESHAPED_LHS
    for (long d = 0; d < k % K0; d++) {
#if RESHAPED_RHS && TRANSPOSE_RHS
        SUM some[N0];
        UNROLLED for (int j = 0; j < N0; j++) some[j] = WIDENED(1, rhs + j * rhs_pitch + d);
        const Row row = LOAD(N0)(0, some);
#else
        const Row row = given_row(rhs + d * rhs_pitch, columns);
#endif
        UNROLLED for (int i = 0; i < M0; i++) sums[i] += WIDENED(1, lhs + i * k + d) * row;
    }
#endif

    out += (batch * m + top) * n + x * N0;
    UNROLLED for (int i = 0; i < M0; i++) {
        if (i < rows && columns >= N0) {
            STORE(N0)(sums[i], 0, out + i * n);
        } else if (i < rows) {
            SUM some[N0];
            STORE(N0)(sums[i], 0, some);
            for (long j = 0; j < columns; j++) out[i * n + j] = some[j];
        }
    }
}
