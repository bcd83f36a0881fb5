function(sources_of result)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# libcarom: everything that a match needs, with no window.
include(${PROJECT_SOURCE_DIR}/cmake/Lua.cmake)
pkg_check_modules(library_packages REQUIRED IMPORTED_TARGET physfs libzstd libxxhash stb)
sources_of(library_sources base collision physics level script match library)
add_library(carom_library STATIC ${library_sources})
set_target_properties(carom_library PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(carom_library PRIVATE -fno-semantic-interposition)
target_include_directories(carom_library PUBLIC include .)
target_link_libraries(carom_library PUBLIC carom_lua PkgConfig::library_packages Threads::Threads m ${CMAKE_DL_LIBS})
set_source_files_properties(base/bundle.c PROPERTIES COMPILE_DEFINITIONS
  "BUNDLE_FROM_PROGRAM=\"${bundle_from_program}\";BUNDLE_FROM_LIBRARY=\"${bundle_from_library}\"")

# See base/lanes.h. Its vectors are always inlined, so they never cross a call.
target_compile_options(carom_library PUBLIC $<$<COMPILE_LANGUAGE:C>:-Wno-psabi>)
target_link_options(carom_library PUBLIC -Wno-psabi)
if(CAROM_SIMD AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  file(GLOB wide_sources CONFIGURE_DEPENDS */*_wide.c)
  add_library(carom_avx2 OBJECT ${wide_sources})
  set_target_properties(carom_avx2 PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(carom_avx2 PRIVATE include .)
  target_compile_options(carom_avx2 PRIVATE -mavx2 -fno-semantic-interposition -DCOMPILING_FOR_AVX2)
  target_compile_definitions(carom_library PRIVATE CAROM_AVX2)
  target_sources(carom_library PRIVATE $<TARGET_OBJECTS:carom_avx2>)
endif()

# The same as other programs get it, with only the public names. Its number goes up whenever a public struct grows.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/library/exports.map)
add_library(carom_shared SHARED $<TARGET_OBJECTS:carom_library>)
set_target_properties(carom_shared PROPERTIES OUTPUT_NAME carom EXPORT_NAME carom SOVERSION 1 LINK_DEPENDS ${exports})
target_include_directories(carom_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(carom_shared PRIVATE carom_library)
target_link_options(carom_shared PRIVATE LINKER:--version-script=${exports})

if(NOT CAROM_APP)
  return()
endif()

pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
sources_of(net_sources net)
file(GLOB hashed CONFIGURE_DEPENDS include/carom/* base/* collision/* physics/* level/* script/* match/* net/*)
add_custom_command(
  OUTPUT engine_hash.h
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${hashed}" -DOUTPUT=engine_hash.h -P ${PROJECT_SOURCE_DIR}/cmake/EngineHash.cmake
  DEPENDS ${hashed}
  VERBATIM)
add_library(carom_net STATIC ${net_sources} engine_hash.h)
target_include_directories(carom_net PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(carom_net PUBLIC carom_library PkgConfig::enet)

include(${PROJECT_SOURCE_DIR}/cmake/Graphics.cmake)
find_package(SDL2 REQUIRED CONFIG)
pkg_check_modules(app_packages REQUIRED IMPORTED_TARGET cglm jansson)
sources_of(app_sources render audio platform view app)
add_executable(carom ${app_sources})
target_link_libraries(carom PRIVATE carom_net carom_graphics SDL2::SDL2 PkgConfig::app_packages)
if(CAROM_SANITIZE)
  target_compile_definitions(carom PRIVATE SANITIZED)
endif()
