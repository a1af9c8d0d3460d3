#include "kernels/opencl/program.h"

#include "kernels/opencl/program_cache.h"

#include <bit>

namespace hololoupe::opencl {
namespace {

constexpr const char* programText =

#include "program_text.inc"
    ;

constexpr std::size_t maxPartials = 1024;
constexpr cl_uint firstBufferArgument = 4;

struct ListEntry {
    const char* macro;
    const char* name;
    const char* args;
    int buffers;
    bool takesBatches = true;
};

template <class Result, class Args, class... Pointers>
constexpr int bufferCount(Result (*)(int, int, Args, Pointers...)) {
    return sizeof...(Pointers);
}

template <class Args, class... Pointers>
constexpr int bufferCount(void (*)(math::Member, Args, float*, Pointers...)) {
    return sizeof...(Pointers);
}

#define HOLOLOUPE_GROUP(name, Args) ListEntry{"GROUP_KERNEL", #name, #Args, bufferCount(math::name), false},
constexpr std::array groupEntries = {HOLOLOUPE_GROUP_KERNELS(HOLOLOUPE_GROUP)};
#undef HOLOLOUPE_GROUP

#define HOLOLOUPE_MAP(name, Args) ListEntry{"MAP_KERNEL", #name, #Args, bufferCount(math::name)},
#define HOLOLOUPE_REDUCTION(name, Args) ListEntry{"REDUCTION_KERNEL", #name, #Args, bufferCount(math::name)},
constexpr std::array listEntries = {HOLOLOUPE_MAPS(HOLOLOUPE_MAP) HOLOLOUPE_REDUCTIONS(HOLOLOUPE_REDUCTION)};
#undef HOLOLOUPE_MAP
#undef HOLOLOUPE_REDUCTION

/// The buffers are passed as void pointers, which C turns into whatever the function takes.
std::string launcherText(const ListEntry& entry) {
    std::string parameters, buffers;
    for (int index = 0; index < entry.buffers; ++index) {
        const std::string comma = index > 0 ? ", " : "", name = "buffer" + std::to_string(index);
        parameters.append(comma).append("__global void* ").append(name);
        buffers.append(comma).append(entry.takesBatches ? "PART(" + name + ", " + std::to_string(index) + ")"
                                                        : name);
    }
    return std::string(entry.macro) + "(" + entry.name + ", " + entry.args + ", (" + parameters + "), (" +
           buffers + "))\n";
}

cl::Program compile(const Connection& connection, const std::string& cacheFolder) {
    std::string text = programText;
    for (const ListEntry& entry : listEntries)
        text += launcherText(entry);
    for (const ListEntry& entry : groupEntries)
        text += launcherText(entry);
    // OpenCL's usual quotients and roots are a few bits off, which a far plane's phase would magnify.
    const bool canRound =
        connection.device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    return buildProgram(connection, text, canRound ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w",
                        cacheFolder);
}

cl::Buffer bufferOrNull(const Memory* memory) {
    return memory ? OpenClMemory::of(*memory) : cl::Buffer();
}

std::size_t groupsFor(std::size_t items, std::size_t groupSize) {
    return (items + groupSize - 1) / groupSize;
}

} // namespace

Program::Program(std::shared_ptr<const Connection> connection, const std::string& cacheFolder)
    : connection_(std::move(connection)) {
    const cl::Program program = compile(*connection_, cacheFolder);
    for (const ListEntry& entry : listEntries)
        kernels_.push_back(createKernel(program, std::string("run_") + entry.name));
    mergePartials_ = createKernel(program, "mergePartials");
    const cl::Device& device = connection_->device;
    largestGroup_ = {
        static_cast<int>(std::min<std::size_t>(device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0), 1024)),
        device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()};
    for (const ListEntry& entry : groupEntries) {
        const Kernel& kernel =
            groupKernels_.emplace_back(createKernel(program, std::string("run_") + entry.name));
        largestGroup_ = {std::min(largestGroup_.threads, kernel.largest.threads),
                         std::min(largestGroup_.localBytes, kernel.largest.localBytes)};
    }
}

