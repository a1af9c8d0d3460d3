#include "kernels/opencl/program_cache.h"

#include <filesystem>
#include <fstream>
#include <random>

namespace hololoupe::opencl {
namespace {

namespace fs = std::filesystem;

std::size_t hashOf(std::string_view bytes) {
    return std::hash<std::string_view>()(bytes);
}

fs::path cacheFileFor(const fs::path& folder, const cl::Device& device, const std::string& source) {
    const std::size_t key =
        hashOf(source + device.getInfo<CL_DEVICE_NAME>() + device.getInfo<CL_DRIVER_VERSION>());
    return folder / ("opencl-" + std::to_string(key));
}

/// The file starts with the hash of the rest, since a driver may crash on a damaged program.
std::vector<unsigned char> readCached(const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::size_t hash = 0;
    stream >> hash;
    stream.ignore();
    const std::string binary(std::istreambuf_iterator<char>(stream), {});
    return hash == hashOf(binary) ? std::vector<unsigned char>(binary.begin(), binary.end())
                                  : std::vector<unsigned char>();
}

/// A failure costs only the time to compile again.
void writeCached(const fs::path& file, const std::vector<unsigned char>& program) {
    const std::string binary(program.begin(), program.end());
    const fs::path draft = file.string() + "." + std::to_string(std::random_device()());
    std::error_code ignored;
    create_directories(file.parent_path(), ignored);
    std::ofstream(draft, std::ios::binary) << hashOf(binary) << '\n' << binary;
    rename(draft, file, ignored);
}

} // namespace

cl::Program buildProgram(const Connection& connection, const std::string& text, const std::string& options,
                         const std::string& cacheFolder) {
    // PoCL has a cache of its own, and would compile every kernel at once to hand over a binary.
    const bool isGpu = connection.device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU;
    const fs::path file =
        isGpu && !cacheFolder.empty() ? cacheFileFor(cacheFolder, connection.device, text + options) : "";
    cl_int status = CL_SUCCESS;
    if (const std::vector<unsigned char> binary = readCached(file); !binary.empty()) {
        cl::Program cached(connection.context, {connection.device}, {binary}, nullptr, &status);
        if (status == CL_SUCCESS && cached.build({connection.device}, options.c_str()) == CL_SUCCESS)
            return cached;
    }
    cl::Program program(connection.context, text, false, &status);
    connection.check(status, "Creating the kernels");
    status = program.build({connection.device}, options.c_str());
    if (status == CL_BUILD_PROGRAM_FAILURE)
        throw DeviceError("Compiling the kernels", connection.name,
                          program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(connection.device));
    connection.check(status, "Compiling the kernels");
    if (!file.empty())
        for (const std::vector<unsigned char>& binary : program.getInfo<CL_PROGRAM_BINARIES>())
            writeCached(file, binary);
    return program;
}

} // namespace hololoupe::opencl
