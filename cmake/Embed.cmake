# Puts files, text or binary, into a program.
#
#   inarow_embed(TARGET HEADER a/b.hpp FUNCTION inarow::a::file FOLDER DIR FILES PATH...)
#
# adds to TARGET, which the current folder made, a source that defines what HEADER declares:
#
#   std::optional<std::string_view> file(std::string_view name);
#
# A file's name is its path below DIR. Its bytes are aligned to 64, and a zero follows them.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(inarow_embed target)
    cmake_parse_arguments(PARSE_ARGV 1 embed "" "HEADER;FUNCTION;FOLDER" "FILES")
    string(MAKE_C_IDENTIFIER ${embed_FUNCTION} stem)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp)
    set(files "")
    foreach(file IN LISTS embed_FILES)
      cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${embed_FOLDER} NORMALIZE)
      list(APPEND files ${file})
    endforeach()
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DHEADER=${embed_HEADER} -DFUNCTION=${embed_FUNCTION} -DFOLDER=${embed_FOLDER}
              "-DFILES=${files}" -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding the files of ${embed_FUNCTION}"
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
    # Link-time optimisation would part the assembly from the code that uses it.
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-lto)
  endfunction()
  return()
endif()

# The build runs this file as a script. The assembler copies the files in, which takes no time at any size.
cmake_minimum_required(VERSION 3.22)
string(MAKE_C_IDENTIFIER ${FUNCTION} stem)
set(source "#include \"${HEADER}\"\n")
string(APPEND source [=[
#if defined(__APPLE__)
#define EMBED(symbol, bytes) asm(".const\n.private_extern " #symbol LABELLED(symbol, bytes) ".text\n");
#elif defined(_WIN32)
#define EMBED(symbol, bytes) asm(".section .rdata,\"dr\"\n.globl " #symbol LABELLED(symbol, bytes) ".text\n");
#elif defined(__wasm__)
#define EMBED(symbol, bytes) \
  asm(".section .rodata." #symbol ",\"\",@\n.globl " #symbol LABELLED(symbol, bytes) ".size " #symbol ", .-" #symbol "\n");
#else
#define EMBED(symbol, bytes) \
  asm(".pushsection .rodata\n.globl " #symbol "\n.hidden " #symbol LABELLED(symbol, bytes) ".popsection\n");
#endif
#define LABELLED(symbol, bytes) "\n.p2align 6\n" #symbol ":\n" bytes "\n.byte 0\n"
]=])
set(number 0)
set(choices "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${file})
  file(SIZE ${file} size)
  math(EXPR number "${number} + 1")
  set(symbol ${stem}_${number})
  # A compiler's cache sees only this source, so that must change with the file.
  file(SHA1 ${file} hash)
  string(REGEX REPLACE "[\\\"]" "\\\\\\0" quoted "${file}")
  string(APPEND source "EMBED(${symbol}, R\"path(.incbin \"${quoted}\")path\")\n"
                       "extern const char file_${hash}_${number}[] asm(\"${symbol}\");\n")
  string(APPEND choices "  if (name == \"${name}\") return std::string_view(file_${hash}_${number}, ${size});\n")
endforeach()
file(WRITE ${OUTPUT} "${source}\n"
                     "std::optional<std::string_view> ${FUNCTION}([[maybe_unused]] std::string_view name) {\n"
                     "${choices}  return std::nullopt;\n}\n")
