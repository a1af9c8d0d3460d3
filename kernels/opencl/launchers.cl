// What turns a per-pixel function into a kernel. program.cpp writes one call of a macro for each.

#define UNPACK(...) __VA_ARGS__

typedef struct {
    ulong bytes[8];
} Strides;

// The part of a buffer that belongs to `item` of a batch.
#define PART(buffer, index) (__global void*)((__global char*)buffer + item * strides.bytes[index])

#define MAP_KERNEL(name, Args, parameters, buffers)                                                          \
    __kernel void run_##name(int width, int height, Args args, Strides strides, UNPACK parameters) {         \
        const int x = get_global_id(0), y = get_global_id(1), item = get_global_id(2);                       \
        if (x < width && y < height)                                                                         \
            name(x, y, args, UNPACK buffers);                                                                \
    }

#define GROUP_KERNEL(name, Args, parameters, buffers)                                                        \
    __kernel void run_##name(Args args, __local float4* memory, UNPACK parameters) {                         \
        const Member member = {get_group_id(0), get_group_id(1), get_local_id(0), get_local_size(0)};        \
        name(member, args, (__local float*)memory, UNPACK buffers);                                          \
    }

// The host sizes `shared` to the work-group, which is a power of two within the device's limits.
#define MERGE_GROUP(tally, shared, result)                                                                   \
    const int lane = get_local_id(0);                                                                        \
    shared[lane] = tally;                                                                                    \
    for (int distance = get_local_size(0) / 2; distance > 0; distance /= 2) {                                \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        if (lane < distance)                                                                                 \
            shared[lane] = merged(shared[lane], shared[lane + distance]);                                    \
    }                                                                                                        \
    if (lane == 0)                                                                                           \
        result = shared[0];

#define REDUCTION_KERNEL(name, Args, parameters, buffers)                                                    \
    __kernel void run_##name(int width, int height, Args args, Strides strides, UNPACK parameters,           \
                             __local Tally* shared, __global Tally* partials) {                              \
        const int item = get_global_id(1);                                                                   \
        Tally tally = emptyTally();                                                                          \
        for (int index = get_global_id(0); index < width * height; index += get_global_size(0))              \
            tally = merged(tally, name(index % width, index / width, args, UNPACK buffers));                 \
        MERGE_GROUP(tally, shared, partials[item * get_num_groups(0) + get_group_id(0)])                     \
    }

__kernel void mergePartials(__global const Tally* partials, int count, __local Tally* shared,
                            __global Tally* tallies, int slot) {
    const int item = get_global_id(1);
    Tally tally = emptyTally();
    for (int index = get_local_id(0); index < count; index += get_local_size(0))
        tally = merged(tally, partials[item * count + index]);
    MERGE_GROUP(tally, shared, tallies[slot + item])
}
