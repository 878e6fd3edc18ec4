find_package(fcl REQUIRED)
find_package(Boost REQUIRED)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
add_bench(index fcl Boost::boost PkgConfig::BULLET)
