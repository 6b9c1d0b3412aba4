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
add_custom_target(runtime-headers ALL DEPENDS ${headers})
