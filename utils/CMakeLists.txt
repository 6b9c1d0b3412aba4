segue_add_to_core(driver)

file(GLOB mains CONFIGURE_DEPENDS tools/*.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main STEM tool)
  segue_add_tool(${tool} ${main})
  install(TARGETS ${tool} RUNTIME DESTINATION bin)
endforeach()
add_subdirectory(simulator)
