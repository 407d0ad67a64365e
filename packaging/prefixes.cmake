# Read by cpack once for each format. The loader does not search /opt, so the .deb hides none of
# the vendor's libraries.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/foothill)
endif()
