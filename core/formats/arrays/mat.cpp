#include "core/formats/arrays/array_export.h"
#include "core/formats/arrays/hdf5_arrays.h"
#include "core/formats/arrays/mat_framing.h"
#include "core/formats/arrays/stored_optics.h"
#include "core/formats/format.h"
#include "core/recipe/recipe_json.h"

#include <matio.h>

#include <algorithm>
#include <limits>

namespace hololoupe {
namespace {

using MatVariable = std::shared_ptr<matvar_t>;

// matio has one handler for all its complaints, which runs in the calling thread.
thread_local std::string firstMatComplaint;

void keepMatComplaint(int level, const char* text) {
    if (level <= MATIO_LOG_LEVEL_CRITICAL && firstMatComplaint.empty())
        firstMatComplaint = text;
}

void checkMat(bool isDone) {
    if (const std::string complaint = std::exchange(firstMatComplaint, {}); !isDone || !complaint.empty())
        throw Error("the MAT-file is cut short or damaged ({})",
                    complaint.empty() ? "matio gives no reason" : complaint);
}

/// It is known by the version in its header, as matio would know it. matio never gets such a file, since it
/// would follow links that lead outside.
bool isMat73(const InputFile& file) {
    const std::string version = file.read(124, 2);
    return version[0] == 2 || version[1] == 2;
}

std::shared_ptr<mat_t> openMat5(const InputFile& file) {
    static std::once_flag silenced;
    std::call_once(silenced, [] {
        // Only the later versions of matio give the text as const.
        Mat_LogInitFunc("HoloLoupe", [](int level, auto* text) { keepMatComplaint(level, text); });
    });
    static_cast<void>(MatFraming(file));
    mat_t* opened = Mat_Open(file.path().string().c_str(), MAT_ACC_RDONLY);
    std::shared_ptr<mat_t> mat(opened, Mat_Close);
    checkMat(opened != nullptr);
    return mat;
}

std::vector<MatVariable> variablesOf(mat_t& mat) {
    std::vector<MatVariable> variables;
    while (matvar_t* variable = Mat_VarReadNextInfo(&mat))
        variables.emplace_back(variable, Mat_VarFree);
    checkMat(true);
    return variables;
}

/// matio converts to the variable's class, whatever smaller type MATLAB chose to store it in.
std::optional<Element> elementOfClass(const matvar_t& variable) {
    using enum SampleType::Kind;
    static const std::map<matio_classes, SampleType> types = {
        {MAT_C_DOUBLE, {Float, 64}},   {MAT_C_SINGLE, {Float, 32}},    {MAT_C_INT8, {Signed, 8}},
        {MAT_C_UINT8, {Unsigned, 8}},  {MAT_C_INT16, {Signed, 16}},    {MAT_C_UINT16, {Unsigned, 16}},
        {MAT_C_INT32, {Signed, 32}},   {MAT_C_UINT32, {Unsigned, 32}}, {MAT_C_INT64, {Signed, 64}},
        {MAT_C_UINT64, {Unsigned, 64}}};
    const auto found = types.find(variable.class_type);
    return found == types.end() ? std::nullopt
                                : std::optional(Element{found->second, variable.isComplex != 0});
}

/// A compressed variable is unpacked from its start for every read. The block that is read and kept therefore
/// grows with its offset, so that a pass through the film does that only a few times.
class MatValues {
public:
    MatValues(std::shared_ptr<mat_t> mat, MatVariable variable, Element element, std::uint64_t bytes)
        : mat_(std::move(mat)), variable_(std::move(variable)), element_(element), end_(bytes) {}

    void read(std::uint64_t offset, std::span<std::byte> bytes) {
        constexpr std::uint64_t mostKept = 256 << 20;
        if (variable_->compression == MAT_COMPRESSION_NONE || bytes.size() > mostKept)
            return readElements(offset, bytes);
        if (offset < start_ || offset + bytes.size() > start_ + kept_.size()) {
            // A film that is played backwards wants the frames before this one.
            const std::uint64_t length =
                std::max(std::min(offset, mostKept) / bytes.size(), std::uint64_t{1}) * bytes.size();
            const bool goesBack = offset + bytes.size() == start_;
            start_ = goesBack ? offset + bytes.size() - length : offset;
            kept_.clear();
            std::vector<std::byte> block(std::min(length, end_ - start_));
            readElements(start_, block);
            kept_ = std::move(block);
        }
        std::copy_n(&kept_[offset - start_], bytes.size(), bytes.begin());
    }

private:
    void readElements(std::uint64_t offset, std::span<std::byte> bytes) {
        const std::size_t count = bytes.size() / element_.bytes(), partBytes = element_.part.bits / 8;
        std::vector<std::byte> parts(element_.complex ? bytes.size() : 0);
        mat_complex_split_t split{parts.data(), parts.data() + parts.size() / 2};
        checkMat(Mat_VarReadDataLinear(mat_.get(), variable_.get(),
                                       element_.complex ? static_cast<void*>(&split) : bytes.data(),
                                       static_cast<int>(offset / element_.bytes()), 1,
                                       static_cast<int>(count)) == 0);
        for (std::size_t index = 0; index < parts.size() / partBytes; ++index)
            std::copy_n(&parts[(index % 2 * count + index / 2) * partBytes], partBytes,
                        &bytes[index * partBytes]);
    }

