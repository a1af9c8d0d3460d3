// The HDF5 library's handles and complaints, in C++'s terms.
#pragma once

#include <hdf5.h>

#include <filesystem>
#include <mutex>
#include <string>
#include <vector>

namespace hololoupe::hdf5 {

/// Every use of the library lies within one of these. Not every build of it may be called by two threads, and
/// it would print its complaints.
class Turn {
public:
    Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

private:
    std::unique_lock<std::recursive_mutex> lock_;
    H5E_auto2_t printer_ = nullptr;
    void* printerData_ = nullptr;
};

/// Throws an Error with the library's deepest cause if a call has returned a negative value.
void check(std::int64_t result);

/// Any identifier, which is released with the last copy.
class Handle {
public:
    explicit Handle(hid_t id);
    Handle(const Handle& other);
    Handle& operator=(Handle other) noexcept;
    ~Handle();

    operator hid_t() const { return id_; } // NOLINT(google-explicit-constructor)

private:
    hid_t id_;
};

/// These properties take no lock, which a network disk may lack and a recording program may hold.
Handle accessWithoutLock();
Handle openFile(const std::filesystem::path& path);

/// True if the path leads to an object inside the file.
bool holds(hid_t file, const char* path);

/// The texts of an attribute, and nothing if it is absent or holds anything else.
std::vector<std::string> textsOf(hid_t object, const char* attribute);
std::string textOf(hid_t object, const char* attribute);

/// A compound of two floats, as h5py ("r", "i") and MATLAB ("real", "imag") store complex numbers.
Handle complexType(const char* real, const char* imaginary);

} // namespace hololoupe::hdf5
