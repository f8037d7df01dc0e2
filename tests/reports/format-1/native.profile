desc: --max-snapshots=10 --memmark-out-file=native.profile
cmd: ./example
time_unit: ms
#memmark 1
#process run 16902-18F6F39211DD970C
#process engine native
#process version 1.0.0
#process pid 16902
#process parent 16770
#process host example
#process origin start
#process started 1798892909
#process depth 30
#process threshold 1.0
#space 0 heap
#phase 1 interval 0 (start)
#.
#-----------
snapshot=0
#-----------
time=0
mem_heap_B=0
mem_heap_extra_B=0
mem_stacks_B=0
heap_tree=empty
#at sample 0 0 0 0 0
#.
#-----------
snapshot=1
#-----------
time=3
mem_heap_B=0
mem_heap_extra_B=0
mem_stacks_B=0
heap_tree=empty
#at sample 3554042 38532 1372160 0 0
#.
#-----------
snapshot=2
#-----------
time=4
mem_heap_B=0
mem_heap_extra_B=0
mem_stacks_B=0
heap_tree=detailed
desc=load
n0: 0 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
#at marker 4504592 742750 1433600 0 0
#phase 2 interval 0 load
#thread 1 16902 
#str 5 /example/example
#str 8 main
#str 9 /example/example.c
#frame 1 0x560DB2B4FA46 5 8 9 29
#stack 1 0 1
#marker 2 1 1
#total 0 0 0 0 0 0
#resident 1433600
#time 1 1 4504592 742750
#time 2 1 0 0
#.
#-----------
snapshot=3
#-----------
time=4
mem_heap_B=4000000
mem_heap_extra_B=8
mem_stacks_B=0
heap_tree=peak
n1: 4000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 4000000 0x560DB2B4F754: reserve (example.c:11)
  n0: 4000000 0x560DB2B4FA52: main (example.c:30)
#at peak 4568612 742750 1433600 0 4000008
#peak 0 4 4568612 4000000 1 1 1 0
#str 10 reserve
#frame 5 0x560DB2B4F754 5 10 9 11
#frame 6 0x560DB2B4FA52 5 8 9 30
#stack 2 0 5 6
#site 1 2 1 0 1
#live 0 1 4000000 1
#.
#total 0 4000000 1 4000000 1 0
#resident 1433600
#time 2 1 64020 0
#use 2 0 4000000 1 0 4000000 0
#.
#space 1 arena
#peak 1 4 4568612 4096 1 1 1 0
#frame 7 0x560DB2B4FAB2 5 8 9 31
#stack 3 0 7
#site 2 3 1 0 1
#live 1 2 4096 1
#.
#-----------
snapshot=4
#-----------
time=4
mem_heap_B=4000000
mem_heap_extra_B=8
mem_stacks_B=0
heap_tree=detailed
desc=solve
n1: 4000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 4000000 0x560DB2B4F754: reserve (example.c:11)
  n0: 4000000 0x560DB2B4FA52: main (example.c:30)
#at marker 4584822 822630 1552384 0 4000008
#level 1 4096 0 4096
#phase 3 interval 0 solve
#frame 8 0x560DB2B4FB0D 5 8 9 32
#stack 4 0 8
#marker 3 1 4
#total 0 4000000 1 4000000 1 0
#total 1 4096 1 4096 1 0
#resident 1552384
#time 2 1 80230 79880
#use 2 0 4000000 1 0 4000000 1
#use 2 1 4096 1 0 4096 1
#time 3 1 0 0
#use 3 0 0 0 0 4000000 0
#use 3 1 0 0 0 4096 0
#.
#-----------
snapshot=5
#-----------
time=4
mem_heap_B=7000000
mem_heap_extra_B=16
mem_stacks_B=0
heap_tree=peak
n1: 7000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n2: 7000000 0x560DB2B4F754: reserve (example.c:11)
  n0: 4000000 0x560DB2B4FA52: main (example.c:30)
  n1: 3000000 0x560DB2B4F7F2: solve (example.c:18)
   n0: 3000000 0x560DB2B4FB14: main (example.c:33)
