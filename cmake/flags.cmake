# Compiler settings for all of the project's own code.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Fused multiply-adds would make results depend on the instruction set.
  add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wvla $<$<COMPILE_LANG_AND_ID:C,GNU>:-Wshadow=local>
   
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
    $<$<COMPILE_LANGUAGE:C>:-fno-semantic-interposition>)
  if(WBR_WERROR)
    add_compile_options(-Werror)
  endif()
endif()

if(WBR_SANITIZE)
  add_compile_options(-fsanitize=${WBR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WBR_SANITIZE})
endif()
