# The simulator is part of segrun rather than the core, and is optimized in every build because tests wait for it.
segue_glob_sources(sources .)
target_sources(segrun PRIVATE ${sources})
target_compile_options(segrun PRIVATE -O2 -Wno-invalid-pch) # The core's precompiled header may be for another level.
set_source_files_properties(i8086/Coprocessor.cpp TARGET_DIRECTORY segrun PROPERTIES COMPILE_OPTIONS -frounding-math)
