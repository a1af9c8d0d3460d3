# Fails if a file under FOLDER includes Qt, or a part of the project other than the kernels and the layers of
# core/ that match ALLOWED.
file(GLOB_RECURSE files "${FOLDER}/*.cpp" "${FOLDER}/*.h")
foreach(file IN LISTS files)
    file(STRINGS "${file}" includes REGEX "^#include (\"|<[Qq][A-Za-z]*[A-Z./]|<Q)")
    list(FILTER includes EXCLUDE REGEX "^#include \"(kernels|core/(${ALLOWED}))/")
    if(includes)
        message(SEND_ERROR "${file} may use only the layers ${ALLOWED}, and has: ${includes}")
    endif()
endforeach()