    std::shared_ptr<mat_t> mat_;
    MatVariable variable_;
    Element element_;
    std::uint64_t end_, start_ = 0;
    std::vector<std::byte> kept_;
};

/// Adds a variable, or the fields and the cells that it holds, under the names that MATLAB gives them.
void addArrays(const InputFile& file, const std::shared_ptr<mat_t>& mat, const MatVariable& variable,
               const std::string& name, std::vector<StoredArray>& arrays) {
    constexpr std::uint64_t bestDeflateRatio = 1100;
    if (!variable || !variable->dims)
        return;
    Extent shape(variable->dims, variable->dims + variable->rank);
    std::ranges::reverse(shape);
    const std::uint64_t count = byteCountOf(shape, {});
    const auto addPart = [&](matvar_t* part, const std::string& partName) {
        addArrays(file, mat, {variable, part}, partName, arrays);
    };
    if (variable->class_type == MAT_C_STRUCT && variable->data && count == 1) {
        for (unsigned field = 0; field < Mat_VarGetNumberOfFields(variable.get()); ++field)
            addPart(Mat_VarGetStructFieldByIndex(variable.get(), field, 0),
                    name + '.' + Mat_VarGetStructFieldnames(variable.get())[field]);
    } else if (variable->class_type == MAT_C_CELL && variable->data) {
        for (std::size_t cell = 0; cell < variable->nbytes / sizeof(void*); ++cell)
            addPart(Mat_VarGetCell(variable.get(), static_cast<int>(cell)),
                    fmt::format("{}{{{}}}", name, cell + 1));
    } else if (const std::optional<Element> element = elementOfClass(*variable)) {
        const auto open = [=, &file] {
            if (count > std::numeric_limits<int>::max())
                throw Error("the array {} has {} values, which is more than version 5 can hold", name, count);
            file.requirePlausible(count,
                                  variable->compression == MAT_COMPRESSION_NONE ? 1 : bestDeflateRatio);
            const auto values =
                std::make_shared<MatValues>(mat, variable, *element, byteCountOf(shape, *element));
            return boxesOf(shape, *element, std::bind_front(&MatValues::read, values));
        };
        arrays.push_back({name, shape, *element, element->name(), StoredArray::Order::Matlab, {}, open});
    }
}

/// The checksum covers the whole variable, so it is compared when the last frame is first read.
StoredArray withChecksum(StoredArray array, const std::filesystem::path& path, std::size_t variable) {
    array.open = [=, open = array.open, length = array.shape.front()] {
        return [=, read = open(), isChecked = false](const Extent& start, const Extent& count,
                                                     std::span<std::byte> bytes) mutable {
            if (!isChecked && start.front() + count.front() == length) {
                const InputFile file(path);
                MatFraming(file).requireChecksum(variable);
                isChecked = true;
            }
            read(start, count, bytes);
        };
    };
    return array;
}

std::unique_ptr<FrameSource> openMat(const InputFile& file, const SourceOptions& options) {
    if (isMat73(file))
        return hdf5::openContainer(file.path(), options.reading, StoredArray::Order::Matlab);
    const std::shared_ptr<mat_t> mat = openMat5(file);
    std::vector<StoredArray> arrays;
    std::vector<std::size_t> variableOfArray;
    for (std::size_t index = 0; const MatVariable& variable : variablesOf(*mat)) {
        if (variable->name && *variable->name != 0) // MATLAB keeps the insides of objects under no name.
            addArrays(file, mat, variable, variable->name, arrays);
        variableOfArray.resize(arrays.size(), index++);
    }
    SourceInfo info{.format = "MATLAB"};
    const StoredArray& chosen = chooseArray(arrays, options.reading.dataset, info.parts);
    StoredNumbers numbers;
    numbers.addAround(chosen, arrays, info.parts);
    numbers.describe(info);
    return openArray(withChecksum(chosen, file.path(), variableOfArray.at(&chosen - arrays.data())),
                     options.reading.selection, info);
}

bool hasOwnMatHeader(const InputFile& file) {
    return file.size() >= 128 && file.read(0, 128) == matHeader(isMat73(file));
}

std::string recordInMat(const InputFile& file) {
    if (!hasOwnMatHeader(file))
        return {};
    if (isMat73(file))
        return hdf5::matlabTextAt(hdf5::openFile(file.path()), recipeName);
    const std::shared_ptr<mat_t> mat = openMat5(file);
    const MatVariable text(Mat_VarReadInfo(mat.get(), recipeName), Mat_VarFree);
    if (!text || text->class_type != MAT_C_CHAR || text->rank != 2 || text->dims[0] != 1 ||
        text->dims[1] > maxRecipeBytes)
        return {};
    checkMat(Mat_VarReadDataAll(mat.get(), text.get()) == 0);
    return text->data ? std::string(static_cast<const char*>(text->data), text->nbytes) : "";
}

bool isUntouchedMat(const InputFile& file) {
    if (!hasOwnMatHeader(file))
        return false;
    if (isMat73(file))
        return areAllOfExport(hdf5::pathsIn(hdf5::openFile(file.path())));
    std::vector<std::string> names;
    for (const MatVariable& variable : variablesOf(*openMat5(file)))
        names.emplace_back(variable->name ? variable->name : "");
    return areAllOfExport(names);
}

} // namespace

Format matFormat() {
    return {.name = "MATLAB",
            .signatures = {{"MATLAB "}},
            .extensions = {".mat"},
            .contents = Format::Contents::Container,
            .open = hdf5::rehearsed<openMat, const SourceOptions&>,
            .readRecord = hdf5::rehearsed<recordInMat>,
            .exported = {{.extensions = {".mat"},
                          .title = "MATLAB: float values, with their scale",
                          .createValueWriter = createMatWriter,
                          .holdsComplex = true,
                          .isUntouched = hdf5::rehearsed<isUntouchedMat>}}};
}

} // namespace hololoupe
