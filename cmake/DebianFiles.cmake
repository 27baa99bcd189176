# CPack runs this on the staged files: Debian wants manual pages compressed, and the licence as `copyright`.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
execute_process(COMMAND gzip -9n "${share}/man/man1/tilewright.1" COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE "${share}/doc/tilewright/LICENSE" "${share}/doc/tilewright/copyright")
