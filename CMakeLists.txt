cmake_minimum_required(VERSION 3.20...4.4)
if(CMAKE_VERSION VERSION_LESS 4.4)
  message(FATAL_ERROR "Segue needs CMake 4.4 or later, but this is CMake ${CMAKE_VERSION}. Install a newer CMake.")
endif()

project(Segue VERSION 0.1.0 LANGUAGES C CXX)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Segue needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to GCC 16's g++ and configure an empty build folder.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, or Debug to verify the compiler's work at every step" FORCE)
endif()

include(cmake/Segue.cmake)

foreach(part IN ITEMS ir frontend linker targets utils runtime test)
  add_subdirectory(${part})
endforeach()
