! The same subroutines as externals, which is how the module declares them for other compilers.
program without_module
  call memmark_mark("external  ")
  call memmark_mark(repeat("x", 5000))
end program