#at peak 4600091 837899 1552384 4000008 7000016
#phase 4 region 0 solver
#peak 0 4 4600091 7000000 2 2 1 4
#str 12 solve
#frame 9 0x560DB2B4F7F2 5 12 9 18
#frame 10 0x560DB2B4FB14 5 8 9 33
#stack 5 0 5 9 10
#site 3 5 1 4 2
#live 0 3 3000000 1
#.
#total 0 7000000 2 7000000 2 0
#total 1 4096 1 4096 1 0
#resident 1552384
#time 3 1 15269 15269
#use 3 0 3000000 1 0 7000000 0
#use 3 1 0 0 0 4096 0
#time 4 1 0 0
#use 4 0 3000000 1 0 7000000 0
#use 4 1 0 0 0 4096 0
#.
#-----------
snapshot=6
#-----------
time=4
mem_heap_B=7501280
mem_heap_extra_B=184
mem_stacks_B=0
heap_tree=peak
n1: 7501280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n4: 7501280 0x560DB2B4F754: reserve (example.c:11)
  n0: 4000000 0x560DB2B4FA52: main (example.c:30)
  n1: 3000000 0x560DB2B4F7F2: solve (example.c:18)
   n0: 3000000 0x560DB2B4FB14: main (example.c:33)
  n1: 500000 0x560DB2B4F8B3: solve (example.c:22)
   n0: 500000 0x560DB2B4FB14: main (example.c:33)
  n0: 1280 in 1 place, below massif's threshold (1.00%)
#at peak 4666054 903652 1552384 4000008 7501464
#phase 5 region 4 step
#peak 0 4 4666054 7501280 23 2 1 5
#frame 11 0x560DB2B4F8A9 5 12 9 21
#stack 6 0 5 11 10
#site 4 6 1 5 2
#frame 12 0x560DB2B4F8B3 5 12 9 22
#stack 7 0 5 12 10
#site 5 7 1 5 2
#live 0 4 1280 20 5 500000 1
#.
#-----------
snapshot=7
#-----------
time=4
mem_heap_B=4001280
mem_heap_extra_B=168
mem_stacks_B=0
heap_tree=detailed
desc=write part 1
n1: 4001280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n2: 4001280 0x560DB2B4F754: reserve (example.c:11)
  n0: 4000000 0x560DB2B4FA52: main (example.c:30)
  n0: 1280 in 1 place, below massif's threshold (1.00%)
#at marker 4675582 913180 1585152 4000008 7501464
#live 0 5 0 0 3 0 0
#phase 6 interval 0 write part %d
#frame 13 0x560DB2B4FB2D 5 8 9 34
#stack 8 0 13
#marker 6 1 8
#total 0 4001280 21 17001280 42 13000000
#total 1 4096 1 4096 1 0
#resident 1585152
#time 3 1 90760 90550
#use 3 0 13001280 41 13000000 7501280 1
#use 3 1 0 0 0 4096 0
#time 4 1 73727 73517
#use 4 0 13001280 41 13000000 7501280 1
#use 4 1 0 0 0 4096 0
#time 5 20 45746 45727
#use 5 0 10001280 40 10000000 7501280 20
#use 5 1 0 0 0 4096 0
#time 6 1 0 0
#use 6 0 0 0 0 4001280 0
#use 6 1 0 0 0 4096 0
#span 5 1 4 4 4617403 4639013
#span 5 1 4 4 4640376 4646227
#span 5 1 4 4 4646307 4647068
#span 5 1 4 4 4647108 4647760
#span 5 1 4 4 4647800 4648421
#span 5 1 4 4 4648471 4649112
#span 5 1 4 4 4649162 4649804
#span 5 1 4 4 4649853 4650495
#span 5 1 4 4 4650535 4657919
#span 5 1 4 4 4657969 4658650
#span 5 1 4 4 4658700 4659331
#span 5 1 4 4 4660644 4661285
#span 5 1 4 4 4661345 4661966
#span 5 1 4 4 4662006 4662648
#span 5 1 4 4 4662698 4663309
#span 5 1 4 4 4663349 4663980
#span 5 1 4 4 4664030 4664661
#span 5 1 4 4 4664711 4665322
#span 5 1 4 4 4665373 4666004
#span 5 1 4 4 4666054 4666665
#span 4 1 4 4 4600091 4673818
#.
#-----------
snapshot=8
#-----------
time=4
mem_heap_B=1280
mem_heap_extra_B=160
mem_stacks_B=0
heap_tree=detailed
n1: 1280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 1280 0x560DB2B4F754: reserve (example.c:11)
  n1: 1280 0x560DB2B4F8A9: solve (example.c:21)
   n0: 1280 0x560DB2B4FB14: main (example.c:33)
#at end 4718101 955769 1683456 1440 5001456
#level 1 0 0 4096
#live 0 1 0 0
#live 1 2 0 0
#total 0 1280 20 18001280 43 18000000
#total 1 0 0 4096 1 4096
#resident 1683456
#time 6 1 42519 42589
#use 6 0 1000000 1 5000000 5001280 0
#use 6 1 0 0 4096 4096 0
#hot 0 5 3 4 3000000 1 0
#hot 0 6 3 5 1280 20 0
#hot 0 2 2 0 4000000 1 0
#frame 14 0x560DB2B4FB93 5 8 9 36
#stack 9 0 5 14
#hot 0 9 6 0 1000000 1 1
#hot 1 3 2 0 4096 1 0
#hot 0 7 3 5 10000000 20 20
#end exit
#.
