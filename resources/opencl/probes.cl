// Two loops that find a device's limits. WIDTH is the width of its own vectors.

typedef JOIN(SUM, WIDTH) Part;

kernel void multiply_only(global Part *values) {
    const Part factor = values[0];
    Part sums[SUMS], total = 0;
    UNROLLED for (int i = 0; i < SUMS; i++) sums[i] = values[i] + (SUM)get_global_id(0);
    for (int step = 0; step < STEPS; step++) {
        UNROLLED for (int i = 0; i < SUMS; i++) sums[i] = sums[i] * factor + values[1];
    }
    UNROLLED for (int i = 0; i < SUMS; i++) total += sums[i];
    values[SUMS + get_global_id(0)] = total;
}

kernel void read_all(global uint16 *memory) {
    uint16 seen = 0;
    UNROLLED for (int stream = 0; stream < STREAMS; stream++) {
        seen |= memory[stream * get_global_size(0) + get_global_id(0)];
    }
    // The memory holds zeros, which the compiler cannot know.
    if (any(seen != 0)) memory[0] = seen;
}
