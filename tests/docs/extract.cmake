# cmake -DPAGE=page.md -DPROGRAM=program.cpp -P extract.cmake

file(READ ${PAGE} rest)
set(program)
while(rest MATCHES "\n```cpp\n(.*)")
  set(rest "${CMAKE_MATCH_1}")
  string(FIND "${rest}" "\n```\n" end)
  string(SUBSTRING "${rest}" 0 ${end} block)
  string(APPEND program "${block}\n")
endwhile()
file(WRITE ${PROGRAM} "${program}")
