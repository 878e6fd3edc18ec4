# The vector operations are tested as the library's own kernels are built: once for each
# instruction set.
foreach(isa ${wbr_isas})
  add_library(test_kernels_${isa} OBJECT base/kernels/simd_kernel.c)
  target_link_libraries(test_kernels_${isa} PRIVATE test_support)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS)
    get_target_property(value wbr_kernels_${isa} ${property})
    if(value)
      set_property(TARGET test_kernels_${isa} PROPERTY ${property} ${value})
    endif()
  endforeach()
  target_link_libraries(base.simd PRIVATE test_kernels_${isa})
endforeach()
