desc: --max-snapshots=10 --memmark-out-file=native.profile
cmd: ./example
time_unit: ms
#memmark 1
#process run 24189-18F6F416DD8D8A0A
#process engine native
#process version 1.0.0
#process pid 24189
#process parent 23974
#process host example
#process origin start
#process started 1798893480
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
time=9
mem_heap_B=0
mem_heap_extra_B=0
mem_stacks_B=0
heap_tree=empty
#at sample 9464736 136777 1441792 0 0
#.
#-----------
snapshot=2
#-----------
time=10
mem_heap_B=0
mem_heap_extra_B=0
mem_stacks_B=0
heap_tree=detailed
desc=load
n0: 0 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
#at marker 10259634 819014 1433600 0 0
#phase 2 interval 0 load
#thread 1 24189 
#str 5 /example/example
#str 8 main
#str 9 /example/example.c
#frame 1 0x55841B850A46 5 8 9 29
#stack 1 0 1
#marker 2 1 1
#total 0 0 0 0 0 0
#resident 1441792
#time 1 1 10259634 819014
#time 2 1 0 0
#.
#-----------
snapshot=3
#-----------
time=10
mem_heap_B=4000000
mem_heap_extra_B=8
mem_stacks_B=0
heap_tree=peak
n1: 4000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 4000000 0x55841B850754: reserve (example.c:11)
  n0: 4000000 0x55841B850A52: main (example.c:30)
#at peak 10341717 819014 1433600 0 4000008
#peak 0 10 10341717 4000000 1 1 1 0
#str 10 reserve
#frame 5 0x55841B850754 5 10 9 11
#frame 6 0x55841B850A52 5 8 9 30
#stack 2 0 5 6
#site 1 2 1 0 1
#live 0 1 4000000 1
#.
#total 0 4000000 1 4000000 1 0
#resident 1441792
#time 2 1 82083 0
#use 2 0 4000000 1 0 4000000 0
#.
#space 1 arena
#peak 1 10 10341717 4096 1 1 1 0
#frame 7 0x55841B850AB2 5 8 9 31
#stack 3 0 7
#site 2 3 1 0 1
#live 1 2 4096 1
#.
#-----------
snapshot=4
#-----------
time=10
mem_heap_B=4000000
mem_heap_extra_B=8
mem_stacks_B=0
heap_tree=detailed
desc=solve
n1: 4000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 4000000 0x55841B850754: reserve (example.c:11)
  n0: 4000000 0x55841B850A52: main (example.c:30)
#at marker 10354231 913311 1552384 0 4000008
#level 1 4096 0 4096
#phase 3 interval 0 solve
#frame 8 0x55841B850B0D 5 8 9 32
#stack 4 0 8
#marker 3 1 4
#total 0 4000000 1 4000000 1 0
#total 1 4096 1 4096 1 0
#resident 1552384
#time 2 1 94597 94297
#use 2 0 4000000 1 0 4000000 1
#use 2 1 4096 1 0 4096 1
#time 3 1 0 0
#use 3 0 0 0 0 4000000 0
#use 3 1 0 0 0 4096 0
#.
#-----------
snapshot=5
#-----------
time=10
mem_heap_B=7000000
mem_heap_extra_B=16
mem_stacks_B=0
heap_tree=peak
n1: 7000000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n2: 7000000 0x55841B850754: reserve (example.c:11)
  n0: 4000000 0x55841B850A52: main (example.c:30)
  n1: 3000000 0x55841B8507F2: solve (example.c:18)
   n0: 3000000 0x55841B850B14: main (example.c:33)
#at peak 10371724 930804 1552384 4000008 7000016
#phase 4 region 0 solver
#peak 0 10 10371724 7000000 2 2 1 4
#str 12 solve
#frame 9 0x55841B8507F2 5 12 9 18
#frame 10 0x55841B850B14 5 8 9 33
#stack 5 0 5 9 10
#site 3 5 1 4 2
#live 0 3 3000000 1
#.
#total 0 7000000 2 7000000 2 0
#total 1 4096 1 4096 1 0
#resident 1552384
#time 3 1 17493 17493
#use 3 0 3000000 1 0 7000000 0
#use 3 1 0 0 0 4096 0
#time 4 1 0 0
#use 4 0 3000000 1 0 7000000 0
#use 4 1 0 0 0 4096 0
#.
#-----------
snapshot=6
#-----------
time=10
mem_heap_B=7501280
mem_heap_extra_B=184
mem_stacks_B=0
heap_tree=peak
n1: 7501280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n4: 7501280 0x55841B850754: reserve (example.c:11)
  n0: 4000000 0x55841B850A52: main (example.c:30)
  n1: 3000000 0x55841B8507F2: solve (example.c:18)
   n0: 3000000 0x55841B850B14: main (example.c:33)
  n1: 500000 0x55841B8508B3: solve (example.c:22)
   n0: 500000 0x55841B850B14: main (example.c:33)
  n0: 1280 in 1 place, below massif's threshold (1.00%)
