// Each work-group computes one TILE_M x TILE_N macro tile of one split of k, from slices of DEPTH in local memory.
// Its ITEMS_M x ITEMS_N work-items each keep ROWS x VECTORS vectors of WIDTH sums. Matrices are row-major.

typedef JOIN(SUM, WIDTH) Part;
#define HIGH (ITEMS_M * ROWS)
#define WIDE (ITEMS_N * VECTORS * WIDTH)

// Neighbouring work-items read neighbouring elements. What lies outside the matrix becomes zero.
void stage(local SUM *slice, global const IN *from, long valid, long valid_depth, long pitch, const int extent,
           const int is_k_contiguous) {
    for (int at = get_local_id(0); at < extent * DEPTH; at += ITEMS_M * ITEMS_N) {
        const int index = is_k_contiguous ? at / DEPTH : at % extent, d = is_k_contiguous ? at % DEPTH : at / extent;
        const long place = is_k_contiguous ? index * pitch + d : d * pitch + index;
        slice[d * extent + index] = index < valid && d < valid_depth ? WIDENED(1, from + place) : 0;
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS_M * ITEMS_N, 1, 1))) void multiply(
    global const IN *a, global const IN *b, global SUM *out, long m, long n, long k, long band) {
    local SUM left[DEPTH * HIGH], right[DEPTH * WIDE];
    const long tile = get_group_id(0), split = get_group_id(1), batch = get_group_id(2);

    // Walk across a band, then along it, then go to the next band.
    const long down = (m + TILE_M - 1) / TILE_M, over = (n + TILE_N - 1) / TILE_N;
    const long along = BAND_ALONG_M ? over : down, across = BAND_ALONG_M ? down : over;
    const long start = tile / (band * along) * band, within = tile % (band * along), width = min(across - start, band);
    const long top = (BAND_ALONG_M ? start + within % width : within / width) * TILE_M;
    const long edge = (BAND_ALONG_M ? within / width : start + within % width) * TILE_N;
    const long rows = min(m - top, (long)TILE_M), columns = min(n - edge, (long)TILE_N);

    const int row = get_local_id(0) / ITEMS_N * ROWS, column = get_local_id(0) % ITEMS_N * WIDTH;
    Part sums[ROWS][VECTORS];
    UNROLLED for (int i = 0; i < ROWS; i++) {
        UNROLLED for (int j = 0; j < VECTORS; j++) sums[i][j] = 0;
    }
    a += batch * m * k + (TRANSPOSE_A ? top : top * k);
    b += batch * n * k + (TRANSPOSE_B ? edge * k : edge);
    const long passes = (k + DEPTH - 1) / DEPTH, splits = get_num_groups(1);
    for (long pass = split * passes / splits; pass < (split + 1) * passes / splits; pass++) {
        const long depth = pass * DEPTH;
        stage(left, a + (TRANSPOSE_A ? depth * m : depth), rows, k - depth, TRANSPOSE_A ? m : k, HIGH, !TRANSPOSE_A);
        stage(right, b + (TRANSPOSE_B ? depth : depth * n), columns, k - depth, TRANSPOSE_B ? k : n, WIDE, TRANSPOSE_B);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int d = row < rows ? 0 : DEPTH; d < DEPTH; d++) {
            UNROLLED for (int j = 0; j < VECTORS; j++) {
                const Part part = LOAD(WIDTH)(0, right + d * WIDE + j * ITEMS_N * WIDTH + column);
                UNROLLED for (int i = 0; i < ROWS; i++) sums[i][j] += left[d * HIGH + row + i] * part;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    out += ((split * get_num_groups(2) + batch) * m + top) * n + edge;
    UNROLLED for (int i = 0; i < ROWS; i++) {
        UNROLLED for (int j = 0; j < VECTORS; j++) {
            const int first = j * ITEMS_N * WIDTH + column;
            SUM some[WIDTH];
            STORE(WIDTH)(sums[i][j], 0, some);
            for (int lane = 0; lane < WIDTH && row + i < rows && first + lane < columns; lane++) {
                out[(row + i) * n + first + lane] = some[lane];
            }
        }
    }
}

kernel void join(global const SUM *partials, global SUM *out, long outputs, long splits) {
    const long at = get_global_id(0);
    if (at >= outputs) return;
    SUM total = 0;
    for (long split = 0; split < splits; split++) total += partials[split * outputs + at];
    out[at] = total;
}
