! Markers and regions through the module. The tests find each marker's line by its label.
module steps
  use memmark
  implicit none
contains
  subroutine finish(label)
    character(len=*), intent(in) :: label
    call memmark_mark(label) ! last statement
  end subroutine
end module

program phases
  use memmark
  use steps
  implicit none
  real(8), allocatable, volatile :: mesh(:), scratch(:)
  character(len=40) :: padded = "solve"
  character(len=5000) :: long_label

  call memmark_mark(" set up  ")
  allocate (mesh(1000))
  call memmark_begin(padded)
  allocate (scratch(50))
  deallocate (scratch)
  call memmark_end("solve")
  call memmark_mark(padded(1:3))
  call memmark_mark("   ")
  long_label = "short"
  call memmark_mark(long_label)
  call finish("last statement")
end program
