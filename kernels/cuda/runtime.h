// The CUDA runtime's errors and handles, in C++ terms.
#pragma once

#include "kernels/api/device_error.h"

#include <cuda_runtime_api.h>

#include <string>

namespace hololoupe::cuda {

inline int currentOrdinal() {
    int ordinal = 0;
    cudaGetDevice(&ordinal);
    return ordinal;
}

/// Makes a GPU the calling thread's for as long as this lives. The former one comes back, since the thread
/// may belong to another library.
class OnDevice {
public:
    explicit OnDevice(int ordinal) : ordinal_(ordinal) {
        if (former_ != ordinal_)
            cudaSetDevice(ordinal_);
    }
    ~OnDevice() {
        if (former_ != ordinal_)
            cudaSetDevice(former_);
    }
    OnDevice(const OnDevice&) = delete;
    OnDevice& operator=(const OnDevice&) = delete;

private:
    int ordinal_;
    int former_ = currentOrdinal();
};

inline std::string deviceName(int ordinal = currentOrdinal()) {
    cudaDeviceProp properties{};
    return cudaGetDeviceProperties(&properties, ordinal) == cudaSuccess ? properties.name : "the CUDA device";
}

inline void check(cudaError_t status, const char* operation) {
    if (status == cudaSuccess)
        return;
    cudaGetLastError(); // Or the next launch would report it again.
    throw DeviceError(operation, deviceName(), cudaGetErrorString(status));
}

/// A queue on the GPU that is current when it is made. It does not wait for the default stream, so that the
/// window can read one picture while the next is computed.
class Stream {
public:
    Stream() { check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "Creating a stream"); }
    ~Stream() { cudaStreamDestroy(stream_); }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    cudaStream_t get() const { return stream_; }
    OnDevice makeCurrent() const { return OnDevice(ordinal_); }

private:
    int ordinal_ = currentOrdinal();
    cudaStream_t stream_ = nullptr;
};

class Event {
public:
    Event() { check(cudaEventCreateWithFlags(&event_, cudaEventDisableTiming), "Creating an event"); }
    ~Event() { cudaEventDestroy(event_); }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    cudaEvent_t get() const { return event_; }

private:
    cudaEvent_t event_ = nullptr;
};

} // namespace hololoupe::cuda
