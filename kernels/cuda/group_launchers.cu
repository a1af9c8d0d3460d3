#include "kernels/cuda/cuda_memory.h"
#include "kernels/cuda/group_launchers.h"

#include <utility>

namespace hololoupe::cuda {
namespace {

constexpr int mostThreads = 1024;

template <auto kernel, class Args, class... Pointers>
__global__ void __launch_bounds__(mostThreads, 1) runGroup(Args args, Pointers... pointers) {
    extern __shared__ float4 memory[];
    const math::Member member{static_cast<int>(blockIdx.x), static_cast<int>(blockIdx.y),
                              static_cast<int>(threadIdx.x), static_cast<int>(blockDim.x)};
    kernel(member, args, reinterpret_cast<float*>(memory), pointers...);
}

template <auto kernel, class Signature = decltype(kernel)>
struct GroupLauncher;

template <auto kernel, class Args, class... Pointers>
struct GroupLauncher<kernel, void (*)(math::Member, Args, float*, Pointers...)> {
    static void allow(int localBytes) {
        check(cudaFuncSetAttribute(runGroup<kernel, Args, Pointers...>,
                                   cudaFuncAttributeMaxDynamicSharedMemorySize, localBytes),
              "Loading the kernels");
    }

    static void queue(cudaStream_t stream, const GroupLaunch& launch) {
        queue(stream, launch, std::index_sequence_for<Pointers...>());
    }

    template <std::size_t... index>
    static void queue(cudaStream_t stream, const GroupLaunch& launch, std::index_sequence<index...>) {
        runGroup<kernel>
            <<<dim3(launch.groups.width, launch.groups.height), launch.size.threads, launch.size.localBytes,
               stream>>>(*static_cast<const Args*>(launch.args),
                         static_cast<Pointers>(CudaMemory::address(launch.buffers[index]))...);
    }
};

} // namespace

GroupSize prepareGroupKernels() {
    int localBytes = 0;
    check(cudaDeviceGetAttribute(&localBytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, currentOrdinal()),
          "Asking for the limits");
#define HOLOLOUPE_ALLOW(name, Args) GroupLauncher<&math::name>::allow(localBytes);
    HOLOLOUPE_GROUP_KERNELS(HOLOLOUPE_ALLOW)
#undef HOLOLOUPE_ALLOW
    return {mostThreads, static_cast<std::size_t>(localBytes)};
}

void launchGroupKernel(cudaStream_t stream, const GroupLaunch& launch) {
    switch (launch.kernel) {
#define HOLOLOUPE_CASE(name, Args)                                                                           \
    case GroupKernelId::name:                                                                                \
        GroupLauncher<&math::name>::queue(stream, launch);                                                   \
        return check(cudaGetLastError(), "Launching " #name);
        HOLOLOUPE_GROUP_KERNELS(HOLOLOUPE_CASE)
#undef HOLOLOUPE_CASE
    }
}

} // namespace hololoupe::cuda
