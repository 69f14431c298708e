# Writes OUTPUT, a C++ file that defines page_file() (page.hpp) over FILES, named relative to FOLDER.
set(text "#include \"app/serve/page.hpp\"\n\nnamespace inarow::app::serve {\n\n")
string(APPEND text "std::optional<std::string_view> page_file(std::string_view path) {\n")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${file})
  file(READ ${file} contents)
  string(APPEND text "  if (path == \"/${name}\") return R\"inarow_page(${contents})inarow_page\";\n")
endforeach()
file(WRITE ${OUTPUT} "${text}  return std::nullopt;\n}\n\n}  // namespace inarow::app::serve\n")
