# Sets `version` to the release's.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../server/core/version.hpp version_line REGEX "release_version")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
