# A user's project, which finds an installed Foothill or fetches it from URL.
cmake_minimum_required(VERSION 3.22)
project(Client LANGUAGES C)

if(URL)
  include(FetchContent)
  FetchContent_Declare(Foothill GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(Foothill)
else()
  find_package(Foothill 0.1 REQUIRED)
endif()

add_executable(client linked.c)
target_link_libraries(client PRIVATE Foothill::Foothill)
