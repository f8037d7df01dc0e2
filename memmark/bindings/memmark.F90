! SPDX-License-Identifier: MIT
! Markers and regions for the memmark heap profiler. Compile this file with the program, since a
! .mod file suits only the compiler that made it, and link with -lmemmark. Trailing blanks are
! dropped from every name. With no recorder present the calls do nothing.
module memmark
  implicit none
  private
  public :: memmark_mark, memmark_begin, memmark_end

  interface
    ! Takes a labelled, detailed snapshot now.
#if defined(__GFORTRAN__) && __GNUC__ >= 12
    ! The label's descriptor lies in the caller's frame, so a marker that ends a procedure cannot
    ! become a tail call and lose its source line.
    subroutine memmark_mark(label) bind(c, name="memmark_mark_described")
      use, intrinsic :: iso_c_binding, only: c_char
      character(kind=c_char, len=*), intent(in) :: label
    end subroutine
#else
    subroutine memmark_mark(label)
      character(len=*), intent(in) :: label
    end subroutine
#endif

    ! Opens a region. Regions nest, per thread.
    subroutine memmark_begin(name)
      character(len=*), intent(in) :: name
    end subroutine

    subroutine memmark_end(name)
      character(len=*), intent(in) :: name
    end subroutine
  end interface
end module
