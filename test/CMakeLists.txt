
segue_add_tool(misallocate targets/codegen/Inputs/Misallocate.cpp)
set_target_properties(misallocate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
