set(shared api assembler codegen)
segue_add_to_core(${shared})

# A plugin and the core agree if they were compiled alike from the same headers.
list(TRANSFORM shared APPEND /*.h OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${patterns} ../ir/*.h ../ir/*.def ../linker/*.h)
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/targets/api/BuildId.h
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${generated}/targets/api/BuildId.h "-DHEADERS=${headers}"
          -DCOMPILER=${CMAKE_CXX_COMPILER_VERSION}-${LLVM_VERSION}-$<CONFIG>
          -P ${CMAKE_CURRENT_SOURCE_DIR}/api/BuildId.cmake
  DEPENDS ${headers} api/BuildId.cmake
  VERBATIM)
add_custom_target(build-id DEPENDS ${generated}/targets/api/BuildId.h)
add_dependencies(segue build-id)
set_property(SOURCE api/Loader.cpp TARGET_DIRECTORY segue APPEND PROPERTY INCLUDE_DIRECTORIES ${generated})

# The core holds the only copy of LLVM, so it also holds the MC descriptions that plugins register.
target_link_libraries(segue PRIVATE LLVMX86Desc LLVMX86Info)
target_link_options(segue PRIVATE LINKER:-u,LLVMInitializeX86TargetInfo,-u,LLVMInitializeX86TargetMC)

foreach(cpu IN ITEMS i8086 m68k)
  segue_add_target(${cpu} ${cpu})
  set_property(SOURCE ${cpu}/Plugin.cpp APPEND PROPERTY INCLUDE_DIRECTORIES ${generated})
  target_link_options(${cpu} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/Plugin.map)
endforeach()
