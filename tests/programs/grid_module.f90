! Four OpenMP threads each fill columns of a grid that a module procedure allocates.
module grids
  implicit none
  type column
    real(8), allocatable :: cells(:)
  end type
  type(column) :: columns(8)
contains
  subroutine make_column(number)
    integer, intent(in) :: number
    allocate(columns(number)%cells(100000)) ! in make_column
    columns(number)%cells = number
  end subroutine
end module

program grid_module
  use grids
  implicit none
  integer :: number
  real(8) :: total
  total = 0
  !$omp parallel do num_threads(4) reduction(+:total)
  do number = 1, size(columns)
    call make_column(number)
    total = total + sum(columns(number)%cells)
  end do
  print '(f9.1)', total
end program
