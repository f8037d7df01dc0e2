desc: --time-unit=B --max-snapshots=10 --memmark-out-file=valgrind.profile
cmd: ./example
time_unit: B
#memmark 1
#process run 24026-18F6F4168C0F3FB2
#process engine valgrind
#process version 1.0.0
#process pid 24026
#process parent 23974
#process host example
#process origin start
#process started 1798893478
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
#total 0 0 0 0 0 0
#resident 430080
#time 1 1 528266933 246407878
#.
#-----------
snapshot=1
#-----------
time=0
mem_heap_B=0
mem_heap_extra_B=0
mem_stacks_B=0
heap_tree=detailed
desc=load
n0: 0 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
#at marker 595277322 274042205 1179648 0 0
#phase 2 interval 0 load
#thread 1 24026 
#str 6 /example/example
#str 9 main
#str 10 /example/example.c
#frame 1 0x109A46 6 9 10 29
#stack 1 0 1
#marker 2 1 1
#total 0 0 0 0 0 0
#resident 1179648
#time 1 1 595277322 274042205
#time 2 1 0 0
#.
#-----------
snapshot=2
#-----------
time=4000008
mem_heap_B=4000000
mem_heap_extra_B=8
mem_stacks_B=0
heap_tree=peak
n1: 4000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 4000000 0x109754: reserve (example.c:11)
  n0: 4000000 0x109A52: main (example.c:30)
#at peak 607884730 277289814 1179648 0 4000008
#peak 0 4000008 607884730 4000000 1 1 1 0
#str 11 reserve
#frame 5 0x109754 6 11 10 11
#frame 6 0x109A52 6 9 10 30
#stack 2 0 5 6
#site 1 2 1 0 1
#live 0 1 4000000 1
#.
#total 0 4000000 1 4000000 1 0
#resident 1179648
#time 2 1 12607408 3247609
#use 2 0 4000000 1 0 4000000 0
#.
#space 1 arena
#peak 1 4004104 607884730 4096 1 1 1 0
#frame 7 0x109AB2 6 9 10 31
#stack 3 0 7
#site 2 3 1 0 1
#live 1 2 4096 1
#.
#-----------
snapshot=3
#-----------
time=4004104
mem_heap_B=4000000
mem_heap_extra_B=8
mem_stacks_B=0
heap_tree=detailed
desc=solve
n1: 4000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 4000000 0x109754: reserve (example.c:11)
  n0: 4000000 0x109A52: main (example.c:30)
#at marker 608575573 277980396 1183744 0 4000008
#level 1 4096 0 4096
#phase 3 interval 0 solve
#frame 8 0x109B0D 6 9 10 32
#stack 4 0 8
#marker 3 1 4
#total 0 4000000 1 4000000 1 0
#total 1 4096 1 4096 1 0
#resident 1183744
#time 2 1 13298251 3938191
#use 2 0 4000000 1 0 4000000 1
#use 2 1 4096 1 0 4096 1
#time 3 1 0 0
#use 3 0 0 0 0 4000000 0
#use 3 1 0 0 0 4096 0
#.
#-----------
snapshot=4
#-----------
time=7004112
mem_heap_B=7000000
mem_heap_extra_B=16
mem_stacks_B=0
heap_tree=peak
n1: 7000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n2: 7000000 0x109754: reserve (example.c:11)
  n0: 4000000 0x109A52: main (example.c:30)
  n1: 3000000 0x1097F2: solve (example.c:18)
   n0: 3000000 0x109B14: main (example.c:33)
#at peak 609100556 278505108 1183744 4000008 7000016
#phase 4 region 0 solver
#peak 0 7004112 609100556 7000000 2 2 1 4
#str 13 solve
#frame 9 0x1097F2 6 13 10 18
#frame 10 0x109B14 6 9 10 33
#stack 5 0 5 9 10
#site 3 5 1 4 2
#live 0 3 3000000 1
#.
#total 0 7000000 2 7000000 2 0
#total 1 4096 1 4096 1 0
#resident 1183744
#time 3 1 524983 524712
#use 3 0 3000000 1 0 7000000 0
#use 3 1 0 0 0 4096 0
#time 4 1 0 0
#use 4 0 3000000 1 0 7000000 0
#use 4 1 0 0 0 4096 0
#.
#-----------
snapshot=5
#-----------
time=13004640
mem_heap_B=7000384
mem_heap_extra_B=64
mem_stacks_B=0
heap_tree=empty
#at sample 611881571 280158654 1183744 4000008 7500456
#.
#-----------
snapshot=6
#-----------
time=18005080
mem_heap_B=7000704
mem_heap_extra_B=104
mem_stacks_B=0
heap_tree=empty
#at sample 611894225 280170927 1183744 7000448 7500816
#.
#-----------
snapshot=7
#-----------
time=22505512
mem_heap_B=7501024
mem_heap_extra_B=152
mem_stacks_B=0
heap_tree=empty
#at sample 611911778 280188480 1183744 7000808 7501176
#.
#-----------
snapshot=8
#-----------
time=26505864
mem_heap_B=7501280
mem_heap_extra_B=184
mem_stacks_B=0
heap_tree=peak
n1: 7501280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n4: 7501280 0x109754: reserve (example.c:11)
  n0: 4000000 0x109A52: main (example.c:30)
  n1: 3000000 0x1097F2: solve (example.c:18)
   n0: 3000000 0x109B14: main (example.c:33)
  n1: 500000 0x1098B3: solve (example.c:22)
   n0: 500000 0x109B14: main (example.c:33)
  n0: 1280 in 1 place, below massif's threshold (1.00%)