Program::Kernel Program::createKernel(const cl::Program& program, const std::string& name) const {
    cl_int status = CL_SUCCESS;
    const cl::Kernel handle(program, name.c_str(), &status);
    connection_->check(status, "Loading a kernel");
    const cl::Device& device = connection_->device;
    const std::size_t runnable = handle.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device, &status);
    connection_->check(status, "Loading a kernel");
    const std::size_t spareLocal = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() -
                                   handle.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device);
    const std::size_t limit = std::min({std::size_t{256}, runnable, spareLocal / sizeof(math::Tally),
                                        device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)});
    return {handle,
            "Launching " + name,
            std::bit_floor(std::max<std::size_t>(limit, 1)),
            {static_cast<int>(runnable), spareLocal}};
}

template <class... Values>
void Program::setArguments(Kernel& kernel, cl_uint first, const Values&... values) const {
    (connection_->check(kernel.handle.setArg(first++, values), kernel.operation.c_str()), ...);
}

void Program::enqueue(const Kernel& kernel, const cl::NDRange& items, const cl::NDRange& group) const {
    connection_->check(connection_->queue.enqueueNDRangeKernel(kernel.handle, cl::NullRange, items, group),
                       kernel.operation.c_str());
}

Program::Kernel& Program::prepare(const Launch& launch) {
    Kernel& kernel = kernels_.at(static_cast<std::size_t>(launch.kernel));
    setArguments(kernel, 0, launch.grid.width, launch.grid.height);
    connection_->check(kernel.handle.setArg(2, launch.argsBytes, launch.args), kernel.operation.c_str());
    setArguments(kernel, 3, launch.strides);
    for (int index = 0; index < launch.bufferCount; ++index)
        setArguments(kernel, firstBufferArgument + index, bufferOrNull(launch.buffers[index]));
    return kernel;
}

void Program::launch(const Launch& launch) {
    const Kernel& kernel = prepare(launch);
    // OpenCL on a processor compiles a kernel again for each shape of group, so there all grids count as
    // large.
    const Size group =
        mapGroupFor(isGpu_ ? launch.grid : Size{1024, 1024}, static_cast<int>(kernel.groupSize));
    const std::size_t width = group.width, height = group.height;
    enqueue(kernel,
            {groupsFor(launch.grid.width, width) * width, groupsFor(launch.grid.height, height) * height,
             static_cast<std::size_t>(launch.items)},
            {width, height, 1});
}

void Program::launchGroups(const GroupLaunch& launch) {
    const auto id = static_cast<std::size_t>(launch.kernel);
    Kernel& kernel = groupKernels_.at(id);
    connection_->check(kernel.handle.setArg(0, launch.argsBytes, launch.args), kernel.operation.c_str());
    setArguments(kernel, 1, cl::Local(launch.size.localBytes));
    for (int index = 0; index < groupEntries.at(id).buffers; ++index)
        setArguments(kernel, 2 + index, bufferOrNull(launch.buffers[index]));
    const std::size_t threads = launch.size.threads;
    enqueue(kernel, {launch.groups.width * threads, static_cast<std::size_t>(launch.groups.height)},
            {threads, 1});
}

std::size_t Program::partialTallies(const Launch& launch) const {
    const Kernel& kernel = kernels_.at(static_cast<std::size_t>(launch.kernel));
    return std::clamp<std::size_t>(groupsFor(launch.grid.area(), kernel.groupSize), 1, maxPartials) *
           launch.items;
}

void Program::launchReduction(const Launch& launch, Memory& partials, Memory& tallies, int slot) {
    Kernel& kernel = prepare(launch);
    const std::size_t items = launch.items, groups = partialTallies(launch) / items;
    setArguments(kernel, firstBufferArgument + launch.bufferCount,
                 cl::Local(kernel.groupSize * sizeof(math::Tally)), OpenClMemory::of(partials));
    enqueue(kernel, {groups * kernel.groupSize, items}, {kernel.groupSize, 1});

    setArguments(mergePartials_, 0, OpenClMemory::of(partials), static_cast<cl_int>(groups),
                 cl::Local(mergePartials_.groupSize * sizeof(math::Tally)), OpenClMemory::of(tallies), slot);
    enqueue(mergePartials_, {mergePartials_.groupSize, items}, {mergePartials_.groupSize, 1});
}

} // namespace hololoupe::opencl
