# shellcheck shell=bash
# Puts a .NET 8 SDK on the path, unless one is there. It brings the reference assemblies of .NET Standard 2.1, so no
# build needs NuGet.
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
artifacts=$checkout/build/csharp
# shellcheck source=tools/packages.sh
source "$checkout/tools/packages.sh"

export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false
if ! grep -q '^8\.' <(dotnet --list-sdks 2>/dev/null); then
  DOTNET_ROOT=$(from_conda_forge dotnet-8 lib/dotnet/sdk dotnet-sdk=8)/lib/dotnet
  export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH
fi

# build_project FOLDER: it prints only if it fails, and any warning fails it. It leaves no process behind.
build_project() {
  local said
  said=$(dotnet build "$1" --configuration Release --artifacts-path "$artifacts" --disable-build-servers -warnaserror) ||
    { echo "$said" >&2 && return 1; }
}
