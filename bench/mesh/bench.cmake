find_package(fcl REQUIRED)
find_package(embree REQUIRED)
add_bench(mesh fcl embree)
