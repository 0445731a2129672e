#!/usr/bin/env bash
# plugin.sh BINARY HOST FOLDER: packs the binary as a plugin, and writes the krew manifest for that archive.
# RELEASE_URL is where the archive will be published. Without it, give krew the archive with --archive.
set -euo pipefail
binary=$1 host=$2 folder=$3

case $host in
*-linux-*) os=linux ;;
*-darwin) os=darwin ;;
*) echo "error: no plugin is packed for $host" >&2 && exit 1 ;;
esac
case ${host%%-*} in
x86_64) arch=amd64 ;;
aarch64) arch=arm64 ;;
powerpc64le) arch=ppc64le ;;
*) arch=${host%%-*} ;;
esac
version=$("$binary" --version | cut -d ' ' -f 2)
archive=csrlens-$version-plugin-$host.tar.gz

# They are copies, because krew unpacks no links.
staged=$(mktemp -d)
trap 'rm -r "$staged"' EXIT
cp "$binary" "$staged/oc-csrlens"
cp "$binary" "$staged/kubectl-csrlens"
cp "$(dirname "$0")/../../LICENSE" "$staged"
tar -czf "$folder/$archive" -C "$staged" oc-csrlens kubectl-csrlens LICENSE
sum=$({ sha256sum 2>/dev/null || shasum -a 256; } <"$folder/$archive" | cut -d ' ' -f 1)

cat >"$folder/csrlens.yaml" <<MANIFEST
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: csrlens
spec:
  version: v$version
  shortDescription: Explain why a node's CSR is pending
  description: |
    Reads the CSRs, Nodes, Machines and approver logs of an OpenShift cluster,
    and says which nodes are stuck, why, and what is safe to do.
    It only reads, never a Secret, and approves nothing.
  platforms:
    - selector:
        matchLabels:
          os: $os
          arch: $arch
      uri: ${RELEASE_URL:-.}/$archive
      sha256: "$sum"
      files:
        - { from: kubectl-csrlens, to: . }
        - { from: LICENSE, to: . }
      bin: kubectl-csrlens
MANIFEST
