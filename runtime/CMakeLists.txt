# The targets' headers and libraries. Segue's own tools build the libraries.

# Copies the headers in FOLDER to DESTINATION, below the resource folder.
function(copy_headers folder destination)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${folder}/*.h)
  foreach(name IN LISTS names)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${name})
    set(copy ${SEGUE_RESOURCE_DIR}/${destination}/${name})
    add_custom_command(OUTPUT ${copy} COMMAND ${CMAKE_COMMAND} -E copy ${source} ${copy} DEPENDS ${source} COMMENT "")
    list(APPEND headers ${copy})
  endforeach()
  return(PROPAGATE headers)
endfunction()

copy_headers(include include)
copy_headers(i8086/include i8086-none/include)
copy_headers(i8086/include i8086-dos/include)
copy_headers(dos/include i8086-dos/include)
copy_headers(tos/include m68k-tos/include)
add_custom_target(runtime-headers ALL DEPENDS ${headers})

# Folders of sources. Where two files have the same name, the later folder's wins: that is how assembly replaces C.
set(freestanding arithmetic calendar math search softfloat string text)
set(hosted ${freestanding} files heap process stdio)
file(GLOB_RECURSE included CONFIGURE_DEPENDS *.h *.inc *.i)

# Lists in SOURCES the files that some folders supply, and in OBJECTS what they compile to.
function(find_sources extension)
  foreach(folder IN LISTS ARGN)
    file(GLOB found CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.asm ${folder}/*.s)
    foreach(source IN LISTS found)
      cmake_path(GET source STEM name)
      list(FILTER sources EXCLUDE REGEX "/${name}\\.[a-z]+$")
      list(APPEND sources ${source})
      list(APPEND objects ${name}.${extension})
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES objects)
  return(PROPAGATE sources objects)
endfunction()

# Adds the target runtime-VARIANT, which builds start-up code and the library for CPU-SYSTEM, and from the same objects
# the part that needs no system, for CPU-none.
function(add_runtime cpu system variant option extension library)
  block(PROPAGATE freestanding_objects)
    find_sources(${extension} ${freestanding} ${cpu})
    set(freestanding_objects ${objects})
  endblock()
  find_sources(${extension} ${hosted} ${cpu} ${system})
  list(REMOVE_ITEM objects crt0.${extension})

  set(work ${CMAKE_CURRENT_BINARY_DIR}/${variant})
  set(with_system ${SEGUE_RESOURCE_DIR}/${cpu}-${system}/${variant})
  set(without ${SEGUE_RESOURCE_DIR}/${cpu}-none/${variant})
  set(results ${with_system}/crt0.${extension} ${with_system}/${library} ${without}/${library})
  # Objects that options add to a link, ahead of the library.
  file(GLOB optional CONFIGURE_DEPENDS ${cpu}/coprocessor/*.asm)
  list(APPEND sources ${optional})
  list(TRANSFORM optional REPLACE ".*/(.*)\\.asm" "\\1.${extension}")
  file(MAKE_DIRECTORY ${work} ${with_system} ${without})
  add_custom_command(OUTPUT ${results}
    COMMAND segcc --target=${cpu}-${system} ${option} -std=gnu23 -Os -fno-builtin -Wall -I${CMAKE_CURRENT_SOURCE_DIR}
            -c ${sources}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${results}
    COMMAND ${CMAKE_COMMAND} -E copy crt0.${extension} ${optional} ${with_system}
    COMMAND segar rcs ${with_system}/${library} ${objects}
    COMMAND segar rcs ${without}/${library} ${freestanding_objects}
    DEPENDS segcc segar segue ${cpu} ${sources} ${included} ${headers}
    WORKING_DIRECTORY ${work}
    COMMENT "Building the library for ${cpu}-${system}, ${variant}"
    VERBATIM)
  add_custom_target(runtime-${variant} DEPENDS ${results})
  add_dependencies(runtime-${variant} runtime-headers)
  add_dependencies(runtime runtime-${variant})
endfunction()

add_custom_target(runtime ALL)
foreach(model IN ITEMS tiny small medium compact large huge)
  add_runtime(i8086 dos ${model} -mcmodel=${model} obj c.lib)
endforeach()
if(TARGET m68k)
  add_runtime(m68k tos int32 "" o libc.a)
  add_runtime(m68k tos int16 -mshort o libc.a)
endif()