#at peak 611920795 280197497 1183744 7001312 7501464
#phase 5 region 4 step
#peak 0 26505864 611920795 7501280 23 2 1 5
#frame 11 0x1098A9 6 13 10 21
#stack 6 0 5 11 10
#site 4 6 1 5 2
#frame 12 0x1098B3 6 13 10 22
#stack 7 0 5 12 10
#site 5 7 1 5 2
#live 0 4 1280 20 5 500000 1
#.
#-----------
snapshot=9
#-----------
time=30005880
mem_heap_B=4001280
mem_heap_extra_B=168
mem_stacks_B=0
heap_tree=empty
#at sample 611922087 280198789 1183744 4001448 7501464
#.
#-----------
snapshot=10
#-----------
time=30005880
mem_heap_B=4001280
mem_heap_extra_B=168
mem_stacks_B=0
heap_tree=detailed
desc=write part 1
n1: 4001280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n2: 4001280 0x109754: reserve (example.c:11)
  n0: 4000000 0x109A52: main (example.c:30)
  n0: 1280 in 1 place, below massif's threshold (1.00%)
#at marker 618582845 283218041 1384448 4001448 4001448
#live 0 5 0 0 3 0 0
#phase 6 interval 0 write part %d
#frame 13 0x109B2D 6 9 10 34
#stack 8 0 13
#marker 6 1 8
#total 0 4001280 21 17001280 42 13000000
#total 1 4096 1 4096 1 0
#resident 1384448
#time 3 1 10007272 5237645
#use 3 0 13001280 41 13000000 7501280 1
#use 3 1 0 0 0 4096 0
#time 4 1 2925045 1797506
#use 4 0 13001280 41 13000000 7501280 1
#use 4 1 0 0 0 4096 0
#time 5 20 2523281 1396012
#use 5 0 10001280 40 10000000 7501280 20
#use 5 1 0 0 0 4096 0
#time 6 1 0 0
#use 6 0 0 0 0 4001280 0
#use 6 1 0 0 0 4096 0
#span 5 1 7004112 8004200 609334053 611172855
#span 5 1 8004200 9004288 611218831 611867866
#span 5 1 9004288 10004376 611871603 611874779
#span 5 1 10004376 11004464 611876191 611877724
#span 5 1 11004464 12004552 611878596 611880489
#span 5 1 12004552 13004640 611881571 611883044
#span 5 1 13004640 14004728 611883886 611885178
#span 5 1 14004728 15004816 611885960 611887412
#span 5 1 15004816 16004904 611888204 611890869
#span 5 1 16004904 17004992 611892001 611893434
#span 5 1 17004992 18005080 611894225 611896319
#span 5 1 18005080 19005168 611897121 611898493
#span 5 1 19005168 20005256 611899265 611905837
#span 5 1 20005256 21005344 611906618 611907911
#span 5 1 21005344 22005432 611908662 611910996
#span 5 1 22005432 23005520 611911778 611913241
#span 5 1 23005520 24005608 611914012 611915284
#span 5 1 24005608 25005696 611916406 611917899
#span 5 1 25005696 26005784 611918691 611920033
#span 5 1 26005784 27005872 611920795 611922087
#span 4 1 4004104 30005880 609100556 612025601
#.
#-----------
snapshot=11
#-----------
time=36010000
mem_heap_B=1280
mem_heap_extra_B=160
mem_stacks_B=0
heap_tree=empty
#at sample 619119640 283754766 1384448 1440 5001456
#level 1 0 0 4096
#.
#-----------
snapshot=12
#-----------
time=36010000
mem_heap_B=1280
mem_heap_extra_B=160
mem_stacks_B=0
heap_tree=detailed
n1: 1280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 1280 0x109754: reserve (example.c:11)
  n1: 1280 0x1098A9: solve (example.c:21)
   n0: 1280 0x109B14: main (example.c:33)
#at end 627673901 287455062 1384448 1440 1440
#live 0 1 0 0
#live 1 2 0 0
#total 0 1280 20 18001280 43 18000000
#total 1 0 0 4096 1 4096
#resident 1384448
#time 6 1 9091056 4237021
#use 6 0 1000000 1 5000000 5001280 0
#use 6 1 0 0 4096 4096 0
#hot 0 5 3 4 3000000 1 0
#hot 0 6 3 5 1280 20 0
#hot 0 2 2 0 4000000 1 0
#frame 14 0x109B93 6 9 10 36
#stack 9 0 5 14
#hot 0 9 6 0 1000000 1 1
#hot 1 3 2 0 4096 1 0
#hot 0 7 3 5 10000000 20 20
#end exit
#.
