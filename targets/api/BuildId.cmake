# Writes the header OUTPUT, which defines SEGUE_BUILD_ID as a hash of COMPILER and the files HEADERS.
set(hashes ${COMPILER})
foreach(header IN LISTS HEADERS)
  file(SHA1 ${header} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA1 id "${hashes}")
string(SUBSTRING ${id} 0 16 id)
file(WRITE ${OUTPUT} "#pragma once\n#define SEGUE_BUILD_ID \"${id}\"\n")
