# How Segue's binaries are put together: one shared core library, which holds the only copy of LLVM, and thin tools
# and plugins that link nothing else. The build tree has the layout of an installed one.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(yaml-cpp REQUIRED)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(SEGUE_RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/segue) # Plugins, and the targets' headers and libraries.

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fPIC -fno-semantic-interposition
                    -fvisibility-inlines-hidden -ffunction-sections -fdata-sections)
if(CMAKE_COMPILE_WARNING_AS_ERROR)
  # GCC finds these in optimized code, on paths that never run, so they come and go with inlining.
  add_compile_options(-Wno-error=array-bounds -Wno-error=free-nonheap-object -Wno-error=maybe-uninitialized
                      -Wno-error=stringop-overflow -Wno-error=stringop-overread)
endif()
add_link_options(LINKER:--as-needed,--gc-sections,-z,defs)
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

add_library(segue SHARED)
set_target_properties(segue PROPERTIES DEFINE_SYMBOL "")
target_link_libraries(segue PRIVATE LLVMSupport LLVMMC yaml-cpp)
target_link_options(segue PRIVATE LINKER:-Bsymbolic)
target_precompile_headers(segue PRIVATE ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

install(TARGETS segue LIBRARY DESTINATION lib)
install(DIRECTORY ${SEGUE_RESOURCE_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)

function(segue_glob_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Puts the sources in and below the given folders into the core.
function(segue_add_to_core)
  segue_glob_sources(sources ${ARGN})
  target_sources(segue PRIVATE ${sources})
endfunction()

function(segue_add_tool name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE segue)
  target_precompile_headers(${name} REUSE_FROM segue)
  set_target_properties(${name} PROPERTIES INSTALL_RPATH $ORIGIN/../lib BUILD_WITH_INSTALL_RPATH ON)
  endfunction()

# Builds the plugin NAME.so from the sources in and below a folder.
function(segue_add_target name folder)
  segue_glob_sources(sources ${folder})
  add_library(${name} MODULE ${sources})
  set_target_properties(${name} PROPERTIES PREFIX "" DEFINE_SYMBOL "" LIBRARY_OUTPUT_DIRECTORY ${SEGUE_RESOURCE_DIR})
  target_link_libraries(${name} PRIVATE segue)
  target_precompile_headers(${name} REUSE_FROM segue)
endfunction()