#at peak 10443648 1002488 1552384 4000008 7501464
#phase 5 region 4 step
#peak 0 10 10443648 7501280 23 2 1 5
#frame 11 0x55841B8508A9 5 12 9 21
#stack 6 0 5 11 10
#site 4 6 1 5 2
#frame 12 0x55841B8508B3 5 12 9 22
#stack 7 0 5 12 10
#site 5 7 1 5 2
#live 0 4 1280 20 5 500000 1
#.
#-----------
snapshot=7
#-----------
time=10
mem_heap_B=4001280
mem_heap_extra_B=168
mem_stacks_B=0
heap_tree=detailed
desc=write part 1
n1: 4001280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n2: 4001280 0x55841B850754: reserve (example.c:11)
  n0: 4000000 0x55841B850A52: main (example.c:30)
  n0: 1280 in 1 place, below massif's threshold (1.00%)
#at marker 10455691 1014410 1585152 4000008 7501464
#live 0 5 0 0 3 0 0
#phase 6 interval 0 write part %d
#frame 13 0x55841B850B2D 5 8 9 34
#stack 8 0 13
#marker 6 1 8
#total 0 4001280 21 17001280 42 13000000
#total 1 4096 1 4096 1 0
#resident 1585152
#time 3 1 101460 101099
#use 3 0 13001280 41 13000000 7501280 1
#use 3 1 0 0 0 4096 0
#time 4 1 81592 81352
#use 4 0 13001280 41 13000000 7501280 1
#use 4 1 0 0 0 4096 0
#time 5 20 51248 51228
#use 5 0 10001280 40 10000000 7501280 20
#use 5 1 0 0 0 4096 0
#time 6 1 0 0
#use 6 0 0 0 0 4001280 0
#use 6 1 0 0 0 4096 0
#span 5 1 10 10 10389447 10415586
#span 5 1 10 10 10416918 10422669
#span 5 1 10 10 10422759 10423531
#span 5 1 10 10 10423581 10424182
#span 5 1 10 10 10424232 10424873
#span 5 1 10 10 10424923 10425545
#span 5 1 10 10 10425594 10426226
#span 5 1 10 10 10426276 10426887
#span 5 1 10 10 10426927 10435623
#span 5 1 10 10 10436956 10437617
#span 5 1 10 10 10437657 10438278
#span 5 1 10 10 10438328 10438939
#span 5 1 10 10 10438990 10439581
#span 5 1 10 10 10439631 10440262
#span 5 1 10 10 10440322 10440923
#span 5 1 10 10 10440973 10441575
#span 5 1 10 10 10441624 10442226
#span 5 1 10 10 10442276 10442897
#span 5 1 10 10 10442967 10443588
#span 5 1 10 10 10443648 10444269
#span 4 1 10 10 10371724 10453316
#.
#-----------
snapshot=8
#-----------
time=10
mem_heap_B=1280
mem_heap_extra_B=160
mem_stacks_B=0
heap_tree=detailed
n1: 1280 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 1280 0x55841B850754: reserve (example.c:11)
  n1: 1280 0x55841B8508A9: solve (example.c:21)
   n0: 1280 0x55841B850B14: main (example.c:33)
#at end 10500805 1059725 1679360 1440 5001456
#level 1 0 0 4096
#live 0 1 0 0
#live 1 2 0 0
#total 0 1280 20 18001280 43 18000000
#total 1 0 0 4096 1 4096
#resident 1679360
#time 6 1 45114 45315
#use 6 0 1000000 1 5000000 5001280 0
#use 6 1 0 0 4096 4096 0
#hot 0 5 3 4 3000000 1 0
#hot 0 6 3 5 1280 20 0
#hot 0 2 2 0 4000000 1 0
#frame 14 0x55841B850B93 5 8 9 36
#stack 9 0 5 14
#hot 0 9 6 0 1000000 1 1
#hot 1 3 2 0 4096 1 0
#hot 0 7 3 5 10000000 20 20
#end exit
#.
